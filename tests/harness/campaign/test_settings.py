from pathlib import Path

import pytest

from harness.findings.known import load_known
from tests.harness.campaign.running import SMALL, fuzz, summary_of, tilefuzz


def test_settings_apply_below_their_file_and_yield_to_options(monkeypatch):
    table = '[tool.tilefuzz]\r\nworkers = 0\r\ncases = 3\r\nseed = 7\r\nmax_ops = 2\r\nout = "runs/a"\r\n'
    Path("pyproject.toml").write_text(table, encoding="utf-8-sig")
    Path("deep").mkdir()
    monkeypatch.chdir("deep")
    assert tilefuzz("fuzz") == 0
    summary = summary_of("../runs/a")
    assert (summary["worker_cases"], summary["seed"], summary["max_ops"]) == ({"main": 3}, 7, 2)
    assert tilefuzz("fuzz", "--seed", 8, "--time", 0.05, "--out", "out") == 0
    assert (summary_of()["seed"], summary_of()["case_limit"]) == (8, None)


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("tmie = 3", "'tmie': there is no such setting"),
        ("time = -1", "not a positive number of seconds"),
        ("cases = true", "must be text or a number"),
        ("stop-on-first = 'yes'", "must be true or false"),
        ("command = 'touch planted'", "a file may not set this"),
        ("baseline-command = 'touch planted'", "a file may not set this"),
        ("baseline-plugin = 'mine.so'", "a file may not set this"),
        ("plugin = 'mine.so'", "a file may not set this"),
        ("time = ", "line 2"),
    ],
)
def test_a_bad_setting_is_named_with_its_file(line, complaint, capsys):
    Path("pyproject.toml").write_text(f"[tool.tilefuzz]\n{line}\n")
    assert fuzz() == 2
    printed = capsys.readouterr().err
    assert "pyproject.toml" in printed
    assert complaint in printed


def test_a_whole_campaign_is_accepted_into_the_file_that_the_settings_name(capsys):
    Path("pyproject.toml").write_text('[tool.tilefuzz]\nknown-findings = "ci/known.toml"\n')
    picky = (*SMALL, "--target", "picky", "--cases", 3)
    assert fuzz(*picky, "--out", "out") == 1
    repros = [Path("out", finding["repro"]) for finding in summary_of()["findings"]]
    assert tilefuzz("accept", repros[0], "gone.mlir") == 2
    assert not Path("ci").exists()
    assert tilefuzz("accept", repros[0], "out", "--note", "filed") == 0
    assert "already has" in capsys.readouterr().out
    assert len(load_known("ci/known.toml")) == len(repros) > 1
    # A known bug is taken out of its case, which uncovers those behind it. No accepted one is new again.
    for out in ("second", "third", "fourth", "fifth"):
        accepted = len(load_known("ci/known.toml"))
        if (status := fuzz(*picky, "--out", out)) != 1:
            break
        assert tilefuzz("accept", out) == 0
        assert len(load_known("ci/known.toml")) == accepted + len(summary_of(out)["findings"])
    # Every case is now stopped by a known finding, which is no pass.
    assert status == 3
    assert summary_of(out)["findings"] == []
