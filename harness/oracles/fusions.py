"""What a compiler may do to a chain of ops, beyond rounding each one or not.

Every interval holds the real-number result, so a rewrite that only drops roundings needs nothing here.
These rules cover rewrites that round something else, or that turn a chain into an op with a stated loss.
They look only at the source program.
"""

from collections.abc import Callable, Mapping
from functools import reduce
from math import expm1, prod
from typing import NamedTuple

import numpy as np

from compiler.dialects.contract import Precision
from compiler.ir.graph import Op, Value
from compiler.ir.types import Array
from harness.oracles.bounds import Bounds
from harness.oracles.casts import whole
from harness.oracles.formats import MULTIPLIER, SINGLE, TEN_BITS, format_of, rounded, with_specials
from harness.oracles.lineage import PASSING, ancestors, behind, handed_on, names
from harness.oracles.meaning import Arithmetic
from harness.oracles.sums import grain
from harness.oracles.ttir.contractions import contracted_extent, convolve, error_from_start
from harness.oracles.ttir.movement import MOVES

Values = Mapping[Value, Bounds]
# Gives the further error that the op's result may have, or None if the chain is not there.
Fusion = Callable[[Op, Bounds, Values, Arithmetic], Array | float | None]


_ADDS = names("add subtract")
_SCALES = names("multiply div")
_AFFINE = _ADDS | _SCALES
_CONTRACTIONS = names("matmul linear dot_general conv2d")
_STATISTICS = names("sum mean")
_EXP, _SUM, _SUBTRACT, _CONV = map(names, ("exp", "sum", "subtract", "conv2d"))
_READ_BACK = _EXP | _SUM | _SUBTRACT | _CONV
_ON_THE_WAY = PASSING | _AFFINE
_CONV_DEPTH = 8


def looked_through(ops: list[Op]) -> set[Op]:
    """The ops whose operands a rule may still read when it gets to a user of their result."""
    found: set[Op] = set()
    for op in ops:
        follows = op.name in _ON_THE_WAY and any(x.producer in found for x in op.operands)
        if follows or op.name in _READ_BACK or not op.operands:
            found.add(op)
    return found


def _sides(op: Op) -> tuple[list[Value], list[Value]]:
    return op.operands, op.operands[::-1]


def _largest(value: Bounds) -> float:
    size = value.real().magnitude()
    return float(size.max(initial=0, where=np.isfinite(size)))


def _count(total: Op) -> int:
    return total.operands[0].type.size // max(total.result.type.size, 1)


def _loses(name: str, precision: Precision, arithmetic: Arithmetic) -> bool:
    return precision in arithmetic.contract.lost.get(name, ())


def _softmax(op: Op, result: Bounds, values: Values, arithmetic: Arithmetic) -> Array | None:
    """A sum of exponentials may end up inside a softmax."""
    exp = behind(op.operands[0], _EXP)
    if exp is None or not _loses("ttir.softmax", Precision.TEN_BITS, arithmetic):
        return None
    cut = 0.0
    if format_of(exp.result.dtype, arithmetic.contract).bits > TEN_BITS.bits:
        # Softmax cuts off the logits before it takes off their maximum. Masked ones count for nothing.
        exponents = values[exp.operands[0]].real()
        cut = _largest(exponents.map(lambda end: np.where(exponents.hi < np.log(SINGLE.tiny), 0, end)))
        if shift := behind(exp.operands[0], _SUBTRACT):
            cut += _largest(values[shift.operands[1]])
    return result.magnitude() * expm1(min(4 * TEN_BITS.unit * (cut + 2), 64))


def _rms_norm(op: Op, result: Bounds, values: Values, arithmetic: Arithmetic) -> Array | None:
    """The root of a mean may end up inside a norm."""
    if _loses("ttir.rms_norm", Precision.TEN_BITS, arithmetic) and behind(
        op.operands[0], _STATISTICS, _AFFINE
    ):
        return np.asarray(result.magnitude() * 12 * TEN_BITS.unit)
    return None


def _gelu(op: Op, result: Bounds, values: Values, arithmetic: Arithmetic) -> float | None:
    """The tanh in gelu's approximation, known by its factor sqrt(2 / pi), is within 4e-4 of the erf."""
    if Precision.GELU_FORMS in arithmetic.losses:
        for parent in ancestors(op.operands[0], _AFFINE):
            if not parent.operands and abs(_largest(values[parent.result]) - np.sqrt(2 / np.pi)) < 0.005:
                return 4e-4 + arithmetic.format.unit
    return None


