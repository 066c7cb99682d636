"""Elementwise arithmetic: one row an op, with its function, the function's shape and its accuracy."""

from collections.abc import Callable
from functools import partial, reduce
from typing import NamedTuple

import numpy as np

from compiler.ir.graph import Op, Value
from compiler.ir.types import Array
from harness.oracles import integers, intervals
from harness.oracles.bounds import Bounds, choose
from harness.oracles.casts import from_array, from_number, held_limits
from harness.oracles.formats import has_bits, in_range, with_specials
from harness.oracles.intervals import (
    Function,
    Image,
    angle,
    between_poles,
    difference,
    falling,
    holds,
    hyperbola,
    power,
    product,
    quotient,
    rising,
    stairs,
    valley,
    wave,
)
from harness.oracles.meaning import Arithmetic, Meaning

# Loosens the true result by what a kernel may err before it rounds. Takes that result and the operands.
Accuracy = Callable[..., Bounds]

# Vectorised maths libraries state up to 4 ulp, which is 8 units; twice that is allowed.
_LIBRARY_UNITS = 16


def _correctly_rounded(arithmetic: Arithmetic, result: Bounds, *operands: Bounds) -> Bounds:
    return result


def _absorbing(arithmetic: Arithmetic, result: Bounds, a: Bounds, b: Bounds) -> Bounds:
    """A sum is correctly rounded, but our own float64 may swallow a term that is far the smaller."""
    smaller, size = np.minimum(a.magnitude(), b.magnitude()), result.magnitude()
    swallowed = (smaller * 2.0**20 < size) & (smaller > 0)
    return result.widened(swallowed * size * 2.0**-52) if np.count_nonzero(swallowed) else result


def _approximate(steps: int = 0, slope: Function | None = None, cancels: int = 0) -> Accuracy:
    """A library function, good to one unit of a 16-bit dtype, or a compound of so many `steps`.

    Reducing the argument x errs in its last bits, which the result r feels by `slope(|x|, |r|)`.
    Where the spelled-out form `cancels`, as 1 + erf does, the error scales with x and not with r.
    """

    def accuracy(arithmetic: Arithmetic, result: Bounds, x: Bounds, *others: Bounds) -> Bounds:
        inner = arithmetic.inner.unit
        loose = intervals.loosened(
            result, arithmetic.format.unit + _LIBRARY_UNITS * inner + steps * arithmetic.step
        )
        if slope is not None:
            loose = loose.widened(4 * inner * slope(x.magnitude(), result.magnitude()))
        if cancels:
            loose = loose.widened((cancels * arithmetic.step + _LIBRARY_UNITS * inner) * x.magnitude())
        return loose

    return accuracy


def _by_reciprocal(arithmetic: Arithmetic, result: Bounds, *operands: Bounds) -> Bounds:
    """A quotient may be a product with the rounded reciprocal, so only a power of two divides exactly."""
    divisor = operands[-1]
    flushed = divisor.magnitude() * arithmetic.between.tiny > 1
    rounds = ~(has_bits(divisor.lo, 1) & (divisor.lo == divisor.hi)) | flushed
    if not rounds.any():
        return result
    return intervals.loosened(result, rounds * (arithmetic.step + 4 * arithmetic.inner.unit) + flushed)


def _ramp(arithmetic: Arithmetic, result: Bounds, x: Bounds) -> Bounds:
    """Hardsigmoid takes two steps and a rounded 1/6, and is exact where it is well saturated."""
    sloping = (x.hi > -3.25) & (x.lo < 3.25)
    return result.widened(sloping * arithmetic.step * (1 + result.hi)).map(partial(_clip, 0, 1))


def _floored(function: Function, a: Bounds, b: Bounds) -> Bounds:
    """The remainder jumps from the divisor to zero wherever the quotient is whole."""
    times = quotient(np.divide, a, b).map(np.floor)
    within = intervals.subtract(a, intervals.multiply(times, b))
    smooth = choose(times.lo == times.hi, within, b.hull(Bounds(np.zeros(()))))
    points = (a.lo == a.hi) & (b.lo == b.hi)
    return choose(points, Bounds(function(a.lo, b.lo)), smooth).undefined_at(holds(b, 0))


