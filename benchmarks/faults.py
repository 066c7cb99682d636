"""How soon the default campaign finds each known bug, how far it shrinks it, and whom it blames.

The modes:
  campaign  runs `tilefuzz fuzz` on each fault.
  first     gives the cases and CPU seconds to the first failure. It is far cheaper: all faults share each
            generated case, though each is charged for it, and nothing is shrunk.
  shrinker  shrinks that first failure twice: by Hypothesis alone, and by the reducer alone.
"""

import argparse
import time
from collections.abc import Iterator
from math import inf
from statistics import median
from typing import NamedTuple

import numpy as np
from tabulate import tabulate
from tqdm import tqdm

from benchmarks.campaigns import run_campaign
from benchmarks.usual_checks import allclose_passes, pearson_passes
from harness.campaign.case_numbering import NumberedCases
from harness.campaign.search import Searcher, SearchSettings
from harness.campaign.tally import Tally
from harness.faults import FAULTS
from harness.faults.fault import Fault
from harness.findings.triage import Triage
from harness.generators.case import Case
from harness.judging.aiming import cases_for
from harness.judging.blame import Failing
from harness.judging.gate import judge
from harness.judging.target_under_test import open_spec
from harness.shrinking.reducer import reduced
from harness.targets.protocol import TargetSpec

# Findings are counted in a campaign this long, or three times as long as it took to find the first.
_COUNTING_CASES = 1000


class Trial(NamedTuple):
    """`seconds` is the whole command's wall time, less shrinking. `usual`: each usual check objects."""

    cases: int
    seconds: float
    shrink_seconds: float
    ops: int
    named: bool
    usual: tuple[bool, bool] | None


def trial(fault: Fault, seed: int, args: argparse.Namespace) -> Trial | None:
    summary, seconds = run_campaign(
        "--fault", fault.name, "--seed", seed, "-n", args.workers, "--time", args.time, "--stop-on-first"
    )
    if not summary["findings"]:
        return None
    finding = min(summary["findings"], key=lambda entry: entry["found_seconds"])
    number, shrinking = finding["first_case"], finding["shrink_seconds"]
    usual = usual_checks_catch(fault, seed, number)
    return Trial(
        number + 1, seconds - shrinking, shrinking, finding["ops"], finding["pass"] == fault.blame, usual
    )


def usual_checks_catch(fault: Fault, seed: int, number: int) -> tuple[bool, bool] | None:
    """For Pearson and allclose, on the case as it was found. None if its failure is not one of values."""
    searcher = Searcher(SearchSettings(TargetSpec(fault=fault.name), seed))
    verdict = judge(searcher.target, searcher.case(number))
    if verdict.mismatch is None or verdict.execution.failures:
        return None
    bounds, actual = verdict.mismatch.expected, verdict.mismatch.actual
    defined = np.isfinite(bounds.middle())
    expected, actual = np.asarray(bounds.middle())[defined], actual[defined]
    return not pearson_passes(expected, actual), not allclose_passes(expected, actual)


def count_findings(fault: Fault, first: Trial, seed: int, args: argparse.Namespace) -> int:
    cases = max(_COUNTING_CASES, 3 * first.cases)
    limits = "--cases", cases, "--time", args.time
    return len(
        run_campaign("--fault", fault.name, "--seed", seed, "-n", args.workers, *limits)[0]["findings"]
    )


def share(flags: list[bool]) -> str:
    return f"{sum(flags)}/{len(flags)}" if flags else "-"


def caught(trials: list[Trial], check: int) -> str:
    return share([one.usual[check] for one in trials if one.usual is not None])


class SharedCases(NumberedCases):
    """Generates each case once for all the faults. `seconds` is the CPU time that this has taken."""

    def __init__(self, seed: int) -> None:
        super().__init__(cases_for(open_spec(TargetSpec())), seed)
        self.seconds = 0.0
        self._kept: dict[int, Case] = {}

    def __getitem__(self, number: int) -> Case:
        if number not in self._kept:
            start = time.process_time()
            self._kept = {number: super().__getitem__(number)}
            self.seconds += time.process_time() - start
        return self._kept[number]


