"""Element types, layouts and tensor types. None of them is ever changed in place."""

from collections.abc import Iterator
from enum import Enum
from functools import cache
from math import prod
from typing import TYPE_CHECKING, Any, NamedTuple

import ml_dtypes
import numpy as np
from numpy.typing import DTypeLike, NDArray

Array = NDArray[Any]
Shape = tuple[int, ...]

TILE = 32


class FloatFormat(NamedTuple):
    """The fields of a float type. `fraction_bits` does not count the leading one."""

    exponent_bits: int
    fraction_bits: int
    largest: float
    has_infinity: bool = True
    has_nan: bool = True
    # A format without a sign has no zero either.
    has_sign: bool = True

    @property
    def precision(self) -> int:
        """The significant bits, with the leading one."""
        return self.fraction_bits + 1


class Quantization(NamedTuple):
    """A stored q means `scale * (q - zero_point)`. With an `axis`, each index along it has its own pair."""

    stored: "DType"
    expressed: "DType"
    scales: tuple[float, ...]
    zero_points: tuple[int, ...]
    axis: int | None
    limits: tuple[int, int]


# The types that have a name, in the order of their definition. Quantised types are not among them.
DTYPES_BY_SPELLING: dict[str, "DType"] = {}
_BY_NAME: dict[str, "DType"] = {}


class _NamedTypes(type):
    """Gives the named types through their class: `DType.F32`, `DType["F32"]` and `for dtype in DType`."""

    def __getitem__(cls, name: str) -> "DType":
        return _BY_NAME[name]

    def __iter__(cls) -> Iterator["DType"]:
        return iter(_BY_NAME.values())

    def __len__(cls) -> int:
        return len(_BY_NAME)

    if TYPE_CHECKING:

        def __getattr__(cls, name: str) -> "DType": ...


class DType(metaclass=_NamedTypes):
    """An element type. There is one object for each, also after pickling, so compare them with `is`.

    MLIR's `i32` and `si32` are one type here: tt-mlir treats them alike.
    """

    def __init__(
        self,
        name: str,
        spelling: str,
        kind: str,
        bits: int,
        storage: DTypeLike,
        *,
        float_format: FloatFormat | None = None,
        block_mantissa_bits: int = 0,
        quantization: Quantization | None = None,
        part: "DType | None" = None,
    ) -> None:
        self.name = name
        # How MLIR writes the type.
        self.spelling = spelling
        # One of "float", "signed", "unsigned", "bool" and "complex".
        self.kind = kind
        self.bits = bits
        self.is_float = kind == "float"
        self.is_integer = kind in ("signed", "unsigned")
        # The numpy type that rounds and wraps as this one does. Block floats have none, and use f32.
        self.storage: np.dtype[Any] = np.dtype(storage)
        # The numpy type in which such values travel between generator, target, oracle and files.
        self.carrier: np.dtype[Any] = np.dtype(np.float32) if self.is_float and bits < 32 else self.storage
        if self.is_integer and bits < 8:
            self.carrier = np.dtype(np.int8 if kind == "signed" else np.uint8)
        # Only a float with an exponent of its own has a format. In a block float, neighbours share one.
        self.float_format = float_format
        self.block_mantissa_bits = block_mantissa_bits
        self.is_block_float = block_mantissa_bits > 0
        self.quantization = quantization
        # The type of a complex number's real and imaginary part.
        self.part = part
        self.is_complex = part is not None

    def __reduce__(self) -> tuple[Any, ...]:
        return (quantized, (self.quantization,)) if self.quantization else (_named, (self.name,))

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


def _named(name: str) -> DType:
    return _BY_NAME[name]


def _defined(dtype: DType) -> DType:
    if dtype.name in _BY_NAME or dtype.spelling in DTYPES_BY_SPELLING:
        raise ValueError(f"the element type {dtype} is defined twice")
    _BY_NAME[dtype.name] = DTYPES_BY_SPELLING[dtype.spelling] = dtype
    setattr(DType, dtype.name, dtype)
    return dtype


def float_type(spelling: str, bits: int, float_format: FloatFormat, storage: DTypeLike) -> DType:
    """Defines a float type. The parser, the reference's bounds and the device's storage follow from this."""
    return _defined(DType(spelling.upper(), spelling, "float", bits, storage, float_format=float_format))


def _block_float_type(bits: int) -> DType:
    """Each element has a sign and a mantissa."""
    return _defined(
        DType(f"BFP{bits}", f"bfp_bf{bits}", "float", bits, np.float32, block_mantissa_bits=bits - 1)
    )


def _integer_type(spelling: str, kind: str, bits: int, storage: DTypeLike) -> DType:
    return _defined(DType(spelling.upper(), spelling, kind, bits, storage))


