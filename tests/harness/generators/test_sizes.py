from dataclasses import replace

import numpy as np
import pytest

from compiler.dialects.builder import Builder
from compiler.dialects.text import parse_module
from compiler.ir.types import BF16, F32, I32
from compiler.ir.verifier import verify
from device.call import Rule, ops
from harness.campaign.case_numbering import NumberedCases
from harness.campaign.search import Searcher, SearchSettings
from harness.campaign.tally import Tally
from harness.faults import FAULTS
from harness.faults.fault import Fault
from harness.findings.replay import replay
from harness.findings.repro import read_repro
from harness.generators.module_inputs.inputs import Inputs
from harness.generators.rng import Rng
from harness.generators.size_budget import fits_each_core, suits_any_compiler
from harness.generators.sizes.stretching import with_length
from harness.generators.sizes.ties import Ties
from harness.generators.strategies import cases
from harness.generators.thresholds import probing_indices, with_late_extremes
from harness.judging.gate import judge
from harness.judging.verdict import Status
from harness.shrinking.reducer import reduced
from harness.targets.protocol import Execution, Failure, FailureKind, TargetSpec
from harness.targets.toolchains.builtin import BuiltinTarget
from harness.usage.status import UsageError
from tests.harness.findings.helpers import Opaque, case_of, failing_of

# XLA hands a product and a sum of 4,096 elements or more to a library, which has crashed on this shape.
PRODUCT_AND_SUM = """
func.func @main(%a: tensor<2x1x3x4x6x6x7xf32>, %b: tensor<2x1x3x4x6x6x7xf32>) -> tensor<2x1x3x6x6x7xf32> {
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %terms = stablehlo.multiply %a, %b : tensor<2x1x3x4x6x6x7xf32>
  %y = stablehlo.reduce(%terms init: %zero) applies stablehlo.add across dimensions = [3]
    : (tensor<2x1x3x4x6x6x7xf32>, tensor<f32>) -> tensor<2x1x3x6x6x7xf32>
  return %y : tensor<2x1x3x6x6x7xf32>
}
"""
PROJECTION = """
func.func @main(%x: tensor<512x2048xbf16>, %w: tensor<2048x8192xbf16>) -> tensor<512x8192xbf16> {
  %y = "ttir.matmul"(%x, %w) : (tensor<512x2048xbf16>, tensor<2048x8192xbf16>) -> tensor<512x8192xbf16>
  return %y : tensor<512x8192xbf16>
}
"""


def drawn(count, seed=1, **settings):
    source = cases(BuiltinTarget().contract, dialects=("ttir", "stablehlo"), needs_values=False, **settings)
    numbered = NumberedCases(source, seed)
    return [numbered[number] for number in range(count)]


def shapes_with(function, axis, length):
    copy, _ = with_length(Rng(0), function, Ties(function), {}, axis, length)
    return [value.shape for value in copy.values()]


@pytest.mark.parametrize(
    ("axis", "expected"),
    [(0, [(99, 2), (2, 2), (99, 2), (99, 2)]), (1, [(2, 99), (99, 2), (2, 2), (2, 2)])],
)
def test_axes_of_equal_extent_grow_apart_if_their_roles_differ(axis, expected):
    builder = Builder()
    x, weight = builder.argument((2, 2), F32), builder.argument((2, 2), F32)
    function = builder.function(builder.op("ttir.relu", builder.op("ttir.matmul", x, weight)))
    assert shapes_with(function, (x, axis), 99) == expected


def test_an_axis_that_a_reshape_splits_follows_its_parts():
    builder = Builder()
    heads = builder.op("ttir.reshape", builder.argument((5, 6), F32), shape=(5, 2, 3))
    assert shapes_with(builder.function(heads), (heads, 1), 65) == [(5, 195), (5, 65, 3)]


def test_each_user_of_a_paged_cache_can_have_blocks_of_their_own():
    builder = Builder()
    cache, new = builder.argument((2, 2, 32, 4), BF16), builder.argument((1, 2, 2, 4), BF16)
    positions, table = builder.argument((2,), I32), builder.argument((2, 1), I32)
    function = builder.function(builder.op("ttir.paged_update_cache", cache, new, positions, table))
    assert shapes_with(function, (new, 1), 57)[:4] == [(57, 2, 32, 4), (1, 57, 2, 4), (57,), (57, 1)]


def test_indices_reach_the_end_and_just_past_a_threshold():
    indices = probing_indices((64,), 70_000, np.random.default_rng(0), distinct=True)
    assert len(set(indices)) == 64
    assert {2**16 + 1, 69_999} <= set(indices) <= set(range(70_000))


def test_each_row_has_its_extremes_once_and_often_late():
    rng = np.random.default_rng(0)
    array = with_late_extremes(rng.integers(-4, 5, (70_000, 16)), 0, rng)
    assert ((array == 4).sum(0) == 1).all()
    assert (array.argmax(0) > 2**16).any()


@pytest.mark.parametrize("family", ["sizes", "stablehlo-sizes", "real-sizes", "stablehlo-real-sizes"])
def test_large_cases_are_valid_and_raise_no_false_alarm(family):
    target, programs = BuiltinTarget(), drawn(8, family=family)
    for case in programs:
        verify(case.module)
        assert case.has_values == ("real" not in family)
        assert judge(target, case).status in (Status.PASS, Status.UNSUPPORTED)
    longest = [max(max(x.shape, default=0) for x in case.module.entry.values()) for case in programs]
    assert np.median(longest) > 128


def test_a_users_test_gets_no_case_without_inputs():
    assert "real-sizes" not in cases(BuiltinTarget().contract).weights
    with pytest.raises(UsageError, match="have no inputs"):
        cases(BuiltinTarget().contract, family="real-sizes")


