"""Says of each failure which known finding it is, or else shrinks it to a new one."""

import re
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from math import inf
from typing import NamedTuple

from compiler.ir.errors import IRError
from harness.findings.features import features_of, features_of_case
from harness.findings.fusions import Lowering, lowering_of, may_be_fused
from harness.findings.repro import read_repro
from harness.findings.signature import Signature, signature_for, traced_signature
from harness.findings.steering import Needs, before_loops, has_needs, needs_of, without_needs, without_pattern
from harness.findings.triggers import KnownTrigger, Triggered, match_trigger
from harness.findings.variants import is_variant
from harness.generators.case import Case
from harness.judging.blame import COMPILER, PER_OP_CAUSES, Failing, is_out_of_time
from harness.judging.gate import judge
from harness.judging.verdict import WRONG_ELEMENTS, Verdict
from harness.shrinking.reducer import MOST_SECONDS, as_handed_over, in_compilers_dialect
from harness.shrinking.regressions import regression_in
from harness.shrinking.schedule import Redraw, Shrunk, shrinking_steps, shrunk
from harness.targets.compilers.compiler import Detail
from harness.targets.compilers.culprits import EXECUTING, NamesCulprits
from harness.targets.compilers.optimiser import Optimiser
from harness.targets.process.diagnosis import comparable
from harness.targets.protocol import FailureKind, Symptom
from harness.targets.toolchain import Toolchain

# The op that a verifier objects to, at the start of its message.
_REFUSED_OP = re.compile(r"'[\w.]+' op ")
_WRONG_ELEMENTS = (FailureKind.WRONG_VALUES, FailureKind.PRECISION)
_ENDLESS = Symptom(FailureKind.WRONG_VALUES, "endless-loop")
# At most this many known bugs are taken out of one case.
_MOST_TAKEN_OUT = 3


class _Known(NamedTuple):
    """A learned finding that explains a failure. `rest` finds what else fails in the case, if anything."""

    name: str
    rest: Callable[[], Failing | None] = lambda: None


