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

_STEPS = np.arange(TILE)
_ROW_IN_TILE = _STEPS // FACE * (2 * FACE * FACE) + _STEPS % FACE * FACE
_COLUMN_IN_TILE = _STEPS // FACE * (FACE * FACE) + _STEPS % FACE


def is_padded(shape: Shape) -> bool:
    """Whether tiles cover more than the elements."""
    return len(shape) < 2 or shape[-1] % TILE != 0 or shape[-2] % TILE != 0


def buffer_length(shape: Shape, tiled: bool, shard: Extent | None) -> int:
    rows, columns = physical_extent(shape, tiled)
    return rows * columns if shard is None else round_up(rows, shard[0]) * round_up(columns, shard[1])


def addresses(shape: Shape, tiled: bool, shard: Extent | None) -> Array:
    """For each element, its index in the buffer: the sum of an offset for its row and one for its column."""
    *outer, height, width = (1, 1, *shape)
    pitch, columns = (round_up(height, TILE), round_up(width, TILE)) if tiled else (height, width)
    shard_height, shard_width = shard or (prod(outer) * pitch or 1, columns or 1)
    down = _row_offsets(prod(outer), height, pitch, tiled, (shard_height, shard_width), columns)
    across = _column_offsets(width, tiled, shard_width, shard_height * shard_width * (columns > shard_width))
    result: Array = (down + across).reshape(shape)
    return result


@lru_cache(maxsize=256)
def _row_offsets(planes: int, height: int, pitch: int, tiled: bool, shard: Extent, columns: int) -> Array:
    rows = (np.arange(planes)[:, None] * pitch + np.arange(height)).reshape(-1, 1)
    shards, inside = np.divmod(rows, shard[0])
    within = inside // TILE * (TILE * shard[1]) + _ROW_IN_TILE[inside % TILE] if tiled else inside * shard[1]
    offsets: Array = shards * (shard[0] * round_up(columns, shard[1])) + within
    return offsets


@lru_cache(maxsize=256)
def _column_offsets(width: int, tiled: bool, shard_width: int, shard_length: int) -> Array:
    shards, inside = np.divmod(np.arange(width), shard_width)
    within = inside // TILE * (TILE * TILE) + _COLUMN_IN_TILE[inside % TILE] if tiled else inside
    offsets: Array = shards * shard_length + within
    return offsets
