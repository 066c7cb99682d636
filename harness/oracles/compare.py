"""Judges a target's output against the reference's bounds."""

from typing import NamedTuple

import numpy as np

from compiler.dialects.contract import Contract
from compiler.ir.types import I1, Array, TensorType
from harness.oracles.bounds import Bounds
from harness.oracles.casts import HELD_AS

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


def checked_elements(bounds: Bounds) -> int:
    if bounds.is_exact:
        return bounds.lo.size
    with np.errstate(all="ignore"):
        width = bounds.hi - bounds.lo
        # A sure infinity or NaN has the width NaN.
        return width.size - int(np.count_nonzero((width > 0) & ~(width < 2 * CHECKED_SHARE * scale(bounds))))


def _type_problem(actual: Array, declared: TensorType, contract: Contract) -> str | None:
    dtype = declared.dtype.unquantized
    if actual.shape != declared.shape:
        return f"the result is declared {declared}, but has the shape {list(actual.shape)}"
    held = HELD_AS.get(dtype, dtype) if contract.narrows_64_bits else dtype
    if dtype is not I1 and actual.dtype not in (dtype.carrier, held.carrier):
        return f"the result is declared {declared}, but holds {actual.dtype}"
    return None


def compare(expected: Bounds, actual: Array, declared: TensorType, contract: Contract) -> Comparison:
    if problem := _type_problem(actual, declared, contract):
        return Comparison(declared.size, 0, None, problem)
    with np.errstate(all="ignore"):
        if declared.dtype is I1:
            actual = actual != 0
        right = (
            actual == expected.lo if expected.is_exact else (actual >= expected.lo) & (actual <= expected.hi)
        )
        if not expected.is_finite:
            right = right | expected.where_unbounded() | (np.isnan(expected.lo) & np.isnan(actual))
    return Comparison(actual.size, checked_elements(expected), None if right.all() else np.asarray(~right))
