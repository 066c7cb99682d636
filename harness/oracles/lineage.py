"""Finds the ops behind a value, looking past all that a compiler may remove from between them."""

from collections.abc import Iterator

from compiler.ir.graph import Op, Value


def names(words: str) -> frozenset[str]:
    return frozenset(f"ttir.{name}" for name in words.split())


_MOVING = names(
    "reshape squeeze unsqueeze transpose permute broadcast repeat repeat_interleave slice_static index"
    " reverse concat typecast to_layout neg"
)
# These do nothing, for some attributes, if they keep their operand's shape.
_RESIZING = names("pad max_pool2d avg_pool2d upsample2d")
_EXTREMES = names("minimum maximum")
PASSING = _MOVING | _RESIZING | _EXTREMES | names("reciprocal where")

_MOST_COMPUTING, _MOST_VALUES = 8, 128


def handed_on(op: Op) -> list[Value]:
    """The values whose elements `op` may give unchanged but for their sign; none if it computes."""
    name, operands = op.name, op.operands
    if name in _MOVING:
        return operands
    if name not in PASSING:
        return []
    if name in _RESIZING:
        return operands if operands[0].shape == op.result.shape else []
    if name in _EXTREMES:
        return operands[:1] if operands[0] is operands[1] else []
    source = operands[0].producer
    if name == "ttir.where":
        return operands[1:] if source is not None and not source.operands else []
    return source.operands if source is not None and source.name == name else []


def ancestors(value: Value, through: frozenset[str] = frozenset()) -> Iterator[Op]:
    """The nearest ops behind a value that compute, and those behind the first few that are in `through`."""
    pending, passed = [value], 0
    for current in pending:
        op = current.producer
        if op is None:
            continue
        if not (sources := handed_on(op)):
            yield op
            if op.name in through and passed < _MOST_COMPUTING:
                sources, passed = op.operands, passed + 1
        if len(pending) < _MOST_VALUES:
            pending += sources


def behind(value: Value, wanted: frozenset[str], through: frozenset[str] = frozenset()) -> Op | None:
    if value.producer is not None:
        for op in ancestors(value, through):
            if op.name in wanted:
                return op
    return None
