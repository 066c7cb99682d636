"""Elementwise arithmetic. An op that has the name of a row of `floats` or `integers` means that row."""

import numpy as np

from compiler.dialects import OPS
from compiler.ir.graph import Op
from harness.oracles import floats, integers, intervals
from harness.oracles.bounds import Bounds
from harness.oracles.casts import from_number, held_limits
from harness.oracles.floats import apply
from harness.oracles.lineage import saturated
from harness.oracles.meaning import Arithmetic, Meaning


def _meaning(name: str) -> Meaning:
    return Meaning(lambda op, *rest: apply(name, *rest), real_only=name not in integers.ROWS)


def _clamp_tensor(op: Op, arithmetic: Arithmetic, x: Bounds, *limits: Bounds) -> Bounds:
    least, greatest = (
        saturated(value, limit, arithmetic.dtype, arithmetic.contract)
        for value, limit in zip(op.operands[1:], limits, strict=True)
    )
    return apply("minimum", arithmetic, apply("maximum", arithmetic, x, least), greatest)


def _clamp_scalar(op: Op, arithmetic: Arithmetic, x: Bounds) -> Bounds:
    dtype, contract, largest = arithmetic.dtype, arithmetic.contract, arithmetic.format.largest
    floor, ceiling = (-largest, largest) if dtype.is_float else held_limits(dtype, contract)
    least, greatest = op.attrs["min"], op.attrs["max"]
    if least > ceiling or greatest < floor:
        return Bounds.unbounded(x.lo.shape)
    # A limit that no finite value can pass does nothing to one, although the dtype may not hold it.
    has_specials = dtype.is_float and not x.is_finite
    if not least < floor or has_specials:
        x = apply("maximum", arithmetic, x, from_number(least, dtype, contract))
    if not greatest > ceiling or has_specials:
        x = apply("minimum", arithmetic, x, from_number(greatest, dtype, contract))
    return x


def _leaky_relu(op: Op, arithmetic: Arithmetic, x: Bounds) -> Bounds:
    slope = from_number(float(op.attrs["parameter"]), arithmetic.dtype, arithmetic.contract)
    x = x.poisoned()
    leak = intervals.multiply(x.map(lambda end: np.minimum(end, 0)), slope)
    return arithmetic.rounded(intervals.add(x.map(lambda end: np.maximum(end, 0)), leak))


MEANINGS = {
    **{name: _meaning(name) for name in (*floats.ROWS, *integers.ROWS) if f"ttir.{name}" in OPS},
    "clamp_tensor": Meaning(_clamp_tensor),
    "clamp_scalar": Meaning(_clamp_scalar),
    "leaky_relu": Meaning(_leaky_relu, real_only=True),
}
