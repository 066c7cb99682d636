"""Sliding windows, pools and upsampling. Images are NHWC; pools take and give them flattened."""

from collections.abc import Iterator
from functools import reduce
from typing import Any

import numpy as np

from compiler.dialects.windows import Window, pair, window_of
from compiler.ir.types import Array
from device.call import Call, Kernel
from device.kernels.workspace import workspace


def taps(image: Array, window: Window, fill: float) -> Iterator[Array]:
    """For each position in the window, row by row, what it sees at every output pixel."""
    batch, height, width, channels = image.shape
    counts = window.output(height, width)
    spans = [(count - 1) * stride + 1 for count, stride in zip(counts, window.stride, strict=True)]
    reach = [
        max(spans[axis] + (window.kernel[axis] - 1) * window.dilation[axis], window.before[axis] + extent)
        for axis, extent in enumerate((height, width))
    ]
    padded = np.full(workspace((batch, *reach, channels)), fill, image.dtype)
    top, left = window.before
    padded[:, top : top + height, left : left + width] = image
    for row in range(window.kernel[0]):
        for column in range(window.kernel[1]):
            corner = padded[:, row * window.dilation[0] :, column * window.dilation[1] :]
            yield corner[:, : spans[0] : window.stride[0], : spans[1] : window.stride[1]]


def image_of(call: Call, x: Array) -> Array:
    attrs = call.attrs
    channels = attrs["channels" if "channels" in attrs else "in_channels"]
    return x.reshape(attrs["batch_size"], attrs["input_height"], attrs["input_width"], channels)


def _max_pool(call: Call, x: Array) -> Array:
    window = window_of(call.attrs, call.attrs["kernel_size"])
    seen = taps(image_of(call, x).astype(np.float64), window, -np.inf)
    return reduce(np.maximum, seen).reshape(call.result.shape)


def _max_pool_with_indices(call: Call, x: Array) -> tuple[Array, Array]:
    """An index counts the pixels of one image, row by row."""
    window, image = window_of(call.attrs, call.attrs["kernel_size"]), image_of(call, x)
    height, width = image.shape[1:3]
    seen = np.stack(list(taps(image.astype(np.float64), window, -np.inf)))
    pixels = np.stack(list(taps(np.arange(height * width).reshape(1, height, width, 1), window, 0)))
    indices = np.take_along_axis(pixels, seen.argmax(0, keepdims=True), 0)
    return seen.max(0).reshape(call.result.shape), indices.reshape(call.result.shape)


def _avg_pool(call: Call, x: Array) -> Any:
    attrs = call.attrs
    window, image = window_of(attrs, attrs["kernel_size"]), image_of(call, x)
    total = reduce(np.add, taps(image.astype(np.float64), window, 0))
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
    "max_pool2d_with_indices": _max_pool_with_indices,
    "max_pool2d": _max_pool,
    "avg_pool2d": _avg_pool,
    "global_avg_pool2d": lambda call, x: x.mean((1, 2), np.float64, keepdims=True),
    "upsample": _upsample,
}