def _mean(op: Op, result: Bounds, values: Values, arithmetic: Arithmetic) -> Array | None:
    """A sum times the rounded 1/N, or over the rounded N, may become a mean."""
    for total, factor in _sides(op):
        if (source := behind(total, _SUM)) is None:
            continue
        count, size = _count(source), _largest(values[factor])
        ratio = size * count if op.name == "ttir.multiply" else size / max(count, 1)
        if count & (count - 1) and abs(ratio - 1) <= 2 * arithmetic.format.unit:
            return result.magnitude() * (abs(ratio - 1) + 2 * arithmetic.inner.unit)
    return None


def _bias(op: Op, result: Bounds, values: Values, arithmetic: Arithmetic) -> Array | None:
    """What is added to a matrix product may become its bias, and pass through the matrix engine."""
    if arithmetic.format.bits <= MULTIPLIER.bits:
        return None
    errors = []
    for value, bias in _sides(op):
        source = behind(value, _CONTRACTIONS, _AFFINE)
        if source is None or not _loses(source.name, Precision.TEN_BITS, arithmetic):
            continue
        if source.name != "ttir.dot_general" or contracted_extent(source) != 1:
            given = values[bias].real().poisoned()
            if not (cut := rounded(given, MULTIPLIER)).is_exact:
                errors.append(np.maximum(given.lo - cut.lo, cut.hi - given.hi))
    return np.asarray(sum(errors)) if errors else None


def _start_of_sum(op: Op, result: Bounds, values: Values, arithmetic: Arithmetic) -> Array | None:
    """What is added to a matrix product may become the value that its sums start from."""
    if not arithmetic.contract.reassociates:
        return None
    errors = [
        error_from_start(source, values[start].real(), arithmetic)
        for value, start in _sides(op)
        if (source := behind(value, _CONTRACTIONS)) is not None
    ]
    return np.asarray(sum(errors)) if errors else None


class _Folded(NamedTuple):
    """A value, were it folded into a convolution.

    `terms` is the total magnitude of what it would sum, `grain` divides each term, and no
    weight is larger than `weight`.
    """

    terms: Array
    grain: float
    weight: float


def _folded(value: Value, values: Values, depth: int) -> _Folded:
    op = value.producer
    if op is None or depth == 0 or not behind(value, _CONV, _AFFINE):
        plain = values[value].real()
        return _Folded(plain.magnitude(), grain(plain), _largest(plain))
    return _folded_op(op, values, depth)


def _folded_op(op: Op, values: Values, depth: int) -> _Folded:
    sources = handed_on(op)
    depth = 0 if op.name in _CONV else depth - (len(sources) != 1)
    terms, grains, weights = zip(*[_folded(x, values, depth) for x in sources or op.operands], strict=True)
    if sources:
        return _Folded(_arranged(op, terms), min(grains), max(weights))
    if op.name in _CONV:
        total = sum(terms[2:], convolve(op, *terms[:2]))
        return _Folded(total, min((grains[0] * grains[1], *grains[2:])), max(weights[1:]))
    if op.name in _ADDS:
        return _Folded(terms[0] + terms[1], min(grains), sum(weights))
    if op.name == "ttir.div":
        factor = 1 / np.abs(values[op.operands[1]].middle())
        return _Folded(terms[0] * factor, 0, weights[0] * _largest(Bounds(np.asarray(factor))))
    return _Folded(terms[0] * terms[1], grains[0] * grains[1], weights[0] * weights[1])


def _arranged(op: Op, parts: tuple[Array, ...]) -> Array:
    if op.name == "ttir.concat":
        return np.concatenate(parts, op.attrs["dim"])
    move = MOVES.get(op.name.removeprefix("ttir."))
    return move(op, parts[0]) if move else np.broadcast_to(reduce(np.maximum, parts), op.result.shape)


