from collections import Counter

import pytest

from compiler.dialects.text import parse_module, print_module
from compiler.ir.graph import Module
from compiler.ir.verifier import verify
from harness.generators.rescale import rescale
from harness.generators.strategies import cases
from harness.judging.gate import judge
from harness.targets.toolchains.builtin import BuiltinTarget
from harness.usage.status import UsageError
from tests.harness.generators.test_programs import BOTH, drawn, ops_of

MODEL = """
func.func @main(%x: tensor<512x4096xf32>) -> tensor<512xf32> {
  %0 = stablehlo.log %x : tensor<512x4096xf32>
  %c = stablehlo.constant dense<0.0> : tensor<f32>
  %1 = stablehlo.reduce(%0 init: %c) applies stablehlo.add across dimensions = [1]
    : (tensor<512x4096xf32>, tensor<f32>) -> tensor<512xf32>
  return %1 : tensor<512xf32>
}"""


@pytest.fixture(scope="module")
def programs():
    return drawn(500, dialects=("stablehlo",))


def test_programs_are_valid_stablehlo_alone(programs):
    for case in programs:
        verify(case.module)
        assert all(op.name.startswith(("stablehlo.", "chlo.")) for op in case.module.entry.ops)
    for case in programs[:60]:
        assert parse_module(print_module(case.module)).entry.result_types == case.module.entry.result_types


def test_the_forms_that_no_ttir_op_exports_to_come_up(programs):
    seen = Counter()
    for op in ops_of(programs):
        attrs = op.attrs
        seen["batched gather"] += bool(attrs.get("operand_batching_dims"))
        seen["scatter of windows"] += bool(attrs.get("update_window_dims"))
        seen["transposed convolution"] += max(attrs.get("lhs_dilation") or (1,)) > 1
        seen["dilated window"] += max(attrs.get("window_dilations", (1,))) > 1
        seen["interior padding"] += any(attrs.get("interior_padding", ()))
        seen["negative padding"] += min(attrs.get("edge_padding_low", (0,))) < 0
        seen["variadic reduce"] += op.name == "stablehlo.reduce" and len(op.results) > 1
        seen["compound comparator"] += op.name == "stablehlo.sort" and len(op.regions[0].ops) > 1
        seen["dynamic slice"] += op.name == "stablehlo.dynamic_slice"
    assert all(seen.values()), seen


def test_the_built_in_compiler_gets_them_right(programs):
    target = BuiltinTarget()
    assert [verdict.message for case in programs[:100] if (verdict := judge(target, case)).failures] == []


def test_the_longest_extent_can_mostly_be_halved(programs):
    halved = []
    for case in programs:
        function = case.module.entry
        longest = max((extent for arg in function.args for extent in arg.shape), default=0)
        if longest > 3:
            halved.append(rescale(function, case.inputs, {longest: longest // 2}))
    for function, inputs in filter(None, halved):
        verify(Module([function]))
        assert [array.shape for array in inputs] == [arg.shape for arg in function.args]
    assert sum(map(bool, halved)) > 0.8 * len(halved)


def test_a_norm_of_another_length_no_longer_names_its_kernel():
    def names(function):
        return [op.attrs["name"] for op in function.ops if op.name == "stablehlo.composite"]

    renamed = []
    for case in drawn(80, family="stablehlo-kernels", max_ops=1, dialects=BOTH):
        function = case.module.entry
        if names(function) == ["tenstorrent.rms_norm"] and (length := function.args[0].shape[-1]) > 2:
            halved = rescale(function, case.inputs, {length: length // 2})
            renamed += names(halved[0]) if halved else []
    assert set(renamed) == {"tilefuzz.rescaled"}


def test_cuts_of_a_model_keep_its_domains_and_the_start_of_its_sum():
    cuts = drawn(30, sources=[parse_module(MODEL)], dialects=BOTH)
    sums = [op for op in ops_of(cuts) if op.name == "stablehlo.reduce" and op.operands[0].producer]
    assert any(op.operands[0].producer.name == "stablehlo.log" for op in sums)
    assert all(bounds.is_finite or bounds.is_exact for case in cuts for bounds in case.expected)
    assert max(arg.type.size for case in cuts for arg in case.module.entry.args) < 2**18


def test_cuts_may_hold_an_op_without_operands_or_one_that_loses_its_meaning_when_scaled():
    text = """func.func @main(%x: tensor<70x9xf32>, %i: tensor<60x9xi32>)
        -> (tensor<60x9xf32>, tensor<8xf32>) {
      %0 = "ttir.gather"(%x, %i) <{dim = 1 : i32}> : (tensor<70x9xf32>, tensor<60x9xi32>) -> tensor<60x9xf32>
      %1 = "ttir.rand"() <{size = [8 : i32]}> : () -> tensor<8xf32>
      return %0, %1 : tensor<60x9xf32>, tensor<8xf32>
    }"""
    assert "ttir.gather" in {op.name for op in ops_of(drawn(30, sources=[parse_module(text)]))}


@pytest.mark.parametrize("settings", [{"family": "stablehlo"}, {"sources": [parse_module(MODEL)]}])
def test_a_target_that_reads_only_ttir_gets_none(settings):
    with pytest.raises(UsageError, match="in stablehlo, which the target does not read"):
        cases(BuiltinTarget().contract, **settings)
