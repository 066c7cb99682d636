import io
from pathlib import Path

import pytest

from compiler.pipeline import PASSES as BUILTIN_PASSES
from harness.campaign.search import Searcher, SearchSettings
from harness.diffs.tt_mlir_passes import PASSES
from harness.generators.strategies import PROGRAM_KINDS
from harness.targets.protocol import TargetSpec
from tests.harness.campaign.running import fuzz, summary_of
from tests.harness.diffs.samples import FIX, LOWERING, edit


@pytest.mark.slow
def test_a_campaign_aims_at_a_diff_and_resumes_without_it(capsys, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(FIX.encode())))
    assert fuzz("--diff", "-", "--seed", 1, "--cases", 15, "--out", "out") == 0
    assert fuzz("--resume", "--cases", 30, "--out", "out") == 0
    assert "What the diff touches" in capsys.readouterr().out
    hits = {goal.split("\t")[1]: count for goal, count in summary_of()["coverage"]["diff"].items()}
    assert hits["stablehlo.gather"] >= 7
    assert summary_of()["coverage"]["families"]["from-stablehlo"] >= 4
    Path("other.diff").write_text(LOWERING)
    assert fuzz("--resume", "--diff", "other.diff", "--out", "out") == 2
    assert "--diff would change the cases" in capsys.readouterr().err


def test_a_diff_of_nothing_known_gives_the_default_campaign(capsys):
    Path("docs.diff").write_text(edit("README.md", "Words."))
    assert fuzz("--diff", "docs.diff", "--seed", 1, "--cases", 5, "--out", "out") == 0
    assert "no known op, pass or lit test" in capsys.readouterr().out
    assert fuzz("--seed", 1, "--cases", 5, "--out", "plain") == 0
    assert summary_of()["coverage"]["ops"] == summary_of("plain")["coverage"]["ops"]


def test_a_pass_of_the_partitioner_gets_meshes_unless_the_user_chose_one_chip():
    passes = ["update-global-to-local-shapes"]
    entry = {"digest": "", "ops": ["ttir.novel"], "passes": passes, "tests": [], "other_tests": []}
    searcher = Searcher(SearchSettings(diff=entry))
    assert sum("sdy.mesh" in str(searcher.case(number)) for number in range(10)) >= 6
    pinned = Searcher(SearchSettings(TargetSpec(pins=(("mesh", "1x1"),)), diff=entry))
    assert pinned.reachable()["diff_missed"] == [
        f"pass\t{passes[0]}\tit needs --mesh",
        "op\tttir.novel\tno program for this target has it",
    ]


def test_the_table_of_tt_mlirs_passes_names_only_what_we_have():
    ours = {step.name for step in BUILTIN_PASSES}
    ours |= {f"{step.name}/{rule}" for step in BUILTIN_PASSES for rule in step.rules}
    assert {name for known in PASSES.values() for name in known.counterparts} <= ours
    assert {name for known in PASSES.values() for name in known.families} <= PROGRAM_KINDS.keys()
