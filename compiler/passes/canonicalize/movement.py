"""Data movement that does nothing, or that can be done in one step."""

from math import prod
from operator import mul

from compiler.dialects import shapes
from compiler.ir.graph import Op, Value
from compiler.passes.idioms import broadcast, permute, permuted, rebuild, reshape, take
from compiler.passes.matching import input_of, made_by
from compiler.passes.rewrite import Rewriter, Rules

# Erasing inverse ops needs these too.
PAIRS = Rules()


@PAIRS.rule("ttir.reshape")
def merge_reshapes(op: Op, b: Rewriter) -> Value | None:
    x = input_of(op.operands[0], "ttir.reshape")
    return None if x is None else reshape(b, x, op.result.shape)


@PAIRS.rule("ttir.permute")
def merge_permutes(op: Op, b: Rewriter) -> Value | None:
    first = made_by(op.operands[0], "ttir.permute")
    if first is None:
        return None
    return permute(b, first.operands[0], permuted(first.attrs["permutation"], op.attrs["permutation"]))


RULES = Rules(PAIRS)


@RULES.rule("ttir.transpose")
def transpose_to_permute(op: Op, b: Rewriter) -> Value | None:
    order = shapes.transposition(op.attrs, op.result.type.rank)
    return permute(b, op.operands[0], order, operand_constraints=op.attrs["operand_constraints"])


@RULES.rule("ttir.reshape", "ttir.broadcast", "ttir.repeat", "ttir.repeat_interleave", "ttir.typecast")
def drop_identity(op: Op, b: Rewriter) -> Value | None:
    return op.operands[0] if op.operands[0].type == op.result.type else None


@RULES.rule("ttir.permute")
def drop_identity_permute(op: Op, b: Rewriter) -> Value | None:
    return op.operands[0] if op.attrs["permutation"] == tuple(range(op.result.type.rank)) else None


@RULES.rule("ttir.slice_static")
def drop_whole_slice(op: Op, b: Rewriter) -> Value | None:
    return op.operands[0] if op.operands[0].type == op.result.type and min(op.attrs["step"]) > 0 else None


@RULES.rule("ttir.pad")
def drop_empty_pad(op: Op, b: Rewriter) -> Value | None:
    return None if any(op.attrs["padding"]) else op.operands[0]


@RULES.rule("ttir.concat")
def drop_needless_concat_inputs(op: Op, b: Rewriter) -> Value | None:
    parts = [x for x in op.operands if x.shape[op.attrs["dim"]]] or op.operands[:1]
    if len(parts) == 1:
        return parts[0]
    return rebuild(b, op, *parts) if len(parts) < len(op.operands) else None


@RULES.rule("ttir.repeat")
def merge_repeats(op: Op, b: Rewriter) -> Value | None:
    first = made_by(op.operands[0], "ttir.repeat")
    if first is None:
        return None
    counts = tuple(map(mul, first.attrs["repeat_dimensions"], op.attrs["repeat_dimensions"]))
    return rebuild(b, op, first.operands[0], repeat_dimensions=counts)


@RULES.rule("ttir.broadcast")
def merge_broadcasts(op: Op, b: Rewriter) -> Value | None:
    x = input_of(op.operands[0], "ttir.broadcast")
    return None if x is None else broadcast(b, x, op.result.shape)


def _ranges(op: Op) -> list[range]:
    return shapes.slice_ranges(op.operands[0].shape, op.attrs)


@RULES.rule("ttir.slice_static")
def merge_slices(op: Op, b: Rewriter) -> Value | None:
    first = made_by(op.operands[0], "ttir.slice_static")
    if first is None or b.uses(first.result) > 1 or min(*first.attrs["step"], *op.attrs["step"]) < 0:
        return None
    pairs = zip(_ranges(first), _ranges(op), strict=True)
    return take(
        b, first.operands[0], [outer[inner.start : inner.stop : inner.step] for outer, inner in pairs]
    )


@RULES.rule("ttir.slice_static")
def slice_of_concat(op: Op, b: Rewriter) -> Value | None:
    concat = made_by(op.operands[0], "ttir.concat")
    if concat is None or set(op.attrs["step"]) != {1}:
        return None
    axis = concat.attrs["dim"]
    start = _ranges(op)[axis].start
    for part in concat.operands:
        if start <= 0:
            return part if start == 0 and part.shape == op.result.shape else None
        start -= part.shape[axis]
    return None


@RULES.rule("ttir.reshape")
def permute_without_leading_units(op: Op, b: Rewriter) -> Value | None:
    """reshape(permute(reshape(x))), where the permute leaves leading axes of extent 1 in their place."""
    middle = made_by(op.operands[0], "ttir.permute")
    x = None if middle is None else input_of(middle.operands[0], "ttir.reshape")
    if middle is None or x is None or b.uses(middle.result) > 1:
        return None
    order, shape = middle.attrs["permutation"], middle.operands[0].shape
    units = len(shape) - op.result.type.rank
    if units <= 0 or prod(shape[:units]) != 1 or order[:units] != tuple(range(units)):
        return None
    lowered = permute(b, reshape(b, x, shape[units:]), [axis - units for axis in order[units:]])
    return reshape(b, lowered, op.result.shape)
