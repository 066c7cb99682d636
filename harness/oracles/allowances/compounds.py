"""Chains that a compiler may turn into one op, whose kernel then has a loss that the chain's ops lack."""

from collections.abc import Iterator
from functools import partial
from itertools import islice, permutations
from math import log, pi, sqrt

import numpy as np

from compiler.dialects.contract import Allowance
from compiler.ir.graph import Op, Value
from compiler.ir.types import UI16, Array
from harness.oracles.allowances.match import (
    SCALES,
    Error,
    Match,
    Pattern,
    Reach,
    beside_constant,
    count_of,
    is_per_channel,
    largest,
    may_be,
    sides,
)
from harness.oracles.arithmetic.context import Arithmetic
from harness.oracles.arithmetic.formats import SINGLE, TEN_BITS, rounded
from harness.oracles.bounds import Bounds
from harness.oracles.graph.def_use import DefUse, literal
from harness.oracles.graph.ttir_names import ttir_name

# The tanh and erf forms of gelu differ by at most `_GELU_GAP * min(|x|, _GELU_REACH)`.
_GELU_GAP = 2e-4
_GELU_REACH = 2.5
# A softmax whose exponents may be off by this much may give anything near [0, 1].
_MOST_EXPONENT = 64


def _log_size(x: Bounds) -> Array:
    return np.asarray(np.abs(np.log(np.clip(x.hi, SINGLE.tiny, SINGLE.largest))))


def _cut_of_logits(logits: Bounds, exponents: Bounds) -> float:
    """How far an exponent may move if the logits are truncated before their maximum is subtracted."""
    logits, highest = logits.real(), exponents.real().hi
    short = rounded(logits, TEN_BITS)
    moved = np.broadcast_to(np.maximum(logits.lo - short.lo, short.hi - logits.hi), highest.shape)
    # Masked logits are ignored, unless the truncation itself may bring them near the maximum.
    near = moved.max(initial=0, where=(highest > log(SINGLE.tiny)) & np.isfinite(moved))
    return float(
        2 * moved.max(initial=0, where=(highest + moved + near > log(SINGLE.tiny)) & np.isfinite(moved))
    )


def _off_by(result: Bounds, exponent: Array | float) -> Array:
    """The error of a softmax that may be off by a factor of e ** `exponent`, but stays near [0, 1]."""
    error = result.magnitude() * np.expm1(np.minimum(exponent, _MOST_EXPONENT))
    return np.where(exponent < _MOST_EXPONENT, np.minimum(error, 2), 2)


def _softmax_error(
    count: int, result: Bounds, arithmetic: Arithmetic, power: Bounds, total: Bounds, *shift: Bounds
) -> Error:
    """The fused kernel truncates its logits: the exponents, or x if the exponents are x - max(x)."""
    cut: Array | float = 0.0
    if arithmetic.format.bits > TEN_BITS.bits:
        # The mean magnitude of the exponents, weighted by their terms in the sum, is at most the sum of the
        # last two logarithms here.
        cut = 2 * TEN_BITS.unit * (_log_size(power) + _log_size(total) + log(max(count, 1)))
        cut = cut + (_cut_of_logits(*shift) if shift else 0)
    return _off_by(result, cut + 8 * TEN_BITS.unit)


def _shift_error(result: Bounds, arithmetic: Arithmetic, logits: Bounds, exponents: Bounds) -> Error:
    cut = _cut_of_logits(logits, exponents) if arithmetic.format.bits > TEN_BITS.bits else 0
    return _off_by(result, cut) if cut else None


def _shift(def_use: DefUse, exponents: Value) -> tuple[Value, ...]:
    """x and x - max(x), if the exponents may be that."""
    for op in def_use.producers(exponents, "subtract"):
        if def_use.nearest_producer(op.operands[1], ("max",), ("maximum",)):
            return op.operands[0], op.result
    return ()


def _softmax(def_use: DefUse, op: Op) -> Iterator[Match]:
    """exp(x) / sum(exp(x)); or softmax(x - max(x)), whose kernel may take off the maximum itself."""
    if ttir_name(op) == "softmax":
        if shift := _shift(def_use, op.operands[0]):
            yield Match(shift, _shift_error)
        return
    power, total = op.operands
    for exp in def_use.producers(power, "exp"):
        for sum_ in def_use.producers(total, "sum"):
            if def_use.are_same(sum_.operands[0], power):
                reads = (power, total, *_shift(def_use, exp.operands[0]))
                yield Match(reads, partial(_softmax_error, count_of(sum_)))
                return


def is_softmax(def_use: DefUse, value: Value) -> bool:
    return any(def_use.producers(value, "softmax")) or any(
        any(_softmax(def_use, op)) for op in def_use.producers(value, "div")
    )


