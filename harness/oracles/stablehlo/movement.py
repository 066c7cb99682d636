"""Ops that make a tensor, or move its elements by their attributes alone."""

from collections.abc import Callable

import numpy as np

from compiler.ir.graph import Op
from compiler.ir.types import I64, Array
from harness.oracles.bounds import Bounds, joined
from harness.oracles.casts import from_array
from harness.oracles.meaning import Arithmetic, Meaning, moved_by
from harness.oracles.windows import Slide


def _broadcast(op: Op, x: Array) -> Array:
    axes, shape = op.attrs["broadcast_dimensions"], op.result.shape
    new = [axis for axis in range(len(shape)) if axis not in axes]
    return np.broadcast_to(np.expand_dims(x.transpose(np.argsort(axes)), new), shape)


def _slice(op: Op, x: Array) -> Array:
    return x[tuple(map(slice, op.attrs["start_indices"], op.attrs["limit_indices"], op.attrs["strides"]))]


def _pad(op: Op, x: Array, fill: Array) -> Array:
    """Each element of the result is a window of one, so what is cropped away is never made."""
    axes = zip(
        x.shape, op.result.shape, op.attrs["edge_padding_low"], op.attrs["interior_padding"], strict=True
    )
    taps = [
        Slide(extent, count, 1, before=low, spread=gap + 1).taps()[:, 0] for extent, count, low, gap in axes
    ]
    places = [np.flatnonzero(tap < extent) for tap, extent in zip(taps, x.shape, strict=True)]
    result = np.full(op.result.shape, fill)
    result[np.ix_(*places)] = x[np.ix_(*map(np.take, taps, places))]
    return result


def _join(function: Callable[..., Array]) -> Meaning:
    def bounds(op: Op, arithmetic: Arithmetic, *operands: Bounds) -> Bounds:
        return joined(lambda *ends: function(op, *ends), *operands)

    return Meaning(bounds)


def _constant(op: Op, arithmetic: Arithmetic) -> Bounds:
    dense = op.attrs["value"]
    return from_array(dense.data, dense.dtype, arithmetic.contract).spread(op.result.shape)


def _iota(op: Op, arithmetic: Arithmetic) -> Bounds:
    shape, axis = op.result.shape, op.attrs["iota_dimension"]
    counts = np.arange(shape[axis]).reshape(-1, *[1] * (len(shape) - axis - 1))
    return arithmetic.entered(Bounds(counts), I64).spread(shape)


MEANINGS = {
    "constant": Meaning(_constant, as_declared=True),
    "iota": Meaning(_iota),
    "reshape": moved_by(lambda op, x: x.reshape(op.result.shape)),
    "broadcast_in_dim": moved_by(_broadcast),
    "transpose": moved_by(lambda op, x: x.transpose(op.attrs["permutation"])),
    "reverse": moved_by(lambda op, x: np.flip(x, op.attrs["dimensions"])),
    "slice": moved_by(_slice),
    "concatenate": _join(lambda op, *ends: np.concatenate(ends, op.attrs["dimension"])),
    "pad": _join(_pad),
    "optimization_barrier": Meaning(lambda op, arithmetic, *operands: operands, as_declared=True),
}
