"""Convolutions, and the ops that prepare their weights."""

from collections.abc import Callable
from math import prod
from typing import Any

import numpy as np

from compiler.dialects import ttnn
from compiler.dialects.windows import Window, line_window, pair, volume_windows, window_of
from compiler.ir.errors import UnsupportedError
from compiler.ir.types import BF16, F32, Array
from device import formats
from device.attributes import choose, config_field, dtype_named
from device.call import Call, Kernel, Rule, ops
from device.kernels.elementwise import activate
from device.kernels.pooling import image_of, taps
from device.kernels.workspace import workspace
from device.rules.templates import in_rows, in_tiles, takes

_PADDING_MODES = {"zeros": "constant", "replicate": "edge"}


def _filters(call: Call, weight: Array, *shape: int) -> Array:
    """Plain or prepared weights, rounded as the config says."""
    count = prod(shape)
    filters = weight.ravel()[:count].reshape(shape)
    stored_as = config_field(call.attrs, "conv2d_config", "weights_dtype")
    # Blocks of a block float run along the first axis, which the device turns into columns.
    return filters if stored_as is None else formats.convert(filters.T, dtype_named(stored_as)).T


def _correlate(image: Array, window: Window, filters: Array, groups: int) -> Any:
    """OIHW `filters` over an image, as [pixel, output channel]."""
    count, depth = filters.shape[:2]
    by_tap = filters.reshape(groups, count // groups, depth, prod(window.kernel)).transpose(3, 0, 2, 1)
    total: Any = 0
    for seen, weights in zip(taps(image.astype(np.float64), window, 0), by_tap, strict=True):
        total += seen.reshape(prod(seen.shape[:3]), groups, depth).swapaxes(0, 1) @ weights
    return total.swapaxes(0, 1).reshape(-1, count)


def finish(call: Call, total: Array, bias: Array | None) -> Array:
    if bias is not None:
        total = total + bias.ravel()[: call.attrs["out_channels"]]
    activation = config_field(call.attrs, "conv2d_config", "activation")
    return activate(total.reshape(call.result.shape), [activation])


def _convolve(call: Call, image: Array, window: Window, weight: Array) -> Any:
    attrs, groups = call.attrs, call.attrs["groups"]
    filters = _filters(call, weight, attrs["out_channels"], attrs["in_channels"] // groups, *window.kernel)
    return _correlate(image, window, filters, groups)


def _conv2d(call: Call, x: Array, weight: Array) -> Any:
    window = window_of(call.attrs, call.attrs["kernel_size"], by_axis=True)
    return _convolve(call, image_of(call, x), window, weight)


def _conv1d(call: Call, x: Array, weight: Array) -> Any:
    attrs = call.attrs
    image = x.reshape(attrs["batch_size"], 1, attrs["input_length"], attrs["in_channels"])
    return _convolve(call, image, line_window(attrs), weight)


def _widened(x: Array, before: int, after: int) -> Array:
    """With zeros around the second axis."""
    wide = np.zeros(workspace((len(x), before + x.shape[1] + after, *x.shape[2:])), x.dtype)
    wide[:, before : before + x.shape[1]] = x
    return wide


def _conv3d(call: Call, x: Array, weight: Array) -> Any:
    attrs = call.attrs
    deep, window = volume_windows(attrs)
    length, step, spacing = deep.kernel[0], deep.stride[0], deep.dilation[0]
    # Prepared weights are a matrix, in which the groups are spelled out.
    groups = attrs["groups"] if weight.ndim == 5 else 1
    filters = _filters(
        call, weight, attrs["out_channels"], attrs["in_channels"] // groups, length, *window.kernel
    )
    extents = [attrs[f"input_{name}"] for name in ("depth", "height", "width")]
    margins = [(0, 0), *((margin, margin) for margin in attrs["padding"]), (0, 0)]
    volume = x.reshape(attrs["batch_size"], *extents, attrs["in_channels"])
    workspace(extent + sum(margin) for extent, margin in zip(volume.shape, margins, strict=True))
    volume = np.pad(volume, margins, choose(attrs["padding_mode"], _PADDING_MODES, "padding mode"))
    window = window._replace(before=(0, 0), after=(0, 0))
    total: Any = 0
    for tap in range(length):
        slabs = volume[:, tap * spacing : volume.shape[1] - (length - 1 - tap) * spacing : step]
        total += _correlate(slabs.reshape(-1, *slabs.shape[2:]), window, filters[:, :, tap], groups)
    return total


def _conv_transpose2d(call: Call, x: Array, weight: Array) -> Array:
    """Each input pixel adds its IOHW filter to the output, from which the padding is then cut off."""
    attrs, groups = call.attrs, call.attrs["groups"]
    window, image = window_of(attrs, attrs["kernel_size"]), image_of(call, x).astype(np.float64)
    batch, height, width, channels = image.shape
    filters = _filters(call, weight, channels, attrs["out_channels"] // groups, *window.kernel)
    spans = (np.array((height, width)) - 1) * window.stride + 1
    full = spans + (np.array(window.kernel) - 1) * window.dilation + pair(attrs["output_padding"])
    total = np.zeros(workspace((batch, *full, attrs["out_channels"])))
    pixels = image.reshape(-1, groups, channels // groups).swapaxes(0, 1)
    for row, column in np.ndindex(window.kernel):
        shares = pixels @ filters[:, :, row, column].reshape(groups, channels // groups, -1)
        corner = total[:, row * window.dilation[0] :, column * window.dilation[1] :]
        reached = corner[:, : spans[0] : window.stride[0], : spans[1] : window.stride[1]]
        reached += shares.swapaxes(0, 1).reshape(reached.shape)
    (top, left), (bottom, right) = window.before, full - window.after
    return total[:, top:bottom, left:right]


def _ungrouped(weight: Array, groups: int) -> Array:
    """Each filter over all input channels, with zeros for those of the other groups."""
    count, depth = weight.shape[:2]
    own = np.arange(count)[:, None] * groups // count == np.arange(groups * depth) // depth
    dense = np.zeros(workspace((*own.shape, *weight.shape[2:])), weight.dtype)
    dense[own] = weight.reshape(count * depth, *weight.shape[2:])
    return dense


def _prepare(call: Call, x: Array) -> Array:
    """The real arrangement is private to the convolution. Here the elements keep their order."""
    attrs = call.attrs
    usual = "IOHW" if "transpose" in call.op.name else "OIHW"
    if attrs.get("weights_format", usual) != usual or not attrs.get("mirror_kernel", True):
        raise UnsupportedError(f"the device prepares only {usual} weights, in their usual orientation")
    if "alignment" in attrs:
        x = _ungrouped(x, attrs["groups"])
        x = _widened(x, 0, -x.shape[1] % attrs["alignment"])
    prepared = np.zeros(call.result.size, x.dtype)
    prepared[: x.size] = x.ravel()
    return prepared.reshape(call.result.shape)


def _finished(sums: Callable[[Call, Array, Array], Array]) -> Kernel:
    return lambda call, x, weight, bias=None: finish(call, sums(call, x, weight), bias)


def _conv3d_is_misplaced(call: Call) -> bool:
    on_device = [layout.memory.on_device for layout in call.layouts]
    is_prepared = call.operands[1].rank != 5
    return on_device.pop(1) != is_prepared or not all(on_device)


# Each convolution before its bias and its activation.
SUMS = {"conv1d": _conv1d, "conv2d": _conv2d, "conv3d": _conv3d, "conv_transpose2d": _conv_transpose2d}
KERNELS: dict[str, Kernel] = {
    **{name: _finished(sums) for name, sums in SUMS.items()},
    **dict.fromkeys(ttnn.PREPARING, _prepare),
}

RULES = (
    in_rows("conv3d"),
    in_tiles("conv3d", "bias"),
    takes("conv3d", {BF16, F32}),
    Rule(
        "mixed-dtypes",
        ops("conv3d"),
        "needs input, weight and bias of one dtype",
        lambda call: len({operand.dtype for operand in call.operands}) > 1,
    ),
    Rule(
        "host-operand",
        ops("conv3d"),
        "needs prepared weights on the device or plain ones on the host, and all else on the device",
        _conv3d_is_misplaced,
    ),
)