def _by_quotient(arithmetic: Arithmetic, result: Bounds, a: Bounds, b: Bounds) -> Bounds:
    """A remainder may be a - b * floor(a / b), which is exact only while the numbers are short."""
    bits, size = arithmetic.inner.bits // 2, a.magnitude()
    short = has_bits(a.lo, bits) & has_bits(b.lo, bits) & (size < np.abs(b.lo) * 2.0 ** (bits - 1))
    if a.is_exact and b.is_exact and short.all():
        return result
    error = ~(short & (a.lo == a.hi) & (b.lo == b.hi)) * size * 4 * arithmetic.inner.unit
    return result.hull(_floored(np.mod, a.widened(error), b))


def _clip(least: float, greatest: float, x: Array) -> Array:
    return np.asarray(np.minimum(np.maximum(x, least), greatest))


def _sigmoid(x: Array) -> Array:
    return np.asarray(1 / (1 + np.exp(-x)))


def _special(name: str, x: Array) -> Array:
    from scipy import special  # Slow to import, and most programs do without.

    return np.asarray(getattr(special, name)(x))


def _gated(accuracy: Accuracy) -> Accuracy:
    """For x times a gate, which may underflow although the product does not."""

    def gated(arithmetic: Arithmetic, result: Bounds, x: Bounds) -> Bounds:
        return accuracy(arithmetic, result, x).widened(np.maximum(-x.lo, 0) * 4 * arithmetic.between.tiny)

    return gated


class Row(NamedTuple):
    """With no `accuracy`, the result needs no rounding. `specials`: all spellings agree on inf and NaN."""

    function: Function
    image: Image = rising
    accuracy: Accuracy | None = None
    specials: bool = True


_LIBRARY = _approximate()
_EXPONENTIAL = _approximate(slope=lambda x, r: np.minimum(x, 1024) * r)
_PERIODIC = _approximate(slope=lambda x, r: x)
_POWER = _approximate(2, lambda x, r: r * np.abs(np.log(r + (r == 0))))

ROWS = {
    "abs": Row(np.abs, valley(0)),
    "neg": Row(np.negative, falling),
    "sign": Row(np.sign, stairs),
    "floor": Row(np.floor, stairs),
    "ceil": Row(np.ceil, stairs),
    "round": Row(np.rint, stairs),
    "relu": Row(lambda x: np.maximum(x, 0)),
    "relu6": Row(partial(_clip, 0, 6)),
    "minimum": Row(np.minimum),
    "maximum": Row(np.maximum),
    "add": Row(np.add, rising, _absorbing),
    "subtract": Row(np.subtract, difference, _absorbing),
    "multiply": Row(np.multiply, product, _correctly_rounded),
    "div": Row(np.divide, quotient, _by_reciprocal),
    "reciprocal": Row(np.reciprocal, hyperbola, _by_reciprocal),
    "remainder": Row(np.mod, _floored, _by_quotient, specials=False),
    "sqrt": Row(np.sqrt, rising, _LIBRARY),
    "rsqrt": Row(lambda x: 1 / np.sqrt(x), falling, _approximate(1)),
    "cbrt": Row(np.cbrt, rising, _POWER),
    "pow": Row(np.power, power, _POWER, specials=False),
    "exp": Row(np.exp, rising, _EXPONENTIAL),
    "expm1": Row(np.expm1, rising, _EXPONENTIAL),
    "log": Row(np.log, rising, _LIBRARY),
    "log1p": Row(np.log1p, rising, _LIBRARY),
    "sin": Row(np.sin, wave, _PERIODIC),
    "cos": Row(np.cos, wave, _PERIODIC),
    "tan": Row(np.tan, between_poles, _approximate(2, lambda x, r: x * (1 + r * r))),
    "atan2": Row(np.arctan2, angle, _LIBRARY, specials=False),
    "tanh": Row(np.tanh, rising, _LIBRARY),
    "erf": Row(partial(_special, "erf"), rising, _LIBRARY),
    "sigmoid": Row(_sigmoid, rising, _approximate(2, lambda x, r: np.minimum(x, 1024) * r * (1 - r))),
    "hardsigmoid": Row(lambda x: _clip(0, 1, x / 6 + 0.5), rising, _ramp),
    "gelu": Row(
        lambda x: x * _special("ndtr", x), valley(-0.7517915246935645), _approximate(2, cancels=1), False
    ),
    "silu": Row(
        lambda x: x * _sigmoid(x),
        valley(-1.2784645427610738),
        _gated(_approximate(3, lambda x, r: np.minimum(x, 1024) * r)),
        False,
    ),
    "mish": Row(
        lambda x: x * np.tanh(np.logaddexp(0, x)),
        valley(-1.1924312145154952),
        _approximate(3, cancels=1),
        False,
    ),
}


