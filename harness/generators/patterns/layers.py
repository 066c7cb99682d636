"""Matrix products, convolutions and pools, with the neighbours that compilers fold into them."""

from math import inf

from compiler.ir.attributes import Attrs
from compiler.ir.graph import Value
from compiler.ir.types import DType, Shape
from harness.generators.constants import number, splat
from harness.generators.idioms import expanded
from harness.generators.operands import existing, fresh, tensor
from harness.generators.ops import RECIPES, apply, apply_any, operand_for
from harness.generators.ops.ttir.convolution import conv
from harness.generators.ops.ttir.elementwise import ACTIVATIONS
from harness.generators.ops.ttir.matmul import bias_shape, matrix
from harness.generators.ops.ttir.movement import pad_value, swap_axes
from harness.generators.ops.ttir.normalization import batch_norm
from harness.generators.ops.ttir.windows import NCHW, NHWC, image
from harness.generators.patterns.building_blocks import along, combine, divided, source
from harness.generators.patterns.composites import spelled_activation
from harness.generators.program_builder import ProgramBuilder
from harness.generators.style import FLOATS

_POOLS = ("max_pool2d", "avg_pool2d")
_FUSABLE = (*ACTIVATIONS, "relu", "sigmoid", "silu", "gelu")


def _activated(program: ProgramBuilder, x: Value, chance: float) -> Value:
    if not program.rng.chance(chance):
        return x
    if program.rng.chance(0.15):
        return spelled_activation(program, x)
    return _activated(program, apply(program, program.rng.pick(_FUSABLE), x), 0.12)


def _bias(program: ProgramBuilder, product: Value) -> Value:
    """Frontends keep a bias as a vector, and reshape it to what they need."""
    shape = bias_shape(program, product.shape) if program.rng.chance(0.9) else (2, *product.shape)
    if 1 in shape and program.rng.chance(0.6):
        vector = tuple(extent for extent in shape if extent != 1)
        return program.op("reshape", tensor(program, vector, product.dtype, weight=True), shape=shape)
    return tensor(program, shape, product.dtype, weight=True)


def dense_layer(program: ProgramBuilder) -> Value:
    rng = program.rng
    x = source(program, FLOATS, (2, 4))
    if rng.chance(0.25):
        return _activated(program, apply(program, "linear", x), 0.8)
    y = apply(program, "matmul" if rng.chance(0.9) else "dot_general", x)
    if rng.chance(0.15):
        y = apply(program, "reshape", y)
    if rng.chance(0.8):
        y = combine(program, "add", y, _bias(program, y))
    return _activated(program, y, 0.5)


def _reshaped_from(program: ProgramBuilder, shape: Shape, before: Shape, like: Value | None = None) -> Value:
    x = fresh(program, before, like.dtype if like else program.dtype(FLOATS), weight=like is not None)
    return x if before == shape else program.op("reshape", x, shape=shape)


def regrouped_batch(program: ProgramBuilder) -> Value:
    """A matmul between reshapes that merge or drop batch axes of its operands, and bring them back."""
    rng = program.rng
    outer = (rng.pick((1, 1, 2, 3)), rng.pick((1, 2, 2, 3)))
    merged = (outer[0] * outer[1],)
    rows, inner, columns = (min(program.extent(), 33) for _ in range(3))
    if rng.chance(0.2):
        a = _reshaped_from(program, (merged[0] * rows, inner), (*outer, rows, inner))
        b = tensor(program, (inner, columns), a.dtype, weight=True)
    else:
        first, second = rng.pick(
            ((outer, outer), (outer, outer), (outer, merged), (merged, outer), (outer, outer[::-1]))
        )
        a = _reshaped_from(program, (*merged, rows, inner), (*first, rows, inner))
        b = _reshaped_from(program, (*merged, inner, columns), (*second, inner, columns), a)
    outer = outer if rng.chance(0.85) else outer[::-1]
    return program.op("reshape", program.op("matmul", a, b), shape=(*outer, rows, columns))


