"""Sums and sums of products, in any order: the error is a share of the terms' total magnitude."""

import math
from collections.abc import Sequence

import numpy as np

from compiler.dialects.contract import Precision
from compiler.ir.graph import Op
from compiler.ir.types import F32, F64, Array, DType, Shape
from harness.oracles.arithmetic.casts import to_integers, wrapped
from harness.oracles.arithmetic.chunking import CHUNK_SIZE
from harness.oracles.arithmetic.context import Arithmetic, Count
from harness.oracles.arithmetic.formats import SINGLE, TEN_BITS, has_bits, with_specials
from harness.oracles.arithmetic.intervals import ArrayFunction, holds, loosened
from harness.oracles.arithmetic.product_sums import sums_of
from harness.oracles.bounds import NAN, Bounds, choose

# The number of elements that are sampled from a large operand.
_SAMPLED = 1021


def quantum(x: Bounds, of_zeros: float = 1) -> float:
    """The greatest power of two that divides every element, or 0 if they span more bits than f32 has."""
    if not x.is_exact:
        return 0.0
    largest = float(np.abs(x.lo).max(initial=0))
    if not 2.0**-60 < largest < 2.0**60:
        return of_zeros if largest == 0 else 0.0
    finest = 2.0 ** (math.frexp(largest)[1] - SINGLE.bits)
    scaled = x.lo / finest
    counts = scaled.astype(np.int64)
    if np.count_nonzero(counts != scaled):
        return 0.0
    bits = int(np.bitwise_or.reduce(counts, axis=None))
    return finest * (bits & -bits)


def accumulated(true: Bounds, terms: Array, count: Count, step: float, arithmetic: Arithmetic) -> Bounds:
    """Widens a sum of `count` terms by its rounding errors.

    Each term is a multiple of `step`, and their magnitudes add up to `terms`. While `terms / step` fits the
    accumulator's bits, so does every partial sum, and nothing rounds.
    """
    accumulator = arithmetic.accumulator
    bits, share = accumulator.bits, arithmetic.summing(count)
    if arithmetic.across_chips:
        accumulator = arithmetic.format
        bits = min(bits, accumulator.bits)
    if Precision.TEN_BITS in arithmetic.losses:
        # The matrix engine aligns products to the largest of their group, and drops the bits below.
        bits, share = min(bits, TEN_BITS.bits), share + TEN_BITS.unit
    largest = terms.max(initial=0)
    if step >= accumulator.tiny and largest <= min(step * 2.0**bits, accumulator.largest):
        return true
    error = terms * np.expm1(np.minimum(share, 64)) + np.minimum(terms, count * accumulator.tiny)
    if step >= accumulator.tiny:
        error = error * (terms > step * 2.0**bits)
    result = true.widened(error)
    return result if largest <= accumulator.largest else result.undefined_at(terms > accumulator.largest)


def total(function: ArrayFunction, x: Bounds, count: int, arithmetic: Arithmetic) -> Bounds:
    """The bounds of a sum before it is rounded. `function` adds up to `count` elements for each result."""
    if not arithmetic.dtype.is_float:
        if x.is_exact:
            return wrapped(function(x.lo), arithmetic.dtype, arithmetic.numerics)
        return to_integers(x.poisoned().map(function), arithmetic.dtype, arithmetic.numerics)
    x = x.poisoned()
    return accumulated(x.map(function), function(x.magnitude()), count, quantum(x), arithmetic)


def average(function: ArrayFunction, x: Bounds, count: int, divisor: Array, arithmetic: Arithmetic) -> Bounds:
    """A total times the reciprocal of `divisor`, which even ttnn's own kernel rounds to the dtype."""
    exact, x = bool(has_bits(divisor, 1).all()), x.poisoned()
    # The terms may be divided before they are added. Unless the divisor is a power of two, they then have no
    # common quantum.
    sum_ = accumulated(
        x.map(function), function(x.magnitude()), count, quantum(x) if exact else 0, arithmetic
    )
    if arithmetic.numerics.spells_out:
        sum_ = arithmetic.rounded(sum_)
    mean = sum_.map(lambda end: end / divisor)
    return arithmetic.rounded(
        mean if exact else loosened(mean, arithmetic.format.unit + 2 * arithmetic.inner.unit)
    )


def products(function: ArrayFunction, a: Bounds, b: Bounds, count: int, arithmetic: Arithmetic) -> Bounds:
    """A `function` that adds `count` products of an element of `a` and one of `b` for each result."""
    dtype, numerics = arithmetic.dtype, arithmetic.numerics
    if not dtype.is_float and a.is_exact and b.is_exact:
        return wrapped(function(a.lo, b.lo), dtype, numerics)
    result = _finite_products(function, a.real(), b.real(), count, arithmetic)
    if numerics.defines_specials and dtype.is_float and not (a.is_finite and b.is_finite):
        return _with_special_products(result, function, a, b, arithmetic)
    return result


