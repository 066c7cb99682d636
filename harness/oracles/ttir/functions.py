"""Elementwise functions that are stated by a formula."""

from math import pi, sqrt

import numpy as np

from compiler.ir.graph import Op
from compiler.ir.types import I1
from harness.oracles import intervals
from harness.oracles.bounds import Bounds, choose
from harness.oracles.casts import verdict
from harness.oracles.floats import apply
from harness.oracles.logic import either
from harness.oracles.meaning import Arithmetic, Meaning
from harness.oracles.steps import Term

_CUBIC = 0.044715


def _trunc(op: Op, arithmetic: Arithmetic, x: Bounds) -> Bounds:
    return arithmetic.rounded(x.poisoned().map(np.trunc).tightened())


def _frac(op: Op, arithmetic: Arithmetic, x: Bounds) -> Bounds:
    whole = x.map(np.trunc)
    within = Bounds(x.lo - whole.lo, x.hi - whole.lo)
    return arithmetic.rounded(
        choose(whole.lo == whole.hi, within, Bounds(-1.0 * (x.lo < 0), 1.0 * (x.hi > 0))).tightened()
    ).undefined_at(~np.isfinite(x.lo))


def _signbit(op: Op, arithmetic: Arithmetic, x: Bounds) -> Bounds:
    """The sign of a computed zero is not tracked."""
    if x.is_exact and (op.operands[0].producer is None or arithmetic.contract.is_interpreter):
        return Bounds(np.signbit(x.lo).astype(np.int64))
    return either(verdict(x.hi < 0, ~(x.lo > 0)), x)


def _exp2(op: Op, arithmetic: Arithmetic, x: Bounds) -> Bounds:
    return apply("pow", arithmetic, Bounds(np.array(2.0)), x)


def _softsign(op: Op, arithmetic: Arithmetic, x: Bounds) -> Bounds:
    true = x.poisoned().map(lambda end: end / (1 + np.abs(end)))
    flushed = x.magnitude() * arithmetic.between.tiny > 1
    return arithmetic.rounded(
        intervals.loosened(true, 2 * arithmetic.step + 4 * arithmetic.inner.unit + flushed)
    )


def _selu(op: Op, arithmetic: Arithmetic, x: Bounds) -> Bounds:
    above, below = Term.of(
        arithmetic, x.map(lambda end: np.maximum(end, 0)), x.map(lambda end: np.minimum(end, 0))
    )
    alpha, scale = float(op.attrs["alpha"]), float(op.attrs["scale"])
    return ((above + below.apply("expm1") * alpha) * scale).result()


def _gelu_gradient(op: Op, arithmetic: Arithmetic, *operands: Bounds) -> Bounds:
    gradient, x = Term.of(arithmetic, *operands)
    square = x * x
    if op.attrs["approximate"] == "none":
        slope = ((x * sqrt(0.5)).apply("erf") + 1) * 0.5 + x * (square * -0.5).apply("exp") * sqrt(0.5 / pi)
    else:
        curve = (x * (square * _CUBIC + 1) * sqrt(2 / pi)).apply("tanh")
        slope = (curve + 1 - x * (curve * curve - 1) * (square * (3 * _CUBIC) + 1) * sqrt(2 / pi)) * 0.5
    return (gradient * slope).result()


MEANINGS = {
    "trunc": Meaning(_trunc, real_only=True),
    "frac": Meaning(_frac, real_only=True),
    "signbit": Meaning(_signbit, real_only=True, yields=I1),
    "exp2": Meaning(_exp2, real_only=True),
    "softsign": Meaning(_softsign, real_only=True),
    "selu": Meaning(_selu, real_only=True),
    "gelu_bw": Meaning(_gelu_gradient, real_only=True),
}
