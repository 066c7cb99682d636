"""Float formats, and what storing a value in one can do to it."""

import math
from functools import cache
from typing import Any, NamedTuple

import ml_dtypes
import numpy as np

from compiler.dialects.contract import Numerics
from compiler.ir.types import BF16, F32, F64, Array, DType
from harness.oracles.arithmetic.chunking import CHUNK_SIZE, in_chunks
from harness.oracles.bounds import Bounds, choose


class Format(NamedTuple):
    """A float format. `bits` counts the leading one, and `tiny` is the least normal number.

    Rounding may move a value to any neighbour in the format that is less than `reach` ulp away. Rounding to
    nearest would be 0.5, but ttnn's bf16 add rounds twice, and so does a cast by way of f32. The
    interpreter's formats have a `storage` type instead, and round exactly as a cast to it does.

    The small floats are computed in a wider type, in which their subnormal numbers are normal. So no target
    `flushes` those to zero.
    """

    bits: int
    largest: float
    tiny: float
    reach: float = 0.75
    storage: np.dtype[Any] | None = None
    flushes: bool = True

    @property
    def unit(self) -> float:
        """The greatest relative error of rounding to nearest."""
        return 2.0**-self.bits


@cache
def _declared_format(dtype: DType) -> Format:
    """The format that a float type's definition implies."""
    declared = dtype.float_format
    assert declared is not None
    tiny = float(ml_dtypes.finfo(dtype.storage).smallest_normal)
    if dtype.bits <= 8 and declared.has_sign:
        # Even a cast by way of bf16 adds only a sixteenth of an ulp to the error of rounding to nearest.
        return Format(declared.precision, declared.largest, tiny, reach=0.6, flushes=False)
    return Format(declared.precision, declared.largest, tiny)


SINGLE = _declared_format(F32)
# This has three bits fewer than f64, so that each error stated in its units also covers the error of the
# reference's own f64 arithmetic.
DOUBLE = _declared_format(F64)._replace(bits=50)
# The matrix engine cuts off its operands after ten bits of fraction; its multiplier ignores one more.
TEN_BITS = Format(11, 2.0**128, SINGLE.tiny, reach=1)
MULTIPLIER = TEN_BITS._replace(bits=10)

BFLOAT16 = _declared_format(BF16)


def format_of(dtype: DType, numerics: Numerics) -> Format:
    """Integers and block floats that take part in float arithmetic do so as f32."""
    if dtype.float_format is None:
        return SINGLE
    own = DOUBLE if dtype is F64 else _declared_format(dtype)
    if numerics.is_interpreter:
        return own._replace(storage=dtype.storage)
    return SINGLE if dtype is F64 and numerics.narrows_64_bits else own


def has_bits(array: Array, bits: int) -> Array:
    """Which elements of a float64 array need no more than so many significant bits."""
    return np.asarray(array.view(np.int64) & ((1 << (53 - bits)) - 1) == 0)


def rounded(value: Bounds, format_: Format) -> Bounds:
    """Holds the value both as it is and rounded, since keeping more precision is correct too."""
    if format_.storage is not None:
        middle = value.lo if value.is_exact else 0.5 * value.lo + 0.5 * value.hi
        point = Bounds.of_values(np.asarray(middle).astype(format_.storage).astype(np.float64))
        return point.undefined_at(np.asarray((value.lo == -np.inf) & (value.hi == np.inf)))
    if value.lo.size > CHUNK_SIZE:
        return in_chunks(lambda part: [rounded(part, format_)], [value], value.lo.shape)[0]
    if format_ is DOUBLE:
        # The ends are f64 numbers, so whatever lies between them also rounds to between them.
        return in_range(value, format_)
    step = 1 << (53 - format_.bits)
    if value.is_exact and not np.count_nonzero(value.lo.view(np.int64) & (step - 1)):
        return in_range(value, format_)
    outwards = int(step * format_.reach) - 1
    inwards = step - 1 - outwards
    least = np.minimum(value.lo, _carried(value.lo, inwards, outwards, step))
    most = np.maximum(value.hi, _carried(value.hi, outwards, inwards, step))
    if format_ is not SINGLE:
        # Kept in f32 instead, a value may round the other way.
        least = np.minimum(least, value.lo.astype(np.float32))
        most = np.maximum(most, value.hi.astype(np.float32))
    return in_range(Bounds(least, most), format_)


