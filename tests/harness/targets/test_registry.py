"""Missing extras, and a user's target by entry point: the manual's own example."""

import re
import sys
from pathlib import Path

import pytest

from harness.targets import registry
from tests.harness.campaign.running import CHECKOUT, fuzz, summary_of, tilefuzz

EXAMPLE = re.search(
    r"```python my_target.py\n(.*?)```", (CHECKOUT / "docs/targets.md").read_text(), re.DOTALL
)[1]
CAMPAIGN = "--target", "mine", "--seed", 1, "--cases", 40


@pytest.fixture
def install(tmp_path, monkeypatch):
    def install(source):
        (tmp_path / "my_target.py").write_text(source)
        (info := tmp_path / "mine-1.dist-info").mkdir(exist_ok=True)
        (info / "METADATA").write_text("Metadata-Version: 2.1\nName: mine\nVersion: 1\n")
        (info / "entry_points.txt").write_text("[tilefuzz.targets]\nmine = my_target:NumpyTarget\n")
        monkeypatch.syspath_prepend(tmp_path)
        sys.modules.pop("my_target", None)

    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    return install


@pytest.mark.parametrize("name", ["tt-mlir", "xla", "iree", "litert"])
def test_a_missing_extra_gives_the_install_command(name, monkeypatch, capsys):
    monkeypatch.setattr(registry.util, "find_spec", lambda module: None)
    assert fuzz("--target", name, "--cases", 1) == 2
    assert f'pip install ".[{name}]"' in capsys.readouterr().err


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (("--target", "tt_mlir"), "choose from builtin, tt-mlir, xla, iree, "),
        (("--target", "xla", "--plugin", "x.so"), "--plugin goes with --target tt-mlir"),
        (("--target", "tt-mlir", "--plugin", "x.so"), "x.so: No such file"),
    ],
)
def test_a_target_that_cannot_be_opened_says_why(words, said, capsys):
    assert fuzz(*words, "--cases", 1) == 2
    assert said in capsys.readouterr().err


def test_the_manuals_target_passes_a_campaign(install):
    assert len(EXAMPLE.splitlines()) <= 30
    install(EXAMPLE)
    assert fuzz(*CAMPAIGN, "--out", "out") == 0
    assert summary_of()["coverage"]["totals"]["pass"] == 40


def test_an_accepted_finding_is_counted_fails_nothing_and_is_missed_once_fixed(install, capsys):
    install(EXAMPLE.replace("np.subtract", "np.add"))
    assert fuzz(*CAMPAIGN, "--out", "first") == 1
    (finding,) = summary_of("first")["findings"]
    assert finding["signature"] == "wrong-values in compiler [subtract]"
    assert tilefuzz("accept", Path("first", finding["repro"]), "--note", "ours") == 0

    assert fuzz(*CAMPAIGN, "--out", "second") == 0
    (known,) = summary_of("second")["known"]
    assert (known["count"], known["status"]) == (finding["count"], "reproduces")

    install(EXAMPLE)
    capsys.readouterr()
    assert fuzz(*CAMPAIGN, "--out", "third") == 0
    assert "no longer reproduces: wrong-values in compiler [subtract]" in capsys.readouterr().out


def test_what_a_users_target_raises_is_a_finding(install):
    install(EXAMPLE.replace("np.subtract", "lambda a, b: 1 // 0"))
    assert fuzz(*CAMPAIGN, "--out", "out") == 1
    (finding,) = summary_of()["findings"]
    assert re.fullmatch(r"compiler-crash in compiler: ZeroDivisionError.* \[subtract\]", finding["signature"])


@pytest.mark.parametrize(
    ("source", "said"), [("import nowhere", "does not open"), ("NumpyTarget = object", "has no contract()")]
)
def test_a_broken_entry_point_is_a_usage_error(install, source, said, capsys):
    install(source)
    assert fuzz(*CAMPAIGN) == 2
    assert said in capsys.readouterr().err
