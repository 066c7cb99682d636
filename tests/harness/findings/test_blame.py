from compiler.passes.rewrite import Pass
from compiler.pipeline import with_pass
from harness.faults import FAULTS
from harness.findings.description import finding_of
from harness.judging.verdict import judge
from harness.targets.builtin import BuiltinTarget
from tests.harness.findings.helpers import Opaque, chain, failing_of, target_that_drops


class Tampering(BuiltinTarget):
    def __init__(self, change):
        super().__init__()
        self.change = change

    def run(self, module, inputs, options):
        execution = super().run(module, inputs, options)
        execution.outputs = self.change(execution.outputs)
        return execution


def test_a_wrong_ttir_pass_is_named():
    assert failing_of(target_that_drops("ttir.abs"), chain("neg", "abs", "add")).step == "planted"


def test_a_wrong_ttnn_pass_is_named():
    target = target_that_drops("ttnn.abs", after="lower-to-ttnn")
    assert failing_of(target, chain("neg", "abs", "add")).step == "planted"


def test_a_pass_that_crashes_is_named():
    def crash(module, context):
        raise KeyError("oops")

    target = BuiltinTarget(passes=with_pass(Pass("planted", crash), after="lower-to-ttnn"))
    failing = failing_of(target, chain("neg"))
    assert (failing.failure.kind, failing.step) == ("compiler-crash", "planted")


def test_a_crash_is_laid_on_an_earlier_pass_that_broke_its_postcondition():
    def crash(module, context):
        raise KeyError("oops")

    passes = with_pass(Pass("victim", crash), after="lower-to-ttnn")
    target = BuiltinTarget(FAULTS["result-layout-row-major"].swaps, passes=passes)
    failing = failing_of(target, chain("neg"))
    assert (failing.failure.kind, failing.step) == ("compiler-crash", "assign-layouts")


def test_the_device_is_blamed_when_every_pass_holds():
    failing = failing_of(Tampering(lambda outputs: [2 * outputs[0]]), chain("add"))
    assert (failing.failure.kind, failing.step) == ("wrong-values", "device")


def test_a_target_without_stages_is_blamed_whole():
    assert failing_of(Opaque(target_that_drops("ttir.abs")), chain("abs")).step == "compiler"


def test_missing_and_misshapen_results_are_findings():
    for change in (lambda outputs: [], lambda outputs: [outputs[0][:1]]):
        assert judge(Tampering(change), chain("add")).failures[0].kind == "wrong-shape-or-type"


def test_a_finding_holds_the_ir_around_the_guilty_pass_and_the_first_wrong_element():
    target, case = target_that_drops("ttir.abs"), chain("abs", shape=(2, 2))
    case.inputs[0][:] = [[1, -2], [3, -4]]
    finding = finding_of(failing_of(target, case))
    assert "ttir.abs" in finding["files"]["before.mlir"]
    assert "ttir.abs" not in finding["files"]["after.mlir"]
    assert "out0[0, 1] is -2.0, but must be 2.0 (2 of 4 elements are wrong)" in finding["message"]
    assert finding["wrong_map"]["wrong"] == [(0, 1), (1, 1)]
    assert [node["label"] for node in finding["graph"]] == ["%arg0", "%arg1", "ttir.abs", "return"]
