"""Where each element of a tensor lies in its buffer.

A tensor is first folded to two axes. A buffer holds its shards one after the other, in core order; an
unsharded tensor is one shard. A shard holds rows, or else 32x32 tiles, each as four 16x16 faces.
"""

from functools import lru_cache
from math import prod

import numpy as np

from compiler.ir.types import TILE, Array, Layout, Shape, physical_extent, round_up

FACE = 16
# Larger maps are rebuilt at each use, so that the cache stays small.
_CACHED_ELEMENTS = 4096


def padded_shape(shape: Shape) -> Shape:
    """The shape that a tensor's tiles cover."""
    *outer, height, width = (1, 1, *shape)[-max(len(shape), 2) :]
    return (*outer, round_up(height, TILE), round_up(width, TILE))


def is_padded(shape: Shape) -> bool:
    return len(shape) < 2 or shape[-1] % TILE != 0 or shape[-2] % TILE != 0


def shard_extent(shape: Shape, layout: Layout) -> tuple[int, int]:
    """Rows and columns of one shard as it is stored."""
    height, width = layout.shard or physical_extent(shape, layout.tiled)
    unit = TILE if layout.tiled else 1
    return round_up(height or 1, unit), round_up(width or 1, unit)


def shard_counts(shape: Shape, layout: Layout) -> tuple[int, int]:
    """How many shards the tensor takes down and across."""
    rows, columns = physical_extent(shape, layout.tiled)
    height, width = shard_extent(shape, layout)
    return -(-rows // height), -(-columns // width)


@lru_cache(maxsize=2048)
def buffer_length(shape: Shape, layout: Layout) -> int:
    return prod(shard_counts(shape, layout)) * prod(shard_extent(shape, layout))


def addresses(shape: Shape, layout: Layout) -> Array:
    """For each element, its index in the buffer."""
    return (_cached_addresses if prod(shape) <= _CACHED_ELEMENTS else _addresses)(shape, layout)


def _addresses(shape: Shape, layout: Layout) -> Array:
    *outer, height, width = (1, 1, *shape)
    pitch = round_up(height, TILE) if layout.tiled else height
    rows = (np.arange(prod(outer))[:, None] * pitch + np.arange(height)).ravel()
    columns = np.arange(width)
    shard_height, shard_width = shard_extent(shape, layout)
    if layout.shard is None:
        down, across = _within_shard(rows, columns, shard_width, layout.tiled)
    else:
        down, across = _within_shard(rows % shard_height, columns % shard_width, shard_width, layout.tiled)
        size = shard_height * shard_width
        down += rows // shard_height * (size * shard_counts(shape, layout)[1])
        across += columns // shard_width * size
    result: Array = (down[:, None] + across).reshape(shape)
    return result


_cached_addresses = lru_cache(maxsize=1024)(_addresses)

_STEPS = np.arange(TILE)
_ROW_IN_TILE = _STEPS // FACE * (2 * FACE * FACE) + _STEPS % FACE * FACE
_COLUMN_IN_TILE = _STEPS // FACE * (FACE * FACE) + _STEPS % FACE


def _within_shard(rows: Array, columns: Array, width: int, tiled: bool) -> tuple[Array, Array]:
    """An address is the sum of a part that depends on the row and a part that depends on the column."""
    if not tiled:
        return rows * width, columns
    return (
        rows // TILE * (TILE * width) + _ROW_IN_TILE[rows % TILE],
        columns // TILE * (TILE * TILE) + _COLUMN_IN_TILE[columns % TILE],
    )
