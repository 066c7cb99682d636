"""What must hold after each built-in pass, so that a finding can name the first that breaks it."""

from contextlib import suppress
from dataclasses import replace

from compiler.ir.errors import InvalidError, UnsupportedError
from compiler.ir.graph import Module
from compiler.ir.types import DType, Shape
from compiler.ir.verifier import verify
from compiler.options import CompileOptions
from compiler.passes import assign_layouts, deallocate, decompose_layouts, front, plan_l1, workarounds
from compiler.passes.in_place import overwritten
from compiler.passes.rewrite import Context, Pass
from compiler.passes.ttnn_building import TILED
from compiler.pipeline import PassError, chip_for, compile_module
from harness.targets.simulator import Quirk, run_on_device

# After the workarounds, a program needs only these passes before it can run.
_FINISHING = (plan_l1.PASS, decompose_layouts.PASS, deallocate.PASS)


def _signature(module: Module) -> list[tuple[Shape, DType]]:
    function = module.entry
    return [
        (type_.shape, type_.dtype) for type_ in (*(arg.type for arg in function.args), *function.result_types)
    ]


def _misplaced_op(module: Module) -> str | None:
    for op in module.entry.ops:
        if op.name not in assign_layouts.CONVERTING:
            wanted = [(x, assign_layouts.operand_layout(op, index)) for index, x in enumerate(op.operands)]
            for value, layout in (*wanted, *((result, TILED) for result in op.results)):
                if value.type.layout != layout:
                    return f"'{op.name}' works in {layout}, but is declared with {value.type}"
    return None


def _changing_constant(module: Module) -> str | None:
    """A cached result must be the same on each call, so no op may write it or its operands in place."""
    written = {value.storage for value in overwritten(module.entry)}
    for op in module.entry.ops:
        if op.definition.is_call and not written.isdisjoint((*op.operands, *op.results)):
            return f"an operand or a result of @{op.attrs['callee']} is cached, and also written in place"
    return None


def _written_arguments(module: Module) -> set[int]:
    written = overwritten(module.entry)
    return {index for index, arg in enumerate(module.entry.args) if arg in written}


def _lost_write(source: Module, compiled: Module) -> str | None:
    """An argument that the source writes in place must still be written. No result would show the loss."""
    lost = _written_arguments(source)
    lost = lost and lost - _written_arguments(compiled)
    return f"arg{min(lost)} is to be written in place, but the write goes to a copy" if lost else None


class Postconditions:
    """Follows one compilation. A condition that a pass establishes holds for every later pass too."""

    def __init__(self, options: CompileOptions, quirk: Quirk | None) -> None:
        self._options = options
        self._quirk = quirk
        self._passed: set[str] = set()
        self._first: Module | None = None
        self._signature: list[tuple[Shape, DType]] | None = None
        self._latest_violation: str | None = None

    def broken_after(self, step: Pass, module: Module) -> str | None:
        self._passed.add(step.name)
        self._first = self._first or module.clone()
        try:
            verify(module)
        except InvalidError as error:
            return str(error)
        if lost := _lost_write(self._first, module):
            return lost
        if step.name == assign_layouts.PASS.name:
            self._signature = _signature(module)
            return _misplaced_op(module)
        if self._signature is None:
            context = Context(self._options, chip_for(module, self._options))
            return front.not_lowerable(module, context) if front.DECOMPOSE.name in self._passed else None
        if self._signature != _signature(module):
            return "the function's arguments or results have changed their shape or dtype"
        if workarounds.PASS.name not in self._passed:
            return None
        if changing := _changing_constant(module):
            return changing
        self._latest_violation = self._violation(module)
        return self._latest_violation

    def _violation(self, module: Module) -> str | None:
        """The failures of a dry run, after the remaining stock passes have made the program runnable."""
        left = [step for step in _FINISHING if step.name not in self._passed]
        # Once there is a plan, the module's own chip has the L1 that it settled on.
        asked = self._options if plan_l1.PASS in left else replace(self._options, l1_bytes=None)
        for options in (asked, replace(asked, memory_policy="dram", optimization_level=0)):
            # The L1 planner may crash on an op that breaks an operand rule, which would hide the violation.
            # The second attempt therefore plans nothing into L1.
            with suppress(PassError, UnsupportedError):
                finished = compile_module(module, options, passes=left).module
                failures = run_on_device(
                    finished, None, replace(options, l1_bytes=None), self._quirk
                ).failures
                return "\n".join(f"{one.cause}: {one.message}" for one in failures) or None
        # A stage that cannot be made to run has not repaired what was wrong before it.
        return self._latest_violation
