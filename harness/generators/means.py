"""Keeps a mean a mean when its tensor is rescaled.

Frameworks write a mean as a sum and a constant, and a compiler fuses them only if the constant is the count.
"""

from math import isclose

import numpy as np

from compiler.ir.attributes import Dense
from compiler.ir.graph import Function, Op
from harness.generators.rescale import moved_from
from harness.generators.values import representable

_SCALINGS = ("stablehlo.divide", "stablehlo.multiply", "ttir.div", "ttir.multiply")
_SUMS = ("stablehlo.reduce", "ttir.sum")
# The constant may have been rounded to bf16.
_TOLERANCE = 2**-8


def _count(op: Op) -> int:
    return op.operands[0].type.size // op.results[0].type.size


def refit_means(original: Function, scaled: Function) -> None:
    """Changes the counts in `scaled`, which has the ops of `original` with other extents."""
    originals = dict(zip(scaled.ops, original.ops, strict=True))
    for op in scaled.ops:
        if op.name not in _SCALINGS:
            continue
        total, factor = (moved_from(value).producer for value in op.operands)
        if total is None or factor is None or total.name not in _SUMS:
            continue
        value = factor.attrs.get("value")
        if not (isinstance(value, Dense) and value.is_splat):
            continue
        power = -1 if "product" in op.definition.traits else 1
        if isclose(float(value.data), _count(originals[total]) ** power, rel_tol=_TOLERANCE):
            number = representable(np.array(float(_count(total)) ** power), value.dtype)
            factor.attrs = factor.attrs | {"value": Dense(value.shape, value.dtype, number)}
