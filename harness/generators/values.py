"""Tensor data by value class, and the domains that keep an op defined."""

from collections.abc import Callable, Sequence
from math import inf
from typing import Any, NamedTuple

import ml_dtypes
import numpy as np
from numpy.random import Generator

from compiler.dialects.pairs import paired_type
from compiler.ir import definition
from compiler.ir.types import F16, F32, I1, Array, DType, FloatFormat, TensorType, from_pairs

# Gives `size` numbers that suit a dtype, before rounding to it.
Sampler = Callable[[Generator, int, DType], Array]


def _float_storage(dtype: DType) -> np.dtype[Any]:
    """The numpy type to which drawn floats are rounded. It is at most f32, since targets may narrow f64."""
    return dtype.storage if dtype.is_float and dtype.bits < 32 else np.dtype(np.float32)


def integer_limits(dtype: DType) -> tuple[int, int]:
    """A type's limits, but at most those of 32 bits, since targets may narrow wider ones."""
    low, high = dtype.limits
    return max(low, -(2**31)), min(high, 2**31 - 1 if low else 2**32 - 1)


def _within_range(numbers: Array, format_: FloatFormat) -> Array:
    """A small float's range is so narrow that ordinary numbers would overflow, so they saturate."""
    if not format_.has_sign:
        numbers = np.where(numbers == 0, 1, np.abs(numbers))
    clipped = np.clip(numbers, -format_.largest, format_.largest)
    return np.where(np.isinf(numbers) & format_.has_infinity, numbers, clipped)


def representable(numbers: Array, dtype: DType) -> Array:
    """The numbers in the dtype's carrier. Unsigned types take magnitudes; integers saturate."""
    if dtype.is_float:
        if dtype.bits <= 8 and dtype.float_format:
            numbers = _within_range(numbers, dtype.float_format)
        return numbers.astype(_float_storage(dtype)).astype(dtype.carrier, copy=False)
    if dtype is I1:
        return np.asarray(numbers != 0)
    low, high = integer_limits(dtype)
    return np.asarray(np.minimum(np.maximum(numbers, low) if low else np.abs(numbers), high), dtype.carrier)


def _one_of(rng: Generator, size: int, choices: Array) -> Array:
    return choices[(rng.random(size) * len(choices)).astype(np.intp)]


def _among(floats: Array, integers: Array | None = None) -> Sampler:
    whole = floats if integers is None else integers
    return lambda rng, size, dtype: _one_of(rng, size, floats if dtype.is_float else whole)


def _both_signs(*magnitudes: float) -> Array:
    return np.array([*magnitudes, *(-magnitude for magnitude in magnitudes)], np.float64)


def _normal(rng: Generator, size: int, dtype: DType) -> Array:
    return rng.standard_normal(size) * (1 if dtype.is_float else 100)


def _positive(rng: Generator, size: int, dtype: DType) -> Array:
    return (rng.random(size) + 0.125) * (3 if dtype.is_float else 40)


def _wide(rng: Generator, size: int, dtype: DType) -> Array:
    octaves = rng.random(size)
    if dtype.is_float:
        return rng.standard_normal(size) * np.exp2(octaves * 14 - 7)
    return rng.standard_normal(size) * np.exp2(octaves * (min(dtype.bits, 32) - 2))


def _past(bits: int) -> Sampler:
    """Integers that a significand of so many bits just fails to hold, or the most that the type holds."""
    offsets = np.array([1.0, 1, 2, 3, 5, 7, 11, 45])

    def sample(rng: Generator, size: int, dtype: DType) -> Array:
        edge = 2 ** min(bits, 11 if dtype is F16 else dtype.bits - 2)
        return _one_of(rng, size, np.concatenate((edge + offsets, -edge - offsets[:4], offsets[:4])))

    return sample


def _epsilon(dtype: DType) -> float:
    return float(ml_dtypes.finfo(_float_storage(dtype)).eps)


def largest_float(dtype: DType) -> float:
    """The largest finite input of a float type."""
    return float(ml_dtypes.finfo(_float_storage(dtype)).max)


def _near_ties(rng: Generator, size: int, dtype: DType) -> Array:
    """Few distinct values, halves among them, each with its two neighbours in the type."""
    nudges = _one_of(rng, size, np.array([0, 0, 1, -1]))
    if not dtype.is_float:
        return nudges + _one_of(rng, size, np.array([0, 6]))
    return _one_of(rng, size, np.array([0.5, 1, 1.5, 2.5, 6, -0.5, -1, -2.5])) * (
        1 + nudges * _epsilon(dtype)
    )


