"""Gives NNSmith 0.1 a budget of CPU time on XLA's CPU backend, and lists its reports by symptom."""

import argparse
import math
import signal
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from tabulate import tabulate

from benchmarks.nnsmith_runs import NNSmith, Run


def spend(nnsmith: NNSmith, seed: int, seconds: int) -> Iterator[Run]:
    """A crash of the compiler ends NNSmith's process, so the next seed gets the time that is left."""
    left = float(seconds)
    while left >= 1:
        run = nnsmith.fuzz(seed, math.ceil(left))
        yield run
        left, seed = left - run.cpu_seconds, seed + 1


def symptoms(runs: list[Run]) -> Counter[str]:
    # A report's folder is named bug-SYMPTOM-STAGE-NUMBER.
    found = Counter(" in ".join(one.name.split("-")[1:-1]) for run in runs for one in run.root.glob("bug-*"))
    return found + Counter(
        f"ended with status {run.status}: see {run.log.name}"
        for run in runs
        if run.status not in (0, -signal.SIGKILL)
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("python", type=Path, help="an interpreter with nnsmith, tensorflow-cpu and tf-keras")
    parser.add_argument("out", type=Path, help="a new folder for its logs and reports")
    parser.add_argument("--seconds", type=int, default=600, help="of CPU, with start-up and without probing")
    parser.add_argument("--seed", type=int, default=9101)
    args = parser.parse_args()
    if not args.python.is_file():
        parser.error(f"{args.python} is no file")
    if args.out.exists():
        parser.error(f"{args.out} exists already")
    args.out.mkdir(parents=True)
    nnsmith = NNSmith(args.python, args.out, model="tensorflow", backend="xla")
    try:
        probe = nnsmith.prepare("probe")
    except RuntimeError as error:
        parser.exit(2, f"{error}\n")
    print(f"Probing its operators took {probe.cpu_seconds:.0f} CPU s, which are not counted.\n")
    runs = list(spend(nnsmith, args.seed, args.seconds))
    rows = [(run.root.name, run.cpu_seconds, run.attempts, run.cases) for run in runs]
    print(tabulate(rows, ("process", "CPU s", "cases begun", "cases run"), floatfmt=".1f"), end="\n\n")
    print(tabulate(symptoms(runs).most_common(), ("symptom", "reports")))


if __name__ == "__main__":
    main()
