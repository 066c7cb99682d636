"""Which kinds of value an op's attributes may have, found by trying them on a sample op."""

from collections.abc import Iterator
from typing import Any

from compiler.ir.attributes import REQUIRED, Kind
from compiler.ir.definition import OpDef
from harness.generators.cells.columns import ABSENT, PRESENT, covered_attributes, kinds_of, optional_operands
from harness.generators.cells.sample_ops import SampleOp, conforming

_SCALARS = (True, False, -1, 0, 1, 2, -1.0, 0.0, 0.5, 1.0, 2.0)
_AXIS_LISTS = ((), (0,), (1,), (-1,), (0, 1), (1, 0))
# The kinds of attribute value that ops often forbid. Each maps to whether a rejected sample proves that the
# kind is illegal. All other kinds count as legal: they may just need other shapes than the sample's, and a
# gap in coverage must not be mistaken for an illegal cell.
_OFTEN_ILLEGAL_KINDS = {
    "negative": True,
    "negative axis": True,
    "0": True,
    "no axis": False,
    "unsorted": False,
}


def attribute_rows(definition: OpDef, sample: SampleOp | None) -> dict[str, dict[str, bool]]:
    """For each attribute and optional operand, whether each kind of value is legal."""
    rows = {name: {ABSENT: True, PRESENT: True} for name in optional_operands(definition)}
    for name in covered_attributes(definition):
        row = rows[name] = {}
        for value in _attribute_values(definition, name, sample):
            kinds = list(kinds_of(definition, name, value))
            row |= {kind: True for kind in kinds if kind not in _OFTEN_ILLEGAL_KINDS}
            if sample is not None and (open_ := [kind for kind in kinds if not row.get(kind)]):
                is_legal = sample.with_attribute(name, value).op() is not None
                row |= {kind: is_legal for kind in open_ if is_legal or _OFTEN_ILLEGAL_KINDS[kind]}
    return rows


def _attribute_values(definition: OpDef, name: str, sample: SampleOp | None) -> Iterator[Any]:
    """Values of every kind for an attribute. Tuples are the sample's own, with one or all entries changed."""
    attr = definition.attrs[name]
    own = sample.attrs[name] if sample is not None else None
    base = own if isinstance(own, tuple) and own else (1, 1)
    entries = ((0, 0), (0, 1), (2, 2), (-1, 0)) if attr.kind is Kind.I64_PAIRS else _SCALARS
    if name in definition.axes:
        tuples: tuple[Any, ...] = (*_AXIS_LISTS, base, base[::-1])
    else:
        tuples = tuple(one for entry in entries for one in ((entry,) * len(base), (*base[:-1], entry)))
    if attr.default is not REQUIRED:
        yield attr.default
    yield from conforming(name, attr.kind, (*_SCALARS, *tuples))
