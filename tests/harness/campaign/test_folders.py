"""Resuming, shards, locks and folders that are not ours."""

import json
import os
from pathlib import Path

import pytest

from harness.campaign.folder import Folder
from tests.harness.campaign.running import FAULT, SMALL, fuzz, summary_of, tilefuzz

MODEL = """func.func @main(%a: tensor<8x8xf32>) -> tensor<8x8xf32> {
  %0 = "ttir.abs"(%a) : (tensor<8x8xf32>) -> tensor<8x8xf32>
  %1 = "ttir.neg"(%0) : (tensor<8x8xf32>) -> tensor<8x8xf32>
  return %1 : tensor<8x8xf32>
}"""


def find_one():
    assert fuzz(*SMALL, "--fault", FAULT, "--cases", 500, "--stop-on-first", "--out", "out") == 1
    return summary_of()["findings"][0]


def test_a_resumed_campaign_and_merged_shards_have_each_case_once(capsys):
    fuzz(*SMALL, "--cases", 25, "--out", "whole")
    whole = summary_of("whole")["coverage"]
    fuzz(*SMALL, "--cases", 9)
    assert fuzz("--resume", "--cases", 25) == 0
    assert summary_of(*Path("tilefuzz-out").iterdir())["coverage"] == whole
    for index in (1, 2, 3):
        fuzz(*SMALL, "--cases", 7, "--shard", f"{index}/3", "--out", f"shards/{index}")
        fuzz("--resume", "--cases", 25, "--out", f"shards/{index}")
    capsys.readouterr()
    assert tilefuzz("report", "shards", "--format", "json") == 0
    assert json.loads(capsys.readouterr().out)["coverage"] == whole


def test_resuming_with_a_time_searches_that_much_longer():
    fuzz(*SMALL, "--time", 0.1, "--out", "out")
    first = summary_of()
    fuzz("--resume", "--time", 0.1, "--out", "out")
    assert summary_of()["cases"] > first["cases"]
    assert summary_of()["search_seconds"] >= first["search_seconds"] + 0.1


def test_resume_starts_a_campaign_where_there_is_none_yet():
    assert fuzz("--resume", "--cases", 2, "--out", "out") == 0
    assert summary_of()["cases"] == 2


def test_earlier_findings_are_replayed_first_and_marked(capsys):
    finding = find_one()
    capsys.readouterr()
    for words, status, code in (((), "still failing", 1), (("--no-fault",), "fixed", 0)):
        assert fuzz("--resume", "--out", "out", "--cases", summary_of()["cases"] + 5, *words) == code
        assert capsys.readouterr().out.splitlines()[1] == f"Earlier finding {finding['id']}: {status}"
        assert [one["status"] for one in summary_of()["findings"]] == [status]


def test_an_accepted_finding_fails_nothing_and_is_missed_when_it_is_gone(capsys):
    tilefuzz("accept", Path("out", find_one()["repro"]), "--note", "filed")
    assert fuzz(*SMALL, "--fault", FAULT, "--cases", summary_of()["cases"], "--out", "again") == 0
    [known] = summary_of("again")["known"]
    assert (known["status"], known["note"], known["count"]) == ("reproduces", "filed", 1)
    assert fuzz(*SMALL, "--cases", 1) == 0
    assert "Known finding no longer reproduces" in capsys.readouterr().out


def test_a_campaign_keeps_its_own_copy_of_the_files_that_it_draws_from():
    Path("model.mlir").write_text(MODEL)
    fuzz("--seed", 1, "--from", "model.mlir", "--cases", 12, "--out", "whole")
    fuzz("--seed", 1, "--from", "model.mlir", "--cases", 4, "--out", "out")
    Path("model.mlir").write_text(MODEL.replace("abs", "exp"))
    assert fuzz("--resume", "--from", "model.mlir", "--out", "out") == 2
    assert fuzz("--resume", "--cases", 12, "--out", "out") == 0
    assert summary_of()["coverage"] == summary_of("whole")["coverage"]


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ((), "holds a campaign"),
        (("--resume", "--seed", 2), "--seed 2 would change the cases"),
        (("--resume", "--shard", "1/2"), "--shard 1/2 would change the cases"),
    ],
)
def test_a_campaign_is_never_overwritten(words, complaint, capsys):
    fuzz(*SMALL, "--cases", 1, "--out", "out")
    before = summary_of()
    assert fuzz("--cases", 2, "--out", "out", *words) == 2
    assert complaint in capsys.readouterr().err
    assert summary_of() == before


def test_a_folder_in_use_is_refused(capsys):
    folder = Folder(Path("out"))
    assert fuzz("--resume", "--cases", 1, "--out", "out") == 2
    assert "in use by a campaign that is still running" in capsys.readouterr().err
    folder.release()
    assert fuzz("--cases", 1, "--out", "out") == 0


def test_campaigns_that_start_together_get_a_folder_each():
    folders = [Folder.named_for_now(Path("parent")) for _ in range(3)]
    assert len({folder.path for folder in folders}) == 3
    for folder in folders:
        folder.release()


@pytest.mark.parametrize("resume", [(), ("--resume",)])
@pytest.mark.parametrize("name", ["out", "out/notes.txt", "out/sources/main.c", "out/summary.json"])
def test_other_peoples_files_are_left_alone(name, resume, capsys):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text('{"mine": true}')
    before = sorted(Path().rglob("*"))
    assert fuzz("--cases", 1, "--out", "out", *resume) == 2
    assert capsys.readouterr().err.startswith("tilefuzz: out")
    assert Path(name).read_text() == '{"mine": true}'
    assert sorted(Path().rglob("*")) == before


def test_a_missing_repro_is_named_on_resuming(capsys):
    repro = Path("out", find_one()["repro"])
    repro.unlink()
    assert fuzz("--resume", "--out", "out") == 2
    assert f"{repro} cannot be read" in capsys.readouterr().err


def test_nothing_is_written_through_a_link():
    fuzz(*SMALL, "--target", "picky", "--shard", "1/2", "--cases", 1, "--out", "out")
    Path("elsewhere").mkdir()
    Path("out/findings").symlink_to("../elsewhere")
    assert fuzz("--resume", "--cases", 500, "--out", "out") == 1
    assert summary_of()["state"] == "failed"
    assert os.listdir("elsewhere") == []
