"""Kernels that read or write at indices held in a tensor. An index out of range is clamped."""

from math import prod

import numpy as np

from compiler.ir.errors import UnsupportedError
from compiler.ir.types import Array
from device.attributes import choose
from device.call import Call, Kernel

_COMBINERS = {"invalid": None, "sum": np.add, "prod": np.multiply, "max": np.maximum, "min": np.minimum}


def _embedding(call: Call, indices: Array, weight: Array) -> Array:
    return weight.reshape(weight.shape[-2:]).take(indices.astype(np.int64), 0, mode="clip")


def _slice_dynamic(call: Call, x: Array, begins: Array, ends: Array) -> Array:
    steps = call.attrs["step"] or (1,) * x.ndim
    return x[tuple(map(slice, begins.tolist(), ends.tolist(), steps))]


def _window_rows(call: Call, starts: Array) -> Array:
    """The table rows under each window, as [batch, window, row in it].

    `starts` is [1 or batch, axis, window]. The rows of the table are laid out as `sizes`.
    """
    sizes, window = call.attrs["sizes"], call.attrs["windows"]
    clamped = np.clip(starts.astype(np.int64).swapaxes(0, 1), 0, np.subtract(sizes, window)[:, None, None])
    offsets = np.indices(window).reshape(len(window), 1, 1, -1)
    return np.asarray(np.ravel_multi_index(tuple(clamped[..., None] + offsets), sizes))


def _table(call: Call, x: Array) -> Array:
    batch, rows = x.shape[0], prod(call.attrs["sizes"])
    return x.reshape(batch, rows, x.size // max(batch * rows, 1))


def _rows_gather(call: Call, x: Array, starts: Array) -> Array:
    if call.attrs["fill_out_of_bounds"]:
        raise UnsupportedError("the device does not know fill_out_of_bounds")
    table = _table(call, x)
    rows = _window_rows(call, starts)
    gathered: Array = table[np.arange(len(table))[:, None, None], rows]
    return gathered.reshape(call.result.shape)


def _rows_scatter(call: Call, x: Array, starts: Array, updates: Array) -> Array:
    table = _table(call, x).copy()
    rows = _window_rows(call, starts)
    where = np.arange(len(table))[:, None, None], rows
    updates = updates.reshape(len(table), *rows.shape[1:], table.shape[2])
    combine = choose(call.attrs["reduce"], _COMBINERS, "reduction")
    if combine is None:
        table[where] = updates
    else:
        combine.at(table, where, updates)
    return table.reshape(x.shape)


KERNELS: dict[str, Kernel] = {
    "embedding": _embedding,
    "slice_dynamic": _slice_dynamic,
    "rows_gather": _rows_gather,
    "rows_scatter": _rows_scatter,
}
