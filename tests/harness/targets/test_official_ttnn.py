"""`--executor ttnn`, on a small fake of ttnn, and on the real one's mocked cluster if there is one."""

import json
import os
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from compiler.dialects.text import print_module
from harness.cli import main
from harness.findings.description import finding_of
from harness.judging.blame import diagnose
from harness.judging.gate import judge
from harness.judging.target_under_test import opened
from harness.targets.drivers.cluster import ONE_CHIP
from harness.targets.executors.official_ttnn import OfficialTtnn
from harness.targets.protocol import TargetSpec
from harness.targets.toolchains.builtin import BuiltinTarget
from tests.harness.findings.helpers import chain, target_that_drops

ON_TTNN = "--executor", "ttnn"


@pytest.fixture
def fake(monkeypatch, tmp_path):
    """Call it to choose the fake's fault."""
    (tmp_path / "site").mkdir()
    shutil.copy(Path(__file__).with_name("fake_ttnn.py"), tmp_path / "site" / "ttnn.py")
    monkeypatch.setenv("PYTHONPATH", f"{tmp_path / 'site'}{os.pathsep}{os.environ.get('PYTHONPATH', '')}")
    monkeypatch.delenv("TT_METAL_SIMULATOR", raising=False)
    monkeypatch.chdir(tmp_path)
    Path("source.mlir").write_text(print_module(chain("abs", "neg").module))
    return lambda fault: monkeypatch.setenv("FAKE_TTNN", fault)


@pytest.fixture
def tilefuzz(capsys):
    def run(*words):
        status = main(list(words))
        return status, "".join(capsys.readouterr())

    return run


@pytest.fixture
def on_ttnn():
    targets = []

    def attach(target):
        target.real = OfficialTtnn.shared(sys.executable)
        targets.append(target)
        return target

    yield attach
    for target in targets:
        target.close()


def test_right_programs_pass_and_wrong_ones_are_confirmed(fake, on_ttnn):
    case = chain("abs", "neg")
    assert judge(on_ttnn(BuiltinTarget()), case).status == "pass"
    alone, both = target_that_drops("ttir.neg"), on_ttnn(target_that_drops("ttir.neg"))
    findings = [finding_of(diagnose(target, case, judge(target, case))) for target in (alone, both)]
    assert findings[0]["signature"] == findings[1]["signature"]
    assert "confirmed by ttnn on a card: out0" in findings[1]["message"]


def test_a_finding_that_ttnn_refutes_is_unchecked(fake, on_ttnn):
    def with_broken_neg(profile):
        return replace(profile, kernels={**profile.kernels, "ttnn.neg": lambda call, x: x})

    verdict = judge(on_ttnn(BuiltinTarget(quirk=with_broken_neg)), chain("abs", "neg"))
    assert verdict.status == "unchecked"
    assert verdict.message.startswith("the devices disagree: ttnn on a card gives right results")


@pytest.mark.parametrize(
    ("fault", "said"),
    [
        ("no-instruction", "the simulator refuses ttnn.abs: UnsupportedFunctionality"),
        ("no-kernel", "ttnn.abs could not be built or called: division by zero"),
        ("mocked", "computes nothing"),
    ],
)
def test_what_ttnn_cannot_run_is_no_finding_and_no_pass(fake, on_ttnn, fault, said):
    fake(fault)
    for target in (BuiltinTarget(), target_that_drops("ttir.neg")):
        verdict = judge(on_ttnn(target), chain("abs", "neg"))
        assert verdict.status == "unchecked"
        assert said in verdict.message


@pytest.mark.parametrize(
    ("fault", "cause"), [("wrong", "ttnn.abs"), ("refuses", "ttnn.abs: the width N is odd")]
)
def test_a_disagreement_names_its_op_and_blames_no_pass(fake, tilefuzz, fault, cause):
    fake(fault)
    assert tilefuzz("reduce", "source.mlir", *ON_TTNN, "--output", "repro.mlir")[0] == 1
    assert f"signature: devices-disagree in device: {cause}\n" in Path("repro.mlir").read_text()
    assert "neg" not in Path("repro.mlir").read_text()
    assert "unchecked on builtin: this repro needs --executor ttnn" in tilefuzz("replay", "repro.mlir")[1]
    assert tilefuzz("replay", "repro.mlir", *ON_TTNN)[0] == 1
    Path("confirm.py").write_text(tilefuzz("export", "repro.mlir", "--format", "confirm", *ON_TTNN)[1])
    for fault_now, status in ((fault, 1), ("none", 0), ("no-instruction", 2), ("no-kernel", 2)):
        fake(fault_now)
        assert subprocess.run([sys.executable, "confirm.py"], capture_output=True).returncode == status


