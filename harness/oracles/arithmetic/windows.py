"""Sliding windows over plain arrays. Padding is never materialised, so its size costs nothing."""

from collections.abc import Mapping, Sequence
from math import gcd, prod
from typing import NamedTuple

import numpy as np

from compiler.ir.types import Array

# Some ops copy their windows out, but no more than so many elements at once.
MOST_COPIED = 2**24
# A convolution takes as many rows of its kernel at a time as have this many elements in their windows, so
# that it stays in the CPU's cache.
_MOST_CONVOLVED = 2**16


class AxisWindows(NamedTuple):
    """The windows along one axis of `extent` elements.

    There are `windows` of them, each of `size` taps. The input has `before` elements of padding in front, and
    is dilated by `spread`, which is StableHLO's base dilation.
    """

    extent: int
    windows: int
    size: int
    stride: int = 1
    dilation: int = 1
    before: int = 0
    spread: int = 1

    @property
    def step(self) -> int:
        """How far apart the elements in a window are."""
        return self.dilation // gcd(self.dilation, self.spread)

    def _origins(self) -> Array:
        return np.arange(self.windows) * self.stride - self.before

    def seen(self) -> tuple[Array, Array]:
        """For each window, the first element in it and how many there are."""
        origins, common = self._origins(), gcd(self.dilation, self.spread)
        period = self.spread // common
        first = np.maximum(-(origins // self.dilation), 0)
        if period > 1:
            first += (-(origins // common) * pow(self.step, -1, period) - first) % period
        last = np.minimum(((self.extent - 1) * self.spread - origins) // self.dilation, self.size - 1)
        number = np.maximum((last - first) // period + 1, 0) * (origins % common == 0)
        return (origins + first * self.dilation) // self.spread, number

    def taps(self, places: slice = slice(None)) -> Array:
        """For each window and each of these places in it, the element there, or `extent` for padding."""
        index = self._origins()[:, None] + np.arange(self.size)[places] * self.dilation
        if self.spread > 1:
            index = np.where(index % self.spread, -1, index // self.spread)
        return np.where((index >= 0) & (index < self.extent), index, self.extent)


WindowsByAxis = Mapping[int, AxisWindows]


def identity(ufunc: np.ufunc, dtype: np.dtype[np.generic]) -> Array:
    """What a fold of no elements gives."""
    if ufunc.identity is not None:
        return np.array(ufunc.identity).astype(dtype)
    least, greatest = (
        (-np.inf, np.inf) if dtype.kind == "f" else (np.iinfo(dtype.str).min, np.iinfo(dtype.str).max)
    )
    return np.array(least if ufunc is np.maximum else greatest, dtype)


def _fold_along(ufunc: np.ufunc, array: Array, axis: int, slide: AxisWindows) -> Array:
    """Reduces runs of 1, 2, 4... elements, and builds each window from them by its length in binary."""
    runs, (start, number) = np.moveaxis(array, axis, 0), slide.seen()
    result = np.full((slide.windows, *runs.shape[1:]), identity(ufunc, array.dtype))
    for level in range(int(number.max(initial=0)).bit_length()):
        if level:
            half = slide.step << (level - 1)
            runs = ufunc(runs[:-half], runs[half:])
        taking = np.flatnonzero(number >> level & 1)
        result[taking] = ufunc(result[taking], runs[start[taking]])
        start[taking] += slide.step << level
    return np.moveaxis(result, 0, axis)


def fold(ufunc: np.ufunc, array: Array, slides: WindowsByAxis) -> Array:
    """Each window's elements, without its padding, folded by a function that allows any order."""
    # Axes that shrink go first, so that nothing on the way is larger than the operand or the result.
    for axis, slide in sorted(slides.items(), key=lambda item: item[1].windows > item[1].extent):
        if slide != AxisWindows(slide.extent, slide.extent, 1):
            array = _fold_along(ufunc, array, axis, slide)
    return array


def most_seen(slides: WindowsByAxis) -> int:
    """The greatest number of elements, without padding, that one window can hold."""
    return prod(min(slide.size, slide.extent) for slide in slides.values())


def patches(array: Array, taps: Sequence[Array], fill: Array | float) -> Array:
    """Copies out the windows on the leading axes, as [*position, *place in the window, *other axes]."""
    rank = len(taps)
    padded = np.full([extent + (axis < rank) for axis, extent in enumerate(array.shape)], fill, array.dtype)
    padded[tuple(map(slice, array.shape))] = array
    # Taking one axis at a time, from the last, copies whole rows where a single gather would copy elements.
    # Axes that shrink go first, so that nothing on the way is larger than the operand or the result.
    for axis in sorted(range(rank), key=lambda axis: (taps[axis].size > array.shape[axis], -axis)):
        padded = padded.take(taps[axis].ravel(), axis)
    split = padded.reshape([extent for tap in taps for extent in tap.shape] + list(array.shape[rank:]))
    positions, places = range(0, 2 * rank, 2), range(1, 2 * rank, 2)
    return split.transpose((*positions, *places, *range(2 * rank, split.ndim)))


def members(slides: Sequence[AxisWindows]) -> Array:
    """For each window, the flat indices of its elements in order, filled up with -1."""
    shape, taps = [slide.extent for slide in slides], []
    for slide in slides:
        start, number = slide.seen()
        places = np.arange(max(number.max(initial=0), 1))
        taps.append(np.where(places < number[:, None], start[:, None] + places * slide.step, slide.extent))
    indices = patches(np.arange(prod(shape)).reshape(shape), taps, -1)
    return indices.reshape(prod(slide.windows for slide in slides), prod(tap.shape[1] for tap in taps))


def convolve(image: Array, kernel: Array, slides: Sequence[AxisWindows]) -> Array:
    """`image` is (*spatial, group, batch, feature) and `kernel` (*spatial, group, feature, filter).

    The result is (*spatial, group, batch, filter).
    """
    rank, inner_taps = len(slides), [slide.taps() for slide in slides[1:]]
    (groups, batch, features), filters = image.shape[rank:], kernel.shape[-1]
    counts, sizes = [slide.windows for slide in slides], kernel.shape[:rank]
    places, inside = range(rank), range(rank, 2 * rank)

    def under(some_rows: slice) -> Array:
        taps, weights = (
            ([slides[0].taps(some_rows), *inner_taps], kernel[some_rows]) if rank else ([], kernel)
        )
        depth = prod(weights.shape[:rank]) * features
        rows = patches(image, taps, 0).transpose(2 * rank, *places, 2 * rank + 1, *inside, 2 * rank + 2)
        columns = np.moveaxis(weights, rank, 0).reshape(groups, depth, filters)
        return np.asarray(rows.reshape(groups, prod(counts) * batch, depth) @ columns)

    step = max(_MOST_CONVOLVED // max(prod((*counts, *sizes[1:], groups, batch, features)), 1), 1)
    total = under(slice(step))
    for row in range(step, sizes[0] if rank else 0, step):
        total += under(slice(row, row + step))
    return np.moveaxis(total.reshape(groups, *counts, batch, filters), 0, rank)