class NoTriage(Triage):
    """Keeps the latest failure as it is."""

    latest: Failing

    def identify(self, failing: Failing, *_: object, **__: object) -> str:
        self.latest = failing
        return failing.failure.kind


class Hunter(Searcher):
    """A campaign's search for one fault, without its triage."""

    triage: NoTriage

    def __init__(self, fault: str, seed: int, cases: SharedCases) -> None:
        super().__init__(SearchSettings(TargetSpec(fault=fault), seed))
        self._cases = cases
        self.triage = NoTriage(self.target)
        self.seconds = 0.0

    def failure_in(self, number: int) -> Failing | None:
        start = time.process_time()
        found = self.test(number, Tally())
        self.seconds += time.process_time() - start
        return self.triage.latest if found else None


class Catch(NamedTuple):
    """A fault's first failure, in case `number`, after so many CPU `seconds` of generating and judging."""

    fault: str
    number: int
    seconds: float
    failing: Failing
    cases: NumberedCases


def first_failures(names: list[str], seed: int, limit: int, *, in_variants: bool) -> Iterator[Catch]:
    """Without `in_variants`, a failure counts only under the options that its case was drawn with."""
    right, cases = open_spec(TargetSpec()), SharedCases(seed)
    left = {name: Hunter(name, seed, cases) for name in names}
    for number in tqdm(range(limit), disable=None, leave=False):
        if not left:
            return
        case = cases[number]
        for name, hunter in list(left.items()):
            failing = hunter.failure_in(number)
            if failing is None or not (in_variants or failing.case.options == case.options):
                continue
            # A case that also fails without the fault has not found it.
            if not judge(right, failing.case, with_values=failing.has_values).failures:
                del left[name]
                yield Catch(name, number, cases.seconds + hunter.seconds, failing, cases)


def report_first(names: list[str], seeds: range, args: argparse.Namespace) -> None:
    results: dict[tuple[str, int], tuple[float, float]] = {
        (name, seed): (inf, inf) for name in names for seed in seeds
    }
    for seed in seeds:
        for catch in first_failures(names, seed, args.cases, in_variants=True):
            results[catch.fault, seed] = catch.number + 1, catch.seconds
    rows = [(*key, *(None if value == inf else value for value in result)) for key, result in results.items()]
    print(
        tabulate(rows, ("fault", "seed", "cases", "CPU s"), floatfmt=".2f", missingval="missed"), end="\n\n"
    )
    cases, seconds = zip(*results.values(), strict=True)
    print(f"found within {args.cases} cases: {share([count < inf for count in cases])}")
    print(f"median, misses included: {median(cases):g} cases, {median(seconds):.2f} CPU seconds")


class Shrinking(NamedTuple):
    """The ops left and the CPU seconds spent by Hypothesis, by the reducer, and by one after the other."""

    hypothesis_ops: int
    reducer_ops: int
    both_ops: int
    hypothesis_seconds: float
    reducer_seconds: float
    both_seconds: float
    tries: int


def shrink_each_way(catch: Catch, most_tries: float) -> Shrinking:
    failing, tried = catch.failing, []

    def still_fails(case: Case) -> bool:
        tried.append(case.family)
        return failing.reproduced_by(case) is not None

    start = time.process_time()
    case = catch.cases.shrink(catch.number, still_fails, most_tries)
    shrunk = time.process_time()
    after = reduced(failing.reproduced_by(case) or failing).case
    both = time.process_time()
    alone = reduced(failing).case
    hypothesis_ops, reducer_ops, both_ops = (one.module.entry.op_count for one in (case, alone, after))
    seconds = shrunk - start, time.process_time() - both, both - start
    return Shrinking(hypothesis_ops, reducer_ops, both_ops, *seconds, len(tried))


