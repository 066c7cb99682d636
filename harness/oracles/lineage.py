"""Finds the ops behind a value, looking past all that a compiler may remove from between them."""

from collections.abc import Collection, Iterator
from math import nan

import numpy as np

from compiler.dialects.contract import Contract
from compiler.ir.graph import Op, Value
from compiler.ir.types import DType
from harness.oracles.bounds import Bounds, choose
from harness.oracles.casts import from_array, held_limits
from harness.oracles.counterparts import counterpart

_KEEPING_VALUES = frozenset(("movement", "cast", "layout"))
# With this number as its other operand, an op does nothing.
_NEUTRAL = {"add": 0, "subtract": 0, "multiply": 1, "div": 1, "pow": 1}
# Of two equal operands, these give a constant.
_CANCELLING = ("eq", "ne", "logical_xor", "bitwise_xor")
_FILLS = {"zeros": 0, "ones": 1}
_MOST_VALUES, _DEEPEST = 128, 6


def _data(op: Op) -> list[Value]:
    return [op.operands[index] for index in op.definition.data_positions(len(op.operands), op.attrs)]


def only_moves(op: Op) -> bool:
    return not _KEEPING_VALUES.isdisjoint(op.definition.traits)


def may_cancel(op: Op) -> bool:
    return len(op.operands) == 2 and "elementwise" in op.definition.traits and counterpart(op) in _CANCELLING


def is_constant(value: Value, depth: int = 2 * _DEEPEST) -> bool:
    """Whether a compiler can work the value out."""
    op = value.producer
    if op is None or depth == 0:
        return False
    if may_cancel(op) and op.operands[0] is op.operands[1]:
        return True
    return all(is_constant(x, depth - 1) for x in dict.fromkeys(op.operands))


def literal(value: Value) -> float | None:
    """The number that the program fills a value with: NaN if it writes several, None if it computes."""
    op = value.producer
    while op is not None and len(op.operands) == 1 and only_moves(op):
        op = op.operands[0].producer
    if op is None or op.operands:
        return None
    if (dense := op.attrs.get("value")) is None:
        return op.attrs.get("fill_value", _FILLS.get(counterpart(op)))
    return dense.data.flat[0].item() if dense.data.size and np.all(dense.data == dense.data.flat[0]) else nan


def saturated(value: Value, limit: Bounds, dtype: DType, contract: Contract) -> Bounds:
    """Frontends spell "no limit" as the end of i64. A target that narrows it takes its own type's end."""
    op = value.producer
    if limit.is_finite or not dtype.is_integer or value.dtype is not dtype or op is None:
        return limit
    if counterpart(op) == "constant" and value.shape == limit.lo.shape:
        numbers = op.attrs["value"].array()
    elif isinstance(number := literal(value), int):
        numbers = np.full(limit.lo.shape, number)
    else:
        return limit
    ends = from_array(np.asarray(numbers.clip(*held_limits(dtype, contract))), dtype, contract)
    return ends if limit.where_unbounded().all() else choose(limit.where_unbounded(), ends, limit)


def handed_on(op: Op) -> list[Value]:
    """The values whose elements `op` may give unchanged but for their sign; none if it surely computes."""
    operands = op.operands
    if not operands or len(op.results) != 1:
        return []
    if only_moves(op):
        return _data(op)
    name = counterpart(op)
    if name in _NEUTRAL:
        sides = (operands, operands[::-1]) if name in ("add", "multiply") else (operands,)
        return [x for x, other in sides if literal(other) in (None, _NEUTRAL[name]) and is_constant(other)]
    if name in ("minimum", "maximum"):
        return operands[:1] if operands[0] is operands[1] else []
    if name == "where":
        return operands[1:] if is_constant(operands[0]) else []
    if name == "neg":
        return operands
    if name == "reciprocal":
        source = operands[0].producer
        return source.operands if source is not None and source.name == op.name else []
    # For some attributes, these do nothing if they keep their operand's shape.
    resizes = name in ("max_pool2d", "avg_pool2d", "upsample2d")
    return operands[:1] if resizes and operands[0].shape == op.result.shape else []


def aliases(value: Value) -> list[Value]:
    """The value, and all that it may be handed on from."""
    found = [value]
    for current in found:
        if current.producer is not None and len(found) < _MOST_VALUES:
            found += handed_on(current.producer)
    return found


def makers(value: Value, *names: str) -> Iterator[Op]:
    """The ops of these short names that may give the value."""
    if value.producer is not None:
        for alias in aliases(value):
            if (op := alias.producer) is not None and counterpart(op) in names:
                yield op


def behind(value: Value, names: Collection[str], through: Collection[str], depth: int = 8) -> Op | None:
    """The nearest op of these names that may give the value, also by way of a few that are in `through`."""
    pending = [value]
    for current in pending:
        for op in makers(current, *names, *through):
            if counterpart(op) in names:
                return op
            if depth and not handed_on(op):
                pending += op.operands
                depth -= 1
    return None


def are_same(a: Value, b: Value, depth: int = _DEEPEST) -> bool:
    """Whether a compiler may find two values to be one, by dropping what cancels and merging equal ops."""
    if a is b:
        return True
    ours, theirs = aliases(a), aliases(b)
    if not set(ours).isdisjoint(theirs):
        return True
    first, second = ours[-1].producer, theirs[-1].producer
    return (
        depth > 0
        and first is not None
        and second is not None
        and (first.name, len(first.operands)) == (second.name, len(second.operands))
        and (not first.operands or first.attrs == second.attrs)
        and all(are_same(x, y, depth - 1) for x, y in zip(first.operands, second.operands, strict=True))
    )
