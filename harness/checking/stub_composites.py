"""Keeps a compiler from being blamed for a composite whose decomposition is not the op that it names.

StableHLO lets a compiler run either, because it requires the two to agree. Lit tests often break that rule
with a stub, and then neither result is wrong.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

import numpy as np

from compiler.dialects.contract import Allowance, Contract
from compiler.ir.errors import UnsupportedError
from compiler.ir.graph import Function, Module, Op
from harness.checking.named_kernels import named_kernel
from harness.checking.outcome import Outcome
from harness.checking.oversized import is_oversized
from harness.generators.module_inputs.inputs import Inputs
from harness.judging.verdict import Status
from harness.oracles.bounds import Bounds
from harness.oracles.reference import evaluate
from harness.oracles.stablehlo.replacing_kernels import replacing_kernel
from harness.targets.export.translate import export
from harness.targets.protocol import FailureKind

_MOST_NAMED = 6
# How far a right decomposition may lie from the kernel, for the composites that only approximate theirs.
_GAPS = {"tenstorrent.gelu_tanh": 5e-4}


def check_despite_stubs(
    check: Callable[[Module], Outcome], source: Module, contract: Contract, *, compiles: bool = True
) -> Outcome:
    """Runs `check`. If its outcome may come from stubs, it checks each meaning of those on its own.

    Without `compiles`, the compiler's output is fixed, so it has to be right for just one meaning.
    """
    outcome = check(source)
    if not (stubs := _stubs(_suspects(source.entry, outcome), contract)):
        return outcome
    note = "\n".join(list(dict.fromkeys(map(_disagreement, stubs)))[:_MOST_NAMED])
    as_kernels = {op: _composite(op, op.attrs["name"], body) for op, body in stubs.items()}
    meanings = {"the named op as the decomposition": as_kernels}
    if compiles:
        # No compiler has a kernel for these names, so it must compile the decompositions.
        renamed = {op: _composite(op, f"stub.{op.attrs['name']}", op.regions[0]) for op in stubs}
        meanings["the decomposition under another name"] = renamed
    is_pass = outcome.status == Status.PASS
    for meaning, composites in meanings.items():
        again = check(replace(source, functions=[_with_ops(source.entry, composites)]))
        if again.status == Status.FINDING:
            if compiles:
                return again.noting(f"found with {meaning}, since {note}")
            if outcome.status == Status.FINDING:
                return outcome.noting(note)
        is_pass = is_pass and again.status == Status.PASS
    if is_pass:
        return outcome.noting(note)
    return Outcome(
        Status.UNCHECKED, message=f"{note}\na compiler may compute either; correct the decomposition"
    )


def _suspects(function: Function, outcome: Outcome) -> Iterable[Op]:
    if outcome.status == Status.UNCHECKED or (
        outcome.status == Status.PASS and Allowance.COMPOSITE.value in outcome.allowances
    ):
        # Some composites' bounds span both meanings, and a stub widens them enough to hide a wrong kernel.
        return (op for op in function.walk() if op.name == "stablehlo.composite" and replacing_kernel(op))
    return function.walk() if outcome.kind in (FailureKind.WRONG_VALUES, FailureKind.PRECISION) else ()


def _stubs(ops: Iterable[Op], contract: Contract) -> dict[Op, Function]:
    """Each composite that disagrees with its kernel, and that kernel in StableHLO."""
    stubs = {}
    for op in ops:
        kernel = named_kernel(op)
        if kernel is None or is_oversized(kernel) or is_oversized(op.regions[0]):
            continue
        try:
            if _disagree(kernel, op.regions[0], contract, _GAPS.get(op.attrs["name"], 0)):
                stubs[op] = export(kernel).module.entry
        except UnsupportedError:
            continue
    return stubs


def _disagree(kernel: Function, decomposition: Function, contract: Contract, gap: float) -> bool:
    """Only the reference decides this, so a compiler's wrong kernel cannot make a decomposition suspect."""
    for inputs in Inputs(kernel, 0, [decomposition]).essential(contract):
        named, written = (evaluate(each, inputs, contract) for each in (kernel, decomposition))
        if any(_are_apart(a, b, gap) for a, b in zip(named, written, strict=True)):
            return True
    return False


def _are_apart(a: Bounds, b: Bounds, gap: float) -> bool:
    return bool(np.any((a.hi + gap < b.lo) | (b.hi + gap < a.lo)))


def _disagreement(op: Op) -> str:
    line = f" (line {op.location.line})" if op.location else ""
    return f"the decomposition of {op.attrs['name']}{line} disagrees with the op that the composite names"


def _composite(op: Op, name: str, body: Function) -> Op:
    copy = op.clone({})
    copy.attrs, copy.regions = {**op.attrs, "name": name}, (body,)
    return copy


def _with_ops(function: Function, composites: Mapping[Op, Op]) -> Function:
    """A copy in which composites at any depth have the names and bodies of their replacements."""
    copy = function.clone()
    for old, new in zip(function.ops, copy.ops, strict=True):
        model = composites.get(old, old)
        new.attrs = model.attrs
        new.regions = tuple(_with_ops(region, composites) for region in model.regions)
    return copy
