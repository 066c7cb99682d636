"""What a matmul or a convolution can take over from its neighbours."""

from math import prod

from compiler.dialects import shapes, windows
from compiler.ir.analysis import is_invariant
from compiler.ir.graph import Op, Value
from compiler.ir.types import F32, physical_extent
from compiler.passes.idioms import cast, padded, rebuild, reshape, take_along
from compiler.passes.matching import either_order, input_of, made_by
from compiler.passes.rewrite import Rewriter, Rules

RULES = Rules()

# A weight is scaled in tiled form, where each filter takes a whole tile. Past this many elements, the fusion
# costs more than it saves.
_LARGEST_SCALED = 2**22


def _sole(b: Rewriter, value: Value, name: str) -> Op | None:
    """The op that gives `value`, if nothing else reads it. The matrix unit would round an integer bias."""
    return made_by(value, name) if b.uses(value) == 1 and value.dtype.is_float else None


def _sole_matmul(b: Rewriter, value: Value) -> Op | None:
    op = _sole(b, value, "ttir.matmul")
    return op if op is not None and all(x.type.rank >= 2 for x in op.operands) else None


def matmul_and_bias(op: Op, b: Rewriter) -> tuple[Op, Value] | None:
    for product, bias in either_order(op):
        if (matmul := _sole_matmul(b, product)) and product.shape == op.result.shape:
            return matmul, bias
    return None


@RULES.rule("ttir.add")
def linear(op: Op, b: Rewriter) -> Value | None:
    if (match := matmul_and_bias(op, b)) is None:
        return None
    matmul, bias = match
    # A reshape that only adds leading 1s does what broadcasting does anyway.
    source = input_of(bias, "ttir.reshape")
    if source is not None and source.shape and padded(source.shape, bias.type.rank) == bias.shape:
        bias = source
    return b.op("ttir.linear", *matmul.operands, reshape(b, bias, bias.shape or (1,)), **matmul.attrs)


@RULES.rule("ttir.add")
def linear_through_reshape(op: Op, b: Rewriter) -> Value | None:
    """A dot_general's product is reshaped before its bias is added."""
    for value, bias in either_order(op):
        product = input_of(value, "ttir.reshape")
        matmul = _sole_matmul(b, product) if product is not None and b.uses(value) == 1 else None
        if matmul is None or value.shape != op.result.shape:
            continue
        row = matmul.result.shape[-1:]
        if value.shape[-1:] == row and bias.shape == padded(row, bias.type.rank):
            fused = b.op("ttir.linear", *matmul.operands, reshape(b, bias, row), **matmul.attrs)
            return reshape(b, fused, value.shape)
    return None


@RULES.rule("ttir.matmul", "ttir.linear")
def permute_into_transpose_flag(op: Op, b: Rewriter) -> Value | None:
    # With bfp8 weights, another weight tensor would share its exponents differently.
    if not b.options.optimizes or b.options.bfp8_weights:
        return None
    for position, flag in enumerate(("transpose_a", "transpose_b")):
        swap = made_by(op.operands[position], "ttir.permute")
        rank = op.operands[position].type.rank
        if swap is not None and swap.attrs["permutation"] == (*range(rank - 2), rank - 1, rank - 2):
            operands = [*op.operands[:position], swap.operands[0], *op.operands[position + 1 :]]
            return rebuild(b, op, *operands, **{flag: not op.attrs[flag]})
    return None


@RULES.rule("ttir.slice_static")
def slice_into_matmul(op: Op, b: Rewriter) -> Value | None:
    """Rows and columns that are thrown away need not be computed."""
    matmul = _sole_matmul(b, op.operands[0])
    if matmul is None or b.options.bfp8_weights or matmul.result.shape[:-2] != op.result.shape[:-2]:
        return None
    rows, columns = shapes.slice_ranges(matmul.result.shape, op.attrs)[-2:]
    if min(op.attrs["step"]) < 0:
        return None
    lhs, rhs = matmul.operands
    lhs = take_along(b, lhs, lhs.type.rank - 2 + matmul.attrs["transpose_a"], rows)
    rhs = take_along(b, rhs, rhs.type.rank - 1 - matmul.attrs["transpose_b"], columns)
    return rebuild(b, matmul, lhs, rhs)


def _conv_and_channels(op: Op, b: Rewriter) -> tuple[Op, Value] | None:
    """A convolution that only `op` reads, and the other operand, which has one element a channel."""
    for value, other in either_order(op):
        conv = _sole(b, value, "ttir.conv2d")
        if conv is None or windows.conv_axes(conv.attrs) != (0, 1, 2, 3):
            continue
        if padded(other.shape, 4) == (1, 1, 1, value.shape[3]):
            return conv, other
    return None


@RULES.rule("ttir.add")
def bias_into_conv(op: Op, b: Rewriter) -> Value | None:
    match = _conv_and_channels(op, b)
    if match is None or len(match[0].operands) > 2:
        return None
    conv, bias = match
    return rebuild(b, conv, *conv.operands, reshape(b, bias, padded(bias.shape, 4)))


def conv_and_scale(op: Op, b: Rewriter) -> tuple[Op, Value] | None:
    match = _conv_and_channels(op, b) if b.options.optimizes else None
    if match is None or not is_invariant(match[1]):
        return None
    return match if prod(physical_extent(match[0].operands[1].shape, tiled=True)) <= _LARGEST_SCALED else None


def scaled_operands(b: Rewriter, conv: Op, scale: Value) -> list[Value]:
    """In f32: rounding scaled weights to a 16-bit float would lose more than a convolution may."""
    x, weight, *bias, scale = (cast(b, value, F32) for value in (*conv.operands, scale))
    weight = b.op("ttir.multiply", weight, reshape(b, scale, (weight.shape[0], 1, 1, 1)))
    return [x, weight, *(b.op("ttir.multiply", value, scale) for value in bias)]


@RULES.rule("ttir.multiply")
def scale_into_conv(op: Op, b: Rewriter) -> Value | None:
    if (match := conv_and_scale(op, b)) is None:
        return None
    return cast(b, rebuild(b, match[0], *scaled_operands(b, *match), result_dtype=F32), op.result.dtype)
