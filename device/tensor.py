"""A tensor as the device holds it: a buffer in its physical form, with poison wherever no element lies."""

from typing import NamedTuple

import numpy as np

from compiler.ir.errors import UnsupportedError
from compiler.ir.types import Array, Layout, Memory, Shape, TensorType
from device import formats, tiling

# The layout of a type that declares none.
DEFAULT_LAYOUT = Layout(True, Memory.DRAM)
# Tile padding can make a buffer a thousand times larger than its tensor.
MAX_BUFFER_ELEMENTS = 1 << 28


def layout_of(type_: TensorType) -> Layout:
    return type_.layout or DEFAULT_LAYOUT


class Tensor(NamedTuple):
    """`buffer` is flat, in the dtype's storage format. Only block floats have `exponents`."""

    type: TensorType
    buffer: Array
    exponents: Array | None = None

    def values(self) -> Array:
        """The elements, in the dtype's carrier."""
        return self._read(self.type.shape)

    def padded(self) -> Array:
        """The elements together with the tile padding of the last two axes."""
        shape = self.type.shape
        return self._read(tiling.padded_shape(shape) if layout_of(self.type).tiled else shape)

    def _read(self, shape: Shape) -> Array:
        layout = layout_of(self.type)
        if not layout.tiled and layout.shard is None and self.exponents is None:
            return self.buffer.reshape(shape).astype(self.type.dtype.carrier, copy=False)
        addresses = tiling.addresses(shape, layout)
        stored = np.asarray(self.buffer.take(addresses))
        if self.exponents is None:
            return stored.astype(self.type.dtype.carrier, copy=False)
        return formats.unpack_blocks(stored, self.exponents.take(addresses // formats.BLOCK))


def store(values: Array, type_: TensorType) -> Tensor:
    """Round `values` to the type's format and lay them out."""
    shape, dtype, layout = type_.shape, type_.dtype, layout_of(type_)
    storage = formats.STORAGE[dtype]
    if not dtype.is_float:
        values = formats.convert(values, dtype)
    if not layout.tiled and layout.shard is None and not dtype.is_block_float:
        return Tensor(type_, values.astype(storage, order="C").ravel())
    length = tiling.buffer_length(shape, layout)
    if length > MAX_BUFFER_ELEMENTS:
        raise UnsupportedError(f"{type_} is too large to simulate: with padding it has {length} elements")
    buffer = np.empty(length, storage)
    buffer[...] = formats.POISON[dtype]
    addresses = tiling.addresses(shape, layout)
    if not dtype.is_block_float:
        buffer[addresses] = values
        return Tensor(type_, buffer)
    exponents = np.zeros(-(-length // formats.BLOCK), np.int16)
    buffer[addresses], exponents[addresses // formats.BLOCK] = formats.pack_blocks(values, dtype)
    return Tensor(type_, buffer, exponents)
