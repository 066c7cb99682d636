"""Kernels that create tensors, move their elements, or change their format."""

import numpy as np

from compiler.ir.types import BF16, Array
from device import formats
from device.call import Call, Kernel
from device.kernels.workspace import workspace


def carry(call: Call, x: Array) -> Array:
    return x


def _change_format(call: Call, x: Array) -> Array:
    dtype = call.result.dtype
    if dtype is call.dtype:
        return x
    on_device = call.memory.on_device or call.result_layout.memory.on_device
    if on_device and dtype is BF16 and call.op.name == "ttnn.to_layout":
        return formats.pack_bf16(x)
    return formats.typecast(x, dtype) if on_device else formats.convert(x, dtype)


def _bitcast(call: Call, x: Array) -> Array:
    dtype = call.result.dtype
    return x.astype(formats.STORAGE[call.dtype]).view(formats.STORAGE[dtype]).astype(dtype.carrier)


def _filled(call: Call, number: float | Array) -> Array:
    return np.full(call.result.shape, formats.convert(np.asarray(number), call.result.dtype))


def _arange(call: Call) -> Array:
    bounds = call.attrs["start"], call.attrs["end"], call.attrs["step"]
    workspace([len(range(*bounds))])
    return np.arange(*bounds)


def _slice(call: Call, x: Array) -> Array:
    attrs = call.attrs
    return x[tuple(map(slice, attrs["begins"], attrs["ends"], attrs["step"]))]


def _pad(call: Call, x: Array) -> Array:
    result = _filled(call, call.attrs["value"])
    source, target = [], []
    for extent, padded, low in zip(x.shape, result.shape, call.attrs["padding"][::2], strict=True):
        # A negative width crops. The device refuses it, but earlier stages are interpreted too.
        first = max(low, 0)
        last = max(min(low + extent, padded), first)
        source.append(slice(first - low, last - low))
        target.append(slice(first, last))
    result[tuple(target)] = x[tuple(source)]
    return result


KERNELS: dict[str, Kernel] = {
    **dict.fromkeys(("to_tensor_spec", "to_layout", "typecast"), _change_format),
    **dict.fromkeys(("to_device", "from_device", "to_memory_config", "assign"), carry),
    "bitcast_convert": _bitcast,
    "constant": lambda call: call.attrs["value"].array(),
    "full": lambda call: _filled(call, call.attrs["fill_value"]),
    "zeros": lambda call: _filled(call, 0),
    "ones": lambda call: _filled(call, 1),
    "empty": lambda call: formats.poison(call.result),
    "arange": _arange,
    "transpose": lambda call, x: x.swapaxes(call.attrs["dim0"], call.attrs["dim1"]),
    "permute": lambda call, x: x.transpose(call.attrs["permutation"]),
    "reshape": lambda call, x: x.reshape(call.result.shape),
    "repeat": lambda call, x: np.tile(x, call.attrs["repeat_dims"]),
    "repeat_interleave": lambda call, x: x.repeat(call.attrs["repeats"], call.attrs["dim"]),
    "slice_static": _slice,
    "concat": lambda call, *parts: np.concatenate(parts, call.attrs["dim"]),
    "pad": _pad,
}
