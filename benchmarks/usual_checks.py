"""The two checks that tensor compilers are usually tested with, to show beside our bounds."""

import numpy as np

from compiler.ir.types import Array


def allclose_passes(expected: Array, actual: Array) -> bool:
    """NNSmith's check."""
    with np.errstate(all="ignore"):
        pair = actual.astype(np.float64), expected.astype(np.float64)
        return actual.shape == expected.shape and bool(np.allclose(*pair, 1e-2, 1e-3, equal_nan=True))


def pearson_passes(expected: Array, actual: Array) -> bool:
    """tt-mlir's check. A constant tensor has no correlation, so there allclose decides."""
    if actual.shape != expected.shape:
        return False
    with np.errstate(all="ignore"):
        pair = [np.nan_to_num(x.astype(np.float64).ravel(), posinf=0, neginf=0) for x in (expected, actual)]
        if any((x == x[:1]).all() for x in pair):
            return allclose_passes(expected, actual)
        return bool(np.corrcoef(pair[0], pair[1])[0, 1] >= 0.99)
