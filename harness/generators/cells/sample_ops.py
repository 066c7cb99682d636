"""Builds small sample ops from their records alone, to probe which types, ranks and attributes are legal."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice, product
from typing import Any

from compiler.dialects.builder import infer_op
from compiler.ir.attributes import REQUIRED, Attrs, Kind
from compiler.ir.definition import OpDef
from compiler.ir.errors import InvalidError, IRError
from compiler.ir.graph import Op, Value
from compiler.ir.syntax.kinds import conform
from compiler.ir.types import F32, I1, I32, DType, Shape, TensorType
from compiler.ir.verifier import verify_op

# The ranks to try, in order. Rank 3 comes first, since axis attributes need several axes to choose from.
RANKS_BY_USE = (3, 4, 2, 5, 1, 0)
_EXTENT = 4
_MOST_ATTRIBUTE_GUESSES = 9
# Pairs of element types to try: one for data operands, and one for indices or conditions.
_DTYPE_GUESSES = ((F32, I32), (I32, I32), (F32, I1))


@dataclass(frozen=True)
class SampleOp:
    """The arguments for one op. `first` is the shape of its first operand, and `others` that of the rest."""

    definition: OpDef
    first: Shape
    others: Shape
    dtype: DType
    selector: DType
    attrs: Attrs

    def op(self) -> Op | None:
        """Builds the op, or returns None if it is invalid. For an op with regions only the shapes are
        checked.
        """
        definition = self.definition
        names = [name.rstrip("*") for name in definition.operands if name[-1] != "?"]
        operands = [
            Value(
                TensorType(
                    self.others if index else self.first,
                    self.selector if name in definition.selectors else self.dtype,
                )
            )
            for index, name in enumerate(names)
        ]
        try:
            op = infer_op(definition.name, operands, self.attrs, None if operands else self.dtype, self.first)
            if not definition.regions:
                verify_op(op)
        except IRError:
            return None
        return op

    def with_attribute(self, name: str, value: Any) -> "SampleOp":
        return replace(self, attrs=self.attrs | {name: value})


def find_sample(definition: OpDef, rank: int) -> SampleOp | None:
    """Finds a valid sample whose first operand has this rank, by trying a few simple shapes
    and attributes.
    """
    ranks = dict.fromkeys((rank, 0, 1, 2) if len(definition.operands) > 1 else (rank,))
    for extent in (_EXTENT, 1):
        guesses = [_guesses(definition, name, rank, extent) for name in definition.attrs]
        for values in islice(product(*guesses), _MOST_ATTRIBUTE_GUESSES):
            attrs = dict(zip(definition.attrs, values, strict=True))
            for other, (dtype, selector) in product(ranks, _DTYPE_GUESSES[: 2 + bool(definition.selectors)]):
                sample = SampleOp(definition, (extent,) * rank, (extent,) * other, dtype, selector, attrs)
                if sample.op() is not None:
                    return sample
    return None


def _guesses(definition: OpDef, name: str, rank: int, extent: int) -> list[Any]:
    attr = definition.attrs[name]
    if name == "operandSegmentSizes":
        return [tuple(int(operand[-1] != "?") for operand in definition.operands)]
    if attr.default is not REQUIRED:
        return [attr.default]
    values: tuple[Any, ...] = (False, 1, 0, extent, 1.0, (1, 1), (extent,), ())
    if name in definition.axes:
        values = (0, (), tuple(range(rank)))
    elif name in definition.per_axis:
        values = (*((entry,) * rank for entry in (1, 0, extent, (0, 0))), (0,) * 2 * rank)
    return list(conforming(name, attr.kind, values))


def conforming(name: str, kind: Kind, values: tuple[Any, ...]) -> Iterator[Any]:
    for value in values:
        try:
            yield conform(name, kind, value)
        except InvalidError:
            continue