def _with_repeated_operand(program: ProgramBuilder, dtype: DType) -> Value:
    """A matmul of which either operand is repeated along any of the batch axes."""
    rng = program.rng
    batch = tuple(rng.pick((1, 2, 2, 3)) for _ in range(rng.pick((1, 2, 2, 2, 2, 3))))
    rows, inner, columns = (min(program.extent(), 32) for _ in range(3))
    shapes, side = [(*batch, rows, inner), (*batch, inner, columns)], int(rng.chance(0.7))
    whole, axes = shapes[side], rng.some(range(len(batch)))
    counts = tuple(extent if axis in axes else 1 for axis, extent in enumerate(whole))
    shapes[side] = tuple(extent // count for extent, count in zip(whole, counts, strict=True))
    operands = [fresh(program, shape, dtype) for shape in shapes]
    if rng.chance():
        operands[side] = program.op("repeat", operands[side], repeat_dimensions=counts)
    else:
        operands[side] = expanded(program, operands[side], whole)
    return program.op("matmul", *operands)


def moved_product(program: ProgramBuilder) -> Value:
    """A matmul whose operand is transposed or repeated, or whose result is sliced or transposed."""
    rng = program.rng
    a = matrix(program)
    roll, rank = rng.random(), a.type.rank
    if roll < 0.25:
        return apply(program, "matmul", swap_axes(program, a, rank - 1, rng.pick((rank - 2, rank - 2, 0))))
    if roll < 0.5:
        return _with_repeated_operand(program, a.dtype)
    y = apply_any(program, ("matmul", "matmul", "linear"), a)
    return apply_any(program, ("slice_static", "slice_static", "index", "transpose"), y)


def shared_operand(program: ProgramBuilder) -> list[Value]:
    """Products with one left operand, as for query, key and value; they may become one."""
    rng = program.rng
    x = source(program, FLOATS, (2, 4))
    name, flag, results = rng.pick(("matmul", "matmul", "linear")), rng.chance(0.3), []
    for _ in range(rng.pick((2, 3, 3))):
        flag ^= rng.chance(0.1)
        shape = (x.shape[-1], min(program.extent(), 33))
        operands = [tensor(program, shape[::-1] if flag else shape, x.dtype, weight=True)]
        if name == "linear" and rng.chance(0.9):
            operands.append(tensor(program, shape[1:], x.dtype, weight=True))
        results.append(program.op(name, x, *operands, transpose_b=flag))
    return results


def outer_product(program: ProgramBuilder) -> Value:
    """A product that contracts only one element, which a compiler may turn into a multiply."""
    batch = program.rng.pick(((), (), (2,)))
    a = fresh(program, (*batch, program.extent(), 1), program.dtype(FLOATS))
    b = tensor(program, (*batch, 1, program.style.extents[1]), a.dtype)
    if program.rng.chance(0.3):
        return program.op("matmul", a, b)
    axes = tuple(range(len(batch)))
    return program.op(
        "dot_general",
        a,
        b,
        batch_dims_lhs=axes,
        batch_dims_rhs=axes,
        contract_dims_lhs=(len(batch) + 1,),
        contract_dims_rhs=(len(batch),),
    )


def _activations(program: ProgramBuilder) -> Value:
    return existing(program, RECIPES["conv2d"].takes) or image(program)


def conv_layer(program: ProgramBuilder) -> Value:
    """A conv, then what can be folded into its weights: a bias, a scale, a batch norm; and an activation."""
    rng = program.rng
    axes = NHWC if rng.chance(0.75) else NCHW
    x = _activations(program)
    y = conv(program, x, axes)
    for name in rng.pick(
        (("add",), ("multiply",), ("multiply",), ("add", "multiply"), ("multiply", "add"), ())
    ):
        weight = along(program, y, axes[3] if rng.chance(0.9) else rng.axis(4))
        y = combine(program, name, y, weight)
    if rng.chance(0.12):
        y = batch_norm(program, y, axes[3])
    return _activated(program, y, 0.35)


def parallel_convs(program: ProgramBuilder) -> Value:
    """A 3x3 and a 1x1 conv of one input, added."""
    rng = program.rng
    x = fresh(program, (1, rng.between(2, 5), rng.between(2, 5), rng.between(1, 4)), program.dtype(FLOATS))
    filters, stride, branches = rng.between(1, 4), rng.pick((1, 1, 2)), []
    for size in rng.shuffled((3, 1)):
        operands = [tensor(program, (filters, x.shape[3], size, size), x.dtype, weight=True)]
        if rng.chance():
            operands.append(tensor(program, (1, 1, 1, filters), x.dtype, weight=True))
        dilation = rng.pick((1, 1, 1, 1, 2))
        padding = size // 2 * dilation
        branches.append(
            program.op("conv2d", x, *operands, stride=stride, padding=padding, dilation=dilation, groups=1)
        )
    return program.op("add", *branches)


def padded_window(program: ProgramBuilder) -> Value:
    """A pad that the window op after it may absorb."""
    rng = program.rng
    x = _activations(program)
    spatial = (
        (1,) * 4
        if rng.chance()
        else tuple(rng.pick((0, 1, 1, 2, -1 if x.shape[1 + side // 2] > 2 else 0)) for side in range(4))
    )
    widths = (0, 0, *spatial, 0, int(rng.chance(0.1)))
    name = "conv2d" if rng.chance(0.2) else rng.pick(_POOLS)
    neutral = -inf if name == "max_pool2d" and rng.chance(0.6) else 0.0
    y = program.op("pad", x, padding=widths, value=neutral if rng.chance(0.6) else pad_value(program, x))
    # Whether the pad may be absorbed depends on the window's own padding and flags.
    program.plain = rng.chance(0.3)
    return conv(program, y) if name == "conv2d" else apply(program, name, y)


def plain_pool(program: ProgramBuilder) -> Value:
    """A pool of a splat, of one element or of everything; or a sum pool and a division."""
    rng = program.rng
    x = image(program)
    roll = rng.random()
    if roll < 0.3:
        return apply_any(program, _POOLS, splat(program, x.shape, x.dtype, number(program, x.dtype)))
    sliding: Attrs = {"stride": rng.pick((1, 1, 2)), "padding": 0, "dilation": 1, "ceil_mode": False}
    if roll < 0.7:
        return program.op(rng.pick(_POOLS), x, kernel=rng.pick((1, 1, x.shape[1:3])), **sliding)
    kernel = min(x.shape[1], 2), min(x.shape[2], 3)
    return divided(
        program,
        program.op("avg_pool2d", x, kernel=kernel, divisor_override=1, **sliding),
        kernel[0] * kernel[1],
    )


def channels_first(program: ProgramBuilder) -> Value:
    """Window ops as PyTorch models have them, each between permutes, with other ops in between."""
    rng = program.rng
    batch, height, width, channels = (nhwc := image(program)).shape
    x = fresh(program, (batch, channels, height, width), nhwc.dtype)
    for remaining in reversed(range(rng.between(1, 2))):
        x = program.op("permute", x, permutation=NCHW)
        x = conv(program, x) if rng.chance(0.4) else apply_any(program, _POOLS, x)
        x = program.op("permute", x, permutation=(0, 3, 1, 2))
        between = ("relu", "add", "multiply", "concat", "slice_static")
        x = apply_any(program, between if remaining else (*between, "mean", "max", "reshape", "softmax"), x)
    return x


def lookup(program: ProgramBuilder) -> Value:
    """An embedding whose indices are computed, cast or given unit axes."""
    x = operand_for(program, "embedding")
    if program.rng.chance(0.7):
        x = apply_any(program, ("clamp_scalar", "abs", "maximum", "reshape", "unsqueeze", "slice_static"), x)
    return apply(program, "embedding", x)


PATTERNS = {
    dense_layer: 9,
    regrouped_batch: 3,
    moved_product: 5,
    shared_operand: 2,
    outer_product: 1,
    conv_layer: 10,
    parallel_convs: 1,
    padded_window: 4,
    plain_pool: 2,
    channels_first: 2,
    lookup: 1,
}
