"""Biases and scales that a compiler may fold into the matrix product or convolution before them."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial, reduce
from typing import NamedTuple

import numpy as np

from compiler.dialects.contract import Allowance, Precision
from compiler.ir.analysis import only_moves
from compiler.ir.graph import Op, Value
from compiler.ir.types import Array
from harness.oracles.allowances.match import (
    ADDS,
    SCALES,
    Error,
    Match,
    Pattern,
    Reach,
    is_per_channel,
    largest,
    sides,
)
from harness.oracles.arithmetic.context import Arithmetic
from harness.oracles.arithmetic.formats import BFLOAT16, MULTIPLIER, TEN_BITS, Format, rounded
from harness.oracles.arithmetic.summation import error_from_start, quantum, terms_of
from harness.oracles.bounds import Bounds
from harness.oracles.graph.def_use import DefUse
from harness.oracles.graph.ttir_names import ttir_name
from harness.oracles.registry import SEMANTICS

_AFFINE = (*ADDS, *SCALES)
_CONVOLUTIONS = ("conv1d", "conv2d", "conv3d", "conv_transpose2d")
# At most this many ops after a convolution are taken to be folded into it.
_MAX_FOLDED_OPS = 8


def _contractions(def_use: DefUse, value: Value) -> Iterator[Op]:
    for alias in def_use.aliases(value):
        if (op := alias.producer) is not None and op.definition.terms is not None:
            yield op


def _convolution(def_use: DefUse, value: Value) -> Op | None:
    return def_use.nearest_producer(value, _CONVOLUTIONS, _AFFINE)


def _computes_in_bf16(product: Op, arithmetic: Arithmetic) -> bool:
    """Whether the product's kernel is narrower than the op that may be fused into it."""
    is_wider = arithmetic.format.bits > BFLOAT16.bits
    return is_wider and arithmetic.numerics.loses(f"ttir.{ttir_name(product)}", Precision.BF16)


def _rounding_error(given: Bounds, format_: Format) -> Array:
    cut = rounded(given, format_)
    return np.asarray(np.maximum(given.lo - cut.lo, cut.hi - given.hi))


def _bias_error(product: Op, result: Bounds, arithmetic: Arithmetic, bias: Bounds) -> Error:
    if not arithmetic.dtype.is_float:
        return None
    if _computes_in_bf16(product, arithmetic):
        # Such a kernel takes its bias in bf16, and gives the sum in bf16 too.
        error = _rounding_error(bias.real().poisoned(), BFLOAT16)
        error = error + _rounding_error(result.real().poisoned().widened(error), BFLOAT16)
    elif arithmetic.format.bits > MULTIPLIER.bits:
        error = _rounding_error(bias.real().poisoned(), MULTIPLIER)
    else:
        return None
    return error if error.any() else None


def _bias(def_use: DefUse, op: Op) -> Iterator[Match]:
    """A product plus a tensor. Fused as the product's bias, that tensor is truncated by the matrix engine."""
    for value, bias in sides(op):
        # A dot_general that contracts one element is a multiply.
        takers = (
            x for x in _contractions(def_use, value) if ttir_name(x) != "dot_general" or terms_of(x) != 1
        )
        if product := next(takers, None) or _convolution(def_use, value):
            yield Match((bias,), partial(_bias_error, product))


def _start_error(product: Op, result: Bounds, arithmetic: Arithmetic, start: Bounds) -> Error:
    return error_from_start(product, start.real(), arithmetic) if arithmetic.dtype.is_float else None


def _start_of_sum(def_use: DefUse, op: Op) -> Iterator[Match]:
    """A product plus a tensor, with which a compiler may initialise the product's accumulator."""
    for value, start in sides(op):
        if product := next(_contractions(def_use, value), None):
            yield Match((start,), partial(_start_error, product))


class _Folded(NamedTuple):
    """What a value would be if its ops were folded into a convolution.

    `terms` is the total magnitude of the terms of each sum, `quantum` divides each term, and no folded weight
    is larger than `weight`.
    """

    terms: Array
    quantum: float
    weight: float


class _Tree(NamedTuple):
    """The ops between some convolutions and a value. A leaf has no `branches`."""

    value: Value
    branches: Sequence["_Tree"] = ()

    def leaves(self) -> Iterator[Value]:
        for branch in self.branches:
            yield from branch.leaves() if branch.branches else [branch.value]


def _tree(def_use: DefUse, value: Value, depth: int) -> _Tree:
    op = value.producer
    assert op is not None
    name = ttir_name(op)
    sources = (
        op.operands if name in _AFFINE or only_moves(op) else def_use.forwarded_from(value) or op.operands
    )
    grows = [name not in _CONVOLUTIONS and _convolution(def_use, x) is not None for x in sources]
    depth -= sum(grows) > 1 or not def_use.may_vanish(op)
    grown = [
        _tree(def_use, x, depth) if depth and does else _Tree(x)
        for x, does in zip(sources, grows, strict=True)
    ]
    return _Tree(value, grown)


