"""Convolutions along one, two and three axes, the transposed one, and the ops that prepare their weights."""

from collections.abc import Callable, Sequence
from math import prod
from typing import NamedTuple

from compiler.dialects import windows
from compiler.dialects.shapes import Shapes, require
from compiler.dialects.tt.declaring import COMPUTE, ON, RECORD, Declared, axis, ttir_op, ttnn_op, with_facts
from compiler.dialects.tt.window_attrs import CONV, STEPS, WINDOW
from compiler.ir.attributes import Attr, Attrs, Kind
from compiler.ir.definition import OpDef, ShapeRule
from compiler.ir.graph import Op
from compiler.ir.types import Shape

_SPATIAL = {1: ("length",), 2: ("height", "width"), 3: ("depth", "height", "width")}


class Geometry(NamedTuple):
    """Each field but the last has an entry for each spatial axis. `axes` brings a tensor to channels-last."""

    stride: Shape
    dilation: Shape
    before: Shape
    after: Shape
    output_padding: Shape
    axes: Shape


def _conv2d_shape(inputs: Shapes, attrs: Attrs) -> Shape:
    require(all(len(shape) == 4 for shape in inputs), "input, weight and bias must have rank 4")
    axes, groups = windows.conv_axes(attrs), attrs["groups"]
    batch, height, width, channels = (inputs[0][axis] for axis in axes)
    filters, depth = inputs[1][:2]
    _require_groups(channels, filters, groups)
    require(depth * groups == channels, "the weight's depth times groups must be the channels")
    for bias in inputs[2:]:
        require(bias[axes[3]] == prod(bias) == filters, "the bias needs one value an output channel")
    nhwc = (batch, *windows.window_of(attrs, inputs[1][2:]).output(height, width), filters)
    return tuple(nhwc[axes.index(axis)] for axis in range(4))


def _flattened_conv2d_shape(inputs: Shapes, attrs: Attrs) -> Shape:
    window = windows.window_of(attrs, attrs["kernel_size"], by_axis=True)
    return windows.flattened_shape(inputs, attrs, window, attrs["in_channels"], attrs["out_channels"])


def _require_groups(channels: int, filters: int, groups: int) -> None:
    require(groups > 0 and channels % groups == filters % groups == 0, "groups must divide the channels")


