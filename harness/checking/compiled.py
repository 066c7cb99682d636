"""Checks someone else's TTNN against its TTIR source."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from compiler.dialects.contract import Contract
from compiler.ir.errors import InvalidError
from compiler.ir.graph import Module
from compiler.ir.types import Array
from compiler.options import CompileOptions
from harness.checking.alignment import align
from harness.checking.functions import Outcome, check_whole, passed
from harness.generators.given.inputs import model_inputs
from harness.generators.given.windows import DEEP, computing_ops
from harness.judging.verdict import WRONG_VALUES
from harness.targets.builtin import BuiltinTarget
from harness.targets.on_device import run_on_device
from harness.targets.protocol import Execution
from harness.targets.tt_contract import CONTRACT


@dataclass(frozen=True)
class Precompiled:
    """A target whose compiler has run already."""

    compiled: Module

    def contract(self, options: CompileOptions) -> Contract:
        """tt-mlir's, which loses all that the built-in compiler does."""
        return replace(CONTRACT, losses=(*CONTRACT.losses, *BuiltinTarget().contract(options).losses))

    def run(self, module: Module, inputs: Sequence[Array], options: CompileOptions) -> Execution:
        return run_on_device(self.compiled, inputs, options)


def check_compiled(source: Module, compiled: Module, options: CompileOptions, seed: int) -> Outcome:
    """Raises InvalidError if `compiled` does not take the source's arguments."""
    wanted, taken = ([list(arg.shape) for arg in module.entry.args] for module in (source, compiled))
    if wanted != taken:
        cause = f"@{compiled.entry.name} takes shapes {taken}, but its source takes {wanted}"
        raise InvalidError(cause, compiled.entry.location)
    target = Precompiled(compiled)
    whole = check_whole(target, source, options, seed)
    if whole.status not in ("pass", "unchecked") or len(computing_ops(source.entry)) <= DEEP:
        return whole
    contract, best = target.contract(options), whole.checked
    # A relu or a mask can hide a wrong value on one input, so a cheap function gets several.
    for inputs in model_inputs(source.entry, seed):
        checked, problem = align(source, compiled, inputs, contract)
        if problem:
            return Outcome("finding", checked, f"{WRONG_VALUES}: {problem}")
        best = max(best, checked)
    return passed(best)
