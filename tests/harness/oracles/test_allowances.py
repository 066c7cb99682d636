"""The bounds of a chain hold what a compiler may fuse it into, and nothing that it may not."""

from dataclasses import replace

import numpy as np
import pytest

from compiler.dialects.builder import Builder
from compiler.dialects.contract import Allowance, Contract, Loss, Precision
from compiler.ir.types import BF16, F32, I32, UI16
from harness.oracles.reference import evaluate, nominal
from harness.targets.compilers.contracts import BUILTIN, TT_MLIR
from tests.harness.oracles.programs import IEEE, Program, stored

ROWS = {"dim_arg": (1,), "keep_dim": True}
CONV = {"stride": 1, "padding": 0, "dilation": 1, "groups": 1}
CONV3D = {"stride": (1, 1, 1), "padding": (0, 0, 0), "groups": 1, "padding_mode": "zeros"}
REGROUPS = Contract(reassociates=True)


def cut(array):
    """As the matrix engine reads f32."""
    return (np.asarray(array, np.float32).view(np.int32) & -(1 << 13)).view(np.float32)


def uniform(*shape):
    return stored(np.random.default_rng(len(shape)).uniform(-8, 8, shape), F32)


def plainly(name, *arrays, **attrs):
    p = Program()
    result = getattr(p, name)(*map(p.input, arrays), **attrs)
    return nominal(p[result], F32)


@pytest.mark.parametrize("contract", [IEEE, BUILTIN], ids=["ieee", "builtin"])
def test_a_chain_inherits_the_loss_of_its_fused_op(contract):
    p, data, loses = Program(contract), uniform(4, 16), contract is BUILTIN
    x = p.input(data)
    weights = p.exp(p.subtract(x, p.max(x, **ROWS)))
    assert (
        p.admits(p.div(weights, p.sum(weights, **ROWS)), plainly("softmax", cut(data), dimension=1)) == loses
    )

    power = p.mean(p.multiply(x, x), **ROWS)
    normalised = p.multiply(x, p.rsqrt(p.add(power, p.splat(0.125, power))))
    attrs = {"normalized_shape": (16,), "operandSegmentSizes": (1, 0, 0), "epsilon": 0.125}
    assert p.admits(normalised, plainly("rms_norm", cut(data), **attrs)) == loses

    identity = p.input(np.eye(16))
    assert p.admits(p.add(p.matmul(p.input(np.ones((4, 16))), identity), x), 1 + cut(data)) == loses
    assert not p.admits(p.add(p.input(np.ones((4, 16))), x), 1 + cut(data))


def test_a_sum_times_the_rounded_reciprocal_may_be_a_mean():
    p = Program()
    total = p.sum(p.input([[1, 1, 2]], BF16), **ROWS)
    assert p.admits(p.cast(p.multiply(total, p.splat(0.333984375, total)), F32), [[4 / 3]])
    assert not p.admits(p.cast(p.multiply(total, p.input(1 / 3, BF16)), F32), [[4 / 3]])
    assert p.is_point(p.multiply(total, p.splat(0.375, total)), [[1.5]])


def test_an_integer_sum_over_its_count_becomes_a_mean_in_f32_only_by_contract():
    fusing = Contract(losses=(Loss(("ttir.mean",), Precision.INTEGERS_IN_F32, ""),))
    for contract in (BUILTIN, fusing):
        p = Program(contract)
        total = p.sum(p.input([[2**24 + 1, -(2**24) - 3]], I32), **ROWS)
        assert p.admits(p.div(total, p.splat(2, total)), [[-2]]) == (contract is fusing)
        assert p.is_point(p.div(total, p.splat(1, total)), [[-2]])


def test_an_integer_mean_may_round_on_its_way_back_to_ui16():
    for contract in (BUILTIN, TT_MLIR):
        p = Program(contract)
        total = p.sum(p.input([[76, 77, 77]], UI16), **ROWS)
        assert p.admits(p.div(total, p.splat(3, total)), [[77]]) == (contract is TT_MLIR)


