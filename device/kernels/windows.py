"""Convolutions, pools and upsampling. Images are NHWC; the first two take and give them flattened."""

from collections.abc import Iterator
from functools import reduce
from math import prod
from typing import Any

import numpy as np

from compiler.dialects.windows import Window, pair, window_of
from compiler.ir.types import Array
from device import formats
from device.attributes import config_field, dtype_named
from device.call import Call, Kernel
from device.kernels.elementwise import activate


def _taps(image: Array, window: Window, fill: float) -> Iterator[Array]:
    """For each position in the window, row by row, what it sees at every output pixel."""
    batch, height, width, channels = image.shape
    counts = window.output(height, width)
    spans = [(count - 1) * stride + 1 for count, stride in zip(counts, window.stride, strict=True)]
    reach = [
        max(spans[axis] + (window.kernel[axis] - 1) * window.dilation[axis], window.before[axis] + extent)
        for axis, extent in enumerate((height, width))
    ]
    padded = np.full((batch, *reach, channels), fill, image.dtype)
    top, left = window.before
    padded[:, top : top + height, left : left + width] = image
    for row in range(window.kernel[0]):
        for column in range(window.kernel[1]):
            corner = padded[:, row * window.dilation[0] :, column * window.dilation[1] :]
            yield corner[:, : spans[0] : window.stride[0], : spans[1] : window.stride[1]]


def _image(call: Call, x: Array) -> Array:
    attrs = call.attrs
    channels = attrs.get("channels", attrs.get("in_channels"))
    return x.reshape(attrs["batch_size"], attrs["input_height"], attrs["input_width"], channels)


def _convolve(call: Call, image: Array, window: Window, weight: Array, bias: Array | None) -> Array:
    attrs = call.attrs
    groups, filters = attrs["groups"], attrs["out_channels"]
    depth, positions = attrs["in_channels"] // groups, prod(window.kernel)
    matrix = weight.ravel()[: filters * depth * positions].reshape(filters, depth * positions).T
    if (stored_as := config_field(attrs, "conv2d_config", "weights_dtype")) is not None:
        matrix = formats.convert(matrix, dtype_named(stored_as))
    by_tap = matrix.reshape(depth, positions, groups, filters // groups).transpose(1, 2, 0, 3)
    total: Any = 0
    for seen, weights in zip(_taps(image.astype(np.float64), window, 0), by_tap, strict=True):
        total += seen.reshape(prod(seen.shape[:3]), groups, depth).swapaxes(0, 1) @ weights
    result = total.swapaxes(0, 1).reshape(call.result.shape)
    if bias is not None:
        result = result + bias.ravel()[:filters]
    return activate(result, [config_field(attrs, "conv2d_config", "activation")])


def _conv2d(call: Call, x: Array, weight: Array, bias: Array | None = None) -> Array:
    window = window_of(call.attrs, call.attrs["kernel_size"], by_axis=True)
    return _convolve(call, _image(call, x), window, weight, bias)


def _conv1d(call: Call, x: Array, weight: Array, bias: Array | None = None) -> Array:
    attrs = call.attrs
    before, after = pair(attrs["padding"])
    window = Window(
        (1, attrs["kernel_size"]), (1, attrs["stride"]), (1, attrs["dilation"]), (0, before), (0, after)
    )
    image = x.reshape(attrs["batch_size"], 1, attrs["input_length"], attrs["in_channels"])
    return _convolve(call, image, window, weight, bias)


def _prepare(call: Call, x: Array) -> Array:
    """The real arrangement is private to the convolution. Here the elements keep their order."""
    prepared = np.zeros(call.result.size, x.dtype)
    prepared[: x.size] = x.ravel()
    return prepared.reshape(call.result.shape)


def _max_pool(call: Call, x: Array) -> Array:
    window = window_of(call.attrs, call.attrs["kernel_size"])
    taps = _taps(_image(call, x).astype(np.float64), window, -np.inf)
    return reduce(np.maximum, taps).reshape(call.result.shape)


def _avg_pool(call: Call, x: Array) -> Any:
    attrs = call.attrs
    window, image = window_of(attrs, attrs["kernel_size"]), _image(call, x)
    total = reduce(np.add, _taps(image.astype(np.float64), window, 0))
    divisor = attrs["divisor_override"]
    if not divisor:
        # What `ceil_mode` adds beyond the stated padding never counts.
        down, across = (
            _counted(window, axis, image.shape[axis + 1], attrs["count_include_pad"]) for axis in (0, 1)
        )
        divisor = np.outer(down, across)[:, :, None]
    return (total / divisor).reshape(call.result.shape)


def _counted(window: Window, axis: int, extent: int, include_padding: bool) -> Any:
    """How many of each window's elements along one axis enter an average."""
    starts = np.arange(window.positions(axis, extent)) * window.stride[axis] - window.before[axis]
    seen = starts[:, None] + np.arange(window.kernel[axis]) * window.dilation[axis]
    inside = seen < extent + window.after[axis] if include_padding else (seen >= 0) & (seen < extent)
    return inside.sum(1)


def _stretch(x: Array, axis: int, scale: int) -> Any:
    """Linear interpolation between pixel centres, which repeats the edge."""
    last = x.shape[axis] - 1
    source = np.clip((np.arange(x.shape[axis] * scale) + 0.5) / scale - 0.5, 0, last)
    before = source.astype(np.intp)
    share = (source - before).reshape((-1,) + (1,) * (x.ndim - 1 - axis))
    return x.take(before, axis) * (1 - share) + x.take(np.minimum(before + 1, last), axis) * share


def _upsample(call: Call, x: Array) -> Any:
    down, across = pair(call.attrs["scale_factor"])
    if call.attrs["mode"] == "nearest":
        return x.repeat(down, 1).repeat(across, 2)
    return _stretch(_stretch(x, 1, down), 2, across)


KERNELS: dict[str, Kernel] = {
    "conv1d": _conv1d,
    "conv2d": _conv2d,
    "prepare_conv2d_weights": _prepare,
    "prepare_conv2d_bias": _prepare,
    "max_pool2d": _max_pool,
    "avg_pool2d": _avg_pool,
    "global_avg_pool2d": lambda call, x: x.mean((1, 2), np.float64, keepdims=True),
    "upsample": _upsample,
}
