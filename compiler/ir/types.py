"""Element types, layouts and tensor types. All are immutable and compare by value."""

from enum import Enum
from math import prod
from typing import Any, NamedTuple

import ml_dtypes
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Shape = tuple[int, ...]

TILE = 32
_HALF_FLOATS = {"bf16": ml_dtypes.bfloat16, "f16": np.float16}


class Quantization(NamedTuple):
    """A stored q means `scale * (q - zero_point)`. With an `axis`, each index along it has its own pair."""

    stored: "DType"
    expressed: "DType"
    scales: tuple[float, ...]
    zero_points: tuple[int, ...]
    axis: int | None
    limits: tuple[int, int]


class DType(Enum):
    """An element type. MLIR's `i32` and `si32` are one type here: tt-mlir treats them alike."""

    F64 = "f64", "float", 64, np.float64
    F32 = "f32", "float", 32, np.float32
    F16 = "f16", "float", 16, np.float32
    BF16 = "bf16", "float", 16, np.float32
    BFP8 = "bfp_bf8", "float", 8, np.float32
    BFP4 = "bfp_bf4", "float", 4, np.float32
    I1 = "i1", "bool", 1, np.bool_
    I8 = "i8", "signed", 8, np.int8
    I16 = "i16", "signed", 16, np.int16
    I32 = "i32", "signed", 32, np.int32
    I64 = "i64", "signed", 64, np.int64
    UI8 = "ui8", "unsigned", 8, np.uint8
    UI16 = "ui16", "unsigned", 16, np.uint16
    UI32 = "ui32", "unsigned", 32, np.uint32
    UI64 = "ui64", "unsigned", 64, np.uint64

    def __init__(self, spelling: str, kind: str, bits: int, carrier: type) -> None:
        self.spelling = spelling
        self.kind = kind
        self.bits = bits
        # The numpy type in which such values travel between generator, target, oracle and files.
        self.carrier: np.dtype[Any] = np.dtype(carrier)
        # The numpy type that rounds and wraps as this one does. Block floats keep their carrier.
        self.storage: np.dtype[Any] = np.dtype(_HALF_FLOATS.get(spelling, carrier))
        self.is_float = kind == "float"
        self.is_integer = kind in ("signed", "unsigned")
        self.is_block_float = spelling.startswith("bfp")
        self.quantization: Quantization | None = None

    # Enum's own hash is Python code, and types are dictionary keys on every hot path.
    __hash__ = object.__hash__

    def __str__(self) -> str:
        return self.spelling

    def __repr__(self) -> str:
        return self.name

    @property
    def unquantized(self) -> "DType":
        return self.quantization.stored if self.quantization else self

    @property
    def limits(self) -> tuple[int, int]:
        """The least and the greatest value of an integer or boolean type."""
        if self.kind == "signed":
            return -(1 << (self.bits - 1)), (1 << (self.bits - 1)) - 1
        return 0, (1 << self.bits) - 1


F64, F32, F16, BF16, BFP8, BFP4, I1, I8, I16, I32, I64, UI8, UI16, UI32, UI64 = DType


class Memory(Enum):
    """Where a tensor lives. `DRAM` and `L1` are interleaved; shards are always in L1."""

    HOST = "host"
    DRAM = "dram"
    L1 = "l1"
    HEIGHT_SHARDED = "height_sharded"
    WIDTH_SHARDED = "width_sharded"
    BLOCK_SHARDED = "block_sharded"

    def __init__(self, spelling: str) -> None:
        self.spelling = spelling
        self.on_device = spelling != "host"
        self.in_l1 = spelling not in ("host", "dram")
        self.is_sharded = spelling.endswith("_sharded")

    __hash__ = object.__hash__

    def __str__(self) -> str:
        return self.spelling


class Layout(NamedTuple):
    """A tensor's physical form. Only a sharded layout has a `grid` of cores and a `shard`, in elements."""

    tiled: bool
    memory: Memory
    grid: tuple[int, int] = (1, 1)
    shard: tuple[int, int] | None = None

    def __str__(self) -> str:
        form = f"{'tile' if self.tiled else 'row_major'} {self.memory}"
        if self.shard is None:
            return form
        return f"{form} {self.shard[0]}x{self.shard[1]} on {self.grid[0]}x{self.grid[1]} cores"


class TensorType(NamedTuple):
    shape: Shape
    dtype: DType
    layout: Layout | None = None

    @property
    def rank(self) -> int:
        return len(self.shape)

    @property
    def size(self) -> int:
        return prod(self.shape)

    def with_shape(self, shape: Shape) -> "TensorType":
        return TensorType(shape, self.dtype, self.layout)

    def with_dtype(self, dtype: DType) -> "TensorType":
        return TensorType(self.shape, dtype, self.layout)

    def with_layout(self, layout: Layout | None) -> "TensorType":
        return TensorType(self.shape, self.dtype, layout)

    def __str__(self) -> str:
        body = "".join(f"{extent}x" for extent in self.shape) + self.dtype.spelling
        return f"tensor<{body}>" if self.layout is None else f"tensor<{body}, {self.layout}>"


def round_up(value: int, multiple: int) -> int:
    return -(-value // multiple) * multiple


def physical_extent(shape: Shape, tiled: bool) -> tuple[int, int]:
    """Rows and columns of the 2-D form in which a tensor is stored; tiles pad its last two axes."""
    *outer, height, width = (1, 1, *shape)
    if tiled:
        height, width = round_up(height, TILE), round_up(width, TILE)
    return prod(outer) * height, width