def _applied(op: Op, arithmetic: Arithmetic, parts: Sequence[Array]) -> Array:
    """An upper bound on what a linear op makes of magnitudes."""
    result = SEMANTICS[op.name].bounds(op, arithmetic, *map(Bounds, parts))
    assert isinstance(result, Bounds)
    return result.real().magnitude()


def _folded(tree: _Tree, values: Mapping[Value, Bounds], arithmetic: Arithmetic) -> _Folded:
    op = tree.value.producer
    if op is None or not tree.branches:
        plain = values[tree.value].real()
        return _Folded(plain.magnitude(), quantum(plain), largest(plain))
    terms, quanta, weights = zip(
        *[_folded(branch, values, arithmetic) for branch in tree.branches], strict=True
    )
    name = ttir_name(op)
    if name in _CONVOLUTIONS:
        return _Folded(
            _applied(op, arithmetic, terms), min((quanta[0] * quanta[1], *quanta[2:])), max(weights[1:])
        )
    if name in ADDS:
        return _Folded(terms[0] + terms[1], min(quanta), sum(weights))
    if name == "multiply":
        return _Folded(terms[0] * terms[1], quanta[0] * quanta[1], weights[0] * weights[1])
    if name == "div":
        divisor = tree.branches[1]
        factor = np.array(np.inf) if divisor.branches else 1 / np.abs(values[divisor.value].middle())
        return _Folded(terms[0] * factor, 0, weights[0] * largest(Bounds(np.asarray(factor))))
    if "movement" in op.definition.traits:
        moved = _applied(op, arithmetic, terms)
    else:
        # An op that does nothing may still reshape or broadcast.
        size, shape = tree.value.type.size, tree.value.shape
        moved = reduce(
            np.maximum, (x.reshape(shape) if x.size == size else np.broadcast_to(x, shape) for x in terms)
        )
    return _Folded(moved, min(quanta), max(weights))


def _folding_error(
    tree: _Tree, convolution: Op, result: Bounds, arithmetic: Arithmetic, image: Bounds, *leaves: Bounds
) -> Error:
    if not arithmetic.dtype.is_float:
        return None
    format_ = arithmetic.format
    bits, share = format_.bits, 1.5 * format_.unit
    if _computes_in_bf16(convolution, arithmetic):
        # The folded weights and the result are each rounded to bf16.
        bits, share = BFLOAT16.bits, share + 3 * BFLOAT16.unit
    if arithmetic.numerics.loses("ttir.conv2d", Precision.TEN_BITS):
        share += 2 * MULTIPLIER.unit * (bits > MULTIPLIER.bits) + TEN_BITS.unit
        bits = min(bits, MULTIPLIER.bits)
    terms, step, weight = _folded(tree, dict(zip(tree.leaves(), leaves, strict=True)), arithmetic.lossless())
    if weight > format_.largest:
        return np.inf
    largest_input = max(largest(image), 1)
    # A folded weight may underflow, although its products would not.
    rounds = ~(terms <= step * 2.0**bits) | (step < largest_input * format_.tiny)
    flushed = np.minimum(terms, largest_input * format_.tiny * (terms_of(convolution) + 1))
    error = np.where(terms > format_.largest, np.inf, rounds * (terms * share + flushed))
    return error if error.any() else None


def _folds(def_use: DefUse, op: Op, value: Value, other: Value, convolution: Op) -> bool:
    is_sum = ttir_name(op) in ADDS
    if twin := _convolution(def_use, other):
        return is_sum and def_use.are_same(twin.operands[0], convolution.operands[0])
    # A first bias changes no weight.
    if is_sum and len(convolution.operands) == 2 and convolution in _contractions(def_use, value):
        return False
    return is_per_channel(def_use, other, convolution.operands[1].type.size // max(terms_of(convolution), 1))


def _into_convolution(def_use: DefUse, op: Op) -> Iterator[Match]:
    """A convolution times a scale, plus a second bias, or plus another convolution of the same input.

    Folding any of these gives new weights, which are rounded.
    """
    for value, other in sides(op):
        if (convolution := _convolution(def_use, value)) and _folds(def_use, op, value, other, convolution):
            tree = _tree(def_use, op.result, _MAX_FOLDED_OPS)
            yield Match((convolution.operands[0], *tree.leaves()), partial(_folding_error, tree, convolution))
            return


PATTERNS = {
    Allowance.BIAS: Pattern(ADDS, _bias),
    Allowance.START_OF_SUM: Pattern(ADDS, _start_of_sum),
    Allowance.INTO_CONVOLUTION: Pattern(_AFFINE, _into_convolution, Reach(_CONVOLUTIONS, through=_AFFINE)),
}
