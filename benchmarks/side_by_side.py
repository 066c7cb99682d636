"""Checked compilations a CPU second in default campaigns of this checkout and another, and their ratio."""

import argparse
import os
import tempfile
from collections import Counter
from contextlib import chdir
from pathlib import Path

from tabulate import tabulate

from benchmarks.campaigns import run_campaign

_HERE = Path(__file__).resolve().parent.parent


def measure(checkout: Path, *arguments: object) -> Counter[str]:
    """The cases, checked compilations and CPU milliseconds of one campaign, with start-up and triage."""
    os.environ["PYTHONPATH"] = str(checkout)
    summary, _ = run_campaign("-n", 0, *arguments)
    totals = Counter(summary["coverage"]["totals"])
    # A release without that count compiles each case once.
    checked = totals["checked_compilations"] or totals["pass"] + totals["finding"] + totals["old"]
    return Counter(cases=summary["cases"], checked=checked, milliseconds=round(1000 * summary["cpu_seconds"]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", type=Path, help="the root of the other checkout")
    parser.add_argument("--target", default="builtin")
    parser.add_argument("--cases", type=int, default=5000, help="for each campaign")
    parser.add_argument("--seeds", type=int, default=2, help="how many campaigns each side runs, in turns")
    args = parser.parse_args()
    if not (args.other / "harness" / "cli.py").is_file():
        parser.error(f"{args.other} is no checkout of Tilefuzz")
    sides: list[tuple[Path, Counter[str]]] = [(_HERE, Counter()), (args.other.resolve(), Counter())]
    # The current folder must not be a checkout, since Python would import from there first.
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        # An installed package has its bytecode, so each side first compiles that in an uncounted run.
        os.environ.update(PYTHONPYCACHEPREFIX=scratch, PYTHONDONTWRITEBYTECODE="")
        for checkout, _ in sides:
            measure(checkout, "--target", args.target, "--seed", 0, "--cases", 1, "--no-shipped-findings")
        for seed in range(1, args.seeds + 1):
            for checkout, total in sides:
                total.update(
                    measure(checkout, "--target", args.target, "--seed", seed, "--cases", args.cases)
                )
    rows = []
    for checkout, total in sides:
        seconds = total["milliseconds"] / 1000
        rows.append(
            (
                checkout,
                total["cases"],
                total["checked"],
                seconds,
                total["cases"] / seconds,
                total["checked"] / seconds,
            )
        )
    headers = ("checkout", "cases", "checked compilations", "CPU s", "cases/CPU s", "checked/CPU s")
    print(tabulate(rows, headers, floatfmt=".1f"))
    ours, theirs = rows
    checked, cases = ours[-1] / theirs[-1], ours[-2] / theirs[-2]
    print(f"\nRatio on {args.target}: {checked:.2f} in checked compilations, {cases:.2f} in cases")


if __name__ == "__main__":
    main()
