"""Rewrites the ops that the device lacks in some form into others that give the same values."""

from math import prod

from compiler.dialects.shapes import matmul, reduced_axes
from compiler.ir.graph import Op, Value
from compiler.ir.types import F16, I32, TILE, UI32, DType, round_up
from compiler.passes import families, operand_workarounds
from compiler.passes.rewrite import Pass, Rewriter, Rules
from compiler.passes.ttnn_building import (
    binary,
    convert,
    emit,
    fill,
    permute,
    rebuild,
    reshape,
    scalar,
    slice_axis,
)

RULES = Rules()

_MAX_PAD_RANK = 4


def apply_activation(op: Op, rewriter: Rewriter, value: Value) -> Value:
    activation = op.attrs["activation"]
    return value if activation is None else emit(rewriter, activation, value)


@RULES.rule("ttnn.linear")
def split_linear(op: Op, rewriter: Rewriter) -> Value | None:
    """The device adds only one row of the product's width, and only where the weight is not batched."""
    a, b, *bias = op.operands
    if not bias:
        return None
    product, row = matmul([a.shape, b.shape], op.attrs), bias[0].shape
    is_row = row[-1:] == product[-1:] == (prod(row),)
    if is_row and b.type.rank == 2 and a.type.rank >= 2 and product == op.result.shape:
        return None
    flags = {name: op.attrs[name] for name in ("transpose_a", "transpose_b")}
    total = binary(rewriter, "add", emit(rewriter, "matmul", a, b, **flags), bias[0])
    return rewriter.context.hook(apply_activation)(op, rewriter, total)


@RULES.rule("ttnn.matmul", "ttnn.linear")
def vectors_as_matrices(op: Op, rewriter: Rewriter) -> Value | None:
    a, b = op.operands[:2]
    if a.type.rank > 1 and b.type.rank > 1:
        return None
    flags = {}
    if a.type.rank == 1:
        a, flags["transpose_a"] = reshape(rewriter, a, (1, *a.shape)), False
    if b.type.rank == 1:
        b, flags["transpose_b"] = reshape(rewriter, b, (*b.shape, 1)), False
    result = op.result.type.with_shape(matmul([a.shape, b.shape], op.attrs | flags))
    return reshape(rewriter, rebuild(rewriter, op, [a, b], result, **flags), op.result.shape)


@RULES.rule("ttnn.prod")
def integer_prod_as_multiplies(op: Op, rewriter: Rewriter) -> Value | None:
    """The device's product works on floats. Multiplying the halves of the axis is exact, in few steps."""
    value = op.operands[0]
    if value.dtype not in (I32, UI32):
        return None
    if not value.type.size:
        return fill(rewriter, op.result.type, 1)
    axis = op.attrs["dim_arg"]
    if axis is None:
        value, axis = reshape(rewriter, value, (value.type.size,)), 0
    left_over = []
    while (extent := value.shape[axis]) > 1:
        half = extent // 2
        if extent % 2:
            left_over.append(slice_axis(rewriter, value, axis, extent - 1, extent))
        halves = [slice_axis(rewriter, value, axis, begin, begin + half) for begin in (0, half)]
        value = emit(rewriter, "multiply", *halves)
    for factor in left_over:
        value = emit(rewriter, "multiply", value, factor)
    return reshape(rewriter, value, op.result.shape)


@RULES.rule("ttnn.argmax")
def integer_argmax_on_last_axis(op: Op, rewriter: Rewriter) -> Value | None:
    value = op.operands[0]
    rank = value.type.rank
    axes = reduced_axes(op.attrs, rank)
    if value.dtype.is_float or len(axes) != 1 or axes[0] == rank - 1:
        return None
    moved = permute(rewriter, value, [*(axis for axis in range(rank) if axis != axes[0]), *axes])
    result = op.result.type.with_shape((*moved.shape[:-1], 1))
    found = rebuild(rewriter, op, [moved], result, dim=rank - 1, keep_dim=True)
    return reshape(rewriter, found, op.result.shape)


