"""Whether `--diff` aims at what tt-mlir's fix commits fixed, and how much sooner it finds their faults.

It needs a clone of tenstorrent/tt-mlir. Only each commit's diff is read, without its message or a checkout.
"""

import argparse
import subprocess
import time
import tomllib
from dataclasses import replace
from pathlib import Path
from statistics import median

from tabulate import tabulate
from unidiff.patch import PatchSet

from benchmarks.faults import NoTriage
from harness.campaign.search import Searcher, SearchSettings
from harness.campaign.tally import Tally
from harness.diffs.op_names import key_of
from harness.diffs.touched import Touched, touched_by
from harness.judging.diff_aim import DiffAim
from harness.judging.gate import judge
from harness.judging.target_under_test import open_spec
from harness.targets.protocol import TargetSpec

_LABELS = tomllib.loads(Path(__file__).with_name("diff_labels.toml").read_text("utf-8"))


def touched_in(clone: Path, commit: str) -> Touched:
    command = ["git", "-C", str(clone), "show", "--format=", "--no-color", commit]
    return touched_by(PatchSet(subprocess.check_output(command, text=True, errors="replace")), None)


def report_aims(clone: Path, part: str) -> None:
    """A name counts only if the built-in target can aim at it. Without labels, only no aim is right."""
    target, rows = open_spec(TargetSpec()), []
    for commit, labels in _LABELS[part].items():
        goals = [goal.split("\t") for goal in DiffAim(target, *touched_in(clone, commit)).goals]
        ops = {key_of(name) for kind, name, _ in goals if kind == "op"}
        passes = {name for kind, name, _ in goals if kind == "pass"}
        has_op = not ops.isdisjoint(map(key_of, labels["ops"])) if labels["ops"] else None
        has_pass = not passes.isdisjoint(labels["passes"]) if labels["passes"] else None
        is_right = bool(has_op or has_pass) if labels["ops"] or labels["passes"] else not goals
        rows.append((commit, is_right, has_op, has_pass, len(ops), len(passes)))
    print(tabulate(rows, ("commit", "right", "its op", "its pass", "ops", "passes"), missingval="-"))
    _, *flags, op_counts, pass_counts = zip(*rows, strict=True)
    for label, column in zip(("right", "its op", "its pass"), flags, strict=True):
        print(f"{label}: {column.count(True)} of {len(column) - column.count(None)}")
    print(f"median aim: {median(op_counts):g} ops and {median(pass_counts):g} passes")


def first_failure(settings: SearchSettings, limit: int) -> tuple[int | None, float]:
    """The cases and CPU seconds until a case fails that passes without the fault. Probing is included."""
    right, start = open_spec(TargetSpec()), time.process_time()
    searcher = Searcher(settings)
    searcher.triage = triage = NoTriage(searcher.target)
    for number in range(limit):
        if searcher.test(number, Tally()):
            failing = triage.latest
            if not judge(right, failing.case, with_values=failing.has_values).failures:
                return number + 1, time.process_time() - start
    return None, time.process_time() - start


def report_faults(clone: Path, seed: int, limit: int) -> None:
    rows = []
    for fault, commit in _LABELS["faults"].items():
        entry, programs = touched_in(clone, commit)
        plain = SearchSettings(TargetSpec(fault=fault), seed)
        aimed = replace(plain, diff=entry, diff_programs=programs)
        rows.append((fault, *first_failure(plain, limit), *first_failure(aimed, limit)))
    headers = ("fault", "default: cases", "CPU s", "--diff: cases", "CPU s")
    print(tabulate(rows, headers, floatfmt=".1f", missingval=f">{limit}"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=_LABELS)
    parser.add_argument("clone", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--cases", type=int, default=500)
    args = parser.parse_args()
    if args.part == "faults":
        report_faults(args.clone, args.seed, args.cases)
    else:
        report_aims(args.clone, args.part)


if __name__ == "__main__":
    main()
