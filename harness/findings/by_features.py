"""Recognises a failure that only its program identifies, such as wrong values or a bare crash.

The case is shrunk step by step, and only until it matches a learned finding.
"""

import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from harness.findings.features import features_of
from harness.findings.learned import LearnedFindings
from harness.findings.lowerings import Lowering, lowering_of, may_be_fused, may_be_imported, may_show
from harness.findings.same_cause import has_same_cause, is_same_rewrite, on_data
from harness.findings.signature import signature_for
from harness.findings.steering import Needs, needs_of, without_needs, without_pattern
from harness.findings.triggers import Triggered, match_trigger
from harness.generators.case import Case
from harness.judging.blame import Failing, is_out_of_time
from harness.judging.gate import judge
from harness.judging.verdict import WRONG_ELEMENTS
from harness.shrinking.reducer import as_handed_over, in_compilers_dialect
from harness.shrinking.schedule import Shrunk, shrinking_steps
from harness.targets.compilers.compiler import Detail
from harness.targets.process.diagnosis import comparable
from harness.targets.protocol import Symptom


class Match(NamedTuple):
    """A learned finding that explains a failure. `rest` gives the case without that bug, if any is left."""

    name: str
    rest: Callable[[], Case | None] = lambda: None


def match_of(learned: LearnedFindings, name: str, failing: Failing, needs: Needs | None = None) -> Match:
    """`needs` says what to take out of the case. By default that is what the finding's repro has."""
    target = failing.target
    needs = needs or (needs_of(learned.repros[name]) if name in learned.repros else None)
    if needs is None or target.compiler.detail is Detail.RULES:
        return Match(name)
    return Match(name, lambda: without_needs(target, as_handed_over(target, failing.case), needs))


def symptom_of(failing: Failing) -> Symptom:
    return comparable(failing.failure.symptom)


class FeatureMatcher:
    def __init__(self, learned: LearnedFindings) -> None:
        self._learned = learned
        # What the guilty pass does in each repro, as far as that has been asked.
        self._lowerings: dict[str, Lowering | None] = {}

    def match(self, failing: Failing, deadline: float, most_seconds: float) -> Match | Failing:
        """The finding that explains the failure, or else the failure, shrunk for at most `most_seconds`."""
        # The triggers cut parts out of the case and run those, so its exported form needs no run of its own.
        whole = failing
        if (handed := as_handed_over(failing.target, failing.case)) is not failing.case:
            whole = Failing(failing.target, handed, replace(failing.verdict, case=None))
        if isinstance(found := self._triggered(whole), Triggered):
            return Match(found.trigger.name, partial(without_pattern, failing.target, whole.case, found.ops))
        if is_out_of_time(failing, deadline):
            return failing.unblamed()
        start = small = found if whole is failing else in_compilers_dialect(failing)
        # If the exported form does not fail, the case is shrunk as TTIR, which has triggers of its own.
        if start is failing and whole is not failing:
            if isinstance(found := self._triggered(failing), Triggered):
                return match_of(self._learned, found.trigger.name, failing)
            start = found
        tried = start
        for small, reached in shrinking_steps(start, min(deadline, time.monotonic() + most_seconds)):
            if is_out_of_time(small, deadline):
                return small.unblamed()
            name = self._match_shrunk(small, reached)
            if name is None and small is not tried:
                found = self._triggered(tried := small)
                name = found.trigger.name if isinstance(found, Triggered) else None
            if name := name or (self._match_lowering(small) if may_be_fused(small) else None):
                return match_of(self._learned, name, failing, needs_of(small.case))
        return small

    def _triggered(self, failing: Failing) -> Triggered | Failing:
        is_stablehlo = failing.case.module.entry.dialect == "stablehlo"
        triggers = self._learned.triggers[symptom_of(failing)]
        found = match_trigger(failing, [one for one in triggers if one.features.is_stablehlo == is_stablehlo])
        if isinstance(found, Triggered):
            self._learned.put_first(symptom_of(failing), found.trigger)
        return found

    def _match_shrunk(self, failing: Failing, reached: Shrunk) -> str | None:
        names, repros = self._learned.names, self._learned.repros
        # Shapes and data do not change what a pass did, so a known rewrite needs no more shrinking.
        if reached >= Shrunk.OPS and failing.rule is not None and signature_for(failing) in names:
            return names[signature_for(failing)]
        if reached < Shrunk.FEATURES:
            return None
        features, triggers = features_of(failing), self._learned.triggers[symptom_of(failing)]
        same = (one.name for one in triggers if one.features == features and failing.may_lie_in(one.step))
        alike = (
            name
            for name, step in dict.fromkeys((one.name, one.step) for one in triggers)
            if name in repros and has_same_cause(failing, features, step, repros[name])
        )
        return (
            next(same, None)
            or self._match_rewrite(failing)
            or next(alike, None)
            or (self._match_lowering(failing) if may_be_imported(failing) else None)
            or self._match_at_level_0(failing)
        )

    def _match_at_level_0(self, failing: Failing) -> str | None:
        """Matches a finding in which another pass makes the same wrong rewrite without the optimiser.

        From level 1 the optimiser's fallbacks take the place of many workarounds.
        """
        case = failing.case
        if failing.rule is None or not case.options.optimization_level:
            return None
        plain = failing.reproduced_by(replace(case, options=replace(case.options, optimization_level=0)))
        is_same = plain is not None and plain.rule == failing.rule
        return self._learned.names.get(signature_for(plain)) if plain and is_same else None

    def _match_rewrite(self, failing: Failing) -> str | None:
        """Matches a finding in which the guilty pass makes the same op, with more or fewer helper ops."""
        if (rule := failing.rule) is None:
            return None
        ours, repros = signature_for(failing), self._learned.repros
        alike = (
            name
            for known, name in self._learned.names.items()
            if known.rule
            and replace(known, rule=rule) == ours
            and is_same_rewrite(on_data(known.rule, repros.get(name)), on_data(rule, failing.case))
        )
        return next(alike, None)

    def _match_lowering(self, failing: Failing) -> str | None:
        """Matches a finding in whose repro the guilty pass lowers the same op in the same way."""
        if failing.failure.symptom not in WRONG_ELEMENTS or (lowering := lowering_of(failing)) is None:
            return None
        for signature, name in self._learned.names.items():
            is_alike = signature.symptom in WRONG_ELEMENTS and signature.step == lowering.step
            repro = self._learned.repros.get(name)
            if is_alike and repro and may_show(repro, lowering) and self._lowering(name, failing) == lowering:
                return name
        return None

    def _lowering(self, name: str, failing: Failing) -> Lowering | None:
        if name not in self._lowerings:
            verdict = judge(failing.target, case := self._learned.repros[name])
            is_failing = bool(verdict.failures)
            self._lowerings[name] = (
                lowering_of(Failing(failing.target, case, verdict)) if is_failing else None
            )
        return self._lowerings[name]
