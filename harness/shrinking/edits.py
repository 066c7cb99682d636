"""What the reducer's edits share.

An edit yields candidate cases that may be simpler, the largest cut first.
"""

from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

from compiler.dialects.contract import Contract
from compiler.dialects.reading.stablehlo.kernel_calls import called_op, called_ops
from compiler.ir.errors import IRError, UnsupportedError
from compiler.ir.graph import Function, Op, Value
from compiler.ir.subgraph import cut_keeping
from compiler.ir.types import Array, Shape
from compiler.ir.verifier import verify
from harness.generators.case import Case
from harness.judging.stepwise import by_reference, steps

Edit = Callable[[Case, Contract], Iterator[Case]]
Item = TypeVar("Item")


def is_valid(case: Case) -> bool:
    try:
        verify(case.module)
        # StableHLO lets a custom call take anything, but the kernel behind it does not.
        for call in (op for op in case.module.entry.ops if op.name == "stablehlo.custom_call"):
            with suppress(UnsupportedError):
                called_op(call)
    except IRError:
        return False
    return bool(case.module.entry.returns)


def has_unsupported_call(case: Case) -> bool:
    """Whether a custom call has a target, or operands, of which we do not know that a kernel takes them."""
    try:
        for op in case.module.entry.ops:
            if op.name == "stablehlo.custom_call":
                called_ops(op)
    except IRError:
        return True
    return False


def with_function(case: Case, function: Function, inputs: list[Array] | None = None) -> Case:
    function.result_types = [value.type for value in function.returns]
    module = replace(case.module, functions=[function])
    return Case(module, case.inputs if inputs is None else inputs, case.options, case.family)


def is_destination(op: Op) -> bool:
    return "empty" in op.definition.traits


def inferred_shapes(op: Op) -> list[Shape] | None:
    """The shapes of the op's results by its shape rule, or None if it has no rule. Raises InvalidError."""
    definition, operands = op.definition, [value.shape for value in op.operands]
    if definition.shapes is not None:
        return list(definition.shapes(operands, op.attrs))
    return None if definition.shape is None else [definition.shape(operands, op.attrs)] * len(op.results)


def halvings(length: int) -> Iterator[slice]:
    """The halves of a sequence, then its quarters, down to single items."""
    size = length
    while size > 1:
        size = (size + 1) // 2
        yield from (slice(start, start + size) for start in range(0, length, size))


def all_then_parts(items: list[Item]) -> list[list[Item]]:
    return [items, *(items[part] for part in halvings(len(items)))] if items else []


class Cutter:
    """Cuts ops out of a case. What they computed becomes an argument with the reference's value."""

    def __init__(self, case: Case, contract: Contract) -> None:
        self._case, self._function = case, case.module.entry
        self._arrays = dict(zip(self._function.args, case.inputs, strict=True))
        # When ops are evaluated one at a time, an infinite constant, such as the initial value of a maximum,
        # arrives as an input. So the reference must accept infinities.
        reference = by_reference(replace(contract, defines_specials=True))
        self._steps = steps(self._function, self._arrays, reference)

    def keeping(self, ops: Collection[Op], *, expose: bool = False) -> Case:
        part, sources = cut_keeping(self._function, ops, expose=expose)
        return with_function(self._case, part, [self.array_of(value) for value in sources])

    def array_of(self, value: Value) -> Array:
        while value not in self._arrays:
            next(self._steps)
        return self._arrays[value]
