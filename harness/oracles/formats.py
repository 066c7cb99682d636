"""Float formats, and what storing a value in one can do to it."""

from typing import NamedTuple

import numpy as np

from compiler.dialects.contract import Contract
from compiler.ir.types import BF16, BFP4, BFP8, F16, F32, F64, Array, DType
from harness.oracles.bounds import Bounds


class Format(NamedTuple):
    """`bits` counts the leading one, and `tiny` is the least normal number.

    Rounding moves a value to a neighbour in the format that is less than `reach` steps away. To nearest
    would be 0.5, but ttnn's bf16 add rounds twice, and so does a cast that goes by way of f32.
    """

    bits: int
    largest: float
    tiny: float
    reach: float = 0.75

    @property
    def unit(self) -> float:
        """The greatest relative error of rounding to nearest."""
        return 2.0**-self.bits


SINGLE = Format(24, (2 - 2.0**-23) * 2.0**127, 2.0**-126)
# Three bits short, since the reference's own float64 arithmetic errs too.
DOUBLE = Format(50, float(np.finfo(np.float64).max), 2.0**-1022)
# The matrix engine cuts off its operands after ten bits of fraction; its multiplier ignores one more.
TEN_BITS = Format(11, 2.0**128, SINGLE.tiny, reach=1)
MULTIPLIER = TEN_BITS._replace(bits=10)

_BRAIN = Format(8, (2 - 2.0**-7) * 2.0**127, 2.0**-126)
_FORMATS = {F64: DOUBLE, F32: SINGLE, F16: Format(11, 65504.0, 2.0**-14), BF16: _BRAIN}
BLOCK_BITS = {BFP8: 7, BFP4: 3}


def format_of(dtype: DType, contract: Contract) -> Format:
    """Integers and block floats that take part in float arithmetic do so as f32."""
    return SINGLE if dtype is F64 and contract.narrows_64_bits else _FORMATS.get(dtype, SINGLE)


def has_bits(array: Array, bits: int) -> Array:
    """Which elements of a float64 array need no more than so many significant bits."""
    return np.asarray(array.view(np.int64) & ((1 << (53 - bits)) - 1) == 0)


def rounded(value: Bounds, format_: Format) -> Bounds:
    """Holds the value both as it is and rounded, since keeping more precision is correct too."""
    if format_ is DOUBLE:
        short = has_bits(value.lo, SINGLE.bits) & (value.lo == value.hi)
        if not short.all():
            value = value.widened(value.magnitude() * ~short * DOUBLE.unit)
        return in_range(value, format_)
    step = 1 << (53 - format_.bits)
    lo, hi = value.lo.view(np.int64), value.hi.view(np.int64)
    if value.is_exact and not np.count_nonzero(lo & (step - 1)):
        return in_range(value, format_)
    # Adding to the bits of a float and clearing the low ones rounds its magnitude; the sign says which way.
    outwards = int(step * format_.reach) - 1
    inwards = step - 1 - outwards
    down = (lo + inwards + ((lo >> 63) & (outwards - inwards))) & -step
    up = (hi + outwards - ((hi >> 63) & (outwards - inwards))) & -step
    least, most = np.minimum(value.lo, down.view(np.float64)), np.maximum(value.hi, up.view(np.float64))
    if format_ is not SINGLE:
        # Kept in f32 instead, a value may round the other way.
        least = np.minimum(least, value.lo.astype(np.float32))
        most = np.maximum(most, value.hi.astype(np.float32))
    return in_range(Bounds(least, most), format_)


def in_range(value: Bounds, format_: Format) -> Bounds:
    """What may overflow is unbounded, and what is subnormal may be rounded or flushed to zero."""
    limit = min(format_.largest * (1 + format_.unit / 4), DOUBLE.largest)
    for end in value.ends:
        size = np.abs(end)
        if not size.max(initial=0) <= limit:
            break
        if np.count_nonzero(size < format_.tiny) != size.size - np.count_nonzero(size):
            break
    else:
        return Bounds(value.lo, value.hi, True)
    lo, hi, spacing = value.lo, value.hi, 2 * format_.unit * format_.tiny
    lo = np.where((np.abs(lo) < format_.tiny) & (lo != 0), np.minimum(lo - spacing, 0), lo)
    hi = np.where((np.abs(hi) < format_.tiny) & (hi != 0), np.maximum(hi + spacing, 0), hi)
    flushed = Bounds(
        np.where(value.lo > 0, np.maximum(lo, 0), lo), np.where(value.hi < 0, np.minimum(hi, 0), hi)
    )
    return flushed.undefined_at(~(value.magnitude() <= limit))


def block_rounded(value: Bounds, bits: int) -> Bounds:
    """Rounded to a shared exponent. Which elements share one depends on the layout, so all are taken to."""
    if not value.is_finite:
        return Bounds.unbounded(value.lo.shape)
    step = 2.0 ** (int(np.frexp(value.magnitude().max(initial=0))[1]) - bits)
    return Bounds(np.floor(value.lo / step) * step, np.ceil(value.hi / step) * step).tightened()


def with_specials(result: Bounds, source: Bounds, contract: Contract, allowed: Array | bool = True) -> Bounds:
    """`result`, but with the infinities that `source` is sure of, and its NaN where that is defined."""
    sure = np.isinf(source.lo) & (source.lo == source.hi)
    if contract.defines_specials:
        sure = sure | (np.isnan(source.lo) & np.isnan(source.hi))
    sure = sure & allowed
    lo, hi = np.where(sure, source.lo, result.lo), np.where(sure, source.lo, result.hi)
    return Bounds(lo, None if (sure | (lo == hi)).all() else hi)