def report_shrinker(names: list[str], seeds: range, args: argparse.Namespace) -> None:
    rows, results = [], []
    for seed in seeds:
        for catch in first_failures(names, seed, args.cases, in_variants=False):
            results.append(shrink_each_way(catch, args.tries))
            rows.append((catch.fault, seed, catch.failing.case.module.entry.op_count, *results[-1]))
    ways = "Hypothesis", "reducer", "both"
    headers = "fault", "seed", "ops", *ways, *(f"{way} s" for way in ways), "tries"
    print(tabulate(rows, headers, floatfmt=".2f"), end="\n\n")
    print(f"found within {args.cases} cases: {len(results)}/{len(names) * len(seeds)}")
    close = [one.hypothesis_ops <= one.reducer_ops + 1 for one in results]
    print(f"Hypothesis alone ends within one op of the reducer: {share(close)}")
    for way, seconds in zip(ways, list(zip(*results, strict=True))[3:6], strict=False):
        print(f"CPU seconds, {way}: {sum(seconds):.1f} in all, median {median(seconds):.2f}")


def report_campaigns(names: list[str], seeds: range, args: argparse.Namespace) -> None:
    rows, everything, small, counts, reliable = [], [], [], [], []
    for name in tqdm(names, disable=None):
        fault = FAULTS[name]
        by_seed = {seed: one for seed in seeds if (one := trial(fault, seed, args)) is not None}
        found = list(by_seed.values())
        everything += found
        small += [one.ops <= fault.min_ops + 1 for one in found]
        reliable.append(len(found) >= 0.8 * len(seeds))
        row: list[object] = [name, f"{len(found)}/{len(seeds)}"]
        if found:
            counts.append(count_findings(fault, found[0], min(by_seed), args))
            cases, seconds, shrinking, ops = (median(column) for column in list(zip(*found, strict=True))[:4])
            row += [round(cases), seconds, shrinking, f"{ops:g} ({fault.min_ops})"]
            row += [share([one.named for one in found]), counts[-1], caught(found, 0), caught(found, 1)]
        rows.append(row)
    headers = (
        "fault",
        "found",
        "cases",
        "find s",
        "shrink s",
        "ops (min)",
        "pass",
        "findings",
        "Pearson",
        "allclose",
    )
    print(tabulate(rows, headers, floatfmt=".1f"), end="\n\n")
    missed = [float("inf")] * (len(rows) * len(seeds) - len(everything))
    waits = [one.seconds for one in everything] + missed
    totals = {
        "faults found in at least 4 of 5 seeds": share(reliable),
        "median seconds to find, misses included": f"{median(waits):.1f}",
        "median seconds to shrink": f"{median([one.shrink_seconds for one in everything] or missed):.2f}",
        "repros of at most min_ops + 1 ops": share(small),
        "pass named rightly": share([one.named for one in everything]),
        "median findings for a fault": median(counts or [0]),
        "wrong values that Pearson >= 0.99 catches": caught(everything, 0),
        "wrong values that allclose catches": caught(everything, 1),
    }
    print(tabulate(totals.items(), tablefmt="plain", disable_numparse=True))


def main() -> None:
    modes = {"campaign": report_campaigns, "first": report_first, "shrinker": report_shrinker}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("faults", nargs="*", metavar="FAULT", help="default: all")
    parser.add_argument("--mode", choices=modes, default="campaign")
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--first-seed", type=int, default=1)
    parser.add_argument("--time", type=float, default=60, help="campaign: the limit for each")
    parser.add_argument("-n", "--workers", type=int, default=2, help="campaign: its workers")
    parser.add_argument("--cases", type=int, default=3000, help="first, shrinker: the limit for each fault")
    parser.add_argument(
        "--tries", type=int, default=inf, help="shrinker: the most cases that Hypothesis runs"
    )
    args = parser.parse_args()
    if unknown := set(args.faults) - set(FAULTS):
        parser.error(f"there is no fault {min(unknown)!r}")
    if args.seeds < 1:
        parser.error("--seeds must be at least 1")
    modes[args.mode](args.faults or list(FAULTS), range(args.first_seed, args.first_seed + args.seeds), args)


if __name__ == "__main__":
    main()
