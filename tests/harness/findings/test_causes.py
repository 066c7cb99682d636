"""One cause of tt-mlir is one finding, blamed on the pass that made the bad IR."""

from math import inf

import pytest

from harness.findings.known import shipped_known
from harness.findings.recognition import matching_known
from harness.findings.repro import read_repro
from harness.findings.signature import Signature
from harness.findings.triage import Triage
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
    (known,) = shipped(tt_mlir, "mixed-inputs")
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
    assert triage_with(tt_mlir, pool)._match_fused(failing) is None


def test_a_message_is_traced_to_its_pass_only_once(tt_mlir, monkeypatch):
    known = shipped(tt_mlir, "capture_or_execute_trace")[0]
    triage, case = triage_with(tt_mlir, known), read_repro(known.repro).case
    assert triage.identify(failing_of(tt_mlir, case)) == known.signature
    monkeypatch.delattr(type(tt_mlir), "trace")
    assert triage.identify(failing_of(tt_mlir, case)) == known.signature
