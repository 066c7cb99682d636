"""Campaigns against a baseline, and runs that must not be green."""

import re
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from harness.faults import FAULTS
from harness.findings.replay import replay
from tests.harness.campaign.running import FAULT, SMALL, arm_hazard, fuzz, run, summary_of, tilefuzz

OLD = "dps-result-type-stale"
REFUSING = "sh -c 'echo error: this op is not supported >&2; exit 1'"
CRASHING = "sh -c 'kill -SEGV $$'"


def test_old_bugs_fail_nothing_and_are_not_shrunk(monkeypatch, capsys):
    monkeypatch.delattr("harness.findings.triage.Triage.identify")
    both = f"{FAULT},{OLD}"
    assert fuzz(*SMALL, "--fault", both, "--baseline-fault", both, "--cases", 40, "--out", "out") == 0
    assert re.search(r"No regressions in 40 cases; \d+ failed on the baseline too", capsys.readouterr().out)
    assert summary_of()["baseline"] == {"target": "builtin", "fault": both, "build": None}


def test_a_fix_that_uncovers_an_old_bug_is_no_regression():
    assert fuzz(*SMALL, "--fault", FAULT, "--baseline-fault", f"{FAULT},{OLD}", "--cases", 60) == 0


def test_a_regression_is_reported_alone_and_replays_and_resumes(capsys):
    gate = (*SMALL, "--fault", f"{OLD},{FAULT}", "--baseline-fault", OLD, "--out", "out")
    assert fuzz(*gate, "--cases", 60, "--junitxml", "ci/junit.xml") == 1
    [finding] = summary_of()["findings"]
    assert finding["signature"].endswith(FAULT)
    printed = capsys.readouterr().out
    assert "1 regression in 60 cases" in printed
    [failure] = ElementTree.parse("ci/junit.xml").iter("failure")
    assert replay(failure.text).signature == finding["signature"]
    assert tilefuzz(*re.search("^Replay: tilefuzz (.*)", printed, re.MULTILINE)[1].split()) == 1
    assert fuzz("--resume", "--out", "out") == 2
    assert "give its --baseline- options again" in capsys.readouterr().err
    # Once the change is merged, the baseline has the bug too.
    assert fuzz("--resume", "--out", "out", "--baseline-fault", f"{OLD},{FAULT}") == 0
    assert [one["status"] for one in summary_of()["findings"]] == ["old"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("embedding-workaround-missing", "lookup-sums-over-sharded-rows"),
        ("result-layout-row-major", "send-across-row-and-column"),
    ],
)
@pytest.mark.slow
def test_an_old_objection_of_the_device_neither_hides_a_new_bug_nor_draws_its_blame(old, new, capsys):
    triggers = Path(__file__).parents[1] / "faults/mesh.mlir"
    assert tilefuzz("check", triggers, "--fault", f"{old},{new}", "--baseline-fault", old) == 1
    assert re.findall("guilty pass: (.*)", capsys.readouterr().out) == [FAULTS[new].blame]


def test_a_new_bug_that_breaks_a_pass_before_an_old_one_keeps_its_blame(capsys):
    old, new = "result-layout-row-major", "matmul-absorbs-squeeze-of-one-operand"
    text = """func.func @main(%a: tensor<2x2x2xf32>, %b: tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32> {
      %0 = "ttir.reshape"(%b) <{shape = [2, 2, 2]}> : (tensor<1x2x2x2xf32>) -> tensor<2x2x2xf32>
      %1 = "ttir.matmul"(%a, %0) : (tensor<2x2x2xf32>, tensor<2x2x2xf32>) -> tensor<2x2x2xf32>
      %2 = "ttir.reshape"(%1) <{shape = [1, 2, 2, 2]}> : (tensor<2x2x2xf32>) -> tensor<1x2x2x2xf32>
      return %2 : tensor<1x2x2x2xf32>
    }"""
    Path("m.mlir").write_text(text)
    assert tilefuzz("check", "m.mlir", "--fault", f"{old},{new}", "--baseline-fault", old) == 1
    assert re.findall("guilty pass: (.*)", capsys.readouterr().out) == [FAULTS[new].blame]


