"""The lengths at which hardware and number formats change behaviour, and data that probes a long axis."""

import numpy as np
from numpy.random import Generator

from compiler.ir.types import TILE, Array, Shape

# A tile's side; the cores of a harvested and of a whole Wormhole, and of two Blackholes; the integers that
# i8, bf16 or ui8, and f16 can count; the sizes at which kernels split a row; and the limits of 16 bits.
THRESHOLDS = (TILE, 56, 64, 110, 128, 130, 256, 512, 1024, 2048, 4096, 8192, 2**14, 2**15, 2**16)
# The ops that count positions, each with the attribute that names its axis.
POSITION_AXES = {"stablehlo.iota": "iota_dimension", "ttir.arange": "arange_dimension"}


def lengths_around(threshold: int) -> tuple[int, ...]:
    """Lengths at and beside a threshold, repeated by weight.

    Most are past it, since a bug that starts at a threshold also shows beyond it. Some of those are whole
    tiles, which many kernels and fusions require.
    """
    whole_tiles = (threshold // TILE + 1) * TILE
    return (
        threshold - 1,
        threshold,
        threshold,
        threshold + 1,
        threshold + 2,
        *[whole_tiles] * 3,
        threshold + 7,
    )


def shorter_extents(extent: int) -> list[int]:
    """What the reducer tries in place of an extent, the shortest first.

    Many bugs begin just past a tile's edge or another threshold. The first index that a float rounds is
    one past its threshold, so it needs an extent of two more.
    """
    edge = max([1 << max(extent - 1, 1).bit_length() - 1, *(each for each in THRESHOLDS if each < extent)])
    near = (edge, edge + 1, edge + 2, edge + TILE) if edge > TILE else ()
    return sorted(each for each in {1, 2, 3, TILE, TILE + 1, extent // 2, *near} if 0 < each < extent)


def probing_indices(shape: Shape, limit: int, rng: Generator, *, distinct: bool = False) -> Array:
    """Indices under `limit`: half of them at its end or just past a threshold, and the others anywhere.

    With `distinct`, none repeats if there are enough of them.
    """
    passed = [threshold for threshold in THRESHOLDS if threshold < limit][-2:]
    # An odd number past a threshold is the first that a float format rounds.
    ends = (0, limit - 1, limit - 1, limit - 1, limit - 2, limit - 3)
    notable = np.clip([*ends, *(edge + step for edge in passed for step in (0, 1, 1))], 0, limit - 1)
    size = int(np.prod(shape))
    indices = np.where(rng.random(size) < 0.5, rng.choice(notable, size), rng.integers(0, limit, size))
    if distinct and 1 < size <= limit:
        kept = np.unique(indices)
        others = rng.choice(limit, size, replace=False)
        indices = rng.permutation(np.concatenate((kept, others[~np.isin(others, kept)]))[:size])
    return np.asarray(indices).reshape(shape)


def with_late_extremes(array: Array, axis: int, rng: Generator) -> Array:
    """The array with its greatest and its least value once in each row along `axis`, mostly late in the row.

    Among thousands of draws from a few values, the first maximum is otherwise always near the start. No new
    value appears, so the array stays within its type and its domain.
    """
    if not array.size or array.dtype.kind == "c" or not np.isfinite(array).all():
        return array
    rows = np.moveaxis(array, axis, -1).copy()
    least, greatest = rows.min(), rows.max()
    is_extreme = (rows == least) | (rows == greatest)
    rows[is_extreme] = rows.flat[np.argmin(is_extreme)]
    for extreme in (least, greatest):
        places = probing_indices((*rows.shape[:-1], 1), rows.shape[-1], rng)
        np.put_along_axis(rows, places, extreme, -1)
    return np.ascontiguousarray(np.moveaxis(rows, -1, axis))
