"""LiteRT's contract admits what its kernels gave, and no more. No other target may lose as much."""

import numpy as np
import pytest

from compiler.dialects.text import parse_module
from compiler.ir.types import F16, F32
from harness.oracles.compare import outside
from harness.oracles.reference import evaluate
from harness.targets.compilers.contracts import XLA
from harness.targets.toolchains.litert import CONTRACT
from tests.harness.oracles.programs import Program

ROWS = {"dim_arg": (1,), "keep_dim": True}
LEAST = float(np.finfo(np.float32).min)
SIXTH = float(np.float32(1 / 6))
# The only window holds only padding.
POOL = """func.func @main(%x: tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32> {
  %least = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %0 = "stablehlo.reduce_window"(%x, %least) ({
    ^bb0(%a: tensor<f32>, %b: tensor<f32>):
      %c = stablehlo.maximum %a, %b : tensor<f32>
      stablehlo.return %c : tensor<f32>
  }) {window_dimensions = array<i64: 1, 1, 1, 1>, window_strides = array<i64: 1, 1, 2, 1>,
      padding = dense<[[0, 0], [0, 0], [1, 0], [0, 0]]> : tensor<4x2xi64>}
    : (tensor<1x1x1x1xf32>, tensor<f32>) -> tensor<1x1x1x1xf32>
  return %0 : tensor<1x1x1x1xf32>
}"""


def gate(p, x, shift=3.0):
    return p.minimum(p.maximum(p.add(x, p.splat(shift, x)), p.splat(0.0, x)), p.splat(6.0, x))


def hard_swish(p):
    x = p.input([-1.0])
    return p.multiply(x, p.multiply(gate(p, x), p.splat(SIXTH, x)))


def divided_hard_swish(p):
    x = p.input([-2.999])
    return p.div(p.multiply(gate(p, x), x), p.splat(6.0, x))


def mean(p):
    total = p.sum(p.input([[1.0, -1.0] * 45]), **ROWS)
    return p.div(total, p.splat(90.0, total))


def softmax(p):
    powers = p.exp(p.input([[-79.71155] + [0.0] * 31]))
    return p.div(powers, p.sum(powers, **ROWS))


def masked(rank):
    def build(p):
        x = p.input(np.ones((1,) * rank))
        return p.add(x, p.splat(-np.inf, x))

    return build


def admits(contract, build, first):
    """Whether the result's first element may be this number, in a run that drops values as it goes."""
    p = Program(contract)
    (bounds,) = evaluate(p.builder.function(build(p)), p.inputs, contract)
    return not outside(bounds, np.full(bounds.lo.shape, np.float32(first))).flat[0]


@pytest.mark.parametrize(
    ("build", "given", "wrong"),
    [
        (lambda p: p.log(p.input([1.0841491])), 0.08079558, 0.080796),
        (lambda p: p.exp(p.input([4.75], F16)), 115.4375, 114.5),
        (hard_swish, -0.3333333, -0.333332),
        (divided_hard_swish, -0.00049975, -0.000501),
        (mean, 9.3e-10, 1e-4),
        (softmax, 7.765846e-37, 7.5e-37),
    ],
)
def test_a_kernel_may_lose_what_xnnpack_loses_by_design(build, given, wrong):
    assert admits(CONTRACT, build, given)
    assert not admits(CONTRACT, build, wrong)
    assert not admits(XLA, build, given)


def test_a_builtin_kernel_may_saturate_an_infinity():
    pool, ones = parse_module(POOL).entry, np.ones((1, 1, 1, 1), np.float32)
    for contract in (CONTRACT, XLA):
        (bounds,) = evaluate(pool, [ones], contract)
        assert outside(bounds, ones * LEAST).any() == (contract is XLA)
        assert admits(contract, masked(7), LEAST) == (contract is CONTRACT)


def test_what_xnnpack_computes_accurately_stays_tight():
    def other_gate(p):
        x = p.input([-2.0])
        return p.multiply(x, p.multiply(gate(p, x, shift=4.0), p.splat(SIXTH, x)))

    assert not admits(CONTRACT, masked(4), LEAST)
    assert not admits(CONTRACT, lambda p: p.exp(p.input([-20.0], F32)), 0.0)
    assert not admits(CONTRACT, lambda p: p.log1p(p.input([1e-8])), 0.0)
    assert not admits(CONTRACT, other_gate, -0.6666666)
