"""Judges a target's output against the reference's bounds."""

from typing import NamedTuple

import numpy as np

from compiler.dialects.contract import Numerics
from compiler.ir.types import I1, Array, TensorType, as_pairs
from harness.oracles.arithmetic.casts import HELD_AS
from harness.oracles.bounds import Bounds

# An element counts as checked when its interval's half-width is under this share of its scale.
CHECKED_SHARE = 0.05


class Comparison(NamedTuple):
    """`wrong` marks the elements outside their bounds, and is None if there are none."""

    elements: int
    checked: int
    wrong: Array | None = None
    type_problem: str | None = None


def scale(bounds: Bounds) -> Array:
    """For each element, the larger of its own size and its tensor's root mean square."""
    size = np.abs(bounds.middle().astype(np.float64))
    known = size if bounds.is_finite else size[np.isfinite(bounds.lo)]
    with np.errstate(all="ignore"):
        return np.asarray(np.maximum(size, np.sqrt(np.vdot(known, known) / max(known.size, 1))))


def is_checked(bounds: Bounds) -> Array:
    """Where the bounds are tight enough to count as evidence: a single value, or a narrow interval.

    A value that is mostly NaN is still compared, but does not count: NaN would have hidden any error in the
    arithmetic before it. The mask is shared, and so is read-only.
    """
    if bounds.is_flooded:
        return np.zeros(bounds.lo.shape, bool)
    if bounds.tight is None:
        bounds.tight = _where_tight(bounds)
        bounds.tight.flags.writeable = False
    return bounds.tight


def _where_tight(bounds: Bounds) -> Array:
    if bounds.is_exact:
        return np.asarray(~bounds.where_unbounded())
    with np.errstate(all="ignore"):
        width = bounds.hi - bounds.lo
        # An infinity or NaN has the width NaN, for which `width > 0` is false, so it counts as tight.
        is_tight = ~(width > 0) | (width < 2 * CHECKED_SHARE * scale(bounds))
    return np.asarray(is_tight if bounds.undefined is False else is_tight & ~bounds.undefined)


def checked_elements(bounds: Bounds) -> int:
    return int(np.count_nonzero(is_checked(bounds)))


@np.errstate(all="ignore")
def outside(bounds: Bounds, actual: Array) -> Array:
    """Where the bounds exclude `actual`. Booleans must already be 0 or 1."""
    actual = as_pairs(actual)
    inside = actual == bounds.lo if bounds.is_exact else (actual >= bounds.lo) & (actual <= bounds.hi)
    if not bounds.is_finite:
        inside = inside | bounds.undefined | (np.isnan(bounds.lo) & np.isnan(actual))
    return np.asarray(~inside)


def type_problem(actual: Array, declared: TensorType, numerics: Numerics) -> str | None:
    dtype = declared.dtype.unquantized
    if actual.shape != declared.shape:
        return f"the result is declared {declared}, but has the shape {list(actual.shape)}"
    held = HELD_AS.get(dtype, dtype) if numerics.narrows_64_bits else dtype
    if dtype is not I1 and actual.dtype not in (dtype.carrier, held.carrier):
        return f"the result is declared {declared}, but holds {actual.dtype}"
    return None


def compare(expected: Bounds, actual: Array, declared: TensorType, numerics: Numerics) -> Comparison:
    if problem := type_problem(actual, declared, numerics):
        return Comparison(declared.size, 0, None, problem)
    wrong = outside(expected, actual != 0 if declared.dtype is I1 else actual)
    return Comparison(wrong.size, checked_elements(expected), wrong if wrong.any() else None)