F64 = float_type("f64", 64, FloatFormat(11, 52, (2 - 2.0**-52) * 2.0**1023), np.float64)
F32 = float_type("f32", 32, FloatFormat(8, 23, (2 - 2.0**-23) * 2.0**127), np.float32)
F16 = float_type("f16", 16, FloatFormat(5, 10, 65504.0), np.float16)
BF16 = float_type("bf16", 16, FloatFormat(8, 7, (2 - 2.0**-7) * 2.0**127), ml_dtypes.bfloat16)
BFP8 = _block_float_type(8)
BFP4 = _block_float_type(4)
I1 = _integer_type("i1", "bool", 1, np.bool_)
I8 = _integer_type("i8", "signed", 8, np.int8)
I16 = _integer_type("i16", "signed", 16, np.int16)
I32 = _integer_type("i32", "signed", 32, np.int32)
I64 = _integer_type("i64", "signed", 64, np.int64)
UI8 = _integer_type("ui8", "unsigned", 8, np.uint8)
UI16 = _integer_type("ui16", "unsigned", 16, np.uint16)
UI32 = _integer_type("ui32", "unsigned", 32, np.uint32)
UI64 = _integer_type("ui64", "unsigned", 64, np.uint64)

SMALL_FLOATS = (
    float_type("f8E3M4", 8, FloatFormat(3, 4, 15.5), ml_dtypes.float8_e3m4),
    float_type("f8E4M3", 8, FloatFormat(4, 3, 240.0), ml_dtypes.float8_e4m3),
    float_type("f8E4M3FN", 8, FloatFormat(4, 3, 448.0, False), ml_dtypes.float8_e4m3fn),
    float_type("f8E4M3FNUZ", 8, FloatFormat(4, 3, 240.0, False), ml_dtypes.float8_e4m3fnuz),
    float_type("f8E4M3B11FNUZ", 8, FloatFormat(4, 3, 30.0, False), ml_dtypes.float8_e4m3b11fnuz),
    float_type("f8E5M2", 8, FloatFormat(5, 2, 57344.0), ml_dtypes.float8_e5m2),
    float_type("f8E5M2FNUZ", 8, FloatFormat(5, 2, 57344.0, False), ml_dtypes.float8_e5m2fnuz),
    float_type("f8E8M0FNU", 8, FloatFormat(8, 0, 2.0**127, False, has_sign=False), ml_dtypes.float8_e8m0fnu),
    float_type("f6E2M3FN", 6, FloatFormat(2, 3, 7.5, False, False), ml_dtypes.float6_e2m3fn),
    float_type("f6E3M2FN", 6, FloatFormat(3, 2, 28.0, False, False), ml_dtypes.float6_e3m2fn),
    float_type("f4E2M1FN", 4, FloatFormat(2, 1, 6.0, False, False), ml_dtypes.float4_e2m1fn),
)
SMALL_INTEGERS = (
    _integer_type("i4", "signed", 4, ml_dtypes.int4),
    _integer_type("ui4", "unsigned", 4, ml_dtypes.uint4),
    _integer_type("i2", "signed", 2, ml_dtypes.int2),
    _integer_type("ui2", "unsigned", 2, ml_dtypes.uint2),
)
C64 = _defined(DType("C64", "complex<f32>", "complex", 64, np.complex64, part=F32))
C128 = _defined(DType("C128", "complex<f64>", "complex", 128, np.complex128, part=F64))
COMPLEX_OF = {F32: C64, F64: C128}
# A target gets a program with one of these types only if its contract names the type.
OPTIONAL_TYPES = frozenset((*SMALL_FLOATS, *SMALL_INTEGERS, C64, C128))


def as_pairs(array: Array) -> Array:
    """A complex array as a real one, with a last axis for the two parts. Any other array stays as it is."""
    return np.stack((array.real, array.imag), -1) if array.dtype.kind == "c" else array


def from_pairs(pairs: Array, dtype: DType) -> Array:
    """The inverse of `as_pairs`. An array that holds no pairs for a complex `dtype` stays as it is."""
    if dtype.part is None or pairs.dtype.kind != "f" or pairs.shape[-1:] != (2,):
        return pairs
    return np.array(pairs, dtype.part.carrier, order="C").view(dtype.carrier)[..., 0]


@cache
def quantized(parameters: Quantization) -> DType:
    """The quantised type, which is stored as its integer type is. Equal parameters give the same object."""
    stored, spelling = parameters.stored, _quantized_spelling(parameters)
    return DType(spelling, spelling, stored.kind, stored.bits, stored.storage, quantization=parameters)


def _quantized_spelling(parameters: Quantization) -> str:
    stored, expressed, scales, zero_points, axis, limits = parameters
    head = f"{'i' if stored.kind == 'signed' else 'u'}{stored.bits}"
    head += f"<{limits[0]}:{limits[1]}>" * (limits != stored.limits)
    pairs = [
        f"{scale:.16e}" + f":{zero}" * bool(zero) for scale, zero in zip(scales, zero_points, strict=True)
    ]
    tail = f", {pairs[0]}" if axis is None else f":{axis}, {{{', '.join(pairs)}}}"
    return f"!quant.uniform<{head}:{expressed}{tail}>"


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
        body = "".join(f"{extent}x" if extent >= 0 else "?x" for extent in self.shape) + self.dtype.spelling
        return f"tensor<{body}>" if self.layout is None else f"tensor<{body}, {self.layout}>"


def round_up(value: int, multiple: int) -> int:
    return -(-value // multiple) * multiple


def physical_extent(shape: Shape, tiled: bool) -> tuple[int, int]:
    """Rows and columns of the 2-D form in which a tensor is stored; tiles pad its last two axes."""
    height, width = (1, 1, *shape)[-2:]
    if tiled:
        height, width = height + -height % TILE, width + -width % TILE
    return prod(shape[:-2]) * height, width