class Triage:
    """Deduplicates failures against the findings that it has learned.

    A finding's name is its signature as it was stored. That may differ from its current signature after a
    migration.
    """

    def __init__(self, target: Toolchain) -> None:
        self._target = target
        # Is shown the verdict on each case that was judged with a known bug taken out.
        self.on_steered: Callable[[Verdict], None] = lambda verdict: None
        # Maps the current signature of each learned finding to its name.
        self._names: dict[Signature, str] = {}
        # The trigger that matched most recently comes first, as it is the likeliest to match again.
        self._triggers: dict[Symptom, list[KnownTrigger]] = {}
        # The repros by name, as the compiler receives them, and what has been computed from them so far.
        self._repros: dict[str, Case] = {}
        self._lowerings: dict[str, Lowering | None] = {}
        # For a message and the coarse step that gave it, the findings that blame has traced it to.
        self._traced: dict[tuple[Symptom, str | None], set[str]] = {}

    def learn(self, name: str, signature: Signature, repro: str | None = None) -> None:
        """Registers a finding, so that later failures that match it are not shrunk.

        The features of its repro, if there is one, let such failures be recognised quickly.
        """
        if repro is not None and self._target.compiler.detail is not Detail.RULES:
            with suppress(IRError):
                self._repros[name] = as_handed_over(self._target, read_repro(repro).case)
        kinds: tuple[str, ...] = (signature.kind,)
        # One wrong rewrite may cause a large or a small error, depending on the program around it. So its
        # finding covers both kinds.
        if signature.rule is not None and not signature.cause and signature.kind in _WRONG_ELEMENTS:
            kinds = _WRONG_ELEMENTS
        for kind in kinds:
            self._learn(name, replace(signature, kind=kind))

    def _learn(self, name: str, signature: Signature) -> None:
        self._names.setdefault(signature, name)
        if self._target.compiler.detail is Detail.RULES or signature.is_flaky:
            return
        variants = [] if signature.features is None else [signature.features]
        if name in self._repros and (variants or not signature.cause):
            variants.append(features_of_case(self._repros[name]))
        # A finding that was stored without its culprit goes on covering its features in every pass.
        is_unplaced = (
            isinstance(self._target.compiler, NamesCulprits) and Signature.parse(name).step == COMPILER
        )
        step = COMPILER if is_unplaced else signature.step
        for features in variants:
            self._remember(comparable(signature.symptom), KnownTrigger(name, step, features))

    def identify(
        self, failing: Failing, redraw: Redraw | None = None, deadline: float = inf
    ) -> str | Failing:
        """Returns the name of the learned finding that explains the failure.

        If the failure is new, or the case has a new one behind the known one, returns that, shrunk as far as
        `deadline` allows.
        """
        names: list[str] = []
        while not isinstance(outcome := self._identify(failing, redraw, deadline), Failing):
            names.append(outcome.name)
            is_done = len(names) > _MOST_TAKEN_OUT or is_out_of_time(failing, deadline)
            if is_done or (rest := outcome.rest()) is None:
                return names[0]
            failing, redraw = rest, None
        return outcome

    def _identify(self, failing: Failing, redraw: Redraw | None, deadline: float) -> _Known | Failing:
        if known := self._match_untraced(failing):
            return known
        failing = self._before_endless_loop(failing)
        # If only the program identifies the bug, `redraw` is not used: a different program with the same
        # symptom may well show a different bug.
        if failing.signature_needs_shrinking:
            outcome = self._match_by_features(failing, deadline)
        elif name := self._match_by_signature(failing):
            self._traced.setdefault(_message(failing), set()).add(name)
            return self._known(name, failing)
        else:
            self._traced.setdefault(_message(failing), set()).add(str(signature_for(failing)))
            outcome = shrunk(failing, redraw, min(deadline, time.monotonic() + MOST_SECONDS))
        if isinstance(outcome, _Known):
            return outcome
        signature = signature_for(outcome)
        if outcome.signature_needs_shrinking:
            name = self._names.get(signature)
            trigger = KnownTrigger(name or str(signature), signature.step, features_of(outcome))
            self._remember(_symptom(outcome), trigger)
        else:
            name = self._match_by_signature(outcome) or self._by_fired_rule(outcome)
        if name is not None:
            return self._known(name, failing, needs_of(outcome.case))
        # One mistake often breaks several of an op's rules.
        for alias in (signature,) if outcome.signature_needs_shrinking else _for_each_cause(outcome):
            self._names.setdefault(alias, str(signature))
        return outcome

    def recognise(self, failing: Failing, deadline: float) -> str | None:
        """Like `identify`, but never registers a new finding, and shrinks only if a learned
        one could match.
        """
        if not failing.signature_needs_shrinking:
            return self._match_by_signature(failing)
        if not failing.has_values or all(comparable(one.symptom) != _symptom(failing) for one in self._names):
            return None
        outcome = self._match_by_features(failing, deadline)
        return outcome.name if isinstance(outcome, _Known) else self._names.get(signature_for(outcome))

    def _known(self, name: str, failing: Failing, needs: Needs | None = None) -> _Known:
        """`needs` says what to take out of the case. By default that is what the finding's repro has."""
        needs = needs or (needs_of(self._repros[name]) if name in self._repros else None)
        if needs is None or self._target.compiler.detail is Detail.RULES:
            return _Known(name)
        return _Known(
            name,
            lambda: self._failure_of(
                without_needs(self._target, as_handed_over(self._target, failing.case), needs)
            ),
        )

    def _failure_of(self, rest: Case | None) -> Failing | None:
        if rest is None:
            return None
        verdict, failing = regression_in(self._target, rest, judge(self._target, rest))
        self.on_steered(verdict)
        return failing

    def _match_untraced(self, failing: Failing) -> _Known | None:
        """Recognises a failure by its message, without the dump of every pass that blame needs.

        Blame must have traced this message to one finding only. The case must have all that the finding's
        repro has, and the compiler must get past the failure once that is taken out.
        """
        names = self._traced.get(_message(failing), ())
        if len(names) != 1 or (name := min(names)) not in self._repros or not failing.can_rerun:
            return None
        case, needs = as_handed_over(self._target, failing.case), needs_of(self._repros[name])
        if not has_needs(case, needs) or (rest := without_needs(self._target, case, needs)) is None:
            return None
        verdict = judge(self._target, rest)
        if not verdict.execution.compiled or failing.failure.symptom in (
            one.symptom for one in verdict.failures
        ):
            return None
        verdict, behind = regression_in(self._target, rest, verdict)
        self.on_steered(verdict)
        return _Known(name, lambda: behind)

    def _before_endless_loop(self, failing: Failing) -> Failing:
        """A loop may never end because a wrong value enters it. That value is then the failure to report."""
        if failing.failure.symptom != _ENDLESS or not failing.can_rerun:
            return failing
        return next(filter(None, map(self._failure_of, before_loops(self._target, failing.case))), failing)

    def _remember(self, symptom: Symptom, trigger: KnownTrigger) -> None:
        others = self._triggers.get(symptom, [])
        self._triggers[symptom] = [trigger, *(other for other in others if other != trigger)]

    def _match_by_signature(self, failing: Failing) -> str | None:
        if isinstance(self._target.compiler, NamesCulprits) and not failing.verdict.is_flaky:
            return self._match_by_message(failing)
        signatures = _for_each_cause(failing)
        others = (replace(one, rule=rule) for one in signatures for rule in failing.possible_rules)
        if name := next(filter(None, map(self._names.get, (*signatures, *others))), None):
            return name
        first = signatures[0]
        # A stored signature without a repro cannot be migrated, and names the pass in which the bug shows.
        name = self._names.get(replace(first, step=failing.showing_step))
        if name is None and first.cause in PER_OP_CAUSES:
            # Nor does it name the op that lacks a workaround, so it goes on covering every op.
            name = self._names.get(replace(first, step=failing.showing_step, op=None))
        if name is not None and name not in self._repros:
            return name
        if (
            first.rule
            and first.kind == FailureKind.VERIFIER_ERROR
            and isinstance(self._target.compiler, Optimiser)
        ):
            # Which verifier objects to a pattern's invalid result depends on the op that reads it.
            same = (name for one, name in self._names.items() if replace(one, cause=first.cause) == first)
            return next(same, None)
        if self._target.compiler.detail is not Detail.PASSES or not first.cause:
            return None
        # One wrong rewrite trips a different check of that op's verifier with each shape.
        op = _REFUSED_OP.match(first.cause)
        alike = (
            name
            for known, name in self._names.items()
            if (known.kind, known.op, known.is_flaky) == (first.kind, first.op, first.is_flaky)
            and (known.cause.startswith(op[0]) if op else known.cause == first.cause and not known.features)
            and failing.may_lie_in(known.step)
        )
        return next(alike, None)

    def _match_by_message(self, failing: Failing) -> str | None:
        """Matches a message in any pass, so that a known bug costs no search for its culprit."""
        ours = traced_signature(failing)
        alike = (
            name
            for known, name in self._names.items()
            if replace(known, step=ours.step) == ours
            and (known.step == EXECUTING) == (ours.step == EXECUTING)
        )
        return self._names.get(ours) or next(alike, None)

    def _by_fired_rule(self, shrunk: Failing) -> str | None:
        """Matches a finding whose stored signature names a pass but no rule, by any rule that fired in it.

        The rule that introduces an undefined value is not always the one after which the value first shows.
        """
        signatures = (replace(signature_for(shrunk), rule=rule) for rule in shrunk.firings.names)
        names = filter(None, map(self._names.get, signatures))
        return next((name for name in names if Signature.parse(name).rule is None), None)

    def _match_by_features(self, failing: Failing, deadline: float) -> _Known | Failing:
        # The triggers cut parts out of the case and run those, so its exported form needs no run of its own.
        whole = failing
        if (handed := as_handed_over(self._target, failing.case)) is not failing.case:
            whole = Failing(self._target, handed, replace(failing.verdict, case=None))
        if isinstance(found := self._triggered(whole), Triggered):
            rest = partial(without_pattern, self._target, whole.case, found.ops)
            return _Known(found.trigger.name, lambda: self._failure_of(rest()))
        if is_out_of_time(failing, deadline):
            return failing.unblamed()
        start = small = found if whole is failing else in_compilers_dialect(failing)
        # If the exported form does not fail, the case is shrunk as TTIR, which has triggers of its own.
        if start is failing and whole is not failing:
            if isinstance(found := self._triggered(failing), Triggered):
                return self._known(found.trigger.name, failing)
            start = found
        tried = start
        for small, reached in shrinking_steps(start, min(deadline, time.monotonic() + MOST_SECONDS)):
            if is_out_of_time(small, deadline):
                return small.unblamed()
            name = self._match_shrunk(small, reached)
            if name is None and small is not tried:
                found = self._triggered(tried := small)
                name = found.trigger.name if isinstance(found, Triggered) else None
            if name := name or self._match_fused(small):
                return self._known(name, failing, needs_of(small.case))
        return small

    def _match_shrunk(self, failing: Failing, reached: Shrunk) -> str | None:
        # Shapes and data do not change what a pass did, so a known rewrite needs no more shrinking.
        if reached >= Shrunk.OPS and failing.rule is not None and signature_for(failing) in self._names:
            return self._names[signature_for(failing)]
        if reached < Shrunk.FEATURES:
            return None
        features, triggers = features_of(failing), self._triggers.get(_symptom(failing), [])
        same = (one.name for one in triggers if one.features == features and failing.may_lie_in(one.step))
        variants = (
            name
            for name, step in dict.fromkeys((one.name, one.step) for one in triggers)
            if name in self._repros and is_variant(failing, features, step, self._repros[name])
        )
        return next(same, None) or next(variants, None)

    def _triggered(self, failing: Failing) -> Triggered | Failing:
        is_stablehlo = failing.case.module.entry.dialect == "stablehlo"
        triggers = self._triggers.get(_symptom(failing), [])
        found = match_trigger(failing, [one for one in triggers if one.features.is_stablehlo == is_stablehlo])
        if isinstance(found, Triggered):
            self._remember(_symptom(failing), found.trigger)
        return found

    def _match_fused(self, failing: Failing) -> str | None:
        """Matches a finding in whose repro the guilty pass lowers the same op in the same way."""
        is_candidate = failing.failure.symptom in WRONG_ELEMENTS and may_be_fused(failing)
        if not is_candidate or (lowering := lowering_of(failing)) is None:
            return None
        for signature, name in self._names.items():
            is_alike = signature.symptom in WRONG_ELEMENTS and signature.step == lowering.step
            if is_alike and name in self._repros and self._lowering(name) == lowering:
                return name
        return None

    def _lowering(self, name: str) -> Lowering | None:
        if name not in self._lowerings:
            verdict = judge(self._target, case := self._repros[name])
            is_failing = bool(verdict.failures)
            self._lowerings[name] = lowering_of(Failing(self._target, case, verdict)) if is_failing else None
        return self._lowerings[name]


def _for_each_cause(failing: Failing) -> list[Signature]:
    signature = signature_for(failing)
    alike = (one for one in failing.verdict.failures if one.kind == signature.kind)
    return [replace(signature, cause=one.cause, op=failing.op_at(one.symptom)) for one in alike]


def _symptom(failing: Failing) -> Symptom:
    return comparable(failing.failure.symptom)


def _message(failing: Failing) -> tuple[Symptom, str | None]:
    return failing.failure.symptom, failing.failure.step
