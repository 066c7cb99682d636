"""What each argument of a function must be like for its ops to be defined, and their bounds to stay tight."""

from collections.abc import Iterator
from math import prod
from typing import NamedTuple

from compiler.dialects.ttir import SHIFTS
from compiler.ir.graph import Function, Op, Value
from compiler.ir.types import BF16, F16
from harness.generators.values import ANYWHERE, NONZERO, POSITIVE, Domain

_WHOLE_NUMBERS = {BF16: 2**8, F16: 2**11}
# For each op, its operands' domains by position.
_DOMAINS: dict[str, dict[int, Domain]] = {
    **{f"ttir.{name}": {0: POSITIVE} for name in ("log", "log1p", "rsqrt")},
    "ttir.sqrt": {0: Domain(low=0)},
    "ttir.reciprocal": {0: NONZERO},
    "ttir.div": {1: NONZERO},
    "ttir.remainder": {1: NONZERO},
    "ttir.pow": {0: POSITIVE, 1: Domain(-4, 4)},
    "ttir.batch_norm_inference": {4: POSITIVE},
}


class Need(NamedTuple):
    """`below`: whole numbers from 0 up to this, like indices. `terms`: a weight in sums this long."""

    domain: Domain = ANYWHERE
    below: int | None = None
    terms: int | None = None
    is_scale: bool = False

    def meet(self, other: "Need") -> "Need":
        first, second = self.domain, other.domain
        return Need(
            Domain(max(first.low, second.low), min(first.high, second.high), first.nonzero or second.nonzero),
            min(filter(None, (self.below, other.below)), default=None),
            self.terms or other.terms,
            self.is_scale or other.is_scale,
        )


def only_moves(op: Op) -> bool:
    """Whether the result holds nothing but its operands' elements, or constants."""
    traits = op.definition.traits
    return op.name == "ttir.typecast" or not traits.isdisjoint(("movement", "layout", "creation", "empty"))


def argument_needs(function: Function) -> list[Need]:
    """Needs reach an argument through data movement and casts. Past arithmetic, input classes take over."""
    needs: dict[Value, Need] = {}
    for op in reversed(function.ops):
        found = list(_own_needs(op))
        if only_moves(op) and op.result in needs:
            found += [(index, needs[op.result]) for index in range(len(op.operands))]
        for index, need in found:
            value = op.operands[index]
            if need.below:
                most = (
                    _WHOLE_NUMBERS.get(value.dtype, 2**24) if value.dtype.is_float else value.dtype.limits[1]
                )
                need = need._replace(below=min(need.below, most + 1))
            needs[value] = need.meet(needs.get(value, need))
    return [needs.get(arg, Need()) for arg in function.args]


def _own_needs(op: Op) -> Iterator[tuple[int, Need]]:
    for index, domain in _DOMAINS.get(op.name, {}).items():
        yield index, Need(domain)
    if op.name.removeprefix("ttir.") in SHIFTS:
        yield 1, Need(below=min(op.result.dtype.bits, 32))
    elif op.name == "ttir.embedding":
        yield 0, Need(below=op.operands[1].shape[-2])
    elif op.name == "ttir.pow" and not op.result.dtype.is_float:
        yield 1, Need(below=4)
    elif op.name == "ttir.typecast" and op.operands[0].dtype.is_float and op.result.dtype.kind == "unsigned":
        yield 0, Need(Domain(low=0))
    elif op.name in ("ttir.matmul", "ttir.linear", "ttir.dot_general", "ttir.conv2d"):
        # The weight is the right operand, unless that one is computed.
        index = int(op.name == "ttir.conv2d" or not _is_computed(op.operands[1]))
        yield index, Need(terms=_terms(op))
    elif op.name == "ttir.multiply":
        smaller = (index for index, value in enumerate(op.operands) if value.type.size < op.result.type.size)
        yield from ((index, Need(is_scale=True)) for index in smaller)


def _is_computed(value: Value) -> bool:
    op = value.producer
    while op is not None and only_moves(op) and op.operands:
        op = op.operands[0].producer
    return op is not None and not only_moves(op)


def _terms(op: Op) -> int:
    weight = op.operands[1].shape
    if op.name == "ttir.conv2d":
        return prod(weight[1:])
    if op.name == "ttir.dot_general":
        return prod(weight[axis] for axis in op.attrs["contract_dims_rhs"])
    return weight[-1] if op.attrs["transpose_b"] else weight[-2:][0]
