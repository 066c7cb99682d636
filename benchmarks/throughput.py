"""Cases a CPU second, beside an empty Hypothesis test and NNSmith in the same run, and the cost by stage."""

import argparse
import math
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from hypothesis import HealthCheck, given, seed, settings
from hypothesis import strategies as st
from tabulate import tabulate

from benchmarks.campaigns import run_campaign
from benchmarks.nnsmith_runs import NNSmith
from compiler.pipeline import compile_module
from harness.campaign.search import Searcher, SearchSettings
from harness.campaign.tally import Tally
from harness.judging.build import judge_execution
from harness.oracles.reference import evaluate
from harness.targets.simulator import run_on_device

T = TypeVar("T")

_SIZES = (5, 10)
_EMPTY_DRAWS = 60


def empty_test_rate(examples: int) -> float:
    ran = 0

    @seed(0)
    @settings(max_examples=examples, database=None, deadline=None, suppress_health_check=list(HealthCheck))
    @given(st.data())
    def empty(data: st.DataObject) -> None:
        nonlocal ran
        ran += 1
        for _ in range(_EMPTY_DRAWS):
            data.draw(integers)

    integers = st.integers(0, 100)
    started = time.process_time()
    empty()
    return ran / (time.process_time() - started)


def nnsmith_rates(python: Path, seconds: int) -> dict[int, float]:
    """Its own fuzzing loop on the torchjit back end, without its start-up, for each size of program."""
    with tempfile.TemporaryDirectory() as scratch:
        nnsmith = NNSmith(python, Path(scratch), model="torch", backend="torchjit")
        nnsmith.prepare("probe")
        start_up = nnsmith.prepare("start-up").cpu_seconds
        rates = {}
        for nodes in _SIZES:
            run = nnsmith.fuzz(nodes, math.ceil(start_up + seconds), f"mgen.max_nodes={nodes}")
            rates[nodes] = run.cases / (run.cpu_seconds - start_up)
        return rates


def stage_costs(max_ops: int, cases: int) -> dict[str, float]:
    """CPU milliseconds a case."""
    searcher, tally = Searcher(SearchSettings(seed=1, max_ops=max_ops)), Tally()
    costs: Counter[str] = Counter()

    def timed(stage: str, work: Callable[..., T], *arguments: object) -> T:
        started = time.process_time_ns()
        result = work(*arguments)
        costs[stage] += time.process_time_ns() - started
        return result

    for number in range(cases):
        case = timed("generate", searcher.case, number)
        contract = searcher.target.contract(case.options)
        timed("  of which reference", evaluate, case.module.entry, case.inputs, contract)
        compiled = timed("compile", compile_module, case.module, case.options).module
        execution = timed("device", run_on_device, compiled, case.inputs, case.options)
        timed("record", tally.add, case, timed("compare", judge_execution, execution, case, contract))
    return {stage: nanoseconds / 1e6 / cases for stage, nanoseconds in costs.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=20, help="for each campaign")
    parser.add_argument(
        "--nnsmith", type=Path, metavar="PYTHON", help="an interpreter with nnsmith and torch"
    )
    args = parser.parse_args()
    seconds = args.seconds
    peers = nnsmith_rates(args.nnsmith, seconds) if args.nnsmith else {}
    empty = empty_test_rate(100 * seconds)
    rows = []
    for max_ops in _SIZES:
        summary, _ = run_campaign("--seed", 1, "-n", 1, "--time", seconds, "--max-ops", max_ops)
        totals, rate = summary["coverage"]["totals"], summary["cases"] / summary["cpu_seconds"]
        peer = peers.get(max_ops)
        beside_peer = (peer, rate / peer) if peer else (peer, None)
        programs = (totals[name] / summary["cases"] for name in ("ops", "multi_tile"))
        rows.append((max_ops, rate, rate / empty, *beside_peer, *programs))
    headers = (
        "max ops",
        "cases/CPU s",
        "/ empty test",
        "NNSmith",
        "/ NNSmith",
        "mean ops",
        "share over one tile",
    )
    print(f"An empty Hypothesis test of {_EMPTY_DRAWS} integer draws: {empty:.0f} examples a CPU second\n")
    print(tabulate(rows, headers, floatfmt=".2f"), end="\n\n")
    costs = [stage_costs(max_ops, 50 * seconds) for max_ops in _SIZES]
    by_stage = [(stage, *(column[stage] for column in costs)) for stage in costs[0]]
    print(tabulate(by_stage, ("CPU ms a case", *(f"max ops {size}" for size in _SIZES)), floatfmt=".2f"))
    one, two = (run_campaign("--seed", 1, "-n", workers, "--time", seconds)[0]["cases"] for workers in (1, 2))
    print(f"\nDefault campaign, {seconds} s: {one} cases on one worker, {two} on two: {two / one:.2f} times")


if __name__ == "__main__":
    main()
