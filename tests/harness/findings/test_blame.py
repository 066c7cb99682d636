from collections import defaultdict
from math import inf
from pathlib import Path

import pytest

from compiler.passes.rewrite import Pass, Rules
from compiler.pipeline import with_pass
from harness.faults import FAULTS
from harness.findings.description import finding_of
from harness.findings.replay import replay
from harness.findings.signature import Signature, signature_for
from harness.findings.stored import is_earlier_form
from harness.findings.triage import Triage
from harness.judging.blame import diagnose
from harness.judging.changes import rewrite_between
from harness.judging.gate import judge
from harness.judging.stages import first_wrong, step_of
from harness.targets.protocol import Stage
from harness.targets.toolchains.builtin import BuiltinTarget
from harness.targets.trace import Trace
from tests.harness.faults.test_triggers import cases_of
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


def test_two_wrong_rules_of_one_pass_are_two_findings():
    rules = Rules()

    @rules.rule("ttir.abs")
    def drop_abs(op, rewriter):
        return op.operands[0]

    @rules.rule("ttir.sign")
    def drop_sign(op, rewriter):
        return op.operands[0]

    @rules.rule("ttir.neg")
    def subtract_from_zero(op, b):
        zeros = b.op("ttir.zeros", shape=op.result.shape, result_dtype=op.result.dtype)
        return b.op("ttir.subtract", zeros, op.operands[0])

    target = BuiltinTarget(passes=with_pass(Pass("planted", rules.run, rules.names), after="normalize-types"))
    signatures = [
        str(signature_for(failing_of(target, chain("neg", name, "neg")))) for name in ("abs", "sign")
    ]
    assert signatures == ["wrong-values in planted/drop-abs", "wrong-values in planted/drop-sign"]


def test_each_fault_has_a_signature_of_its_own_unless_it_shares_a_rule():
    faults_of = defaultdict(list)
    for name, fault in FAULTS.items():
        target = BuiltinTarget(fault.swaps, fault.quirk)
        verdicts = ((case, judge(target, case)) for case in cases_of(name))
        case, verdict = next(pair for pair in verdicts if pair[1].failures)
        faults_of[str(signature_for(diagnose(target, case, verdict)))].append(fault)
    for signature, faults in faults_of.items():
        shared = set.intersection(*(set(fault.swaps) for fault in faults))
        assert len(faults) == 1 or shared, (signature, [fault.name for fault in faults])


@pytest.mark.parametrize(
    ("names", "earlier", "op"),
    [
        (
            ("signed-gather-index-not-cast", "embedding-workaround-missing"),
            "device-rejects in apply-workarounds: dtype",
            "gather",
        ),
        (
            ("row-major-argmax-not-cast-back", "integer-clamp-gets-float-limits"),
            "wrong-shape-or-type in apply-workarounds: declared-dtype",
            "argmax",
        ),
    ],
)
def test_a_known_missing_workaround_hides_no_other_ops(names, earlier, op):
    target = BuiltinTarget(FAULTS[names[0]].swaps | FAULTS[names[1]].swaps)
    known, other = (
        next(diagnose(target, case, v) for case in cases_of(name) if (v := judge(target, case)).failures)
        for name in names
    )
    assert str(signature_for(known)) == f"{earlier} [at ttnn.{op}]"
    assert is_earlier_form(Signature.parse(earlier), known)
    for stored, covers_both in ((str(signature_for(known)), False), (earlier, True)):
        triage = Triage(known.target)
        triage.learn(stored, Signature.parse(stored))
        assert triage.recognise(known, inf) == stored
        assert triage.recognise(other, inf) == (stored if covers_both else None)


@pytest.mark.parametrize(
    ("stages", "guilty"),
    [
        ("rrww", "2"),
        ("r?w?", "1..2"),
        ("??rw", "3"),
        ("www", "0"),
        ("r?r?", None),
        ("rrb", "2"),
        ("rwb", "1"),
    ],
)
def test_the_search_names_the_first_wrong_stage_or_the_run_that_holds_it(stages, guilty):
    programs = {"r": chain("abs").module, "w": chain("neg").module, "?": "not MLIR", "b": ""}
    trace = Trace(Stage(str(n), programs[s], "crashed" * (s == "b")) for n, s in enumerate(stages))
    found = first_wrong(trace, lambda module: module is programs["w"])
    assert (step_of(trace, found) if found else None) == guilty


@pytest.mark.parametrize(
    ("before", "after", "rewrite"),
    [
        ("ttir.typecast ttir.sigmoid ttir.multiply", "ttir.silu ttir.typecast", "to-silu"),
        ("ttir.typecast ttir.typecast", "", "typecast"),
        ("ttnn.pad", "ttnn.reshape ttnn.pad! ttnn.reshape", "pad"),
        ("ttnn.divide ttnn.sum", "ttnn.typecast ttnn.divide! ttnn.sum! ttnn.typecast", "casts-between-ops"),
        ("stablehlo.abs", "ttir.abs", None),
        ("ttir.add", "ttir.add!", None),
    ],
)
def test_what_an_outside_pass_did_stands_for_its_rule(before, after, rewrite):
    def text(names, first):
        lines = (
            f'%{n} = "{name.strip("!")}"(%{n - 1}) {name[-1]}' for n, name in enumerate(names.split(), first)
        )
        return "\n".join(lines)

    assert rewrite_between(text(before, 1), text(after, 7)) == rewrite


def test_an_objection_that_a_later_pass_mends_draws_no_blame():
    repro = Path(__file__).with_name("mended_on_the_way.txt").read_text()
    assert replay(repro).signature == "device-rejects in decompose-layouts: to-device-on-device"


def test_a_stage_that_cannot_be_run_does_not_move_the_blame_past_it():
    repro = Path(__file__).with_name("gather_after_a_sharded_update.txt").read_text()
    assert replay(repro).signature == "device-rejects in apply-workarounds: dtype [at ttnn.gather]"
