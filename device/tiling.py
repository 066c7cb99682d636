"""Where each element of a tensor lies in its buffer.

A tensor is first folded to two axes. A buffer holds its shards one after the other, in core order; an
unsharded tensor is one shard. A shard holds rows, or else 32x32 tiles, each as four 16x16 faces.
"""

from functools import lru_cache
from math import prod

import numpy as np

from compiler.ir.types import TILE, Array, Shape, physical_extent, round_up

FACE = 16
Extent = tuple[int, int]

_CACHED_OFFSETS = 1 << 12
_STEPS = np.arange(TILE)
_ROW_IN_TILE = _STEPS // FACE * (2 * FACE * FACE) + _STEPS % FACE * FACE
_COLUMN_IN_TILE = _STEPS // FACE * (FACE * FACE) + _STEPS % FACE


def is_padded(shape: Shape) -> bool:
    """Whether tiles cover more than the elements."""
    return len(shape) < 2 or shape[-1] % TILE != 0 or shape[-2] % TILE != 0


def buffer_length(shape: Shape, tiled: bool, shard: Extent | None) -> int:
    rows, columns = physical_extent(shape, tiled)
    return rows * columns if shard is None else round_up(rows, shard[0]) * round_up(columns, shard[1])


def tilize(values: Array) -> Array:
    """The buffer of an unsharded tensor that needs no padding."""
    faces = values.reshape(prod(values.shape[:-1]) // TILE, 2, FACE, values.shape[-1] // TILE, 2, FACE)
    return faces.transpose(0, 3, 1, 4, 2, 5).ravel()


def untilize(buffer: Array, shape: Shape) -> Array:
    faces = buffer.reshape(prod(shape[:-1]) // TILE, shape[-1] // TILE, 2, 2, FACE, FACE)
    return faces.transpose(0, 2, 4, 1, 3, 5).reshape(shape)


def addresses(shape: Shape, tiled: bool, shard: Extent | None) -> Array:
    """For each element, its index in the buffer: the sum of an offset for its row and one for its column."""
    *outer, height, width = (1, 1, *shape)
    pitch, columns = (round_up(height, TILE), round_up(width, TILE)) if tiled else (height, width)
    shard_height, shard_width = shard or (prod(outer) * pitch or 1, columns or 1)
    small = max(prod(outer) * height, width) <= _CACHED_OFFSETS
    row_offsets, column_offsets = _CACHED if small else (_row_offsets, _column_offsets)
    down = row_offsets(prod(outer), height, pitch, tiled, (shard_height, shard_width), columns)
    across = column_offsets(width, tiled, shard_width, shard_height * shard_width * (columns > shard_width))
    result: Array = (down + across).reshape(shape)
    return result


def _row_offsets(planes: int, height: int, pitch: int, tiled: bool, shard: Extent, columns: int) -> Array:
    rows = (np.arange(planes)[:, None] * pitch + np.arange(height)).reshape(-1, 1)
    shards, inside = np.divmod(rows, shard[0])
    within = inside // TILE * (TILE * shard[1]) + _ROW_IN_TILE[inside % TILE] if tiled else inside * shard[1]
    offsets: Array = shards * (shard[0] * round_up(columns, shard[1])) + within
    return offsets


def _column_offsets(width: int, tiled: bool, shard_width: int, shard_length: int) -> Array:
    shards, inside = np.divmod(np.arange(width), shard_width)
    within = inside // TILE * (TILE * TILE) + _COLUMN_IN_TILE[inside % TILE] if tiled else inside
    offsets: Array = shards * shard_length + within
    return offsets


_CACHED = lru_cache(maxsize=256)(_row_offsets), lru_cache(maxsize=256)(_column_offsets)
