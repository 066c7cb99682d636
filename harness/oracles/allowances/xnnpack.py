"""What XNNPACK's kernels lose by design, where the bounds of the op or of the fused chain are tighter."""

from collections.abc import Iterator
from functools import partial
from itertools import permutations

import numpy as np

from compiler.dialects.contract import Allowance
from compiler.ir.graph import Op, Value
from compiler.ir.types import F16, F32
from harness.oracles.allowances.compounds import is_softmax
from harness.oracles.allowances.match import (
    SCALES,
    Error,
    Match,
    Pattern,
    Reach,
    count_of,
    largest,
    may_be,
    sides,
)
from harness.oracles.arithmetic.context import Arithmetic
from harness.oracles.bounds import Bounds
from harness.oracles.graph.def_use import DefUse
from harness.oracles.graph.ttir_names import ttir_name

_CLAMPS = ("maximum", "minimum", "relu", "relu6", "clamp_scalar", "clamp_tensor")


def _stated_tolerance(result: Bounds, arithmetic: Arithmetic) -> Error:
    """XNNPACK's tests allow `exp` and `log` 2 epsilon of absolute error, or 6 of relative error."""
    epsilon = 2 * arithmetic.format.unit
    return np.asarray(np.maximum(2 * epsilon, 6 * epsilon * result.real().magnitude()))


def _exp(def_use: DefUse, op: Op) -> Iterator[Match]:
    """The f32 kernel is as accurate as a maths library, so only f16 gets the tolerance."""
    if op.result.dtype is F16:
        yield Match((), _stated_tolerance)


def _log(def_use: DefUse, op: Op) -> Iterator[Match]:
    if op.result.dtype in (F16, F32):
        yield Match((), _stated_tolerance)


def _hard_swish_error(result: Bounds, arithmetic: Arithmetic) -> Error:
    """The kernel's gate is x / 6 + 0.5, which cancels near x = -3, where x + 3 would be exact."""
    return 8 * arithmetic.format.unit


def _is_gate_of(def_use: DefUse, gate: Value, x: Value) -> bool:
    add = def_use.nearest_producer(gate, ("add",), _CLAMPS)
    return add is not None and any(may_be(def_use, b, 3) and def_use.are_same(a, x) for a, b in sides(add))


def _hard_swish(def_use: DefUse, op: Op) -> Iterator[Match]:
    """x * relu6(x + 3) / 6, with the factors in any order."""
    for outer, inner in permutations(op.operands) if op.result.dtype is F32 else ():
        for scale in def_use.producers(inner, *SCALES):
            for x, gate, sixth in permutations((outer, *scale.operands)):
                is_sixth = may_be(def_use, sixth, 1 / 6) or may_be(def_use, sixth, 6)
                if is_sixth and _is_gate_of(def_use, gate, x):
                    yield Match((), _hard_swish_error)
                    return


def _mean_error(count: int, result: Bounds, arithmetic: Arithmetic, terms: Bounds) -> Error:
    """The kernel scales partial sums by the rounded 1 / n, so terms that cancel exactly leave a remainder."""
    size = terms.real().magnitude()
    mean_size = min(largest(terms), float(size.sum(where=np.isfinite(size))) / count)
    return mean_size * arithmetic.summing(count)


def _mean(def_use: DefUse, op: Op) -> Iterator[Match]:
    for total, factor in sides(op) if op.result.dtype.is_float else ():
        for sum_ in def_use.producers(total, "sum"):
            count, divides = count_of(sum_), ttir_name(op) == "div"
            # Scaling by a power of two is exact.
            if count & (count - 1) and may_be(def_use, factor, count if divides else 1 / count):
                yield Match((sum_.operands[0],), partial(_mean_error, count))


def _flushing_error(result: Bounds, arithmetic: Arithmetic) -> Error:
    """The kernel's exponential adds a correction to a power of two, and flushes it if it is subnormal."""
    return arithmetic.inner.tiny * (result.magnitude() > 0)


def _softmax(def_use: DefUse, op: Op) -> Iterator[Match]:
    if is_softmax(def_use, op.result):
        yield Match((), _flushing_error)


PATTERNS = {
    Allowance.XNNPACK_EXP: Pattern(("exp",), _exp),
    Allowance.XNNPACK_LOG: Pattern(("log",), _log),
    Allowance.XNNPACK_HARD_SWISH: Pattern(SCALES, _hard_swish),
    Allowance.XNNPACK_MEAN: Pattern(SCALES, _mean, Reach(("sum",), keeps=lambda x: x.dtype.is_float)),
    Allowance.XNNPACK_SOFTMAX: Pattern(("div",), _softmax),
}