def _check_conv2d_weights(op: Op) -> None:
    """A prepared weight has a shape of the device's own, which starts with two 1s."""
    _, weight, *bias = op.operands
    channels, filters, groups = (op.attrs[name] for name in ("in_channels", "out_channels", "groups"))
    require(all(value.type.rank == 4 for value in op.operands), "input, weight and bias must have rank 4")
    _require_groups(channels, filters, groups)
    expected = (filters, channels // groups, *op.attrs["kernel_size"])
    is_prepared = weight.shape[:2] == (1, 1) or (weight.producer and weight.producer.definition.is_call)
    require(is_prepared or weight.shape == expected, f"the weight must have the shape {list(expected)}")
    require(all(value.shape[3] >= filters for value in bias), "the bias needs one value an output channel")


def _check_sizes(op: Op, pixels: Shape, positions: Shape) -> None:
    """Compares element counts and not shapes, since tt-mlir may declare these tensors flattened."""
    batch, groups = op.attrs["batch_size"], op.attrs["groups"]
    channels, filters = op.attrs["in_channels"], op.attrs["out_channels"]
    _require_groups(channels, filters, groups)
    windows.require_geometry(op.operands[0].shape, batch, *pixels, channels)
    expected = [batch, *positions, filters]
    require(
        prod(op.result.shape) == prod(expected),
        f"the result has the size of {expected}, but is declared {op.result.type}",
    )


def _check_conv1d(op: Op) -> None:
    length = op.attrs["input_length"]
    _check_sizes(op, (length,), (windows.line_window(op.attrs).positions(1, length),))


def _check_conv3d(op: Op) -> None:
    image, weight, *bias = (value.type.rank for value in op.operands)
    require(image == op.result.type.rank == 5, "input and result must have rank 5")
    require(weight in (2, 5), "the weight must have rank 5, or rank 2 once it is prepared")
    require(bias in ([], [2]), "the bias must have rank 2")
    depth, height, width = pixels = tuple(op.attrs[f"input_{name}"] for name in ("depth", "height", "width"))
    deep, plane = windows.volume_windows(op.attrs)
    _check_sizes(op, pixels, (deep.positions(0, depth), *plane.output(height, width)))


def _check_conv_transpose2d(op: Op) -> None:
    window, extra = (
        windows.window_of(op.attrs, op.attrs["kernel_size"]),
        windows.pair(op.attrs["output_padding"]),
    )
    pixels = op.attrs["input_height"], op.attrs["input_width"]
    positions = tuple(
        (extent - 1) * stride + (kernel - 1) * dilation + 1 + more - before - after
        for extent, more, kernel, stride, dilation, before, after in zip(
            pixels, extra, *window[:5], strict=True
        )
    )
    _check_sizes(op, pixels, positions)


def axis_names(count: int) -> list[str]:
    return [f"{name}_dim" for name in ("batch", *_SPATIAL[count], "channel")]


def geometry(attrs: Attrs, count: int) -> Geometry:
    """A TTIR convolution's geometry. Uneven padding lists all leading widths, then all trailing ones."""

    def each(name: str, value: int | Sequence[int], least: int) -> Shape:
        values = (value,) * count if isinstance(value, int) else tuple(value)
        require(len(values) == count, f"{name} needs one integer, or one for each of {count} axes")
        require(min(values) >= least, f"{name} must be {least} or more")
        return values

    padding, axes = attrs["padding"], tuple(attrs[name] for name in axis_names(count))
    require(sorted(axes) == list(range(count + 2)), "the batch, spatial and channel dims must all differ")
    uneven = count < 3 and not isinstance(padding, int) and len(padding) == 2 * count
    return Geometry(
        stride=each("stride", attrs["stride"], 1),
        dilation=each("dilation", attrs.get("dilation", 1), 1),
        before=each("padding", padding[:count] if uneven else padding, 0),
        after=each("padding", padding[count:] if uneven else padding, 0),
        output_padding=each("output_padding", attrs.get("output_padding", 0), 0),
        axes=axes,
    )


def _convolved(count: int) -> ShapeRule:
    def shape(inputs: Shapes, attrs: Attrs) -> Shape:
        require(all(len(each) == count + 2 for each in inputs), f"the operands must have rank {count + 2}")
        require(attrs.get("padding_mode", "zeros") in ("zeros", "replicate"), "padding_mode is unknown")
        *sliding, axes = geometry(attrs, count)
        batch, *extents, channels = (inputs[0][dim] for dim in axes)
        (first, second, *kernel), groups, transposed = inputs[1], attrs["groups"], "output_padding" in attrs
        taken, filters = (first, second * groups) if transposed else (second * groups, first)
        require(groups > 0 and first % groups == 0, "groups must divide the channels")
        require(taken == channels, f"the weight is for {taken} input channels, not {channels}")
        for bias in inputs[2:]:
            require(bias[axes[-1]] == prod(bias) == filters, "the bias needs one value an output channel")
        positions = []
        for extent, taps, stride, dilation, before, after, more in zip(
            extents, kernel, *sliding, strict=True
        ):
            span = dilation * (taps - 1) + 1
            if transposed:
                positions.append((extent - 1) * stride + span + more - before - after)
            else:
                positions.append((extent + before + after - span) // stride + 1)
        require(min(*positions, *kernel) > 0, "the window leaves no output")
        return tuple((batch, *positions, filters)[axes.index(dim)] for dim in range(count + 2))

    return shape


def _terms(op: Op) -> int:
    first, second, *kernel = op.operands[1].shape
    return (first // int(op.attrs["groups"]) if "output_padding" in op.attrs else second) * prod(kernel)


def _convolution(name: str, count: int, sizes: str, /, **attrs: Declared) -> OpDef:
    attrs |= dict.fromkeys(f"stride padding {sizes}".split(), Attr(Kind.I32_OR_ARRAY))
    attrs |= {
        "groups": Attr(Kind.I32),
        **{key: axis(Kind.I64, at) for at, key in enumerate(axis_names(count))},
    }
    return with_facts(
        ttir_op(name, "input weight bias?", _convolved(count), "contraction window", **attrs), terms=_terms
    )


def _lowered(name: str, check: Callable[[Op], None], integers: str, /, **attrs: Declared) -> OpDef:
    attrs |= dict.fromkeys(integers.split(), Attr(Kind.I32))
    return with_facts(ttnn_op(name, "input weight bias?", None, "contraction window", **attrs), check)


_ARRAY, _ZEROS = Attr(Kind.I32_ARRAY), Attr(Kind.STRING, "zeros")
_CHANNELS = "batch_size in_channels out_channels groups"
_PREPARE = {
    **CONV,
    **dict.fromkeys(("input_dtype", "output_dtype", "input_memory_config", "input_tensor_layout"), RECORD),
}
_FORMAT = {"has_bias": Attr(Kind.BOOL), "weights_format": Attr(Kind.STRING)}
_TRANSPOSED = {"output_padding": Attr(Kind.I32_ARRAY, (0, 0)), "mirror_kernel": ON}
_BLOCKS = dict.fromkeys(("groups", "c_in_block", "alignment"), Attr(Kind.I32))
_PREPARING = (
    ttnn_op("prepare_conv2d_weights", "weight", None, **_PREPARE, **_FORMAT),
    ttnn_op("prepare_conv2d_bias", "bias", None, **_PREPARE),
    ttnn_op("prepare_conv_transpose2d_weights", "weight", None, **_PREPARE, **_FORMAT, **_TRANSPOSED),
    ttnn_op("prepare_conv_transpose2d_bias", "bias", None, **_PREPARE),
    ttnn_op("prepare_conv3d_weights", "weight", None, **_BLOCKS),
)
PREPARING = tuple(op.name.removeprefix("ttnn.") for op in _PREPARING)
_CONV2D = {
    **STEPS,
    "groups": Attr(Kind.I32),
    **{f"{name}_dim": Attr(Kind.I64, i) for i, name in enumerate(("batch", "height", "width", "channel"))},
}


OPS = (
    with_facts(
        ttir_op("conv2d", "input weight bias?", _conv2d_shape, "contraction window", **_CONV2D),
        terms=lambda op: prod(op.operands[1].shape[1:]),
    ),
    with_facts(
        ttnn_op("conv2d", "input weight bias?", _flattened_conv2d_shape, "contraction window", **CONV),
        _check_conv2d_weights,
        terms=lambda op: op.attrs["in_channels"] // op.attrs["groups"] * prod(op.attrs["kernel_size"]),
    ),
    _convolution("conv1d", 1, "dilation"),
    _convolution("conv3d", 3, "", padding_mode=_ZEROS),
    _convolution("conv_transpose2d", 2, "dilation output_padding"),
    _lowered(
        "conv1d",
        _check_conv1d,
        f"{_CHANNELS} input_length kernel_size stride dilation",
        **dict.fromkeys(("compute_config", "conv2d_config", "conv2d_slice_config"), RECORD),
        padding=_ARRAY,
    ),
    _lowered(
        "conv3d",
        _check_conv3d,
        f"{_CHANNELS} input_depth input_height input_width",
        **WINDOW | {"dilation": Attr(Kind.I32_ARRAY, (1, 1, 1))},
        **COMPUTE,
        padding_mode=_ZEROS,
        conv3d_config=RECORD,
    ),
    _lowered("conv_transpose2d", _check_conv_transpose2d, "", **CONV, output_padding=_ARRAY),
    *_PREPARING,
)
