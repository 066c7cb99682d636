"""What each release stored still opens, reports, resumes and silences."""

import json
import shutil
from pathlib import Path

import pytest

from harness.findings.known import KnownFinding, accept
from harness.findings.recognition import matching_known
from harness.findings.repro import read_repro
from harness.judging.target_under_test import opened
from harness.targets.protocol import TargetSpec
from tests.data import DATA
from tests.harness.campaign.running import SMALL, fuzz, summary_of, tilefuzz
from tests.harness.findings.helpers import failing_of


@pytest.fixture(autouse=True, params=["f9fbf01", "b7e5288"])
def release(request, users_folder):
    shutil.copytree(DATA / "released" / request.param, ".", dirs_exist_ok=True, copy_function=shutil.copyfile)
    return request.param


@pytest.mark.parametrize("format_", ["text", "markdown", "csv", "json", "html"])
def test_its_campaign_reports(format_, capsys):
    assert tilefuzz("report", "campaign", "--format", format_) == 1
    printed = capsys.readouterr().out
    assert "2ab4c1fc" in printed
    assert "is behind" not in printed


def test_its_campaign_merges_with_a_new_one_and_the_generators_are_told_apart(release, capsys):
    fuzz(*SMALL, "--cases", 2, "--out", "out")
    capsys.readouterr()
    assert tilefuzz("report", "campaign", "out", "--format", "json") == 1
    report = json.loads(capsys.readouterr().out)
    assert report["cases"] == 2 + summary_of("campaign")["cases"]
    assert release != "f9fbf01" or "unrecorded in campaign" in report["warnings"][0]


def test_its_campaign_resumes_and_its_finding_stays_one(release, capsys):
    Path("known-findings.toml").unlink()
    assert fuzz("--resume", "--out", "campaign", "--cases", 60) == 1
    assert release != "f9fbf01" or "The generator differs" in capsys.readouterr().out
    [finding] = summary_of("campaign")["findings"]
    assert (finding["id"], finding["status"], finding["count"] > 1) == ("2ab4c1fc", "still failing", True)
    assert fuzz("--resume", "--out", "campaign", "--cases", 61, "--no-fault") == 0


@pytest.mark.parametrize("keeps_repro", [True, False])
@pytest.mark.slow
def test_its_known_findings_still_silence_their_finding(keeps_repro):
    if not keeps_repro:
        known = Path("known-findings.toml")
        known.write_text(known.read_text().replace("repro =", "# repro ="))
    assert fuzz("--seed", 3, "--fault", "typecast-on-row-major", "--cases", 60, "--out", "out") == 0
    [entry] = summary_of()["known"]
    assert (entry["status"], entry["count"] > 0) == ("reproduces", True)


def test_each_of_its_repros_once_accepted_is_recognised_and_silences_no_other_bug():
    repros = {path.stem: path.read_text() for path in Path("repros").iterdir()}
    for fault, text in repros.items():
        known = KnownFinding(read_repro(text).signature, "", text)
        with opened(TargetSpec(fault=fault)) as target:
            assert matching_known(failing_of(target, read_repro(text).case), [known]) == known
        accept(Path("all.toml"), known)
    known = ("--known-findings", "all.toml", "--seed", 5, "--cases", 25)
    assert fuzz(*known, "--fault", "typecast-on-row-major") == 0
    assert fuzz(*known, "--fault", "to-device-on-device") == 1
