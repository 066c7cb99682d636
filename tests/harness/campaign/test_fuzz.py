import os
import pty
import re
import resource
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from harness.campaign.search import Searcher, SearchSettings
from harness.judging.blame import Failing
from harness.targets.trace import EXPORT
from tests.harness.campaign.running import FAULT, SMALL, fuzz, run, summary_of, tilefuzz

STABLEHLO = """func.func @main(%a: tensor<8x8xf32>) -> tensor<8x8xf32> {
  %0 = stablehlo.tanh %a : tensor<8x8xf32>
  %1 = stablehlo.add %0, %a : tensor<8x8xf32>
  return %1 : tensor<8x8xf32>
}"""


def cpu_of_children():
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def test_a_clean_campaign_ends_with_a_screen_of_tables(capsys):
    assert fuzz(*SMALL, "--cases", 30, "--out", "out") == 0
    printed = capsys.readouterr()
    titles = ["Coverage", "op by element type", "Main gaps", "No findings in 30 cases"]
    assert len((printed.out + printed.err).splitlines()) <= 50
    places = [printed.out.index(f"\n{title}") for title in titles]
    assert places == sorted(places)
    assert max(map(len, printed.out.splitlines())) <= 100
    assert re.search(r"\d+% \d+ cases? in \d+ s, 0 findings, 1 worker", printed.err)
    summary = summary_of()
    assert [summary[name] for name in ("format", "seed", "target", "cases")] == [1, 1, "builtin", 30]
    assert summary["state"] == "finished"
    assert summary["findings"] == []


def test_a_finding_is_announced_stored_and_replays(capsys):
    assert fuzz("--seed", 1, "--fault", FAULT, "--cases", 10**6, "--stop-on-first", "--out", "out") == 1
    summary = summary_of()
    [finding] = summary["findings"]
    assert summary["state"] == "stopped on first finding"
    assert summary["cases"] == finding["first_case"] + 1
    assert (finding["kind"], finding["pass"], finding["count"]) == ("device-rejects", "decompose-layouts", 1)
    assert finding["repro"] == f"findings/{finding['id']}/repro.mlir"
    repro = Path("out", finding["repro"])
    assert {"compiled.mlir", "before.mlir", "after.mlir", "mismatch.txt"} <= set(os.listdir(repro.parent))
    assert f"{repro.read_text().rstrip()}\nReplay: tilefuzz replay {repro}\n" in capsys.readouterr().out
    assert tilefuzz("replay", repro) == 1
    assert tilefuzz("replay", "--no-fault", repro) == 0


def test_reasons_for_unchecked_are_counted_and_reported(capsys):
    assert fuzz(*SMALL, "--target", "doubtful", "--cases", 3, "--out", "out") == 3
    assert summary_of()["coverage"]["unchecked"] == {"nothing says how this op behaves": 3}
    capsys.readouterr()
    tilefuzz("report", "out")
    assert re.search("Unchecked\n.*\n.*\nnothing says how this op behaves +3", capsys.readouterr().out)


@pytest.mark.slow
def test_the_cases_are_the_same_at_any_worker_count_and_all_cpu_is_counted():
    settings = (*SMALL, "--fault", "dps-result-type-stale", "--cases", 80)
    assert fuzz(*settings, "--out", "out") == 1
    before = cpu_of_children()
    status, printed = run("fuzz", "-n", 3, *settings)
    used = cpu_of_children() - before
    assert status == 1, printed
    assert sorted(os.listdir()) == ["out", "tilefuzz-out"]
    [folder] = Path("tilefuzz-out").iterdir()
    alone, spread = summary_of(), summary_of(folder)
    assert spread["workers"] == 3
    assert spread["coverage"] == alone["coverage"]
    seen = [[(one["id"], one["count"], one["first_case"]) for one in s["findings"]] for s in (alone, spread)]
    assert seen[0] == seen[1]
    assert 0.6 * used < spread["cpu_seconds"] <= used


def test_time_leaves_out_the_start_of_the_target():
    assert fuzz(*SMALL, "--target", "slow-start", "--time", 0.3, "--out", "out") == 0
    summary = summary_of()
    assert summary["cases"] > 0
    assert 0.3 <= summary["search_seconds"] <= summary["wall_seconds"] - 2


def test_family_and_max_ops_decide_the_programs():
    assert fuzz("--seed", 1, "--family", "graph", "--max-ops", 2, "--cases", 20, "--out", "out") == 0
    coverage = summary_of()["coverage"]
    assert coverage["families"] == {"graph": 20}
    assert coverage["totals"]["ops"] <= 40


def test_pinned_options_hold_for_every_case_and_on_resuming(capsys):
    assert fuzz(*SMALL, "-O", 2, "--option", "memory_policy=l1", "--cases", 4, "--out", "out") == 0
    assert fuzz("--resume", "--cases", 8, "--out", "out") == 0
    options = summary_of()["coverage"]["options"]
    pinned = {
        cell for cell, count in options.items() if count and cell.startswith(("optimization", "memory"))
    }
    assert pinned == {"optimization_level|2", "memory_policy|l1"}
    # Variants count too, and must keep the pinned options.
    compilations = int(re.findall(r"(\d+) checked compilations", capsys.readouterr().out)[-1])
    assert options["optimization_level|2"] == options["memory_policy|l1"] == compilations > 8
    assert fuzz("--resume", "-O", 1, "--out", "out") == 2
    assert "optimization_level=1 would change the cases" in capsys.readouterr().err


