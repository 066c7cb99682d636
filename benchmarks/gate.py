"""Measures the merge gate: whether it goes red for just what a change broke, and what the baseline costs."""

import argparse
from dataclasses import replace
from random import Random
from unittest.mock import patch

from benchmarks.campaigns import run_campaign
from harness.campaign.search import Searcher, SearchSettings
from harness.campaign.tally import Tally
from harness.faults import FAULTS
from harness.faults.fault import Fault, never
from harness.findings.replay import replay
from harness.judging.target_under_test import opened
from harness.targets.protocol import TargetSpec
from harness.targets.toolchains.builtin import BuiltinTarget
from reports.records import Summary, is_open

_OLD_FAULTS = 10
# For a rare fault, which the usual number of cases has missed.
_MOST_CASES = 5000


def _faults(seed: int) -> tuple[str, str]:
    """Ten old faults and a new one, of which no two swap the same rule."""
    chosen: list[str] = []
    for name in Random(seed).sample(sorted(FAULTS), len(FAULTS)):
        if not any(FAULTS[name].swaps.keys() & FAULTS[other].swaps.keys() for other in chosen):
            chosen.append(name)
    return ",".join(chosen[1 : _OLD_FAULTS + 1]), chosen[0]


def _signatures(summary: Summary) -> list[str]:
    return [finding["signature"] for finding in summary["findings"] if is_open(finding)]


def _outcome(summary: Summary) -> str:
    old, found = summary["coverage"]["totals"].get("old", 0), _signatures(summary)
    consequences = len(summary["findings"]) - len(found)
    return f"{summary['cases']} cases, {old} old, {consequences} consequences; {found}"


def choices(args: argparse.Namespace) -> None:
    """A finding is the new fault's if its repro fails with that fault alone, under the same signature."""
    right = 0
    for seed in range(args.first, args.first + args.count):
        old, new = _faults(seed)
        gate = ("-n", 0, "--seed", seed, "--fault", f"{old},{new}", "--baseline-fault", old)
        repros: dict[str, str] = {}
        summary, _ = run_campaign(*gate, "--cases", args.cases, repros=repros)
        if not repros:
            summary, _ = run_campaign(*gate, "--cases", _MOST_CASES, "--stop-on-first", repros=repros)
        with opened(TargetSpec(fault=new)) as target:
            others = [
                name for name in _signatures(summary) if replay(repros[name], target=target).signature != name
            ]
        right += bool(repros) and not others
        print(f"{seed} {new}: {_outcome(summary)}", flush=True)
        for signature in others:
            print(f"  not the new fault's: {signature}")
    print(f"the new fault and no other: {right} of {args.count}")


def cost(args: argparse.Namespace) -> None:
    """The same cases with and without a baseline that equals the build. The built-in one has ten faults."""
    for seed in range(args.first, args.first + args.count):
        build, baseline = ("--target", args.target), ("--baseline-target", args.target)
        if args.target == "builtin" and not args.clean:
            old, _ = _faults(seed)
            build, baseline = ("--fault", old), ("--baseline-fault", old)
        common = ("-n", 0, "--seed", seed, "--cases", args.cases, *build)
        alone, gated = (run_campaign(*common, *words)[0] for words in ((), baseline))
        share = alone["cpu_seconds"] / gated["cpu_seconds"]
        seconds = f"{alone['cpu_seconds']:.1f} CPU s alone, {gated['cpu_seconds']:.1f} with the baseline"
        print(f"{seed}: {seconds}: {share:.0%} of the cases a CPU second; {_outcome(gated)}", flush=True)


def same_build(args: argparse.Namespace) -> None:
    green = 0
    for seed in range(args.first, args.first + args.count):
        builds = ("--target", args.target, "--baseline-target", args.target)
        summary, _ = run_campaign("-n", args.workers, "--seed", seed, *builds, "--time", args.time)
        green += not summary["findings"]
        print(f"{seed}: {_outcome(summary)}", flush=True)
    print(f"green: {green} of {args.count}")


def fusions(args: argparse.Namespace) -> None:
    """Switches each fusion off in turn, and finds the first case at which the gate reports that.

    A rule can matter only to the cases in which it fires. So one pass over the cases with the whole compiler
    notes those, and only they are given to the gate, in their order.
    """
    whole = BuiltinTarget()
    rules = [rule for rule in whole.compiler.rules if rule.startswith("fuse")]
    for seed in range(args.first, args.first + args.count):
        settings = SearchSettings(TargetSpec(baseline=TargetSpec()), seed)
        cases, waiting, latest = (
            Searcher(settings),
            {rule: _gate_without(rule, settings) for rule in rules},
            0,
        )
        for number in range(args.cases):
            case = cases.case(number)
            fired = whole.compiler.compile(case.module, case.options).coverage.get("rules", ())
            for rule in [rule for rule in waiting if rule in fired]:
                waiting[rule].prepared[number] = case
                found = waiting[rule].test(number, Tally())
                if found is not None and found["signature"] == f"cost in {rule}: no longer fires":
                    print(f"{seed} {rule}: case {number}, {found.get('ops')} op(s)", flush=True)
                    del waiting[rule]
                    latest = number
                elif found is not None:
                    print(f"{seed} {rule}: case {number} is reported as {found['signature']}")
            if not waiting:
                break
        missed = f"; missed: {', '.join(waiting)}" if waiting else ""
        print(f"{seed}: {len(rules) - len(waiting)} of {len(rules)}, the last at case {latest}{missed}")


def _gate_without(rule: str, settings: SearchSettings) -> Searcher:
    name = f"without-{rule}"
    fault = Fault(name, "", "", 0, {rule.partition("/")[2]: never})
    with patch.dict(FAULTS, {name: fault}):
        return Searcher(replace(settings, target=replace(settings.target, fault=name)))


def main() -> None:
    measures = {"choices": choices, "cost": cost, "same-build": same_build, "fusions": fusions}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=measures)
    parser.add_argument("--first", type=int, default=1, help="the first seed")
    parser.add_argument("--count", type=int, default=20, help="how many seeds")
    parser.add_argument("--cases", type=int, default=1000)
    parser.add_argument("--target", help="default: builtin for cost, and tt-mlir for same-build")
    parser.add_argument("--clean", action="store_true", help="for cost: switch no fault on")
    parser.add_argument("--time", type=float, default=40, help="for same-build")
    parser.add_argument("--workers", type=int, default=1, help="for same-build")
    args = parser.parse_args()
    args.target = args.target or ("builtin" if args.measure == "cost" else "tt-mlir")
    measures[args.measure](args)


if __name__ == "__main__":
    main()
