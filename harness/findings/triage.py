"""Says of each failure which known finding it is, or else shrinks it to a new one.

A failure is matched by its message or its rule in `by_signature`, or else by its program in `by_features`. A
known bug is then taken out of the case with `steering`, and what still fails is triaged in turn.
"""

import time
from collections import defaultdict
from collections.abc import Callable
from math import inf

from compiler.ir.shardings import MANUAL, without_constraints
from device.mesh.collectives import REPLICAS_DIFFER
from harness.findings.by_features import FeatureMatcher, Match, match_of, symptom_of
from harness.findings.by_signature import (
    for_each_cause,
    match_fired_rule,
    match_late_device,
    match_refusal,
    match_sharded_call,
    match_signature,
)
from harness.findings.features import features_of
from harness.findings.learned import LearnedFindings
from harness.findings.signature import Signature, signature_for
from harness.findings.steering import before_loops, each_op_alone, has_needs, needs_of, without_needs
from harness.findings.triggers import KnownTrigger
from harness.generators.case import Case
from harness.judging.blame import COARSE_STEPS, Failing, is_out_of_time
from harness.judging.gate import judge
from harness.judging.verdict import Verdict
from harness.shrinking.edits import with_function
from harness.shrinking.reducer import MOST_SECONDS, as_handed_over
from harness.shrinking.regressions import regression_in
from harness.shrinking.schedule import Redraw, shrunk
from harness.targets.compilers.compiler import Detail
from harness.targets.process.diagnosis import comparable
from harness.targets.protocol import FailureKind, Symptom
from harness.targets.toolchain import Toolchain

_FailureOf = Callable[[Case | None], Failing | None]

_ENDLESS = Symptom(FailureKind.WRONG_VALUES, "endless-loop")
# At most this many known bugs are taken out of one case.
_MOST_TAKEN_OUT = 3