def _is_square_of(def_use: DefUse, value: Value, x: Value) -> bool:
    for op in def_use.producers(value, "multiply", "pow", "square"):
        is_power = ttir_name(op) == "pow"
        bases = op.operands[:1] if is_power else op.operands
        if all(def_use.are_same(base, x) for base in bases) and (
            not is_power or may_be(def_use, op.operands[1], 2)
        ):
            return True
    return False


def _is_mean_square_of(def_use: DefUse, value: Value, x: Value) -> bool:
    scaled = (
        total
        for term, _ in beside_constant(def_use, value, *SCALES)
        for total in def_use.producers(term, "sum")
    )
    return any(
        _is_square_of(def_use, op.operands[0], x) for op in (*def_use.producers(value, "mean"), *scaled)
    )


def _radicands(def_use: DefUse, op: Op) -> Iterator[tuple[Value, Value]]:
    """The sum under the root and its epsilon, of x * rsqrt(mean(x * x) + epsilon), or of x over the root."""
    for x, scale in sides(op):
        for root in def_use.producers(scale, "sqrt" if ttir_name(op) == "div" else "rsqrt"):
            for mean, epsilon in beside_constant(def_use, root.operands[0], "add"):
                if _is_mean_square_of(def_use, mean, x):
                    yield root.operands[0], epsilon


def _is_scaled_unit_vector(def_use: DefUse, op: Op) -> bool:
    """x / max(sqrt(sum(x * x)), epsilon) * sqrt(n)"""
    return any(
        may_be(def_use, factor, sqrt(count_of(total)))
        and _is_square_of(def_use, total.operands[0], quotient.operands[0])
        for unit, factor in sides(op)
        if def_use.is_constant(factor)
        for quotient in def_use.producers(unit, "div")
        for guard in def_use.producers(quotient.operands[1], "maximum", "clamp_scalar", "clamp_tensor")
        for length in guard.operands
        for root in def_use.producers(length, "sqrt")
        for total in def_use.producers(root.operands[0], "sum")
    )


def _is_norm_chain(def_use: DefUse, op: Op) -> bool:
    return any(_radicands(def_use, op)) or (
        ttir_name(op) == "multiply" and _is_scaled_unit_vector(def_use, op)
    )


def _is_normalised(def_use: DefUse, value: Value) -> bool:
    return any(
        ttir_name(op) == "rms_norm"
        or (op.attrs["name"] == "tenstorrent.rms_norm" if op.regions else _is_norm_chain(def_use, op))
        for op in def_use.producers(value, "rms_norm", "composite", *SCALES)
    )


def _kernel_error(steps: int, cuts: int, result: Bounds, arithmetic: Arithmetic) -> Error:
    """The error of a kernel whose `steps` each round to ten bits, and that truncates `cuts` operands."""
    roundings = steps + cuts * (arithmetic.format.bits > TEN_BITS.bits)
    return np.asarray(result.magnitude() * ((1 - 2 * TEN_BITS.unit) ** -roundings - 1))


def _cancelling_error(result: Bounds, arithmetic: Arithmetic, radicand: Bounds, epsilon: Bounds) -> Error:
    """A negative epsilon cancels part of the mean square, which magnifies the error under the root."""
    taken, least = -epsilon.real().lo.min(initial=0), radicand.real().lo
    share = 7 * 2 * TEN_BITS.unit * taken / least.min(initial=np.inf, where=least > 0)
    if not share > 0:
        return None
    # The share is doubled to cover its product with the kernel's other errors.
    return np.asarray(result.magnitude() * ((1 - 2 * share) ** -0.5 - 1)) if share < 0.25 else np.inf


def _rms_norm(def_use: DefUse, op: Op) -> Iterator[Match]:
    """A chain that may become an RMS norm kernel; or a norm times a weight, which that kernel may absorb."""
    if _is_norm_chain(def_use, op):
        # The mean square takes four steps, whose error the root halves, and three more steps follow. x is
        # truncated twice: in the square and in the product.
        yield Match((), partial(_kernel_error, 5, 2))
        for radicand, epsilon in islice(_radicands(def_use, op), 1):
            if (number := literal(epsilon)) is None or number < 0:
                yield Match((radicand, epsilon), _cancelling_error)
    elif ttir_name(op) == "multiply" and op.result.shape:
        for x, weight in sides(op):
            if _is_normalised(def_use, x) and is_per_channel(def_use, weight, op.result.shape[-1]):
                yield Match((), partial(_kernel_error, 1, 1))
                return