def _floats(row: Row, arithmetic: Arithmetic, *operands: Bounds) -> Bounds:
    if all(x.is_exact for x in operands) and row.image is not angle:
        true = Bounds(row.function(*[x.lo for x in operands]))
    else:
        true = row.image(row.function, *operands)
    result = true if row.accuracy is None else arithmetic.rounded(row.accuracy(arithmetic, true, *operands))
    if all(x.is_finite for x in operands):
        return result
    # An infinity or NaN is handed on, but one that arises here comes from overflow or a domain error.
    special = reduce(np.logical_or, [~np.isfinite(x.lo) for x in operands])
    result = with_specials(in_range(result, arithmetic.format), true, arithmetic.contract, special)
    if not row.specials:
        return result.undefined_at(special)
    if row.image in (product, quotient):
        # The sign of what may be zero would decide.
        result = result.undefined_at(special & (holds(operands[0], 0) | holds(operands[1], 0)))
    return result.undefined_at(reduce(np.logical_or, [x.where_unbounded() for x in operands]))


def _apply(name: str, arithmetic: Arithmetic, *operands: Bounds) -> Bounds:
    if arithmetic.dtype.is_float and name in ROWS:
        return _floats(ROWS[name], arithmetic, *operands)
    return integers.apply(name, arithmetic, *operands)


def _meaning(name: str) -> Meaning:
    return Meaning(lambda op, *rest: _apply(name, *rest), real_only=name not in integers.ROWS)


def _saturated(value: Value, limit: Bounds, arithmetic: Arithmetic) -> Bounds:
    """Frontends spell "no limit" as the end of i64. A target that narrows it takes its own type's end."""
    source = value.producer
    if limit.is_finite or not arithmetic.dtype.is_integer or source is None or source.name != "ttir.constant":
        return limit
    dense = source.attrs["value"]
    if dense.dtype is not arithmetic.dtype:
        return limit
    return from_array(
        dense.array().clip(*held_limits(dense.dtype, arithmetic.contract)), dense.dtype, arithmetic.contract
    )


def _clamp_tensor(op: Op, arithmetic: Arithmetic, x: Bounds, *limits: Bounds) -> Bounds:
    least, greatest = (
        _saturated(value, limit, arithmetic) for value, limit in zip(op.operands[1:], limits, strict=True)
    )
    return _apply("minimum", arithmetic, _apply("maximum", arithmetic, x, least), greatest)


def _clamp_scalar(op: Op, arithmetic: Arithmetic, x: Bounds) -> Bounds:
    dtype, contract, largest = arithmetic.dtype, arithmetic.contract, arithmetic.format.largest
    floor, ceiling = (-largest, largest) if dtype.is_float else held_limits(dtype, contract)
    least, greatest = op.attrs["min"], op.attrs["max"]
    if least > ceiling or greatest < floor:
        return Bounds.unbounded(op.result.shape)
    # A limit that no finite value can pass does nothing to one, although the dtype may not hold it.
    has_specials = dtype.is_float and not x.is_finite
    if not least < floor or has_specials:
        x = _apply("maximum", arithmetic, x, from_number(least, dtype, contract))
    if not greatest > ceiling or has_specials:
        x = _apply("minimum", arithmetic, x, from_number(greatest, dtype, contract))
    return x


def _leaky_relu(op: Op, arithmetic: Arithmetic, x: Bounds) -> Bounds:
    slope = from_number(float(op.attrs["parameter"]), arithmetic.dtype, arithmetic.contract)
    x = x.poisoned()
    leak = intervals.multiply(x.map(lambda end: np.minimum(end, 0)), slope)
    return arithmetic.rounded(intervals.add(x.map(lambda end: np.maximum(end, 0)), leak))


MEANINGS = {
    **{name: _meaning(name) for name in (*ROWS, *integers.ROWS)},
    "clamp_tensor": Meaning(_clamp_tensor),
    "clamp_scalar": Meaning(_clamp_scalar),
    "leaky_relu": Meaning(_leaky_relu, real_only=True),
}