def _carried(numbers: Array, if_positive: int, if_negative: int, step: int) -> Array:
    """Adding to the bits of a float and clearing those below `step` rounds its magnitude."""
    bits = numbers.view(np.int64)
    result = bits >> 63
    result &= if_negative - if_positive
    result += bits
    result += if_positive
    result &= -step
    return result.view(np.float64)


def _is_normal(numbers: Array, tiny: float, limit: float) -> bool:
    """Whether each is zero, or has a magnitude from `tiny` to `limit`."""
    if numbers.size <= 1:
        return all(x == 0 or tiny <= abs(x) <= limit for x in numbers.ravel().tolist())
    # On a small array, `argmax` takes a fraction of the time of `max`. It finds a NaN too.
    size = np.abs(numbers).ravel("K")
    if not size.item(size.argmax()) <= limit:
        return False
    if size.item(size.argmin()) >= tiny:
        return True
    # Positive floats are ordered as their bit patterns are. Subtracting one wraps zero around to the largest
    # pattern, so the minimum is that of the non-zero elements.
    below = size.view(np.uint64)
    below -= 1
    return int(below.item(below.argmin())) + 1 >= (math.frexp(tiny)[1] + 1022) << 52


def in_range(value: Bounds, format_: Format) -> Bounds:
    """What may overflow is unbounded, and what is subnormal may be rounded or flushed to zero."""
    if format_.storage is not None:
        return Bounds.of_values(value.lo) if value.is_exact else value
    limit = min(format_.largest * (1 + format_.unit / 4), DOUBLE.largest)
    if _is_normal(value.lo, format_.tiny, limit) and (
        value.is_exact or _is_normal(value.hi, format_.tiny, limit)
    ):
        return Bounds(value.lo, value.hi, True)
    lo, hi, spacing = value.lo, value.hi, 2 * format_.unit * format_.tiny
    if not format_.flushes:
        lo = np.where(np.abs(lo) < format_.tiny, np.floor(lo / spacing) * spacing, lo)
        hi = np.where(np.abs(hi) < format_.tiny, np.ceil(hi / spacing) * spacing, hi)
        return Bounds(lo, hi).tightened().undefined_at(~(value.magnitude() <= limit))
    lo = np.where((np.abs(lo) < format_.tiny) & (lo != 0), np.minimum(lo - spacing, 0), lo)
    hi = np.where((np.abs(hi) < format_.tiny) & (hi != 0), np.maximum(hi + spacing, 0), hi)
    flushed = Bounds(
        np.where(value.lo > 0, np.maximum(lo, 0), lo), np.where(value.hi < 0, np.minimum(hi, 0), hi)
    )
    return flushed.undefined_at(~(value.magnitude() <= limit))


def held_by(value: Bounds, dtype: DType) -> Bounds:
    """Undefined where the type lacks the value: an infinity, NaN, or a number that is not positive.

    StableHLO leaves the result open there. Some implementations saturate, and others give NaN.
    """
    declared = dtype.float_format
    if declared is None or declared.has_infinity:
        return value
    lacks = np.isinf(value.lo) if declared.has_nan else ~np.isfinite(value.lo)
    return value.undefined_at(np.asarray(lacks if declared.has_sign else lacks | (value.lo < SINGLE.tiny)))


def blurred(value: Bounds, share: float) -> Bounds:
    """Widens by a relative error.

    Infinities, and numbers that would pass the largest bf16, stay as they are.
    """
    lo, hi = (
        np.where(np.abs(end) < BFLOAT16.largest * (1 - share), end + np.abs(end) * outwards, end)
        for end, outwards in ((value.lo, -share), (value.hi, share))
    )
    return Bounds(lo, hi)


def block_rounded(value: Bounds, bits: int) -> Bounds:
    """Rounded to a block float with so many mantissa bits.

    Which elements share an exponent depends on the layout, so the bounds assume the worst: that all of them
    do.
    """
    if not value.is_finite:
        return Bounds.unbounded(value.lo.shape)
    step = 2.0 ** (int(np.frexp(value.magnitude().max(initial=0))[1]) - bits)
    return Bounds(np.floor(value.lo / step) * step, np.ceil(value.hi / step) * step).tightened()


def with_specials(result: Bounds, source: Bounds, numerics: Numerics, allowed: Array | bool = True) -> Bounds:
    """`result`, with the infinities of `source` where `allowed`, and its NaN if the target defines NaN."""
    if source.is_finite:
        return result
    sure = np.isinf(source.lo) & (source.lo == source.hi)
    if numerics.defines_specials:
        sure = sure | source.where_nan()
    return choose(sure & allowed, Bounds.of_values(source.lo), result).tightened()
