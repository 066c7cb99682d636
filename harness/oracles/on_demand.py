"""A reference that computes a value when it is asked for, starting from whichever values are given."""

from collections.abc import Callable, Sequence

from compiler.dialects.contract import Numerics, Precision
from compiler.ir.graph import Function, Op, Value
from compiler.ir.types import Array
from harness.oracles.arithmetic.context import Arithmetic
from harness.oracles.arithmetic.formats import MULTIPLIER
from harness.oracles.bounds import Bounds
from harness.oracles.reference import Reference
from harness.oracles.registry import SEMANTICS

# What a value holds, or None if the reference is to compute it. Every argument must be given.
Given = Callable[[Value], Array | Bounds | None]


class _Table(dict[Value, Bounds]):
    """Computes a missing value on lookup.

    Allowances read values from further back than an op's operands, and those may have been forgotten.
    """

    def __init__(self, fill: Callable[[Value], None]) -> None:
        self._fill = fill

    def __missing__(self, value: Value) -> Bounds:
        self._fill(value)
        return self[value]


class OnDemand(Reference):
    def __init__(self, numerics: Numerics, given: Given) -> None:
        super().__init__(numerics)
        self._given = given
        self._unfused: Op | None = None
        self._values = _Table(self._fill)

    def forget(self, value: Value) -> None:
        self._values.pop(value, None)

    def forget_all(self, values: set[Value]) -> None:
        for value in values.intersection(self._values):
            del self._values[value]

    def clear(self) -> None:
        self._values.clear()

    def compute(self, op: Op, *, unfused: bool = False) -> list[Bounds]:
        """The bounds of the op's results, computed from its operands even where the results are given.

        With `unfused`, no allowance is applied. The caller must then compute the results again, or forget
        them, before a later op reads them.
        """
        for value in op.operands:
            self._fill(value)
        # It is not known whether a given value derives from a weight, so each computed one counts as a
        # weight.
        self._weights.update(value for value in op.operands if value.producer is not None)
        outer, self._unfused = self._unfused, op if unfused else None
        self.run(op)
        self._unfused = outer
        return [self._values[value] for value in op.results]

    def rounding(self, op: Op) -> float:
        """The relative error of one rounding in the op's arithmetic."""
        arithmetic = self._arithmetic(op, SEMANTICS[op.name], op.results[:1])
        return max(arithmetic.format.unit, MULTIPLIER.unit * (Precision.TEN_BITS in arithmetic.losses))

    def _allowed(self, op: Op, own: Bounds, arithmetic: Arithmetic) -> tuple[Bounds, list[str]]:
        return (own, []) if op is self._unfused else super()._allowed(op, own, arithmetic)

    def call(self, body: Function, operands: Sequence[Bounds]) -> list[Bounds]:
        return Reference(self.numerics).call(body, operands)

    def _fill(self, wanted: Value) -> None:
        # A model is too deep for recursion.
        pending = [wanted]
        while pending:
            value = pending[-1]
            if value in self:
                pending.pop()
            elif (given := self._given(value)) is not None:
                self.bind(value, given)
            else:
                op = value.producer
                assert op is not None
                if missing := [operand for operand in op.operands if operand not in self]:
                    pending += missing
                    continue
                self.compute(op)
                for other in op.results:
                    if other is not value and (given := self._given(other)) is not None:
                        self.bind(other, given)