def test_a_scale_may_be_folded_into_weights_and_bias():
    p = Program()
    image, weight, bias = p.input([[[[1, 1]]]], BF16), [[[[101]], [[-100]]]], p.input([[[[2]]]], BF16)
    conv = p.conv2d(image, p.input(weight, BF16), bias, **CONV)
    scaled = p.multiply(conv, p.input(1.296875, BF16))
    folded = stored(np.array([101, -100, 2]) * 1.296875, BF16).sum()
    assert p.admits(scaled, [[[[folded]]]])
    assert p.is_point(p.multiply(conv, p.input(0.5, BF16)), [[[[1.5]]]])

    small = p.conv2d(image, p.input([[[[3]], [[-1]]]], BF16), bias, **CONV)
    assert p.is_point(p.add(p.multiply(small, p.input(3, BF16)), bias), [[[[14]]]])


@pytest.mark.parametrize("contract", [IEEE, TT_MLIR], ids=["ieee", "tt-mlir"])
def test_what_is_fused_into_a_kernel_of_bf16_is_rounded_to_bf16(contract):
    p, loses = Program(contract), contract is TT_MLIR

    def one(number):
        return np.full((1,) * 5, number)

    conv = p.conv3d(p.input(one(1)), p.input(one(1)), **CONV3D)
    assert p.admits(p.add(conv, p.input(one(-65504))), one(-65536)) == loses
    assert p.admits(p.add(conv, p.input(one(1024))), one(1024)) == loses
    assert p.admits(p.multiply(conv, p.input(one(257))), one(256)) == loses
    assert not p.admits(p.add(conv, p.input(one(1024))), one(1040))
    assert p.is_point(p.add(conv, p.input(one(2))), one(3))


def test_a_chain_of_scales_may_be_longer_than_the_look_back():
    p = Program(BUILTIN)
    x = p.conv2d(p.input([[[[3]]]]), p.input([[[[5]]]]), **CONV)
    for _ in range(30):
        x = p.multiply(x, p.splat(-1.0, x))
    (bounds,) = evaluate(p.builder.function(x), p.inputs, BUILTIN)
    assert bounds.is_exact and bounds.lo.item() == 15


def test_a_term_that_float64_swallows_still_counts():
    p = Program(BUILTIN)
    x = p.input([-44.0])
    mish = p.multiply(x, p.tanh(p.log(p.add(p.exp(x), p.splat(1.0, x)))))
    assert p.admits(mish, [0])
    assert p.admits(mish, [-44 * np.exp(-44)])


def test_constants_regroup_only_by_contract():
    for contract in (IEEE, REGROUPS):
        p = Program(contract)
        x = p.input([-1000.0])
        shifted = p.add(p.add(x, p.splat(1000.0, x)), p.splat(float(np.float32(0.1)), x))
        assert p.admits(shifted, [np.float32(1000.1) - 1000]) == contract.reassociates
        assert p.is_point(p.add(p.add(x, p.splat(3.0, x)), p.splat(0.5, x)), [-996.5])


def test_products_regroup_by_contract():
    p, data = Program(REGROUPS), np.arange(1, 200, dtype=np.float32)
    first, second = np.float32(3), np.float32(0.7)
    assert p.admits(
        p.multiply(p.multiply(p.input(data), p.input(first)), p.input(second)), data * (first * second)
    )


def test_the_tanh_form_of_gelu_is_the_erf_form_only_by_contract():
    either = Contract(losses=(Loss(("ttir.tanh",), Precision.GELU_FORMS, ""),))
    data = uniform(200)
    for contract in (IEEE, either):
        p = Program(contract)
        x = p.input(data)
        cubic = p.add(x, p.multiply(p.splat(0.044715, x), p.multiply(x, p.multiply(x, x))))
        gate = p.add(p.tanh(p.multiply(cubic, p.splat(0.7978846, x))), p.splat(1.0, x))
        gelu = p.multiply(p.multiply(x, p.splat(0.5, x)), gate)
        assert p.admits(gelu, plainly("gelu", data)) == (contract is either)


def relative_half_width(p, value):
    bounds = p[value]
    return float(((bounds.hi - bounds.lo) / (bounds.hi + bounds.lo)).max())


@pytest.mark.parametrize("contract", [BUILTIN, TT_MLIR], ids=["builtin", "tt-mlir"])
def test_a_part_of_a_pattern_has_only_its_own_ops_bounds(contract):
    p = Program(contract)
    x = p.input(np.random.default_rng(0).normal(size=(4, 8)))
    parts = {
        p.sum(p.exp(x), **ROWS): 2.3e-6,
        p.sqrt(p.sum(p.abs(x), **ROWS)): 1.6e-6,
        p.rsqrt(p.add(power := p.mean(p.multiply(x, x), **ROWS), p.splat(0.125, power))): 2e-6,
        p.tanh(p.multiply(p.abs(x), p.splat(0.7978846, x))): 1.5e-6,
    }
    for value, most in parts.items():
        assert relative_half_width(p, value) < most
        assert not p[value].allowances