@RULES.rule("ttnn.sign", "ttnn.relu6")
def integer_unary_as_clamp(op: Op, rewriter: Rewriter) -> Value | None:
    if op.result.dtype.is_float:
        return None
    low, high = (-1, 1) if op.name == "ttnn.sign" else (0, 6)
    return emit(rewriter, "clamp_scalar", op.operands[0], min=low, max=high)


@RULES.rule("ttnn.clamp_scalar", "ttnn.clamp_tensor")
def integer_clamp_as_min_of_max(op: Op, rewriter: Rewriter) -> Value | None:
    """The device's clamp takes no ui32, and gives floats if a limit is written as one."""
    dtype, limits = op.result.dtype, [op.attrs[end] for end in ("min", "max") if end in op.attrs]
    if not (dtype is UI32 or (dtype is I32 and any(isinstance(limit, float) for limit in limits))):
        return None
    value, *bounds = op.operands
    least, most = dtype.limits
    bounds += [scalar(rewriter, value, int(min(most, max(least, limit)))) for limit in limits]
    return binary(rewriter, "minimum", binary(rewriter, "maximum", value, bounds[0]), bounds[1])


def _cast_keeps_truth(source: DType, target: DType) -> bool:
    if target.is_float:
        return target is not F16 or not source.is_float
    return source.is_integer and source.bits <= target.bits


@RULES.rule("ttnn.where")
def align_where_predicate(op: Op, rewriter: Rewriter) -> Value | None:
    """Where a cast could turn the predicate to zero, it is negated first, and the branches change places."""
    predicate, if_true, if_false = op.operands
    dtype = op.result.dtype
    if predicate.dtype is dtype:
        return None
    if not _cast_keeps_truth(predicate.dtype, dtype):
        predicate, if_true, if_false = emit(rewriter, "logical_not", predicate), if_false, if_true
    return rebuild(rewriter, op, [convert(rewriter, predicate, dtype), if_true, if_false], op.result.type)


@RULES.rule("ttnn.pad")
def pad_high_rank_by_axis(op: Op, rewriter: Rewriter) -> Value | None:
    value = op.operands[0]
    if value.type.rank <= _MAX_PAD_RANK:
        return None
    shape, widths = list(value.shape), op.attrs["padding"]
    for axis, (low, high) in enumerate(zip(widths[::2], widths[1::2], strict=True)):
        if low or high:
            folded = reshape(rewriter, value, (prod(shape[:axis]), shape[axis], prod(shape[axis + 1 :])))
            value = emit(rewriter, "pad", folded, padding=(0, 0, low, high, 0, 0), value=op.attrs["value"])
            shape[axis] += low + high
    return reshape(rewriter, value, op.result.shape)


@RULES.rule("ttnn.upsample")
def pad_bilinear_channels(op: Op, rewriter: Rewriter) -> Value | None:
    channels = op.result.shape[3]
    if op.attrs["mode"] != "bilinear" or channels % TILE == 0:
        return None
    wide = round_up(channels, TILE)
    padded = emit(rewriter, "pad", op.operands[0], padding=(*[0] * 7, wide - channels), value=0.0)
    scaled = rebuild(rewriter, op, [padded], op.result.type.with_shape((*op.result.shape[:3], wide)))
    return slice_axis(rewriter, scaled, 3, 0, channels)


@RULES.rule("ttnn.embedding")
def squeeze_embedding_weight(op: Op, rewriter: Rewriter) -> Value | None:
    indices, weight = op.operands
    if weight.type.rank <= 4:
        return None
    return rebuild(rewriter, op, [indices, reshape(rewriter, weight, weight.shape[-2:])], op.result.type)


# The rewrites go first: they take tiled operands, and what they build may need operand workarounds in turn.
_ALL = Rules(RULES, families.rules("WORKAROUNDS"), operand_workarounds.RULES)
PASS = Pass("apply-workarounds", _ALL.run, _ALL.names)
