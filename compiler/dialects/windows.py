"""The geometry of convolutions, pools and upsampling, read from either dialect's attributes."""

from math import prod
from typing import NamedTuple

from compiler.dialects.shapes import Shapes, require
from compiler.ir.attributes import Attrs
from compiler.ir.graph import Op
from compiler.ir.types import Shape

Pair = tuple[int, int]


class Window(NamedTuple):
    """Each field is (height, width). `before` is the top and left padding, `after` the bottom and right."""

    kernel: Pair
    stride: Pair
    dilation: Pair
    before: Pair
    after: Pair
    ceil_mode: bool = False

    def positions(self, axis: int, extent: int) -> int:
        """How many windows fit along the height (0) or the width (1)."""
        stride = self.stride[axis]
        require(min(self.kernel[axis], stride, self.dilation[axis]) > 0, "window sizes must be positive")
        require(min(self.before[axis], self.after[axis]) >= 0, "padding must not be negative")
        span = self.dilation[axis] * (self.kernel[axis] - 1) + 1
        room = extent + self.before[axis] + self.after[axis] - span
        require(room >= 0, "the window is larger than the padded input")
        if not self.ceil_mode:
            return room // stride + 1
        steps = -(-room // stride)
        # A last window that would start in the trailing padding is left out.
        return steps + (steps * stride < extent + self.before[axis])

    def output(self, height: int, width: int) -> Pair:
        return self.positions(0, height), self.positions(1, width)


def pair(value: int | tuple[int, ...]) -> Pair:
    if isinstance(value, int):
        return value, value
    require(len(value) == 2, f"expected one integer or two, but found {len(value)}")
    return value[0], value[1]


def window_of(attrs: Attrs, kernel: int | tuple[int, ...], *, by_axis: bool = False) -> Window:
    """Four paddings are (top, left, bottom, right); `by_axis` is ttnn.conv2d's (top, bottom, left, right)."""
    padding = attrs["padding"]
    if isinstance(padding, int) or len(padding) != 4:
        before = after = pair(padding)
    elif by_axis:
        before, after = pair(padding[::2]), pair(padding[1::2])
    else:
        before, after = pair(padding[:2]), pair(padding[2:])
    stride, dilation = pair(attrs["stride"]), pair(attrs["dilation"])
    return Window(pair(kernel), stride, dilation, before, after, attrs.get("ceil_mode", False))


def conv_axes(attrs: Attrs) -> tuple[int, ...]:
    """The permutation that brings a ttir.conv2d's input, result or bias to NHWC."""
    axes = tuple(attrs[f"{name}_dim"] for name in ("batch", "height", "width", "channel"))
    require(sorted(axes) == [0, 1, 2, 3], "batch, height, width and channel must be four different dims")
    return axes


def conv2d(shapes: Shapes, attrs: Attrs) -> Shape:
    require(all(len(shape) == 4 for shape in shapes), "input, weight and bias must have rank 4")
    axes, groups = conv_axes(attrs), attrs["groups"]
    batch, height, width, channels = (shapes[0][axis] for axis in axes)
    filters, depth = shapes[1][:2]
    _require_groups(channels, filters, groups)
    require(depth * groups == channels, "the weight's depth times groups must be the channels")
    for bias in shapes[2:]:
        require(bias[axes[3]] == prod(bias) == filters, "the bias needs one value an output channel")
    nhwc = (batch, *window_of(attrs, shapes[1][2:]).output(height, width), filters)
    return tuple(nhwc[axes.index(axis)] for axis in range(4))


def pool2d(shapes: Shapes, attrs: Attrs) -> Shape:
    require(len(shapes[0]) == 4, "the input must have rank 4")
    batch, height, width, channels = shapes[0]
    return (batch, *window_of(attrs, attrs["kernel"]).output(height, width), channels)


def upsample2d(shapes: Shapes, attrs: Attrs) -> Shape:
    require(len(shapes[0]) == 4, "the input must have rank 4")
    require(attrs["mode"] in ("nearest", "bilinear"), "mode must be nearest or bilinear")
    batch, height, width, channels = shapes[0]
    down, across = pair(attrs["scale_factor"])
    require(down > 0 and across > 0, "scale factors must be positive")
    return batch, height * down, width * across, channels


def _flattened(shapes: Shapes, attrs: Attrs, window: Window, channels: int, filters: int) -> Shape:
    batch, height, width = attrs["batch_size"], attrs["input_height"], attrs["input_width"]
    _require_geometry(shapes[0], batch, height, width, channels)
    return 1, 1, batch * prod(window.output(height, width)), filters


def _require_geometry(shape: Shape, *extents: int) -> None:
    require(prod(shape) == prod(extents), "the input does not have the stated geometry")


def _require_groups(channels: int, filters: int, groups: int) -> None:
    require(groups > 0 and channels % groups == filters % groups == 0, "groups must divide the channels")


def flattened_conv2d(shapes: Shapes, attrs: Attrs) -> Shape:
    window = window_of(attrs, attrs["kernel_size"], by_axis=True)
    return _flattened(shapes, attrs, window, attrs["in_channels"], attrs["out_channels"])


def check_conv2d_weights(op: Op) -> None:
    """A prepared weight has a shape of the device's own, which starts with two 1s."""
    _, weight, *bias = op.operands
    channels, filters, groups = (op.attrs[name] for name in ("in_channels", "out_channels", "groups"))
    require(all(value.type.rank == 4 for value in op.operands), "input, weight and bias must have rank 4")
    _require_groups(channels, filters, groups)
    expected = (filters, channels // groups, *op.attrs["kernel_size"])
    is_prepared = weight.shape[:2] == (1, 1) or (weight.producer and weight.producer.definition.is_call)
    require(is_prepared or weight.shape == expected, f"the weight must have the shape {list(expected)}")
    require(all(value.shape[3] >= filters for value in bias), "the bias needs one value an output channel")


def flattened_pool2d(shapes: Shapes, attrs: Attrs) -> Shape:
    window = window_of(attrs, attrs["kernel_size"])
    return _flattened(shapes, attrs, window, attrs["channels"], attrs["channels"])


def line_window(attrs: Attrs) -> Window:
    """That of a conv1d, whose input is an image of one row."""
    before, after = pair(attrs["padding"])
    kernel, stride, dilation = ((1, attrs[name]) for name in ("kernel_size", "stride", "dilation"))
    return Window(kernel, stride, dilation, (0, before), (0, after))


def volume_windows(attrs: Attrs) -> tuple[Window, Window]:
    """Those of a conv3d: one whose height runs along the depth, and one over each plane."""
    kernel, stride, dilation, padding = fields = [
        attrs[name] for name in ("kernel_size", "stride", "dilation", "padding")
    ]
    require(all(len(field) == 3 for field in fields), "kernel, stride, dilation and padding take 3 values")
    margin = (padding[0], 0)
    depth = Window((kernel[0], 1), (stride[0], 1), (dilation[0], 1), margin, margin)
    return depth, Window(kernel[1:], stride[1:], dilation[1:], padding[1:], padding[1:])


def _check_sizes(op: Op, pixels: Shape, positions: Shape) -> None:
    """Sizes and not shapes, since tt-mlir declares these tensors flattened or not."""
    batch, groups = op.attrs["batch_size"], op.attrs["groups"]
    channels, filters = op.attrs["in_channels"], op.attrs["out_channels"]
    _require_groups(channels, filters, groups)
    _require_geometry(op.operands[0].shape, batch, *pixels, channels)
    expected = [batch, *positions, filters]
    require(
        prod(op.result.shape) == prod(expected),
        f"the result has the size of {expected}, but is declared {op.result.type}",
    )


def check_conv1d(op: Op) -> None:
    length = op.attrs["input_length"]
    _check_sizes(op, (length,), (line_window(op.attrs).positions(1, length),))


def check_conv3d(op: Op) -> None:
    depth, height, width = pixels = tuple(op.attrs[f"input_{name}"] for name in ("depth", "height", "width"))
    deep, plane = volume_windows(op.attrs)
    _check_sizes(op, pixels, (deep.positions(0, depth), *plane.output(height, width)))


def check_conv_transpose2d(op: Op) -> None:
    window, extra = window_of(op.attrs, op.attrs["kernel_size"]), pair(op.attrs["output_padding"])
    pixels = op.attrs["input_height"], op.attrs["input_width"]
    positions = tuple(
        (extent - 1) * stride + (kernel - 1) * dilation + 1 + more - before - after
        for extent, more, kernel, stride, dilation, before, after in zip(
            pixels, extra, *window[:5], strict=True
        )
    )
    _check_sizes(op, pixels, positions)
