"""Names the guilty pattern of an optimiser whose patterns can be switched on one by one."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import partial

from harness.generators.case import Case
from harness.judging.build import judge_build
from harness.targets.compilers.optimiser import Optimiser, Rounds
from harness.targets.process.diagnosis import comparable
from harness.targets.protocol import Failure, FailureKind, Symptom
from harness.targets.toolchain import Toolchain


def guilty_pattern(target: Toolchain, case: Case, failure: Failure) -> str | None:
    """None if the failure needs no pattern. Several are joined by `+` if they fail only together."""
    compiler, contract = target.compiler, target.contract(case.options)
    # Each run of a hang would take the whole time limit.
    if not isinstance(compiler, Optimiser) or not compiler.patterns or failure.kind == FailureKind.HANG:
        return None

    def symptoms(rounds: Rounds) -> list[Symptom]:
        with target.compiling_with(partial(compiler.compile_in_rounds, rounds)):
            found = judge_build(target, case, contract, case.has_values).failures
        return [comparable(one.symptom) for one in found]

    needed = _needed(compiler.patterns, lambda names: comparable(failure.symptom) in symptoms([names]))
    if len(needed) > 1:
        # Some patterns only turn the guilty one's invalid IR into this symptom, as by crashing on it.
        needed = _needed(needed, lambda names: bool(symptoms([names]))) or needed
    if len(needed) < 2:
        return next(iter(needed), None)
    # The guilty pattern is the first to leave the program wrong. The others only prepare the program for it.
    turns = [[name] for name in needed] * len(needed)
    if not symptoms(turns):
        return "+".join(sorted(needed))
    return turns[bisect_left(range(len(turns)), True, key=lambda last: bool(symptoms(turns[: last + 1])))][0]


def _needed(names: Sequence[str], fails: Callable[[Sequence[str]], bool]) -> list[str]:
    """A set of names that fails, found by halving the list for each. It is empty if all of them pass."""
    needed: list[str] = []
    if not fails(names):
        return needed
    while names and not fails(needed):
        last = bisect_left(range(len(names) - 1), True, key=lambda at: fails([*names[: at + 1], *needed]))
        needed, names = [names[last], *needed], names[:last]
    return needed
