"""A tensor as the device holds it: a buffer in its physical form, with poison wherever no element lies."""

from dataclasses import dataclass
from functools import lru_cache
from math import prod
from typing import NamedTuple

import numpy as np

from compiler.ir.types import Array, Layout, Memory, Shape, TensorType, round_up
from device import formats, tiling
from device.formats import BLOCK, storage_of

# The layout of a type that declares none.
DEFAULT_LAYOUT = Layout(True, Memory.DRAM)
# Tiles can make a buffer a thousand times larger than its tensor. Past this, the padding is left out.
MAX_PADDING_ELEMENTS = 1 << 15
# Larger tensors have their addresses worked out anew, so that the cache stays small.
_CACHED_ELEMENTS = 1 << 12


def layout_of(type_: TensorType) -> Layout:
    return type_.layout or DEFAULT_LAYOUT


class _Arrangement(NamedTuple):
    """`addresses` is None for plain rows."""

    length: int
    addresses: Array | None


def _arrange(shape: Shape, tiled: bool, shard: tiling.Extent | None, in_blocks: bool) -> _Arrangement:
    length, size = tiling.buffer_length(shape, tiled, shard), prod(shape)
    if length - size > max(size, MAX_PADDING_ELEMENTS):
        # Without the padding, the buffer is row-major. A row of block floats must still be a whole number of
        # blocks.
        tiled, shard = False, (1, round_up((1, *shape)[-1], BLOCK)) if in_blocks else None
        length = tiling.buffer_length(shape, tiled, shard)
    return _Arrangement(length, tiling.addresses(shape, tiled, shard) if tiled or shard else None)


_arrange_cached = lru_cache(maxsize=512)(_arrange)


def _arrangement(type_: TensorType, is_small: bool) -> _Arrangement:
    shape, dtype, layout = type_
    layout = layout or DEFAULT_LAYOUT
    arrange = _arrange_cached if is_small else _arrange
    return arrange(shape, layout.tiled, layout.shard, dtype.is_block_float)


def _in_whole_tiles(type_: TensorType) -> bool:
    """Whether the tensor can be tilized by a transpose, which spares the table of eight-byte addresses."""
    shape, dtype, layout = type_
    if tiling.is_padded(shape) or dtype.is_block_float:
        return False
    return layout is None or (layout.tiled and layout.shard is None)


@dataclass(slots=True, eq=False)
class Tensor:
    """`buffer` is flat, in the dtype's storage format, and read-only. Block floats add `exponents`.

    A small tensor keeps the `addresses` of its elements, so that reading it needs no look-up.
    """

    type: TensorType
    buffer: Array
    exponents: Array | None = None
    addresses: Array | None = None

    def values(self) -> Array:
        """The elements, in the dtype's carrier."""
        type_, addresses = self.type, self.addresses
        if addresses is None:
            shape, carrier = type_.shape, type_.dtype.carrier
            if _in_whole_tiles(type_):
                return tiling.untilize(self.buffer, shape).astype(carrier, copy=False)
            addresses = _arrangement(type_, prod(shape) <= _CACHED_ELEMENTS).addresses
            if addresses is None:
                return self.buffer.reshape(shape).astype(carrier, copy=False)
        if self.exponents is None:
            return np.asarray(self.buffer[addresses], type_.dtype.carrier)
        return formats.unpack_blocks(self.buffer[addresses], self.exponents[addresses // BLOCK])

    def viewed_as(self, shape: Shape) -> Array:
        """The elements as a view of this shape has them."""
        values = self.values()
        return values if values.shape == shape else values.reshape(shape)


def store(values: Array, type_: TensorType) -> Tensor:
    """Round `values` to the type's format and lay them out. Block floats must be in tiles."""
    dtype, is_small = type_.dtype, values.size <= _CACHED_ELEMENTS
    if not dtype.is_float and values.dtype is not dtype.carrier:
        values = formats.convert(values, dtype)
    if not is_small and _in_whole_tiles(type_):
        return Tensor(type_, tiling.tilize(values.astype(storage_of(dtype), copy=False)))
    length, addresses = _arrangement(type_, is_small)
    if addresses is None:
        return Tensor(type_, values.astype(storage_of(dtype), "C").ravel())
    buffer, exponents = formats.poisoned(length, dtype), None
    if dtype.is_block_float:
        exponents = np.zeros(length // BLOCK, np.int16)
        buffer[addresses], exponents[addresses // BLOCK] = formats.pack_blocks(values, dtype)
    else:
        buffer[addresses] = np.asarray(values, buffer.dtype)
    return Tensor(type_, buffer, exponents, addresses if is_small else None)