class Triage:
    """Deduplicates failures against the findings that it has learned."""

    def __init__(self, target: Toolchain) -> None:
        self._target = target
        self._learned = LearnedFindings(target)
        self._features = FeatureMatcher(self._learned)
        # For a message and the coarse step that gave it, the findings that blame has traced it to.
        self._traced: defaultdict[tuple[Symptom, str | None], set[str]] = defaultdict(set)

    def learn(self, name: str, signature: Signature, repro: str | None = None) -> None:
        """Registers a finding, so that later failures that match it are not shrunk.

        The features of its repro, if there is one, let such failures be recognised quickly.
        """
        self._learned.learn(name, signature, repro)

    def identify(
        self,
        failing: Failing,
        redraw: Redraw | None = None,
        deadline: float = inf,
        on_steered: Callable[[Verdict], None] = lambda verdict: None,
    ) -> str | Failing:
        """Returns the name of the learned finding that explains the failure.

        If the failure is new, or the case has a new one behind the known one, returns that, shrunk as far as
        `deadline` allows. `on_steered` is shown the verdict on each case with a known bug taken out.
        """

        def failure_of(rest: Case | None, verdict: Verdict | None = None) -> Failing | None:
            if rest is None:
                return None
            verdict, found = regression_in(self._target, rest, verdict or judge(self._target, rest))
            on_steered(verdict)
            return found

        names: list[str] = []
        while True:
            verdict = None
            if untraced := self._match_untraced(failing):
                match, verdict = untraced
            else:
                outcome = self._match_or_shrink(failing, redraw, deadline, failure_of)
                if isinstance(outcome, Failing):
                    return outcome
                match = outcome
            names.append(match.name)
            is_done = len(names) > _MOST_TAKEN_OUT or is_out_of_time(failing, deadline)
            if is_done or (behind := failure_of(match.rest(), verdict)) is None:
                return names[0]
            failing, redraw = behind, None

    def recognise(self, failing: Failing, deadline: float) -> str | None:
        """Like `identify`, but registers no new finding, and shrinks only if a learned one could match."""
        names = self._learned.names
        if not failing.signature_needs_shrinking:
            return match_signature(self._learned, failing)
        if not failing.has_values or all(comparable(one.symptom) != symptom_of(failing) for one in names):
            return None
        outcome = self._features.match(failing, deadline, MOST_SECONDS)
        return outcome.name if isinstance(outcome, Match) else names.get(signature_for(outcome))

    def _match_or_shrink(
        self, failing: Failing, redraw: Redraw | None, deadline: float, failure_of: _FailureOf
    ) -> Match | Failing:
        failing = _before_endless_loop(failing, failure_of)
        if failing.signature_needs_shrinking:
            # `redraw` is not used, since a different program with the same symptom may show a different bug.
            small = self._features.match(failing, deadline, MOST_SECONDS)
            if isinstance(small, Match):
                return small
            # Shrinking may have moved the wrong value out of the loop.
            if (entering := _before_endless_loop(small, failure_of)) is not small:
                return self._match_or_shrink(entering, None, deadline, failure_of)
        else:
            name = match_signature(self._learned, failing)
            self._traced[_message(failing)].add(name or str(signature_for(failing)))
            if name is not None:
                return match_of(self._learned, name, failing)
            small = shrunk(failing, redraw, min(deadline, time.monotonic() + MOST_SECONDS))
        if name := self._register(small, deadline):
            return match_of(self._learned, name, failing, needs_of(small.case))
        return small

    def _register(self, small: Failing, deadline: float) -> str | None:
        """Learns a shrunk failure. Gives the name of its finding if that turns out to be no new one."""
        learned, signature = self._learned, signature_for(small)
        if small.signature_needs_shrinking:
            name, aliases = learned.names.get(signature) or match_sharded_call(learned, small), [signature]
            name = name or self._match_one_op(small, deadline) or self._match_on_one_chip(small, deadline)
            trigger = KnownTrigger(name or str(signature), signature.step, features_of(small))
            learned.put_first(symptom_of(small), trigger)
        else:
            name = match_signature(learned, small) or match_fired_rule(learned, small)
            name = name or match_sharded_call(learned, small) or match_refusal(learned, small)
            name = name or match_late_device(learned, small) or self._match_one_op(small, deadline)
            # One mistake often breaks several of an op's rules.
            aliases = [] if name else for_each_cause(small)
        for alias in aliases:
            learned.names.setdefault(alias, name or str(signature))
        return name

    def _match_one_op(self, small: Failing, deadline: float) -> str | None:
        """Matches a finding that one op of the case shows alone, in the same pass or as a wrong shape.

        An op that is given the wrong shape fails in another way with each op that reads it.
        """
        target = self._target
        if target.compiler.detail is Detail.RULES or not small.can_rerun or is_out_of_time(small, deadline):
            return None
        for case in filter(None, each_op_alone(target, small.case)):
            if (verdict := judge(target, case)).failures:
                alone = Failing(target, case, verdict)
                is_named = target.compiler.detail is Detail.PASSES and small.step not in COARSE_STEPS
                is_related = alone.failure.kind == FailureKind.WRONG_TYPE or (
                    is_named and alone.step == small.step
                )
                if is_related and (name := self.recognise(alone, deadline)):
                    return name
        return None

    def _match_on_one_chip(self, small: Failing, deadline: float) -> str | None:
        """Matches a finding that the case shows without its mesh too.

        On a mesh, a wrong value may differ between the chips, and the reducer then keeps the mesh for that.
        """
        function = small.case.module.entry
        if small.failure.cause != REPLICAS_DIFFER or any(op.name == MANUAL for op in function.ops):
            return None
        case = with_function(small.case, without_constraints(function))
        verdict = judge(self._target, case)
        return self.recognise(Failing(self._target, case, verdict), deadline) if verdict.mismatches else None

    def _match_untraced(self, failing: Failing) -> tuple[Match, Verdict] | None:
        """Recognises a failure by its message, without the dump of every pass that blame needs.

        Blame must have traced this message to one finding only. The case must have all that the finding's
        repro has, and the compiler must get past the failure once that is taken out. The verdict is on that
        rest of the case.
        """
        names, repros = self._traced.get(_message(failing), ()), self._learned.repros
        if len(names) != 1 or (name := min(names)) not in repros or not failing.can_rerun:
            return None
        case, needs = as_handed_over(self._target, failing.case), needs_of(repros[name])
        if not has_needs(case, needs) or (rest := without_needs(self._target, case, needs)) is None:
            return None
        verdict = judge(self._target, rest)
        is_still_there = any(one.symptom == failing.failure.symptom for one in verdict.failures)
        return (
            None if is_still_there or not verdict.execution.compiled else (Match(name, lambda: rest), verdict)
        )


def _before_endless_loop(failing: Failing, failure_of: _FailureOf) -> Failing:
    """A loop may never end because a wrong value enters it. That value is then the failure to report."""
    if failing.failure.symptom != _ENDLESS or not failing.can_rerun:
        return failing
    return next(filter(None, map(failure_of, before_loops(failing.target, failing.case))), failing)


def _message(failing: Failing) -> tuple[Symptom, str | None]:
    return failing.failure.symptom, failing.failure.step
