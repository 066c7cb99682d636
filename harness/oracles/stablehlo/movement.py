"""Ops that move elements without changing them, to places that their attributes fix."""

from collections.abc import Callable

import numpy as np

from compiler.ir.graph import Op
from compiler.ir.types import Array
from harness.oracles.arithmetic.context import Arithmetic
from harness.oracles.arithmetic.windows import AxisWindows
from harness.oracles.bounds import Bounds, joined
from harness.oracles.semantics import Semantics, moved_by


def _broadcast(op: Op, x: Array) -> Array:
    axes, shape = op.attrs["broadcast_dimensions"], op.result.shape
    in_order = x.transpose(sorted(range(len(axes)), key=axes.__getitem__))
    with_new_axes = in_order[(*[slice(None) if axis in axes else None for axis in range(len(shape))], ...)]
    return np.broadcast_to(with_new_axes, shape)


def _slice(op: Op, x: Array) -> Array:
    return x[tuple(map(slice, op.attrs["start_indices"], op.attrs["limit_indices"], op.attrs["strides"]))]


def _pad(op: Op, x: Array, fill: Array) -> Array:
    """Each element of the result is a window of one, so what is cropped away is never made."""
    axes = zip(
        x.shape, op.result.shape, op.attrs["edge_padding_low"], op.attrs["interior_padding"], strict=True
    )
    taps = [
        AxisWindows(extent, count, 1, before=low, spread=gap + 1).taps()[:, 0]
        for extent, count, low, gap in axes
    ]
    places = [np.flatnonzero(tap < extent) for tap, extent in zip(taps, x.shape, strict=True)]
    result = np.full(op.result.shape, fill)
    result[np.ix_(*places)] = x[np.ix_(*map(np.take, taps, places))]
    return result


def _join(function: Callable[..., Array]) -> Semantics:
    def bounds(op: Op, arithmetic: Arithmetic, *operands: Bounds) -> Bounds:
        return joined(lambda *ends: function(op, *ends), *operands)

    return Semantics(bounds)


SEMANTICS = {
    "reshape": moved_by(lambda op, x: x.reshape(op.result.shape)),
    "broadcast_in_dim": moved_by(_broadcast),
    "transpose": moved_by(lambda op, x: x.transpose(op.attrs["permutation"])),
    "reverse": moved_by(lambda op, x: np.flip(x, op.attrs["dimensions"])),
    "slice": moved_by(_slice),
    "concatenate": _join(lambda op, *ends: np.concatenate(ends, op.attrs["dimension"])),
    "pad": _join(_pad),
    "optimization_barrier": Semantics(lambda op, arithmetic, *operands: operands, as_declared=True),
}
