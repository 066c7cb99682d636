"""Turns cost regressions into findings, one for each cause, and replays them."""

import time
from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from harness.findings.description import explain, finding_from
from harness.findings.record import Duplicate, Finding
from harness.findings.repro import Repro
from harness.findings.signature import Signature, finding_id
from harness.generators.case import Case
from harness.judging.baseline import baseline_case
from harness.judging.build import judge_build
from harness.judging.cost import CostChange, Trend, compare_costs
from harness.judging.cost_blame import CostBlame, blame_cost, shows, signs_of
from harness.judging.gate import judge
from harness.judging.verdict import Status
from harness.shrinking.costs import Costly, shrunk_cost
from harness.targets.protocol import FailureKind
from harness.targets.toolchain import Toolchain

# Shrinking a cost must leave a short campaign most of its time for wrong results.
_MOST_SECONDS = 30.0
# A sign that shrinking removes was harmless in that case. It is tried on this many before it is put aside.
_MOST_TRIES = 3


def cost_signature(blame: CostBlame) -> str:
    return str(Signature(FailureKind.COST, blame.step, blame.cause, blame.rule))


def cost_repro(target: Toolchain, case: Case, signature: str) -> Repro:
    """The repro has no inputs, since a cost does not depend on them."""
    bare = Case(case.module, [], case.options)
    return Repro(bare, target.spec.name, signature, target.spec.fault, target.build)


class CostTriage:
    """Shrinks one case for each sign of a regression, and counts later cases with that sign as duplicates.

    A sign is shrunk a second time if it first showed within the limit, and then shows past it.
    """

    def __init__(self, target: Toolchain) -> None:
        self._target = target
        self._signatures: dict[str, str] = {}
        self._tries = Counter[str]()
        # For each signature that has been reported, whether its repro is past the limit.
        self._reported: dict[str, bool] = {}

    def identify(self, case: Case, change: CostChange, number: int) -> Finding | Duplicate | None:
        """Gives None if the baseline gets the case wrong, since the growth is then the price of a fix."""
        if self._is_wrong_before(case):
            return None
        signs = signs_of(change)
        known = [self._signatures[sign] for sign in signs if sign in self._signatures]
        untried = [sign for sign in signs if sign not in self._signatures]
        sign = min(untried, key=self._tries.__getitem__, default=None)
        if sign is None and change.is_past_limit and not any(self._reported[name] for name in known):
            sign = signs[0]
        if sign is None:
            return _duplicate(known[0], number)
        started = time.monotonic()
        small = shrunk_cost(Costly(self._target, case, change, sign), _MOST_SECONDS)
        blame = blame_cost(self._target, small.case, small.change)
        signature = cost_signature(blame)
        self._tries[sign] += 1
        if shows(small.change, sign) or self._tries[sign] >= _MOST_TRIES:
            self._signatures[sign] = signature
        # The other signs of a shrunk case follow from its cause.
        for other in signs_of(small.change):
            self._signatures.setdefault(other, signature)
        if signature in self._reported and self._reported[signature] >= small.change.is_past_limit:
            return _duplicate(signature, number)
        self._reported[signature] = small.change.is_past_limit
        finding = _finding(small, blame, number)
        finding["shrink_seconds"] = time.monotonic() - started
        return finding

    def _is_wrong_before(self, case: Case) -> bool:
        baseline = self._target.baseline
        assert baseline is not None
        return bool(judge_build(baseline, *baseline_case(self._target, case), case.has_values).failures)


def _duplicate(signature: str, number: int) -> Duplicate:
    return {"id": finding_id(signature), "signature": signature, "first_case": number}


def _finding(costly: Costly, blame: CostBlame, number: int) -> Finding:
    repro, change = cost_repro(costly.target, costly.case, cost_signature(blame)), costly.change
    finding = finding_from(repro, FailureKind.COST, blame.step, str(change), number)
    finding["files"]["cost.txt"] = finding["files"].pop("mismatch.txt")
    if blame.around is not None:
        finding["files"] |= dict(zip(("baseline.mlir", "new.mlir"), blame.around, strict=True))
    finding["growth"], finding["is_within_limit"] = round(change.growth, 4), not change.is_past_limit
    return finding


class CostReplay(NamedTuple):
    """`change` and `signature` are set if the cost is still higher than the baseline's."""

    status: Status
    signature: str | None
    message: str
    change: CostChange | None = None


def replay_cost(target: Toolchain, case: Case) -> CostReplay:
    """The status is `finding` only past the limit, or if the program no longer compiles or runs."""
    if target.baseline is None:
        message = "a cost is judged against a baseline; name one, as with --baseline-command"
        return CostReplay(Status.UNCHECKED, None, message)
    verdict = judge(target, replace(case, inputs=[]), with_values=False)
    if verdict.status != Status.PASS:
        return CostReplay(verdict.status, None, verdict.message)
    change = compare_costs(target, case)
    if change is None:
        return CostReplay(Status.UNCHECKED, None, "the two builds give no TTNN whose costs can be compared")
    if isinstance(change, Trend) or not change.is_regression:
        return CostReplay(Status.PASS, None, "")
    blame = blame_cost(target, case, change)
    signature, status = cost_signature(blame), Status.FINDING if change.is_past_limit else Status.PASS
    return CostReplay(status, signature, explain(signature, blame.step, str(change)), change)