def test_an_aimed_campaign_counts_its_hits_and_keeps_its_aim(capsys):
    assert (
        fuzz(*SMALL, "--op", "cumsum", "--op", "ttir.pad", "--dtype", "bf16", "--cases", 10, "--out", "out")
        == 0
    )
    assert fuzz("--resume", "--cases", 20, "--out", "out") == 0
    aim = summary_of()["aim"]
    assert (aim["ops"], aim["cases"], aim["hits"] >= 16) == (["cumsum", "ttir.pad"], 20, True)
    assert re.search(f"cases that hit the aim +{aim['hits']} +20", capsys.readouterr().out)
    assert fuzz("--resume", "--op", "abs", "--out", "out") == 2


def test_an_op_that_the_target_does_not_take_is_no_gap():
    ops = Searcher(SearchSettings()).reachable()["ops"]
    assert "chlo.erf" in ops and "chlo.lgamma" not in ops


def test_a_folder_of_tests_is_drawn_from_without_those_that_are_wrong(capsys):
    Path("suite/negative").mkdir(parents=True)
    Path("suite/large.mlir").write_text(STABLEHLO.replace("8x8", "65536x65536"))
    Path("suite/negative/wrong.mlir").write_text(STABLEHLO.replace("%0, %a", "%0, %b"))
    assert fuzz("--seed", 1, "--from", "suite", "--cases", 10, "--out", "out") == 0
    assert summary_of()["coverage"]["ops"]["stablehlo.tanh"]
    assert "skips 1 of 2 files; the first is suite/negative/wrong.mlir:3" in capsys.readouterr().err
    assert fuzz("--from", "suite/large.mlir", "suite/negative/wrong.mlir", "--out", "named") == 2


def test_programs_are_drawn_from_a_stablehlo_model():
    Path("model.mlir").write_text(STABLEHLO)
    assert fuzz("--seed", 1, "--from", "model.mlir", "--cases", 10, "--out", "out") == 0
    coverage = summary_of()["coverage"]
    assert coverage["families"] == {"from-stablehlo": 10}
    assert coverage["ops"]["stablehlo.tanh"]
    assert tilefuzz("report", "out", "-o", "page.html") == 0
    assert "stablehlo.tanh" in Path("page.html").read_text()


def test_a_terminal_gets_a_progress_bar():
    ours, theirs = pty.openpty()
    command = [sys.executable, "-m", "harness.cli", "fuzz", "-n0", "--cases=20"]
    subprocess.run(["stty", "cols", "100", "rows", "24"], stdin=theirs, check=True)
    shown = b""
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=theirs), suppress(OSError):
        os.close(theirs)
        while chunk := os.read(ours, 4096):
            shown += chunk
    os.close(ours)
    assert re.search(r"\r100% \|.{30}\| 20 cases in \d+ s, 0 findings", shown.decode())


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (("--fault", "nope"), "there is no fault 'nope'"),
        (("--target", "nope"), "there is no target 'nope'"),
        (("--family", "nope", "--out", "a/b/c"), "there is no family 'nope'"),
        (("--option", "nope=1"), "has no option 'nope'"),
        (("--baseline-target", "nope"), "the baseline: there is no target 'nope'"),
        (("--op", "cumsun"), "the nearest are cumsum"),
        (("--pass", "canonicalise"), "the nearest are canonicalize"),
        (("--from", "gone.mlir"), "gone.mlir"),
        (("--known-findings", "gone.toml"), "gone.toml"),
        (("--resume",), "no campaign to resume"),
        (("--tx", "popen"), "-n and --tx"),
    ],
)
def test_bad_usage_is_named_and_leaves_nothing(words, complaint, capsys):
    assert fuzz(*words) == 2
    assert complaint in capsys.readouterr().err
    assert os.listdir() == []


def test_a_worker_process_reports_bad_usage_once():
    status, printed = run("fuzz", "-n", 2, "--fault", "nope")
    assert (status, printed.count("there is no fault"), os.listdir()) == (2, 1, [])


@pytest.mark.parametrize(
    "words", ["--time 0", "--time nan", "--cases -1", "--seed x", "--shard 5/4", "--shard 0/0", "-n many"]
)
def test_bad_values_are_refused(words, capsys):
    with pytest.raises(SystemExit, match="2"):
        fuzz(*words.split())
    assert repr(words.split()[1]) in capsys.readouterr().err


def test_a_bug_of_ours_is_counted_apart_and_is_no_pass(monkeypatch, capsys):
    test = Searcher.test
    monkeypatch.setattr(
        Searcher, "test", lambda self, n, *rest: 1 / 0 if n % 5 == 3 else test(self, n, *rest)
    )
    assert fuzz(*SMALL, "--cases", 10, "--out", "out") == 3
    assert "2 cases could not be judged" in capsys.readouterr().out
    [error] = summary_of()["errors"]
    assert error["first_case"] == 3
    assert "ZeroDivisionError" in error["traceback"]


def test_a_mistake_in_our_export_is_our_error_and_no_finding(monkeypatch):
    monkeypatch.setattr(Failing, "step", EXPORT)
    assert fuzz("--seed", 1, "--fault", FAULT, "--cases", 30, "--out", "out") == 3
    summary = summary_of()
    [error] = summary["errors"]
    assert "own export is at fault" in error["traceback"] and not summary["findings"]


def test_help_imports_nothing_heavy():
    script = "import sys, harness.cli as cli\ntry: cli.main(['--help'])\nfinally: print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout.split()
    assert "fuzz" in loaded
    assert not {"numpy", "pytest", "hypothesis"} & set(loaded)
