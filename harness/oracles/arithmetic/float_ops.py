"""Elementwise functions of floats. `FUNCTIONS` has each one's image of an interval, and its accuracy."""

from collections.abc import Callable, Sequence
from functools import partial, reduce
from typing import NamedTuple

import numpy as np

from compiler.ir.types import Array
from harness.oracles.arithmetic import integer_ops, intervals
from harness.oracles.arithmetic.context import Arithmetic
from harness.oracles.arithmetic.formats import DOUBLE, has_bits, in_range, with_specials
from harness.oracles.arithmetic.intervals import (
    ArrayFunction,
    Image,
    angle,
    between_poles,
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
from harness.oracles.bounds import Bounds, choose

# Widens the true result by the error that a kernel may make before it rounds. It takes the arithmetic, the
# true result and the operands.
Accuracy = Callable[..., Bounds]

# Vectorised maths libraries state errors of up to 4 ulp, which is 8 times the unit roundoff. Twice that is
# allowed.
_LIBRARY_UNITS = 16
# In f64 the reference's own library may err by as much as the target's.
_DOUBLE_LIBRARY = 2 * _LIBRARY_UNITS * 2.0**-53


def _correctly_rounded(arithmetic: Arithmetic, result: Bounds, *operands: Bounds) -> Bounds:
    return result


def _approximate(steps: int = 0, slope: ArrayFunction | None = None, cancels: int = 0) -> Accuracy:
    """The accuracy of a library function, or of a compound op with so many rounded `steps`.

    Argument reduction disturbs the last bits of x, and `slope(|x|, |r|)` says how much that moves the result
    r. If the expanded form `cancels`, as 1 + erf does, its error is relative to x and not to r.
    """

    def accuracy(arithmetic: Arithmetic, result: Bounds, x: Bounds, *others: Bounds) -> Bounds:
        inner = arithmetic.inner.unit
        library = _DOUBLE_LIBRARY if arithmetic.inner is DOUBLE else _LIBRARY_UNITS * inner
        loose = intervals.loosened(result, arithmetic.format.unit + library + steps * arithmetic.step)
        if slope is not None:
            loose = loose.widened(4 * inner * slope(x.magnitude(), result.magnitude()))
        if cancels:
            loose = loose.widened((cancels * arithmetic.step + _LIBRARY_UNITS * inner) * x.magnitude())
        return loose

    return accuracy


def _expanded(slope: ArrayFunction = lambda x, r: r) -> Accuracy:
    """The accuracy of a function that compilers expand.

    It may become a long polynomial, or about eight steps that each round to the dtype.
    """

    def accuracy(arithmetic: Arithmetic, result: Bounds, x: Bounds) -> Bounds:
        unit, size = arithmetic.format.unit, result.magnitude()
        steps = (4 * unit + 2 * _LIBRARY_UNITS * arithmetic.inner.unit) * size
        return result.widened(
            steps + 4 * max(arithmetic.step, arithmetic.inner.unit) * slope(x.magnitude(), size)
        )

    return accuracy


def _growth(x: Array, r: Array) -> Array:
    return np.asarray(np.minimum(x, 1024) * r)


def _erf_accuracy(arithmetic: Arithmetic, result: Bounds, x: Bounds) -> Bounds:
    """CHLO expands it to x * P(x * x) / Q(x * x) with P(0) near 1/70, and a subnormal product may flush."""
    loose = _LIBRARY(arithmetic, result, x)
    early = arithmetic.numerics.spells_out * 128 * arithmetic.inner.tiny
    return loose.widened(np.minimum(result.magnitude(), early)) if early else loose


def _sum(function: ArrayFunction, a: Bounds, b: Bounds) -> Bounds:
    return intervals.add(a, b) if function is np.add else intervals.subtract(a, b)


def _square(function: ArrayFunction, x: Bounds) -> Bounds:
    return intervals.square(x)


def _gentle(function: ArrayFunction, x: Bounds) -> Bounds:
    """The image under a function whose slope is at most 1/2, and at most 1/(2|x|) beyond |x| = 1."""
    nearest = np.maximum(np.maximum(x.lo, -x.hi), 1)
    return Bounds(function(x.lo)).widened((x.hi - x.lo) / (2 * nearest))


def _right_of_poles(image: Image) -> Image:
    return lambda function, x: image(function, x).undefined_at((x.lo <= 0) & (x.lo != x.hi))


def _gamma_accuracy(arithmetic: Arithmetic, result: Bounds, x: Bounds) -> Bounds:
    """The terms of the Lanczos approximation cancel.

    For negative x, the reflection formula also divides by a sine that is tiny near each pole.
    """
    size = x.magnitude()
    near_pole = (size + 1) / np.minimum(np.square(x.lo - np.rint(x.lo)), 1)
    terms = result.magnitude() + 8 + np.where(x.lo < 0, near_pole, 0)
    return intervals.loosened(result, arithmetic.format.unit).widened(terms * 16 * arithmetic.inner.unit)


def _by_reciprocal(arithmetic: Arithmetic, result: Bounds, *operands: Bounds) -> Bounds:
    """A division may be a product with the rounded reciprocal, so it is exact only for a power of two."""
    divisor = operands[-1]
    flushed = divisor.magnitude() * arithmetic.between.tiny > 1
    rounds = ~(has_bits(divisor.lo, 1) & (divisor.lo == divisor.hi)) | flushed
    if not rounds.any():
        return result
    return intervals.loosened(result, rounds * (arithmetic.step + 4 * arithmetic.inner.unit) + flushed)


def _ramp(arithmetic: Arithmetic, result: Bounds, x: Bounds) -> Bounds:
    """Hardsigmoid takes two rounded steps and a rounded 1/6. It is exact only well outside [-3, 3]."""
    sloping = (x.hi > -3.25) & (x.lo < 3.25)
    return result.widened(sloping * arithmetic.step * (1 + result.hi)).map(partial(_clip, 0, 1))


def _sawtooth(function: ArrayFunction, a: Bounds, b: Bounds) -> Bounds:
    """A remainder jumps from the divisor to zero wherever the quotient is whole."""
    floors = function is np.mod
    times = quotient(np.divide, a, b).map(np.floor if floors else np.trunc)
    within = intervals.subtract(a, intervals.multiply(times, b))
    reach = b if floors else Bounds(-b.magnitude() * (a.lo < 0), b.magnitude() * (a.hi > 0))
    smooth = choose(times.lo == times.hi, within, reach.hull(Bounds(np.zeros(()))))
    points = (a.lo == a.hi) & (b.lo == b.hi)
    return choose(points, Bounds(function(a.lo, b.lo)), smooth).undefined_at(holds(b, 0))


def _by_quotient(
    function: ArrayFunction, arithmetic: Arithmetic, result: Bounds, a: Bounds, b: Bounds
) -> Bounds:
    """A remainder may be computed as a - b * floor(a / b), which is exact only for numbers with few bits."""
    bits, size = arithmetic.inner.bits // 2, a.magnitude()
    short = has_bits(a.lo, bits) & has_bits(b.lo, bits) & (size < np.abs(b.lo) * 2.0 ** (bits - 1))
    if a.is_exact and b.is_exact and short.all():
        return result
    error = ~(short & (a.lo == a.hi) & (b.lo == b.hi)) * size * 4 * arithmetic.inner.unit
    return result.hull(_sawtooth(function, a.widened(error), b))


def _clip(least: float, greatest: float, x: Array) -> Array:
    return np.asarray(np.minimum(np.maximum(x, least), greatest))


def _sigmoid(x: Array) -> Array:
    return np.asarray(1 / (1 + np.exp(-x)))


def _special(name: str, x: Array) -> Array:
    from scipy import special  # Slow to import, and most programs do without.

    return np.asarray(getattr(special, name)(x))


def _gated(accuracy: Accuracy) -> Accuracy:
    """The accuracy of x times a gate, such as a sigmoid.

    The gate may underflow although the product does not.
    """

    def gated(arithmetic: Arithmetic, result: Bounds, x: Bounds) -> Bounds:
        return accuracy(arithmetic, result, x).widened(np.maximum(-x.lo, 0) * 4 * arithmetic.between.tiny)

    return gated


class FloatOp(NamedTuple):
    """One elementwise function.

    `image` gives its exact range over intervals. `accuracy` adds a kernel's error; without it, the result
    needs no rounding. `specials` says that all usual implementations agree on infinite operands.
    """

    function: ArrayFunction
    image: Image = rising
    accuracy: Accuracy | None = None
    specials: bool = True


_LIBRARY = _approximate()
_EXPONENTIAL = _approximate(slope=_growth)
_PERIODIC = _approximate(slope=lambda x, r: x)
_POWER = _approximate(2, lambda x, r: r * np.abs(np.log(r + (r == 0))))

FUNCTIONS = {
    "abs": FloatOp(np.abs, valley(0)),
    "neg": FloatOp(np.negative, falling),
    "sign": FloatOp(np.sign, stairs),
    "floor": FloatOp(np.floor, stairs),
    "ceil": FloatOp(np.ceil, stairs),
    "round": FloatOp(np.rint, stairs),
    "round_away": FloatOp(lambda x: np.trunc(x) + np.trunc(2 * (x - np.trunc(x))), stairs, specials=False),
    "relu": FloatOp(lambda x: np.maximum(x, 0)),
    "relu6": FloatOp(partial(_clip, 0, 6)),
    "minimum": FloatOp(np.minimum),
    "maximum": FloatOp(np.maximum),
    "add": FloatOp(np.add, _sum, _correctly_rounded),
    "subtract": FloatOp(np.subtract, _sum, _correctly_rounded),
    "multiply": FloatOp(np.multiply, product, _correctly_rounded),
    "square": FloatOp(np.square, _square, _correctly_rounded),
    "div": FloatOp(np.divide, quotient, _by_reciprocal),
    "reciprocal": FloatOp(np.reciprocal, hyperbola, _by_reciprocal),
    "remainder": FloatOp(np.mod, _sawtooth, partial(_by_quotient, np.mod), specials=False),
    "fmod": FloatOp(np.fmod, _sawtooth, partial(_by_quotient, np.fmod), specials=False),
    "sqrt": FloatOp(np.sqrt, rising, _LIBRARY),
    "rsqrt": FloatOp(lambda x: 1 / np.sqrt(x), falling, _approximate(1)),
    "cbrt": FloatOp(np.cbrt, rising, _POWER),
    "pow": FloatOp(np.power, power, _POWER, specials=False),
    "exp": FloatOp(np.exp, rising, _EXPONENTIAL),
    # Away from zero, expm1 and log1p may be spelled out in the dtype, as StableHLO's own tests expect.
    "expm1": FloatOp(np.expm1, rising, _approximate(3, _growth)),
    "log": FloatOp(np.log, rising, _LIBRARY),
    "log1p": FloatOp(np.log1p, rising, _approximate(3)),
    "sin": FloatOp(np.sin, wave, _PERIODIC),
    "cos": FloatOp(np.cos, wave, _PERIODIC),
    "tan": FloatOp(np.tan, between_poles, _approximate(2, lambda x, r: x * (1 + r * r))),
    "atan2": FloatOp(np.arctan2, angle, _LIBRARY, specials=False),
    "tanh": FloatOp(np.tanh, rising, _LIBRARY),
    "erf": FloatOp(partial(_special, "erf"), rising, _erf_accuracy),
    "asin": FloatOp(np.arcsin, rising, _expanded()),
    "acos": FloatOp(np.arccos, falling, _expanded()),
    "atan": FloatOp(np.arctan, rising, _LIBRARY),
    "sinh": FloatOp(np.sinh, rising, _expanded(slope=_growth)),
    "cosh": FloatOp(np.cosh, valley(0), _expanded(slope=_growth)),
    "asinh": FloatOp(np.arcsinh, rising, _expanded()),
    "acosh": FloatOp(np.arccosh, rising, _expanded()),
    "atanh": FloatOp(np.arctanh, rising, _expanded()),
    "erfc": FloatOp(partial(_special, "erfc"), falling, _expanded(slope=lambda x, r: _growth(x * x, r))),
    "erf_inv": FloatOp(partial(_special, "erfinv"), rising, _expanded(slope=lambda x, r: 8 * r**3)),
    "bessel_i1e": FloatOp(partial(_special, "i1e"), _gentle, _expanded()),
    "lgamma": FloatOp(
        partial(_special, "gammaln"), _right_of_poles(valley(1.4616321449683623)), _gamma_accuracy, False
    ),
    "digamma": FloatOp(partial(_special, "digamma"), _right_of_poles(rising), _gamma_accuracy, False),
    "sigmoid": FloatOp(_sigmoid, rising, _approximate(2, lambda x, r: np.minimum(x, 1024) * r * (1 - r))),
    "hardsigmoid": FloatOp(lambda x: _clip(0, 1, x / 6 + 0.5), rising, _ramp),
    "gelu": FloatOp(
        lambda x: x * _special("ndtr", x), valley(-0.7517915246935645), _approximate(2, cancels=1), False
    ),
    "silu": FloatOp(
        lambda x: x * _sigmoid(x),
        valley(-1.2784645427610738),
        _gated(_approximate(3, _growth)),
        False,
    ),
    "mish": FloatOp(
        lambda x: x * np.tanh(np.logaddexp(0, x)),
        valley(-1.1924312145154952),
        _approximate(3, cancels=1),
        False,
    ),
}


# These images are needed even for exact operands: the plain function would round in float64, or depend on the
# sign of a zero.
_NEVER_PLAIN = frozenset((_sum, product, _square, angle))
# These cannot overflow, so a result that is not finite comes from a pole or from outside the domain.
_PARTIAL = frozenset(
    FUNCTIONS[name] for name in ("sqrt", "rsqrt", "log", "log1p", "asin", "acos", "acosh", "atanh", "erf_inv")
)


def _floats(entry: FloatOp, arithmetic: Arithmetic, *operands: Bounds) -> Bounds:
    is_interpreter = arithmetic.numerics.is_interpreter
    if all(x.is_exact for x in operands) and (is_interpreter or entry.image not in _NEVER_PLAIN):
        true = Bounds(entry.function(*[x.lo for x in operands]))
        if is_interpreter:
            return arithmetic.rounded(true)
    else:
        true = entry.image(entry.function, *operands)
    if entry.accuracy is not None:
        result = arithmetic.rounded(entry.accuracy(arithmetic, true, *operands))
    elif entry.image is stairs and not operands[0].is_exact:
        # If the operand was kept in a wider type, the whole number beside it may not fit the dtype.
        result = arithmetic.rounded(true)
    else:
        result = true
    if all(x.is_finite for x in operands) and not (
        arithmetic.numerics.defines_specials and entry in _PARTIAL
    ):
        return result
    return _with_special_results(entry, arithmetic, result, true, operands)


def _with_special_results(
    entry: FloatOp, arithmetic: Arithmetic, result: Bounds, true: Bounds, operands: Sequence[Bounds]
) -> Bounds:
    """Propagates infinities and NaN as IEEE 754 says.

    An infinity that comes from an overflow stays undefined.
    """
    if result.is_finite and all(x.is_finite for x in operands):
        return result
    first, numerics = operands[0], arithmetic.numerics
    special = reduce(np.logical_or, [~np.isfinite(x.lo) for x in operands])
    is_nan = reduce(np.logical_or, [np.isnan(x.lo) for x in operands])
    undefined = reduce(np.logical_or, [x.where_unbounded() for x in operands])
    if not entry.specials:
        undefined = undefined | (special & ~is_nan)
    if entry.image in (product, quotient, power):
        # An infinity with a zero is undefined. The sign of the zero, which is not tracked, would decide the
        # result, and XLA turns a product with a converted boolean into a select.
        undefined = undefined | (special & (holds(first, 0) | holds(operands[1], 0)))
    if entry.image is power:
        undefined = undefined | (special & holds(first, 1))
    is_defined = special
    if numerics.defines_specials and entry in _PARTIAL:
        # An interval that holds zero may contain the function's whole domain, although both of its ends give
        # NaN.
        is_defined = special | ~holds(first, 0) | (entry.function is np.log and first.is_exact)
    ends_agree = (true.lo == true.hi) | (np.isnan(true.lo) & np.isnan(true.hi))
    outcome = Bounds.of_values(np.where(is_nan, np.nan, np.where(ends_agree, true.lo, 0)))
    result = with_specials(in_range(result, arithmetic.format), outcome, numerics, is_defined)
    return result.undefined_at(np.asarray(undefined))


def apply(name: str, arithmetic: Arithmetic, *operands: Bounds) -> Bounds:
    """The bounds of the elementwise function of this name, on floats or on integers."""
    if arithmetic.dtype.is_float and name in FUNCTIONS:
        return _floats(FUNCTIONS[name], arithmetic, *operands)
    return integer_ops.apply(name, arithmetic, *operands)
