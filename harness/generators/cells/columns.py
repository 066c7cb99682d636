"""Which column of a coverage grid an op falls into: by type, rank, or an attribute's kind of value."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from compiler.ir.attributes import REQUIRED, Kind
from compiler.ir.definition import RESULT, OpDef
from compiler.ir.graph import Op, Value

RANKS = ("0", "1", "2", "3", "4", "5+")
ABSENT, PRESENT = "absent", "present"

# Attributes of these kinds hold data or bookkeeping, and have no classes of value that are worth covering.
_PLAIN_KINDS = (Kind.DENSE, Kind.SYMBOL, Kind.PROPERTIES, Kind.CONSTRAINTS, Kind.RECORD, Kind.RECORD_LIST)


def subject_of(op: Op) -> Value:
    positions = op.definition.data_positions(len(op.operands), op.attrs)
    return op.operands[positions[0]] if positions else op.results[0]


@cache
def covered_attributes(definition: OpDef) -> list[str]:
    """The attributes that have rows in the grid. Those that only repeat a shape are left out."""
    return [
        name
        for name, attr in definition.attrs.items()
        if attr.kind not in _PLAIN_KINDS
        and name != "operandSegmentSizes"
        and definition.per_axis.get(name) != RESULT
    ]


@cache
def optional_operands(definition: OpDef) -> list[str]:
    return [name[:-1] for name in definition.operands if name[-1] == "?"]


def kinds_of(definition: OpDef, attr: str, value: Any) -> Iterator[str]:
    """The kinds of value that an attribute has here. A tuple has those of all its entries."""
    if value is None:
        yield ABSENT
    elif isinstance(value, tuple):
        yield from _kinds_of_tuple(definition, attr, value)
    elif isinstance(value, bool):
        yield str(value).lower()
    elif isinstance(value, str):
        yield value
    elif attr in definition.axes:
        yield "negative axis" if value < 0 else "later axis" if value else "axis 0"
    elif isinstance(value, float) and attr not in definition.elements:
        default = definition.attrs[attr].default
        yield PRESENT if default in (REQUIRED, None) else "default" if value == default else "not default"
    else:
        yield (
            "negative"
            if value < 0
            else "above 1"
            if value > 1
            else "1"
            if value == 1
            else "fraction"
            if value
            else "0"
        )


def _kinds_of_tuple(definition: OpDef, attr: str, values: tuple[Any, ...]) -> Iterator[str]:
    for value in values:
        yield from kinds_of(definition, attr, value)
    if attr in definition.axes:
        yield ("no axis", "one axis", "several axes")[min(len(values), 2)]
        if list(values) != sorted(values):
            yield "unsorted"
    elif len(set(values)) > 1:
        yield "uneven"