def test_ttnn_from_a_file_runs_too(fake, tilefuzz):
    fake("refuses")
    assert tilefuzz("compile", "source.mlir", "-o", "ttnn.mlir")[0] == 0
    for files in (["source.mlir", "--compiled", "ttnn.mlir"], ["ttnn.mlir"]):
        status, said = tilefuzz("check", *files, *ON_TTNN)
        assert status == 1
        assert "ttnn.abs: the width 7 is odd" in said


def test_a_campaign_stores_its_executor_and_no_interpreter(fake, tilefuzz):
    campaign = "fuzz", "-n", "0", "--cases", "1", "--seed", "1", "--max-ops", "1", "--out", "out"
    assert tilefuzz(*campaign, "--ttnn-python", sys.executable)[0] != 2
    summary = Path("out/summary.json").read_text()
    assert json.loads(summary)["executor"] == "ttnn"
    assert sys.executable not in summary
    assert "runs on --executor ttnn" in tilefuzz(*campaign, "--resume")[1]
    Path("pyproject.toml").write_text('[tool.tilefuzz]\nttnn-python = "./planted"\n')
    assert "a file may not set this" in tilefuzz(*campaign)[1]


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (("--ttnn-python", "./absent"), "--ttnn-python ./absent: there is no such program"),
        (("--ttnn-python", "false"), "it ends at once"),
        (("--executor", "device", "--ttnn-python", "python"), "goes with --executor ttnn"),
        (ON_TTNN, "ttnn opens no device"),
    ],
)
def test_what_is_missing_is_named(fake, tilefuzz, words, said):
    fake("no-device")
    status, printed = tilefuzz("check", "source.mlir", *words)
    assert status == 2
    assert said in printed


def test_a_card_that_does_not_open_again_after_a_crash_is_named(fake, tilefuzz):
    fake("no-instruction")
    once = "if os.path.exists(M := __file__ + '.opened'): FAULT = 'no-device'\nopen(M, 'w').close()\n"
    Path("site/ttnn.py").write_text(Path("site/ttnn.py").read_text() + once)
    status, printed = tilefuzz("check", "source.mlir", "source.mlir", *ON_TTNN)
    assert status == 2
    assert "ttnn opens no device" in printed


def test_an_interpreter_without_ttnn_is_named(fake, tilefuzz):
    Path("site/ttnn.py").write_text("import a_package_that_is_missing")
    assert "cannot import ttnn (No module named 'a_package" in tilefuzz("check", "source.mlir", *ON_TTNN)[1]


@pytest.mark.skipif(not os.environ.get("TILEFUZZ_TEST_TTNN_PYTHON"), reason="needs TILEFUZZ_TEST_TTNN_PYTHON")
def test_the_real_ttnn_takes_a_program_and_listens_on_nothing(monkeypatch, tmp_path):
    monkeypatch.delenv("TT_METAL_SIMULATOR", raising=False)
    monkeypatch.setenv("TT_METAL_MOCK_CLUSTER_DESC_PATH", str(ONE_CHIP))
    monkeypatch.setenv("TT_METAL_CACHE", str(tmp_path))
    with opened(TargetSpec(ttnn_python=os.environ["TILEFUZZ_TEST_TTNN_PYTHON"])) as target:
        verdict = judge(target, chain("abs", "neg"))
        files = Path(f"/proc/{target.real._worker._process.pid}/fd").iterdir()
        sockets = [file for file in files if str(file.readlink()).startswith("socket:")]
    assert verdict.status == "unchecked"
    assert verdict.message.endswith("on a mocked cluster takes the program, but computes nothing")
    # The one socket is the worker's end of its pipe.
    assert len(sockets) == 1