def test_a_near_miss_gets_no_allowance():
    p = Program(TT_MLIR)
    x, y = p.input(uniform(4, 16)), p.input(uniform(4, 16) / 2)

    def root(of):
        power = p.mean(of, **ROWS)
        return p.rsqrt(p.add(power, p.splat(0.125, power)))

    image = p.conv2d(p.input(uniform(1, 3, 3, 2)), p.input(uniform(2, 2, 1, 1)), **CONV)
    misses = (
        p.div(p.exp(x), p.sum(p.exp(y), **ROWS)),
        p.multiply(y, root(p.multiply(x, x))),
        p.multiply(x, root(p.abs(x))),
        p.multiply(image, p.input(uniform(1, 3, 3, 2))),
    )
    assert not any(p[miss].allowances for miss in misses)
    assert p[p.multiply(image, p.input(uniform(1, 1, 1, 2)))].allowances == {"into-convolution"}


def test_a_pattern_is_matched_through_what_a_compiler_removes():
    p = Program(BUILTIN)
    x = p.input(uniform(4, 16))
    turned = p.permute(p.permute(p.exp(x), permutation=(1, 0)), permutation=(1, 0))
    softmax = p.div(p.multiply(turned, p.splat(1.0, x)), p.sum(p.exp(x), **ROWS))
    assert p[softmax].allowances == p[p.abs(softmax)].allowances == {"softmax"}
    assert not p[x].allowances


def test_a_contract_can_withhold_an_allowance():
    p = Program(replace(BUILTIN, allowances=(Allowance.BIAS,)))
    powers = p.exp(p.input(uniform(4, 16)))
    assert not p[p.div(powers, p.sum(powers, **ROWS))].allowances
    assert p.contract.granted == (Allowance.BIAS,)
    assert IEEE.granted == (Allowance.MEAN, Allowance.INTO_CONVOLUTION)


@pytest.mark.parametrize("contract", [IEEE, BUILTIN], ids=["ieee", "builtin"])
def test_attention_may_take_its_operands_as_bf16(contract):
    p, rng = Program(contract), np.random.default_rng(0)
    q, k, v = (stored(rng.normal(size=(8, 8)) / 2, F32) for _ in "qkv")
    scores = p.matmul(p.input(q), p.input(k))
    result = p.matmul(p.softmax(p.multiply(scores, p.splat(0.25, scores)), dimension=1), p.input(v))
    powers = np.exp(stored(q, BF16) @ stored(k, BF16) / 4)
    fused = stored(powers / powers.sum(1, keepdims=True) @ stored(v, BF16), BF16)
    assert p.admits(result, fused) == (contract is BUILTIN)
    assert not p.admits(result, fused * 1.1)
    (alone,) = evaluate(p.builder.function(result), p.inputs, contract)
    assert alone.allowances == ({"attention"} if contract is BUILTIN else set())


def test_each_chip_may_round_its_part_of_a_sum():
    for chips in (1, 2):
        p = Program(Contract(rounds_partial_sums=True).on_chips(chips))
        assert p.admits(p.sum(p.input([[256, 1, -256, 0]], BF16), **ROWS), [[0]]) == (chips == 2)


def test_attention_may_read_the_result_of_another():
    b = Builder()
    value = b.argument((3, 5, 2), BF16)
    for dtype in (BF16, F32):
        bias = b.op("ttir.typecast", b.argument((2,), dtype), result_dtype=BF16)
        scores = b.op("ttir.add", b.op("ttir.matmul", value, b.argument((2, 2), BF16)), bias)
        value = b.op("ttir.softmax", scores, dimension=1)
    function = b.function(b.op("ttir.matmul", value, b.argument((2, 5), BF16)))
    (bounds,) = evaluate(function, [np.ones(arg.shape, np.float32) for arg in function.args], BUILTIN)
    assert (bounds.lo <= 0.4).all() and (bounds.hi >= 0.4).all() and (bounds.hi - bounds.lo < 0.1).all()