def _with_special_products(
    result: Bounds, function: ArrayFunction, a: Bounds, b: Bounds, arithmetic: Arithmetic
) -> Bounds:
    """A NaN term makes its sum NaN, and infinite terms of one sign make it infinite.

    Nothing is demanded of a term with a factor that may be zero, since padding and zeros may be skipped.
    """
    nonzero_a, nonzero_b = (~holds(x, 0) * 1.0 for x in (a, b))
    is_nan = function(a.where_nan() * 1.0, nonzero_b) + function(nonzero_a, b.where_nan() * 1.0) > 0
    signs = (
        np.where(x.undefined, np.nan, np.where(np.isinf(x.lo), x.lo, np.sign(x.lo) * nonzero))
        for x, nonzero in ((a, nonzero_a), (b, nonzero_b))
    )
    finite_terms = function(*(np.where(np.isfinite(x.lo), x.magnitude(), 0) for x in (a, b)))
    is_safe = finite_terms < arithmetic.format.largest / 2
    result = with_specials(result, Bounds(function(*signs)), arithmetic.numerics, is_safe)
    return choose(is_nan, NAN, result).tightened()


def _quantum_of_products(a: Bounds, b: Bounds, terms: Array, arithmetic: Arithmetic) -> float:
    """A power of two that divides each product, or 0 if it is too small to make any sum exact."""
    step = quantum(a)
    if step and b.lo.size > CHUNK_SIZE:
        # The whole tensor's quantum is at most a sample's. For a trained weight the sample's is already too
        # small, which saves a pass over the weight.
        coarsest = step * quantum(Bounds(b.lo.flat[:: b.lo.size // _SAMPLED]), of_zeros=np.inf)
        if terms.min(initial=np.inf, where=terms > 0) > coarsest * 2.0**arithmetic.accumulator.bits:
            return 0
    return step and step * quantum(b)


def _finite_products(
    function: ArrayFunction, a: Bounds, b: Bounds, count: int, arithmetic: Arithmetic
) -> Bounds:
    dtype, numerics = arithmetic.dtype, arithmetic.numerics
    true, terms = sums_of(function, a, b, arithmetic)
    if not dtype.is_float:
        return to_integers(
            Bounds(np.ceil(true.lo), np.floor(true.hi)).undefined_at(terms > 2.0**50), dtype, numerics
        )
    step = _quantum_of_products(a, b, terms, arithmetic) if true.is_exact else 0
    if Precision.NARROW_SUMS not in arithmetic.losses or arithmetic.format.bits >= SINGLE.bits:
        return arithmetic.rounded(accumulated(true, terms, count, step, arithmetic))
    # Adding zero is exact. In a narrow accumulator each rounding matters, so only the non-zero terms are
    # counted.
    nonzero = function(*((x.magnitude() != 0).astype(np.float32) for x in (a, b))).astype(np.float64)
    return arithmetic.rounded(accumulated(true, terms, nonzero, step, arithmetic))


def terms_of(contraction: Op) -> int:
    """How many products go into each element of the result."""
    terms = contraction.definition.terms
    assert terms is not None
    return terms(contraction)


def error_from_start(contraction: Op, start: Bounds, arithmetic: Arithmetic) -> Array:
    """The further error if the accumulator begins at `start`, so that every partial sum includes it."""
    return np.asarray(start.poisoned().magnitude() * terms_of(contraction) * arithmetic.accumulator.unit)


def dot_general(
    a: Bounds, b: Bounds, axes: Sequence[Sequence[int]], shape: Shape, arithmetic: Arithmetic
) -> Bounds:
    """`axes` are the batch and the contracted axes of `a`, and then those of `b`."""
    count = math.prod(a.lo.shape[axis] for axis in axes[1])

    def as_rows(x: Bounds, batch: Sequence[int], contracted: Sequence[int]) -> Bounds:
        free = [axis for axis in range(x.lo.ndim) if axis not in (*batch, *contracted)]
        flat = (*(math.prod(x.lo.shape[axis] for axis in group) for group in (batch, free)), count)
        return x.moved(lambda end: end.transpose((*batch, *free, *contracted)).reshape(flat))

    columns = as_rows(b, *axes[2:]).moved(np.matrix_transpose)
    rows = as_rows(a, *axes[:2])
    if _is_interpreted_in_order(rows, columns, arithmetic):
        result = _in_order(rows.lo, columns.lo, arithmetic.dtype)
    else:
        result = products(np.matmul, rows, columns, count, arithmetic)
    return result.moved(lambda end: end.reshape(shape))


def _is_interpreted_in_order(rows: Bounds, columns: Bounds, arithmetic: Arithmetic) -> bool:
    """Narrow sums would lose most of their bits in order, and large ones would be slow without BLAS."""
    return (
        arithmetic.numerics.is_interpreter
        and arithmetic.dtype in (F32, F64)
        and all(x.is_exact and x.is_finite for x in (rows, columns))
        and 0 < rows.lo.size * columns.lo.shape[-1] <= CHUNK_SIZE
    )


def _in_order(rows: Array, columns: Array, dtype: DType) -> Bounds:
    """Rounds each product and each partial sum, which gives the bits that StableHLO's interpreter gives."""
    terms = rows.astype(dtype.storage)[..., None] * columns.astype(dtype.storage)[:, None]
    return Bounds.of_values(np.cumsum(terms, axis=2)[:, :, -1].astype(np.float64))