@pytest.mark.parametrize("seed", range(3))
def test_a_campaign_from_a_module_finds_a_crash_that_needs_its_size(seed):
    class CrashesOnLargeProducts(BuiltinTarget):
        def run(self, module, inputs, options):
            sums = (op.operands[0] for op in module.entry.ops if op.name == "stablehlo.reduce")
            if any(x.type.size >= 4096 and x.type.rank == 7 and x.producer for x in sums):
                return Execution(failures=[Failure(FailureKind.CRASH, "signal", "killed")])
            return super().run(module, inputs, options)

    target = CrashesOnLargeProducts()
    programs = drawn(20, seed, sources=[parse_module(PRODUCT_AND_SUM)])
    assert {judge(target, case).status for case in programs} >= {Status.FINDING, Status.PASS}


def test_pieces_of_a_large_module_keep_one_extent_with_values_and_all_without():
    programs = drawn(40, sources=[parse_module(PROJECTION)])
    extents = [{n for arg in case.module.entry.args for n in arg.shape if n > 288} for case in programs]
    assert any(case.has_values and len(each) == 1 for case, each in zip(programs, extents, strict=True))
    assert all(
        each == {512, 2048, 8192} for case, each in zip(programs, extents, strict=True) if not case.has_values
    )
    assert not all(case.has_values for case in programs)


@pytest.mark.parametrize(("least", "has_values"), [(2**12, True), (2**23, False)])
def test_a_finding_at_full_size_shrinks_and_replays(monkeypatch, least, has_values):
    rule = Rule("large", ops("matmul"), "is too large", lambda call: call.operands[1].size >= least)
    fault = Fault("large-weight", "", "apply-workarounds", 1, quirk=lambda profile: profile.with_rule(rule))
    monkeypatch.setitem(FAULTS, fault.name, fault)
    searcher = Searcher(SearchSettings(TargetSpec(fault=fault.name), 1, sources=(PROJECTION,)))
    number = next(number for number in range(12) if not searcher.case(number).has_values)
    text = searcher.test(number, Tally())["files"]["repro.mlir"]
    case = read_repro(text).case
    assert case.has_values == has_values == ("format 3" not in text)
    assert least <= case.module.entry.args[1].type.size < 2 * least
    assert replay(text).status == Status.FINDING
    assert replay(text, fault=False).status == Status.PASS


class PositionsInBf16(Opaque):
    def run(self, module, inputs, options):
        execution = super().run(module, inputs, options)
        if execution.outputs and any(op.name == "ttir.argmax" for op in module.entry.ops):
            execution.outputs = [x.astype(BF16.storage).astype(x.dtype) for x in execution.outputs]
        return execution


def test_a_late_position_shrinks_to_the_first_that_bf16_cannot_count():
    builder = Builder()
    found = builder.op("ttir.argmax", builder.argument((5000,), F32), keep_dim=False, result_dtype=I32)
    case = replace(case_of(builder, found), inputs=[np.arange(5000, dtype=np.float32)])
    failing = reduced(failing_of(PositionsInBf16(BuiltinTarget()), case))
    assert failing.case.inputs[0].shape == (258,)


def test_check_puts_the_maximum_of_a_long_row_past_16_bits():
    builder = Builder()
    x = builder.argument((8, 2**16 + 2), F32)
    function = builder.function(builder.op("ttir.argmax", x, dim_arg=(1,), keep_dim=False, result_dtype=I32))
    sets = Inputs(function, seed=0).essential(BuiltinTarget().contract(case_of(builder, x).options))
    assert any((array.argmax(1) >= 2**16).any() for (array,) in sets)


@pytest.mark.parametrize(("gap", "suits"), [(0, True), (1, False)])
def test_a_pad_between_elements_counts_as_a_scatter(gap, suits):
    builder = Builder()
    operands = builder.argument((1024, 1024), F32), builder.argument((), F32)
    edges = {"edge_padding_low": (0, 0), "edge_padding_high": (0, 1), "interior_padding": (0, gap)}
    assert suits_any_compiler(builder.function(builder.op("stablehlo.pad", *operands, **edges))) == suits


@pytest.mark.parametrize(("dtype", "suits"), [(F32, True), (I32, False)])
def test_a_step_whose_lowering_may_fill_dram_is_not_run_without_values(dtype, suits):
    builder = Builder()
    operands = builder.argument((2, 32064, 56), dtype), builder.argument((2,), dtype)
    axes = {"lhs_contracting_dimensions": (0,), "rhs_contracting_dimensions": (0,)}
    assert (
        suits_any_compiler(builder.function(builder.op("stablehlo.dot_general", *operands, **axes))) == suits
    )


@pytest.mark.parametrize(("head_size", "fits"), [(128, True), (14336, False)])
def test_one_users_heads_must_fit_one_core(head_size, fits):
    builder = Builder()
    cache, new = builder.argument((2, 2, 32, head_size), F32), builder.argument((1, 2, 2, head_size), F32)
    updated = builder.op("ttir.paged_update_cache", cache, new, builder.argument((2,), I32))
    assert fits_each_core(builder.function(updated)) == fits


@pytest.mark.parametrize(("weights", "suits"), [((2048, 2048), True), ((1, 1, 2048, 2048), False)])
def test_weights_that_the_export_broadcasts_count_once_for_each_matrix(weights, suits):
    builder = Builder()
    operands = builder.argument((16, 128, 1, 2048), F32), builder.argument(weights, F32)
    assert suits_any_compiler(builder.function(builder.op("ttir.matmul", *operands))) == suits
