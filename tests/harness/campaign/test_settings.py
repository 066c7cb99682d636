from pathlib import Path

import pytest

from tests.harness.campaign.running import fuzz, summary_of, tilefuzz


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