def _into_conv(op: Op, result: Bounds, values: Values, arithmetic: Arithmetic) -> Array | float | None:
    """A scale, a second bias or a second convolution may be folded into the weights and bias, which round."""
    convs = [conv for x in op.operands if (conv := behind(x, _CONV, _AFFINE))]
    if not convs or (op.name in _SCALES and len(convs) == 2):
        return None
    is_first_bias = op.name in _ADDS and len(convs) == 1 and len(convs[0].operands) == 2
    if is_first_bias and any(behind(x, _CONV) for x in op.operands):
        return None
    format_ = arithmetic.format
    bits, share = format_.bits, 1.5 * format_.unit
    if _loses("ttir.conv2d", Precision.TEN_BITS, arithmetic):
        share += 2 * MULTIPLIER.unit * (bits > MULTIPLIER.bits) + TEN_BITS.unit
        bits = min(bits, MULTIPLIER.bits)
    terms, step, weight = _folded_op(op, values, _CONV_DEPTH)
    if weight > format_.largest:
        return np.inf
    image, kernel = convs[0].operands[:2]
    brightest = max(_largest(values[image]), 1)
    # A folded weight may underflow, although its products would not.
    rounds = ~(terms <= step * 2.0**bits) | (step < brightest * format_.tiny)
    flushed = np.minimum(terms, brightest * format_.tiny * (prod(kernel.shape[1:]) + 1))
    error = np.where(terms > format_.largest, np.inf, rounds * (terms * share + flushed))
    return error if error.any() else None


def _regrouped_product(op: Op, result: Bounds, values: Values, arithmetic: Arithmetic) -> Array | None:
    """(a * b) * c may become a * (b * c). If the whole is exact, so is each part."""
    if (
        arithmetic.contract.reassociates
        and not result.is_exact
        and any(behind(x, _SCALES) for x in op.operands)
    ):
        return np.asarray(result.magnitude() * (result.lo != result.hi) * 2 * arithmetic.format.unit)
    return None


def _regrouped_sum(op: Op, result: Bounds, values: Values, arithmetic: Arithmetic) -> float | None:
    """(x + a) + b may become x + (a + b), which rounds at the size of the terms."""
    if not arithmetic.contract.reassociates:
        return None
    adds = [parent for x in op.operands for parent in ancestors(x, _ADDS) if parent.name in _ADDS]
    constants = [
        values[x].real()
        for add in (op, *adds)
        for x in add.operands
        if not any(parent.operands for parent in ancestors(x)) and any(ancestors(x))
    ]
    size = sum(map(_largest, constants))
    if len(constants) < 2 or not adds or size <= min(map(grain, constants)) / arithmetic.format.unit:
        return None
    return size * arithmetic.format.unit


def _integer_mean(op: Op, result: Bounds, values: Values, arithmetic: Arithmetic) -> Bounds:
    """An integer sum over its count may become a mean, so that the sum is done in f32 too."""
    source = behind(op.operands[0], _SUM)
    if source is None or _largest(values[op.operands[1]]) != (count := _count(source)):
        return result
    largest = _largest(values[source.operands[0]])
    if largest * count <= 2**SINGLE.bits:
        return result
    error = np.ceil(largest * (count + 2) * SINGLE.unit)
    loose = whole(result.real().widened(error), arithmetic.dtype, arithmetic.contract)
    return Bounds.unbounded(op.result.shape) if largest * count > arithmetic.dtype.limits[1] else loose


FUSIONS: dict[str, tuple[Fusion, ...]] = {
    **dict.fromkeys(_ADDS, (_bias, _start_of_sum, _into_conv, _regrouped_sum)),
    **dict.fromkeys(_SCALES, (_mean, _into_conv, _regrouped_product)),
    **dict.fromkeys(names("sqrt rsqrt"), (_rms_norm,)),
    "ttir.sum": (_softmax,),
    "ttir.tanh": (_gelu,),
}


def allow_fusions(op: Op, result: Bounds, values: Values, arithmetic: Arithmetic) -> Bounds:
    if not arithmetic.dtype.is_float:
        fuses = op.name == "ttir.div" and _loses("ttir.mean", Precision.INTEGERS_IN_F32, arithmetic)
        return _integer_mean(op, result, values, arithmetic) if fuses else result
    loose = result
    for fusion in FUSIONS[op.name]:
        if (error := fusion(op, result, values, arithmetic)) is not None:
            loose = arithmetic.rounded(loose.widened(error))
    # An infinite scale, once folded, may meet a zero.
    if loose is result or loose.is_finite or op.name in _SCALES:
        return loose
    return with_specials(loose, result, arithmetic.contract)