def _constants_of_polynomial(def_use: DefUse, value: Value, x: Value, depth: int = 6) -> list[Value] | None:
    """The constants of a polynomial in x, if the value is one."""
    if def_use.is_constant(value):
        return [value]
    if value in def_use.aliases(x):
        return []
    for op in def_use.producers(value, "add", "multiply", "div", "pow", "square") if depth else ():
        parts = [_constants_of_polynomial(def_use, operand, x, depth - 1) for operand in op.operands]
        if None not in parts:
            return [constant for part in parts for constant in part or ()]
    # This comes last because, where x is small, adding its cube to it does nothing.
    return [] if def_use.are_same(value, x) else None


def _products(def_use: DefUse, op: Op) -> Iterator[list[Value]]:
    """Each way of reading the op as a product of three factors."""
    for outer, inner in sides(op):
        for product in def_use.producers(inner, "multiply"):
            yield [outer, *product.operands]


def _gelu_error(result: Bounds, arithmetic: Arithmetic, x: Bounds) -> Error:
    return _GELU_GAP * min(largest(x), _GELU_REACH) + largest(x) * arithmetic.format.unit / 2


def _gelu_tanh(def_use: DefUse, op: Op) -> Iterator[Match]:
    """0.5 * x * (1 + tanh(sqrt(2 / pi) * (x + 0.044715 * x ** 3))), with the factors in any order."""
    for factors in _products(def_use, op):
        # On some inputs x equals a constant too. So every factor is tried as the half, a literal one first.
        orders = sorted(permutations(factors), key=lambda order: literal(order[0]) is None)
        for x, gate in (rest for half, *rest in orders if may_be(def_use, half, 0.5)):
            for curve, one in beside_constant(def_use, gate, "add"):
                for tanh in def_use.producers(curve, "tanh") if may_be(def_use, one, 1) else ():
                    constants = _constants_of_polynomial(def_use, tanh.operands[0], x) or ()
                    if all(
                        any(may_be(def_use, c, number) for c in constants)
                        for number in (sqrt(2 / pi), 0.044715)
                    ):
                        yield Match((x,), _gelu_error)
                        return


def _mean_error(name: str, count: int, result: Bounds, arithmetic: Arithmetic, factor: Bounds) -> Error:
    scale, unit = count if name == "multiply" else 1 / count, arithmetic.format.unit
    # A constant that the program computes may be known only within an interval.
    least, most = np.abs(factor.real().lo).max(initial=0) * scale, largest(factor) * scale
    if not arithmetic.dtype.is_float or not (least - 2 * unit <= 1 <= most + 2 * unit):
        return None
    off = min(max(abs(least - 1), abs(most - 1)), 2 * unit)
    return np.asarray(result.magnitude() * (off + 2 * arithmetic.inner.unit))


def _mean(def_use: DefUse, op: Op) -> Iterator[Match]:
    """sum(x) times the rounded 1 / n, or over the rounded n."""
    for total, factor in sides(op):
        for sum_ in def_use.producers(total, "sum"):
            if (count := count_of(sum_)) & (count - 1) and def_use.is_constant(factor):
                yield Match((factor,), partial(_mean_error, ttir_name(op), count))


def _integer_mean_error(
    count: int, result: Bounds, arithmetic: Arithmetic, x: Bounds, divisor: Bounds
) -> Error:
    size = largest(x) * count
    if arithmetic.dtype.is_float or largest(divisor) != count:
        return None
    if size <= 2**SINGLE.bits:
        # The mean is then exact enough to truncate, but the cast back may round it up.
        return 1.0 if arithmetic.dtype is UI16 and arithmetic.numerics.rounds_to_ui16 else None
    return (
        np.inf
        if size > arithmetic.dtype.limits[1]
        else float(np.ceil(largest(x) * (count + 2) * SINGLE.unit))
    )


def _integer_mean(def_use: DefUse, op: Op) -> Iterator[Match]:
    """An integer sum divided by its count. Fused into a mean, the sum is computed in f32 too."""
    total, divisor = op.operands
    for sum_ in (
        def_use.producers(total, "sum")
        if not op.result.dtype.is_float and def_use.is_constant(divisor)
        else ()
    ):
        yield Match((sum_.operands[0], divisor), partial(_integer_mean_error, count_of(sum_)))


PATTERNS = {
    Allowance.SOFTMAX: Pattern(("div", "softmax"), _softmax, Reach(("subtract",), via=("exp", "softmax"))),
    Allowance.RMS_NORM: Pattern(SCALES, _rms_norm),
    Allowance.GELU_TANH: Pattern(("multiply",), _gelu_tanh, Reach(("multiply",), via=("tanh",))),
    Allowance.MEAN: Pattern(SCALES, _mean),
    Allowance.INTEGER_MEAN: Pattern(
        ("div",), _integer_mean, Reach(("sum",), keeps=lambda x: not x.dtype.is_float)
    ),
}
