"""One cause of tt-mlir is one finding, blamed on the pass that made the bad IR."""

from math import inf
from pathlib import Path

import pytest

from harness.findings.known import shipped_known
from harness.findings.recognition import matching_known
from harness.findings.repro import read_repro
from harness.findings.signature import Signature
from harness.findings.triage import Triage
from harness.judging.blame import Failing
from harness.judging.gate import judge
from harness.shrinking.reducer import tried
from tests.harness.findings.helpers import failing_of
from tests.harness.targets.extras import target_or_skip

FLOAT_INDICES = """// tilefuzz repro, format 1
// signature: unknown
// target: tt-mlir
// arg0: 2.0 1.0
func.func public @main(%arg0: tensor<2xf32>) -> tensor<2xbf16> {
  %0 = "stablehlo.iota"() {iota_dimension = 0 : i64} : () -> tensor<2xbf16>
  %1:2 = "stablehlo.sort"(%arg0, %0) ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>, %c: tensor<bf16>, %d: tensor<bf16>):
    %2 = stablehlo.compare LT, %a, %b : (tensor<f32>, tensor<f32>) -> tensor<i1>
    stablehlo.return %2 : tensor<i1>
  }) {dimension = 0 : i64, is_stable = true}
    : (tensor<2xf32>, tensor<2xbf16>) -> (tensor<2xf32>, tensor<2xbf16>)
  return %1#1 : tensor<2xbf16>
}
"""
SINK = """// tilefuzz repro, format 1
// signature: unknown
// target: tt-mlir
// arg0: 1.0
// arg1: 1.0
func.func public @main(%x: tensor<1x1x1x1xf32>, %sink: tensor<SINKxf32>) -> tensor<1x1x1x1xf32> {
  %0 = "stablehlo.custom_call"(%x, %x, %x, %sink) {
    api_version = 0 : i32, call_target_name = "tt.scaled_dot_product_attention",
    mhlo.frontend_attributes = {
      has_attention_mask = "False", has_attention_sink = "True", is_causal = "True", scale = "0.25"}
  } : (tensor<1x1x1x1xf32>, tensor<1x1x1x1xf32>, tensor<1x1x1x1xf32>, tensor<SINKxf32>) -> tensor<1x1x1x1xf32>
  return %0 : tensor<1x1x1x1xf32>
}
"""


@pytest.fixture(scope="module")
def tt_mlir():
    with target_or_skip("tt-mlir") as target:
        yield target


def shipped(target, *words):
    return [one for one in shipped_known("tt-mlir", target.build) if all(w in one.signature for w in words)]


def triage_with(target, known):
    triage = Triage(target)
    triage.learn(known.signature, Signature.parse(known.signature), known.repro)
    return triage


def test_indices_that_are_floats_are_blamed_on_the_importer(tt_mlir):
    failing = failing_of(tt_mlir, read_repro(FLOAT_INDICES).case)
    assert (failing.step, failing.showing_step) == ("convert-stablehlo-to-ttir", "convert-ttir-to-ttnn")


def test_an_entry_that_names_the_pass_which_refused_an_ill_typed_op_still_covers_it(tt_mlir):
    (known,) = shipped(tt_mlir, "ttir-to-ttir-decomposition: mixed-inputs")
    failing = failing_of(tt_mlir, read_repro(known.repro).case)
    assert failing.step == "ttir-to-ttir-decomposition"
    stored = known._replace(signature="device-rejects in convert-ttir-to-ttnn: mixed-inputs")
    assert matching_known(failing, [stored]) == stored
    bare = stored._replace(repro=None)
    assert triage_with(tt_mlir, bare).recognise(failing, inf) == stored.signature


def test_attention_is_one_finding_however_it_is_spelled(tt_mlir):
    (call,) = shipped(tt_mlir, "convert-ttir-to-ttnn", "custom_call.tt.scaled_dot_product_attention")
    (pool,) = shipped(tt_mlir, "convert-ttir-to-ttnn [stablehlo reduce_window padding]")
    spelled = shipped(tt_mlir, "convert-ttir-to-ttnn", "dot_general*")[0]
    failing = failing_of(tt_mlir, read_repro(spelled.repro).case)
    assert triage_with(tt_mlir, call).recognise(failing, inf) == call.signature
    assert triage_with(tt_mlir, pool)._features._match_lowering(failing) is None


def test_a_message_is_traced_to_its_pass_only_once(tt_mlir, monkeypatch):
    known = shipped(tt_mlir, "capture_or_execute_trace")[0]
    triage, case = triage_with(tt_mlir, known), read_repro(known.repro).case
    assert triage.identify(failing_of(tt_mlir, case)) == known.signature
    monkeypatch.delattr(type(tt_mlir), "trace")
    assert triage.identify(failing_of(tt_mlir, case)) == known.signature


@pytest.mark.parametrize("words", ["ttir-fusing: mixed-inputs", "capture_or_execute_trace-of-integers"])
def test_a_concat_of_two_float_types_and_a_replayed_trace_are_blamed_on_their_makers(tt_mlir, words):
    (known,) = shipped(tt_mlir, words)
    assert failing_of(tt_mlir, read_repro(known.repro).case).step == Signature.parse(known.signature).step


def test_a_pass_that_shrinks_an_operand_of_an_ill_typed_op_is_not_blamed(tt_mlir):
    case = read_repro(Path(__file__).with_name("gather_with_a_shrunk_constant.txt").read_text()).case
    assert failing_of(tt_mlir, case).step == "ttir-to-ttir-decomposition"


def test_shrinking_does_not_give_a_kernel_an_operand_of_an_undocumented_shape(tt_mlir):
    def attention(sink):
        return read_repro(SINK.replace("SINK", sink)).case

    assert judge(tt_mlir, attention("1x1x1x1")).status == "pass"
    broken = failing_of(tt_mlir, attention("1x1x1"))
    assert tried(broken, broken.case) is not None
    assert tried(Failing(tt_mlir, attention("1x1x1x1"), broken.verdict), broken.case) is None


def test_the_importer_is_not_blamed_for_bounds_that_the_export_widened(tt_mlir):
    case = read_repro(Path(__file__).with_name("decode_exported_by_parts.txt").read_text()).case
    assert failing_of(tt_mlir, case).step == "convert-ttir-to-ttnn"


def test_a_pass_that_only_narrows_such_bounds_is_not_blamed_either(tt_mlir):
    case = read_repro(Path(__file__).with_name("relu_of_a_decode.txt").read_text()).case
    assert failing_of(tt_mlir, case).step == "convert-stablehlo-to-ttir"