def _limits(rng: Generator, size: int, dtype: DType) -> Array:
    if dtype.is_float:
        info = ml_dtypes.finfo(_float_storage(dtype))
        return _one_of(rng, size, _both_signs(float(info.max), float(info.tiny), 1, 2))
    low, high = integer_limits(dtype)
    return _one_of(rng, size, np.array([low, low + 1, high - 1, high, high // 2 + 1, 0, 1, -1]))


def _strays(rng: Generator, size: int, dtype: DType) -> Array:
    """Ordinary numbers with a few NaN and infinities, so most results of a long reduction stay numbers."""
    numbers = _QUARTERS(rng, size, dtype)
    if dtype.is_float:
        strays = _STRAYS[: size // 8]
        numbers[rng.choice(size, len(strays), replace=False)] = strays
    return numbers


_QUARTERS = _among(np.arange(-28, 29) / 4, np.arange(-20, 21))
_STRAYS = (np.nan, -inf, inf, -np.nan, np.nan)
VALUE_CLASSES: dict[str, Sampler] = {
    "small": _among(_both_signs(0, 1, 1, 2, 2, 3, 4)),
    "sparse": _among(_both_signs(0, 0, 1)),
    "quarters": _QUARTERS,
    "normal": _normal,
    "positive": _positive,
    "negative": lambda rng, size, dtype: -_positive(rng, size, dtype),
    "wide": _wide,
    # The mean square of these values is about as small as a norm's usual epsilon.
    "faint": lambda rng, size, dtype: _normal(rng, size, dtype) * (2.0**-9 if dtype.is_float else 1),
    "past-2^8": _past(8),
    "past-2^24": _past(24),
    "near-ties": _near_ties,
    "limits": _limits,
    # Only for a contract that `defines_specials`.
    "specials": _among(_both_signs(0.0, inf, np.nan, 1, 2, 0.5, 3), _both_signs(0, 1)),
    "strays": _strays,
}


def make_values(type_: TensorType, value_class: str, rng: Generator) -> Array:
    if type_.dtype.part:
        return from_pairs(make_values(paired_type(type_), value_class, rng), type_.dtype)
    if type_.dtype is I1:
        share = {"sparse": 0.15, "negative": 0.05, "positive": 0.95}.get(value_class, 0.5)
        return (rng.random(type_.size) < share).reshape(type_.shape)
    numbers = VALUE_CLASSES[value_class](rng, type_.size, type_.dtype)
    return representable(numbers, type_.dtype).reshape(type_.shape)


def scalar_attribute(number: float, dtype: DType) -> float:
    """A number as an `i32 or f32` attribute for a tensor of this dtype."""
    if dtype.is_float:
        return float(F32.carrier.type(number))
    return min(int(representable(np.array(number), dtype)), 2**31 - 1)


class DrawDomain(NamedTuple):
    """The range from which an operand is drawn. Its ends are representable in every float type."""

    low: float = -inf
    high: float = inf
    nonzero: bool = False

    def __and__(self, other: "DrawDomain") -> "DrawDomain":
        return DrawDomain(max(self.low, other.low), min(self.high, other.high), self.nonzero or other.nonzero)

    def holds(self, lo: Array, hi: Array) -> bool:
        """Whether all that lies between `lo` and `hi` is inside."""
        if self.nonzero and not ((lo > 0) | (hi < 0)).all():
            return False
        is_above = self.low == -inf or (lo >= self.low).all()
        return bool(is_above and (self.high == inf or (hi <= self.high).all()))

    def fold(self, array: Array, dtype: DType) -> Array:
        """The array with what lies outside moved inside, keeping as much variety as it can."""
        if self == ANYWHERE or dtype is I1:
            return array
        numbers = array.astype(np.float64)
        if self.low >= 0:
            numbers = np.abs(numbers)
        if dtype.is_float and self.high - self.low < 3:
            # In so narrow a range, whole numbers would all be clamped to its ends.
            numbers /= 4
        if self.high != inf:
            finite = numbers if np.isfinite(numbers).all() else np.nan_to_num(numbers)
            numbers = np.fmod(finite, self.high + 1)
        numbers = np.minimum(
            np.maximum(numbers, self.low if dtype.is_float else np.ceil(self.low)), self.high
        )
        return representable(np.asarray(numbers + (numbers == 0) if self.nonzero else numbers), dtype)


ANYWHERE = DrawDomain()
POSITIVE = DrawDomain(low=0.125)
NONZERO = DrawDomain(nonzero=True)
MODERATE = DrawDomain(-8, 8)
# Numbers stay this far inside an open end, because near a pole the bounds are too wide to catch an error.
_MARGIN = 0.125


def well_inside(defined: definition.Domain) -> DrawDomain:
    """The part of an op's mathematical domain from which operands are drawn."""
    margin = _MARGIN * defined.is_open
    return DrawDomain(defined.low + margin, defined.high - margin, defined.nonzero)


def domain_of(record: definition.OpDef, position: int) -> DrawDomain:
    """The range from which to draw the operand at that position, according to the op's record."""
    defined = record.domains.get(record.operands[position].rstrip("?*")) if record.domains else None
    return ANYWHERE if defined is None else well_inside(defined)


def sprinkled(array: Array, dtype: DType, numbers: Sequence[float], rng: Generator) -> Array:
    """The array with some elements on one of the numbers, or just beside it."""
    step = _epsilon(dtype) * np.abs(numbers) if dtype.is_float else 1
    near = representable(np.concatenate((numbers, np.add(numbers, step), np.subtract(numbers, step))), dtype)
    # A number that the dtype cannot hold must not become an infinite input.
    near = np.where(np.isfinite(near), near, 0).astype(near.dtype)
    return np.where(rng.random(array.shape) < 0.3, _one_of(rng, array.size, near).reshape(array.shape), array)