def test_a_command_that_refuses_everything_is_not_green(capsys):
    assert fuzz(*SMALL, "--command", REFUSING, "--cases", 5, "--out", "alone", "--junitxml", "junit.xml") == 3
    assert "5 unsupported, most often: this op is not supported" in capsys.readouterr().out
    assert "Only 0 of 5 cases got a verdict" in Path("junit.xml").read_text()
    assert tilefuzz("report", "alone") == 3
    assert (
        fuzz(*SMALL, "--command", REFUSING, "--baseline-target", "builtin", "--cases", 3, "--out", "out") == 1
    )
    [finding] = summary_of()["findings"]
    assert (finding["kind"], finding["count"]) == ("refusal", 3)
    assert tilefuzz("replay", Path("out", finding["repro"]), "--command", REFUSING) == 1


def test_two_builds_that_crash_on_everything_are_not_green_and_neither_is_stored(capsys):
    assert (
        fuzz(*SMALL, "--command", CRASHING, "--baseline-command", CRASHING, "--cases", 4, "--out", "out") == 3
    )
    assert "4 stopped by a known or old failure" in capsys.readouterr().out
    assert "SEGV" not in Path("out/summary.json").read_text()


@pytest.mark.slow
def test_a_case_that_kills_the_worker_on_both_builds_is_old(monkeypatch):
    arm_hazard(monkeypatch, 2, "SIGKILL")
    both = ("--target", "hazard", "--baseline-target", "hazard")
    status, printed = run("fuzz", *SMALL, *both, "--cases", 4, "-n", 1, "--out", "out")
    assert (status, summary_of()["coverage"]["totals"]["old"]) == (0, 1), printed


def test_a_users_rule_that_never_fired_is_named(capsys):
    assert fuzz(*SMALL, "--target", "idle-pass", "--cases", 3) == 0
    assert "never fired, so nothing has tested them: mine/never-matches" in capsys.readouterr().out


@pytest.mark.parametrize("kind", ["compiler-crash", "wrong-values", "leak"])
def test_a_failure_that_comes_and_goes_is_a_flaky_regression_unless_the_baseline_has_it(kind, monkeypatch):
    monkeypatch.setenv("FLAKY_KIND", kind)
    flaky = (*SMALL, "--target", "flaky", "--cases", 6)
    assert fuzz(*flaky, "--baseline-target", "builtin", "--out", "out") == 1
    assert fuzz("--resume", "--baseline-target", "builtin", "--out", "out") == 1
    [finding] = summary_of()["findings"]
    assert (finding["flaky"], finding["status"]) == (True, "still failing")
    assert finding["signature"] == f"{kind} in compiler: now and then [flaky]"
    assert fuzz(*flaky, "--baseline-target", "flaky") == 0


def test_a_case_that_the_baseline_passes_and_the_new_build_leaves_unchecked_is_a_regression(capsys):
    doubtful = (*SMALL, "--target", "doubtful", "--cases", 2, "--out", "out")
    assert fuzz(*doubtful, "--baseline-target", "builtin") == 1
    assert [finding["kind"] for finding in summary_of()["findings"]] == ["refusal"]
    capsys.readouterr()
    assert fuzz("--resume", "--out", "out", "--baseline-target", "doubtful", "--cases", 30) == 3
    assert "Too little evidence in 30 cases" in capsys.readouterr().out
    assert [finding["status"] for finding in summary_of()["findings"]] == ["old"]


def test_a_hang_is_not_run_again_once_the_time_is_up(monkeypatch):
    monkeypatch.setattr("mock_targets.Hanging.calls", 0)
    assert fuzz(*SMALL, "--target", "hanging", "--baseline-target", "builtin", "--time", 0.1) == 1
    assert sys.modules["mock_targets"].Hanging.calls == 1


def test_one_case_that_crashes_both_builds_is_no_evidence():
    assert fuzz(*SMALL, "--command", CRASHING, "--baseline-command", CRASHING, "--cases", 1) == 3


@pytest.mark.parametrize(("option", "target"), [("--command", "command"), ("--plugin", "tt-mlir")])
def test_a_replay_says_that_it_did_not_use_the_given_build(option, target, capsys):
    Path("repro.mlir").write_text(
        "// tilefuzz repro, format 1\n// signature: wrong-values in canonicalize\n// target: builtin\n"
        "// arg0: 1.5\nfunc.func @main(%arg0: tensor<1xf32>) -> tensor<1xf32> {\n"
        "  return %arg0 : tensor<1xf32>\n}\n"
    )
    assert tilefuzz("replay", "repro.mlir", option, "build") == 2
    assert f"{option} was not used; give --target {target}" in capsys.readouterr().err
