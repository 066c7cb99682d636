"""The norms. TTNN's own op for batch statistics writes several operands at once, so it is not used."""

from math import lcm, prod

from compiler.dialects import shapes
from compiler.dialects.shapes import axis_of, free_axes, with_extent
from compiler.dialects.tt.attention import operands_of
from compiler.ir.attributes import Attrs
from compiler.ir.graph import Op, Value
from compiler.ir.types import BF16, F32, TILE, round_up
from compiler.passes import ttnn_building
from compiler.passes.idioms import cast, inverse, permute, permuted, rebuild, reshape
from compiler.passes.lowering.building import as_declared, grouped, moving_average
from compiler.passes.operand_workarounds import AS_IT_IS, enforce
from compiler.passes.rewrite import Replacement, Rewriter, Rules
from compiler.passes.ttnn_building import ROW_MAJOR, lower_as, pad_axis, slice_axis

DECOMPOSE, LOWER, WORKAROUNDS = Rules(), Rules(), Rules()

_AFFINE = ("weight", "bias")


@DECOMPOSE.rule("ttir.layer_norm", "ttir.rms_norm")
def norm_over_last_axis(op: Op, b: Rewriter) -> Value | None:
    normalised = op.attrs["normalized_shape"]
    if len(normalised) == 1:
        return None
    row = (prod(normalised),)
    operands = [reshape(b, value, value.shape[: -len(normalised)] + row) for value in op.operands]
    return reshape(b, rebuild(b, op, *operands, normalized_shape=row), op.result.shape)


@DECOMPOSE.rule("ttir.batch_norm_inference")
def batch_norm_to_channel_second(op: Op, b: Rewriter) -> Value | None:
    x, *statistics = op.operands
    axis = shapes.axis_of(op.attrs["dimension"], x.type.rank)
    per_channel = (1, x.shape[axis], 1, 1)
    fits = x.type.rank == 4 and axis == 1
    if fits and all(value.shape == per_channel for value in statistics):
        return None
    statistics = [reshape(b, value, per_channel) for value in statistics]
    if fits:
        return rebuild(b, op, x, *statistics, dimension=1)
    rest = shapes.free_axes(x.type.rank, (), (axis,))
    normalised = rebuild(b, op, grouped(b, x, (), (axis,), rest[:-1], rest[-1:]), *statistics, dimension=1)
    order = (axis, *rest)
    return permute(b, reshape(b, normalised, permuted(x.shape, order)), inverse(order))


@DECOMPOSE.rule("ttir.batch_norm_training")
def batch_statistics_then_norm(op: Op, b: Rewriter) -> list[Value]:
    """As in tt-mlir, the statistics that come back are the running ones, moved by the momentum."""
    x, *features = (cast(b, value, F32) for value in op.operands)
    axis = axis_of(op.attrs["dimension"], x.type.rank)
    over: Attrs = {"dim_arg": free_axes(x.type.rank, (axis,), ()), "keep_dim": True}
    mean = b.op("ttir.mean", x, **over)
    centred = b.op("ttir.subtract", x, mean)
    variance = b.op("ttir.mean", b.op("ttir.multiply", centred, centred), **over)
    scale, offset, *old, mean, variance = (
        reshape(b, value, (x.shape[axis],)) for value in (*features, mean, variance)
    )
    normalised = b.op(
        "ttir.batch_norm_inference",
        x,
        scale,
        offset,
        mean,
        variance,
        epsilon=op.attrs["epsilon"],
        dimension=axis,
    )
    running = [
        moving_average(b, *pair, 1 - op.attrs["momentum"]) for pair in zip(old, (mean, variance), strict=True)
    ]
    return as_declared(b, op, [normalised, *running])


@DECOMPOSE.rule("ttir.group_norm")
def groups_of_flat_channels_last(op: Op, b: Rewriter) -> Value | None:
    """The kernel takes [batch, 1, pixels, channels]."""
    (x, *others), axis = op.operands, op.attrs["channel_dim"]
    if (x.type.rank, axis, x.shape[1]) == (4, 3, 1):
        return None
    order = [*(other for other in range(x.type.rank) if other != axis), axis]
    turned = permute(b, x, order)
    flat = reshape(b, turned, (x.shape[0], 1, prod(turned.shape[1:-1]), x.shape[axis]))
    normalised = rebuild(b, op, flat, *others, channel_dim=3)
    return permute(b, reshape(b, normalised, turned.shape), inverse(order))


@LOWER.rule("ttir.batch_norm_inference")
def lower_batch_norm(op: Op, rewriter: Rewriter) -> Value | None:
    value, scale, offset, mean, variance = op.operands
    if value.type.rank != 4 or axis_of(op.attrs["dimension"], 4) != 1:
        return None
    operands = [value, mean, variance, scale, offset]
    attrs = {"epsilon": op.attrs["epsilon"], "operandSegmentSizes": (1,) * 5}
    return lower_as(op, rewriter, "ttnn.batch_norm_inference", operands, op.result.type, **attrs)


@WORKAROUNDS.rule("ttnn.group_norm")
def channels_in_whole_tiles(op: Op, rewriter: Rewriter) -> Value | None:
    """Groups of zeros fill the last tile. Weight and bias get a row for each tile of channels."""
    given, channels = operands_of(op), op.result.shape[3]
    group = channels // op.attrs["num_groups"]
    affine = [name for name in _AFFINE if name in given and given[name].type.rank == 1]
    if channels % TILE == 0 and not (affine and channels):
        return None
    wide = round_up(channels, lcm(group, TILE))
    given["input"] = pad_axis(rewriter, given["input"], 3, wide)
    for name in affine:
        row = pad_axis(rewriter, ttnn_building.reshape(rewriter, given[name], (1, 1, 1, channels)), 3, wide)
        given[name] = ttnn_building.reshape(rewriter, row, (1, 1, wide // TILE, TILE))
    result = op.result.type.with_shape(with_extent(op.result.shape, 3, wide))
    normalised = ttnn_building.rebuild(rewriter, op, list(given.values()), result, num_groups=wide // group)
    return normalised if wide == channels else slice_axis(rewriter, normalised, 3, 0, channels)


@WORKAROUNDS.rule("ttnn.group_norm")
def group_norm_operands(op: Op, rewriter: Rewriter) -> Replacement:
    given = operands_of(op)
    dtypes = {value.dtype for name, value in given.items() if name != "input_mask"}
    dtype = BF16 if dtypes == {BF16} else F32
    demands = {"input": (dtype, None), **dict.fromkeys(_AFFINE, (dtype, ROW_MAJOR))}
    return enforce(op, rewriter, [demands.get(name, AS_IT_IS) for name in given], (dtype, None))
