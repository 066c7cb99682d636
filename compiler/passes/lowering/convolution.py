"""Convolutions, which TTNN has only with the channels last."""

from math import prod

from compiler.dialects import windows
from compiler.dialects.tt.convolution import axis_names, geometry
from compiler.dialects.windows import window_of
from compiler.ir.attributes import Attrs
from compiler.ir.graph import Op, Value
from compiler.ir.types import BF16
from compiler.passes import ttnn_building
from compiler.passes.idioms import inverse, permute, rebuild, reshape
from compiler.passes.lowering.building import lower_flattened
from compiler.passes.operand_workarounds import AS_IT_IS, enforce
from compiler.passes.rewrite import Replacement, Rewriter, Rules
from compiler.passes.ttnn_building import HOST, ROW_MAJOR, TILED, lower_as

DECOMPOSE, LOWER, WORKAROUNDS, LATE_WORKAROUNDS = Rules(), Rules(), Rules(), Rules()


@DECOMPOSE.rule("ttir.conv2d")
def conv_to_channel_last(op: Op, b: Rewriter) -> Value | None:
    order = windows.conv_axes(op.attrs)
    if order == (0, 1, 2, 3):
        return None
    x, weight, *bias = op.operands
    operands = (
        permute(b, x, order),
        weight,
        *(reshape(b, value, (1, 1, 1, value.type.size)) for value in bias),
    )
    conv = rebuild(b, op, *operands, batch_dim=0, height_dim=1, width_dim=2, channel_dim=3)
    return permute(b, conv, inverse(order))


@DECOMPOSE.rule("ttir.conv1d", "ttir.conv3d", "ttir.conv_transpose2d")
def channels_to_last_axis(op: Op, b: Rewriter) -> Value | None:
    count = op.result.type.rank - 2
    axes = geometry(op.attrs, count).axes
    if list(axes) == sorted(axes):
        return None
    x, weight, *bias = op.operands
    attrs: Attrs = op.attrs | {name: axis for axis, name in enumerate(axis_names(count))}
    moved = b.op(op.name, permute(b, x, axes), weight, *(permute(b, each, axes) for each in bias), **attrs)
    return permute(b, moved, inverse(axes))


def _sizes(op: Op, *extents: str) -> Attrs:
    names = "batch_size", *(f"input_{extent}" for extent in extents), "in_channels"
    sizes = dict(zip(names, op.operands[0].shape, strict=True))
    return sizes | {"out_channels": op.result.shape[-1], "groups": op.attrs["groups"]}


@LOWER.rule("ttir.conv1d")
def lower_conv1d(op: Op, rewriter: Rewriter) -> Value:
    (stride,), (dilation,), before, after, _, _ = geometry(op.attrs, 1)
    window = {"kernel_size": op.operands[1].shape[2], "stride": stride, "dilation": dilation}
    attrs = _sizes(op, "length") | window | {"padding": before + after}
    return lower_as(op, rewriter, "ttnn.conv1d", op.operands, op.result.type, **attrs)


@LOWER.rule("ttir.conv2d")
def lower_flattened_conv(op: Op, rewriter: Rewriter) -> Value:
    image, weight = op.operands[:2]
    window = window_of(op.attrs, weight.shape[2:])
    (top, left), (bottom, right) = window.before, window.after
    channels = {"in_channels": image.shape[3], "out_channels": weight.shape[0], "groups": op.attrs["groups"]}
    return lower_flattened(op, rewriter, window, padding=(top, bottom, left, right), **channels)


@LOWER.rule("ttir.conv3d")
def lower_conv3d(op: Op, rewriter: Rewriter) -> Value:
    sliding = geometry(op.attrs, 3)
    attrs = _sizes(op, "depth", "height", "width") | {"padding_mode": op.attrs["padding_mode"]}
    attrs |= {"kernel_size": op.operands[1].shape[2:], "stride": sliding.stride, "padding": sliding.before}
    bias = [ttnn_building.reshape(rewriter, each, (1, each.type.size)) for each in op.operands[2:]]
    return lower_as(op, rewriter, "ttnn.conv3d", [*op.operands[:2], *bias], op.result.type, **attrs)


@LOWER.rule("ttir.conv_transpose2d")
def lower_flattened_transposed_conv(op: Op, rewriter: Rewriter) -> Value:
    stride, dilation, before, after, more, _ = geometry(op.attrs, 2)
    (image, *weights), shape = op.operands, op.result.shape
    attrs = _sizes(op, "height", "width") | {"kernel_size": weights[0].shape[2:], "output_padding": more}
    attrs |= {"stride": stride, "dilation": dilation, "padding": before + after}
    flat = ttnn_building.reshape(rewriter, image, (1, 1, prod(image.shape[:3]), image.shape[3]))
    result = op.result.type.with_shape((1, 1, prod(shape[:3]), shape[3]))
    return ttnn_building.reshape(
        rewriter, lower_as(op, rewriter, "ttnn.conv_transpose2d", [flat, *weights], result, **attrs), shape
    )


@WORKAROUNDS.rule("ttnn.conv1d", "ttnn.conv_transpose2d")
def rows_and_host_weights(op: Op, rewriter: Rewriter) -> Replacement:
    return enforce(op, rewriter, [(None, ROW_MAJOR), (None, HOST), (None, HOST)], AS_IT_IS)


@WORKAROUNDS.rule("ttnn.conv3d")
def conv3d_operands(op: Op, rewriter: Rewriter) -> Replacement:
    return enforce(op, rewriter, [(BF16, ROW_MAJOR), (BF16, HOST), (BF16, TILED)], (BF16, ROW_MAJOR))


@LATE_WORKAROUNDS.rule("ttnn.conv2d")
def conv_operands(op: Op, rewriter: Rewriter) -> Replacement:
    return enforce(op, rewriter, [(None, ROW_MAJOR), (None, HOST), (None, HOST)], AS_IT_IS)
