"""The small idioms that patterns are written in. Each draws among the spellings that frontends emit."""

from compiler.dialects.shapes import broadcast_shapes, with_extent
from compiler.ir.graph import Value
from harness.generators.constants import expanded, scalar
from harness.generators.draft import Draft
from harness.generators.operands import ANY_RANK, derived, often_shared, operand, tensor
from harness.generators.style import ALL_KINDS

_COMMUTATIVE = ("add", "multiply", "minimum", "maximum")


def source(draft: Draft, kinds: tuple[str, ...] = ALL_KINDS, ranks: tuple[int, int] = ANY_RANK) -> Value:
    """What a pattern starts from. Now and then it comes from an op that a matcher may swallow."""
    if draft.dice.chance(0.2):
        return derived(draft, draft.shape(*ranks), draft.dtype(kinds))
    return operand(draft, kinds, ranks)


def combine(draft: Draft, name: str, lhs: Value, rhs: Value) -> Value:
    """A binary op, with its broadcasts implicit or explicit, and its operands in any order that is right."""
    if lhs.shape != rhs.shape and draft.dice.chance(0.3):
        shape = broadcast_shapes(lhs.shape, rhs.shape)
        lhs, rhs = expanded(draft, lhs, shape), expanded(draft, rhs, shape)
    if name in _COMMUTATIVE and draft.dice.chance(0.3):
        lhs, rhs = rhs, lhs
    return draft.op(name, lhs, rhs)


def with_number(draft: Draft, name: str, x: Value, number: float) -> Value:
    constant = scalar(draft, x, number)
    swapped = name in _COMMUTATIVE and draft.dice.chance(0.3)
    return draft.op(name, constant, x) if swapped else draft.op(name, x, constant)


def divided(draft: Draft, x: Value, divisor: float) -> Value:
    if not x.dtype.is_float or draft.dice.chance():
        return with_number(draft, "div", x, divisor)
    return with_number(draft, "multiply", x, 1 / divisor)


def squared(draft: Draft, x: Value) -> Value:
    return draft.op("multiply", x, x) if draft.dice.chance(0.7) else with_number(draft, "pow", x, 2)


def last_axis(draft: Draft, x: Value) -> int:
    """Mostly the last axis, the only one that many fused kernels take."""
    return x.type.rank - 1 if draft.dice.chance(0.8) else draft.dice.axis(x.type.rank)


def reduced(draft: Draft, name: str, x: Value, axis: int) -> Value:
    """A reduction that keeps its axis, by the flag or by a reshape."""
    keep_dim = draft.dice.chance(0.7)
    result = draft.op(name, x, dim_arg=(draft.dice.dim(axis, x.type.rank),), keep_dim=keep_dim)
    return result if keep_dim else draft.op("reshape", result, shape=with_extent(x.shape, axis, 1))


def mean(draft: Draft, x: Value, axis: int) -> Value:
    if draft.dice.chance(0.75):
        return reduced(draft, "mean", x, axis)
    return divided(draft, reduced(draft, "sum", x, axis), x.shape[axis])


def along(draft: Draft, x: Value, axis: int) -> Value:
    """A weight with one value for each index of an axis of `x`. Models often compute these."""
    shape = with_extent((1,) * x.type.rank, axis, x.shape[axis])
    shape = shape[draft.dice.pick((0, axis)) :]
    if draft.dice.chance(0.3):
        return often_shared(draft, derived(draft, shape, x.dtype, weight=True))
    return tensor(draft, shape, x.dtype, weight=True)
