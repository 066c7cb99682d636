"""Resuming, shards, locks and folders that are not ours."""

import json
import os
import shutil
from pathlib import Path

import pytest

from harness.campaign.coordinator import Coordinator
from harness.campaign.folder import Folder
from harness.findings.replay import replay
from tests.harness.campaign.running import ENDLESS, FAULT, SMALL, fuzz, summary_of, tilefuzz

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


@pytest.mark.parametrize("lost", ["folder", "repro.mlir"])
def test_a_finding_that_has_lost_its_repro_is_not_replayed_and_the_rest_works(lost, capsys):
    repro = Path("out", find_one()["repro"])
    shutil.rmtree(repro.parent) if lost == "folder" else repro.unlink()
    assert tilefuzz("report", "out", "-o", "page.html") == 1
    assert "is missing from out" in Path("page.html").read_text()
    assert fuzz("--resume", "--out", "out", "--cases", summary_of()["cases"]) == 1
    assert [one["status"] for one in summary_of()["findings"]] == ["not replayed"]
    assert "is missing from out" in capsys.readouterr().out
    assert fuzz("--resume", "--out", "out", "--cases", 500, "--stop-on-first") == 1
    assert tilefuzz("replay", repro) == 1


def test_the_page_keeps_the_repro_of_a_finding_whose_details_are_damaged():
    repro = Path("out", find_one()["repro"])
    repro.with_name("finding.json").write_text('{"build": ')
    assert tilefuzz("report", "out", "-o", "page.html") == 1
    page = Path("page.html").read_text()
    assert "finding.json:1:11: the file is damaged" in page
    assert "// tilefuzz repro" in page


def test_a_finding_that_the_summary_missed_is_reported_and_resumed(capsys):
    fuzz(*SMALL, "--fault", FAULT, "--cases", 1, "--shard", "1/2", "--out", "empty")
    finding = find_one()
    Path("out/summary.json").write_text(json.dumps(summary_of("empty") | {"shard": [1, 1]}))
    capsys.readouterr()
    assert tilefuzz("report", "out", "--format", "json") == 1
    report = json.loads(capsys.readouterr().out)
    assert "The summary of out is behind" in report["warnings"][0]
    alike = ("id", "signature", "kind", "pass", "ops")
    assert [report["findings"][0][name] for name in alike] == [finding[name] for name in alike]
    assert fuzz("--resume", "--out", "out", "--cases", finding["first_case"] + 1) == 1
    [again] = summary_of()["findings"]
    assert (again["status"], again["count"], again["first_case"]) == (
        "still failing",
        1,
        finding["first_case"],
    )


def after_a_finding(monkeypatch, mishap):
    announce = Coordinator._announce
    monkeypatch.setattr(Coordinator, "_announce", lambda *arguments: (announce(*arguments), mishap()))


@pytest.mark.parametrize("successor", [False, True])
def test_a_campaign_whose_folder_is_deleted_stops_and_prints_its_findings(successor, monkeypatch, capsys):
    def delete():
        shutil.rmtree("out")
        if successor:
            Folder(Path("out")).release()

    after_a_finding(monkeypatch, delete)
    assert fuzz(*SMALL, *ENDLESS, "--fault", FAULT, "--out", "out") == 1
    printed = capsys.readouterr()
    assert "out, or its lock, was deleted or moved while the campaign ran" in printed.err
    closing, _, repro = printed.out.partition("could not be saved")
    assert "(failed)" in closing
    assert replay(repro).status == "finding"
    assert [str(path) for path in Path().rglob("*")] == ["out", "out/.tilefuzz-lock"] * successor


def test_a_repro_that_is_deleted_while_the_campaign_runs_is_written_again(monkeypatch):
    after_a_finding(monkeypatch, lambda: shutil.rmtree("out/findings"))
    assert tilefuzz("replay", Path("out", find_one()["repro"])) == 1


def test_resume_and_merge_say_when_the_generator_differs(monkeypatch, capsys):
    for index in (1, 2):
        fuzz(*SMALL, "--cases", 4, "--shard", f"{index}/2", "--out", f"shards/{index}")
    fuzz("--resume", "--cases", 6, "--out", "shards/1")
    tilefuzz("report", "shards")
    assert "generator differs" not in capsys.readouterr().out
    [ours] = summary_of("shards/1")["generators"]
    monkeypatch.setattr("harness.campaign.search.fingerprint", lambda: "another")
    assert fuzz("--resume", "--cases", 6, "--out", "shards/2") == 0
    assert f"The generator differs: it was {ours}, and is another" in capsys.readouterr().out
    tilefuzz("report", "shards", "--format", "json")
    [warning] = json.loads(capsys.readouterr().out)["warnings"]
    assert warning.endswith(f"{ours} in shards/1, shards/2; another in shards/2.")


def test_nothing_is_written_through_a_link():
    fuzz(*SMALL, "--target", "picky", "--shard", "1/2", "--cases", 1, "--out", "out")
    Path("elsewhere").mkdir()
    Path("out/findings").symlink_to("../elsewhere")
    assert fuzz("--resume", "--cases", 500, "--out", "out") == 1
    assert summary_of()["state"] == "failed"
    assert os.listdir("elsewhere") == []
