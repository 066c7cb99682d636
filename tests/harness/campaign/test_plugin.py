import os
from importlib import metadata
from pathlib import Path
from xml.etree import ElementTree

import pytest

from harness.findings.replay import replay
from tests.harness.campaign.running import CHECKOUT, FAULT, SMALL, arm_hazard, fuzz, run, summary_of
from tests.harness.findings.test_repro import FORMAT_1

CAMPAIGNS = CHECKOUT / "tests/campaigns"


def pytest_(*words):
    return run("-pno:cacheprovider", *words, module="pytest")


def failures_in(path):
    cases = ElementTree.parse(path).iter("testcase")
    return [failure.text for case in cases for failure in case.iter("failure")]


@pytest.mark.slow
def test_the_campaigns_run_under_xdist_and_junit_carries_the_repro():
    Path("out").mkdir()
    options = ("--fuzz-seed", 1, "--fuzz-max-ops", 3, "--fuzz-cases", 40, "--fuzz-fault", FAULT)
    status, printed = pytest_("-n", 2, CAMPAIGNS, *options, "--fuzz-out", "out", "--junitxml=junit.xml")
    assert status == 1, printed
    assert "1 failed, 2 passed" in printed
    assert "1 finding in 40 cases" in printed
    assert "Main gaps" in printed
    [failure] = failures_in("junit.xml")
    assert replay(failure).signature == summary_of()["findings"][0]["signature"]
    assert sorted(os.listdir()) == ["junit.xml", "out"]
    fuzz(*SMALL, "--cases", 40, "--fault", FAULT, "--out", "alone")
    assert summary_of()["coverage"] == summary_of("alone")["coverage"]


@pytest.mark.slow
def test_pytest_replaces_a_worker_that_a_case_kills_and_fails_with_that_case(monkeypatch):
    arm_hazard(monkeypatch, 5, "SIGKILL")
    options = (
        "--fuzz-seed=1",
        "--fuzz-max-ops=3",
        "--fuzz-cases=12",
        "--fuzz-target=hazard",
        "--fuzz-out=out",
    )
    status, printed = pytest_("-n", 1, CAMPAIGNS, *options)
    assert (status, "1 failed, 1 passed" in printed) == (1, True), printed
    assert "compiler-crash in worker: worker died" in printed
    assert summary_of()["done"] == [[0, 12]]


def test_a_users_own_test_can_host_a_campaign_without_xdist():
    Path("test_mine.py").write_text("def test_fuzz(tilefuzz_campaign):\n    tilefuzz_campaign()\n")
    Path("pyproject.toml").write_text('[tool.tilefuzz]\ncases = 5\nout = "out"\ndtype = ["f32"]\n')
    status, printed = pytest_("-pharness.plugin", "-pno:xdist", "--fuzz-dtype=bf16", "--fuzz-dtype=i32")
    assert status == 0, printed
    assert (summary_of()["cases"], summary_of()["aim"]["dtypes"]) == (5, ["bf16", "i32"])
    status, printed = pytest_("-pharness.plugin")
    assert status == 4
    assert "holds a campaign" in printed


def test_a_folder_of_repros_is_a_regression_suite():
    Path("suite").mkdir()
    Path("suite/cast.mlir").write_text(FORMAT_1)
    Path("suite/fixed.mlir").write_text(FORMAT_1.replace("// fault:", "// was:"))
    Path("suite/model.mlir").write_text("module {}")
    status, printed = pytest_("-pharness.plugin", "suite", "--junitxml=junit.xml")
    assert (status, "1 failed, 1 passed" in printed) == (1, True), printed
    [failure] = failures_in("junit.xml")
    assert FORMAT_1 in failure
    status, printed = pytest_("-pharness.plugin", "suite/cast.mlir", "suite/model.mlir", "--fuzz-no-fault")
    assert "1 failed, 1 passed" in printed
    assert "model.mlir: this is not a repro" in printed
    assert sorted(os.listdir()) == ["junit.xml", "suite"]


def test_the_plugin_is_off_until_it_is_asked_for():
    assert not [entry for entry in metadata.entry_points(group="pytest11") if "harness" in entry.value]
    Path("cast.mlir").write_text(FORMAT_1)
    assert pytest_()[0] == 5
