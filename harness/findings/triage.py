"""Says of each failure which known finding it is, or else shrinks it to a new one."""

import re
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cmp_to_key

from compiler.ir.errors import IRError
from harness.findings.needs import needs_of, needs_of_program, read_needs
from harness.findings.repro import read_repro
from harness.findings.signature import place_of, signature_for, symptom
from harness.findings.suspects import Suspect, question
from harness.generators.case import Case
from harness.judging.blame import Failing
from harness.judging.verdict import Verdict
from harness.shrinking.order import compare
from harness.shrinking.reducer import (
    ALL_EDITS,
    MOST_SECONDS,
    OP_EDITS,
    as_handed_over,
    in_compilers_dialect,
    reduced,
)
from harness.targets.compilers.compiler import Detail
from harness.targets.process.diagnosis import names_its_check
from harness.targets.toolchain import Toolchain

# Lets Hypothesis shrink the failing case's draws, given the test of whether a case still fails.
Redraw = Callable[[Callable[[Case], bool]], object]

_SIGNATURE = re.compile(r"(?P<kind>\S+) in [^:\[]+?(?:: (?P<cause>.*?))?(?: \[(?P<needs>[^\[]*)\])?")
# The op that a verifier objects to, at the start of its message.
_REFUSED_OP = re.compile(r"'[\w.]+' op ")


class Triage:
    def __init__(self, target: Toolchain) -> None:
        self._target = target
        # Each signature that needs no shrinking, and the one under which it is counted.
        self._known: dict[str, str] = {}
        # By kind and cause. Whoever was guilty last stands first.
        self._suspects: dict[tuple[str, str], list[Suspect]] = {}

    def learn(self, signature: str, repro: str | None = None) -> None:
        """A finding that needs no shrinking. Its repro shows how to recognise it quickly."""
        self._known[signature] = signature
        if (parts := _SIGNATURE.fullmatch(signature)) is None or self._target.compiler.detail is Detail.RULES:
            return
        if names_its_check(parts["cause"] or ""):
            # Earlier releases added the program's needs to such a crash.
            self._known.setdefault(signature[: parts.end("cause")], signature)
        ways = [] if parts["needs"] is None else [read_needs(parts["needs"])]
        if repro is not None and (ways or not parts["cause"]):
            with suppress(IRError):
                ways.append(
                    needs_of_program(as_handed_over(self._target, read_repro(repro).case).module.entry)
                )
        for needs in ways:
            self._suspect(parts["kind"], parts["cause"] or "", Suspect(signature, needs))

    def identify(self, case: Case, verdict: Verdict, redraw: Redraw | None = None) -> str | Failing:
        """The signature that explains the failure, as it was learned; or else the failure, shrunk."""
        failing = Failing(self._target, case, verdict)
        # With a vague failure, new draws would only meet the compiler's other bugs.
        outcome = self._by_program(failing) if failing.is_vague else self._by_blame(failing, redraw)
        if isinstance(outcome, str):
            return outcome
        signature = signature_for(outcome)
        if outcome.is_vague:
            self._suspect(*_symptom(outcome), Suspect(signature, needs_of(outcome)))
        if signature in self._known:
            return self._known[signature]
        self._known[signature] = signature
        if not outcome.is_vague:
            # One mistake often breaks several of an op's rules.
            for cause in _causes(outcome):
                self._known.setdefault(symptom(outcome.failure.kind, place_of(outcome), cause), signature)
        return outcome

    def _suspect(self, kind: str, cause: str, suspect: Suspect) -> None:
        others = self._suspects.get((kind, cause), [])
        self._suspects[kind, cause] = [suspect, *(other for other in others if other != suspect)]

    def _by_blame(self, failing: Failing, redraw: Redraw | None) -> str | Failing:
        if (known := self._listed(failing)) is not None:
            return known
        return reduced(in_compilers_dialect(failing if redraw is None else _redrawn(failing, redraw)))

    def _listed(self, failing: Failing) -> str | None:
        """A signature with a coarser place covers all there. Those need less blame, and come first."""
        (kind, _, _, step), causes = failing.failure, _causes(failing)

        def listed_in(place: str | None) -> str | None:
            signatures = (symptom(kind, place, cause) for cause in causes if place)
            return next(filter(None, map(self._known.get, signatures)), None)

        detail = self._target.compiler.detail
        known = (detail < Detail.RULES and listed_in(step)) or listed_in(failing.step)
        if known is None and detail is Detail.PASSES and (op := _REFUSED_OP.match(causes[0])):
            # One wrong rewrite trips a different check of that op's verifier with each shape.
            start = f"{symptom(kind, failing.step, op[0])} "
            return next((known for alias, known in self._known.items() if alias.startswith(start)), None)
        return known or listed_in(place_of(failing))

    def _by_program(self, failing: Failing) -> str | Failing:
        handed = in_compilers_dialect(failing)
        if handed is not failing and (earlier := self._suspects_in(failing)):
            # Signatures in terms of TTIR can only be tried on the TTIR.
            needs_ops = any(suspect.needs.ops for suspect in earlier)
            outcome = self._questioned(failing, earlier) if needs_ops else question(failing, earlier)
            if not isinstance(outcome, Failing):
                return outcome if isinstance(outcome, str) else outcome.signature
        return self._questioned(handed, self._suspects_in(handed))

    def _suspects_in(self, failing: Failing) -> list[Suspect]:
        is_stablehlo = failing.case.module.entry.dialect == "stablehlo"
        suspects = self._suspects.get(_symptom(failing), ())
        return [suspect for suspect in suspects if suspect.needs.is_stablehlo == is_stablehlo]

    def _questioned(self, failing: Failing, suspects: list[Suspect]) -> str | Failing:
        deadline = time.monotonic() + MOST_SECONDS
        for edits in (OP_EDITS, ALL_EDITS):
            outcome = question(failing, suspects)
            if isinstance(outcome, Suspect):
                self._suspect(*_symptom(failing), outcome)
                return outcome.signature
            failing = reduced(outcome, edits, seconds=deadline - time.monotonic())
            # Shapes and data do not change what a pass did, so a known rewrite needs no more shrinking.
            if failing.rule is not None and signature_for(failing) in self._known:
                return failing
        needs = needs_of(failing)
        return next((suspect.signature for suspect in suspects if suspect.needs == needs), failing)


def _causes(failing: Failing) -> list[str]:
    return [one.cause for one in failing.verdict.failures if one.kind == failing.failure.kind]


def _symptom(failing: Failing) -> tuple[str, str]:
    return failing.failure.kind, " ".join(failing.failure.cause.split())


def _redrawn(failing: Failing, redraw: Redraw) -> Failing:
    found = [failing]

    def still_fails(case: Case) -> bool:
        again = failing.resembled_by(case)
        if again is not None:
            found.append(again)
        return again is not None

    redraw(still_fails)
    found.sort(key=cmp_to_key(lambda one, other: compare(one.case, other.case)))
    return next(one for one in found if one is failing or one.shares_blame_with(failing))
