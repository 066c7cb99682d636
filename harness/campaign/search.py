"""The search: draws a campaign's cases by number, judges them, and shrinks each new kind of failure."""

import time
from dataclasses import dataclass, field

from compiler.dialects import ttir
from compiler.dialects.text import read_known_ops
from harness.campaign.case_numbering import NumberedCases
from harness.campaign.tally import Tally
from harness.findings.description import describe, describe_unrun
from harness.findings.record import Finding, Sighting
from harness.findings.signature import depends_on_program, finding_id, signature_of, symptom
from harness.findings.triage import triage
from harness.generators.case import Case
from harness.generators.strategies import FAMILIES, cases
from harness.judging.blame import COMPILER, Failing, diagnose
from harness.judging.target_under_test import build_of, close_target, open_spec
from harness.judging.verdict import Verdict, judge
from harness.shrinking.reducer import reduce_case, size_of
from harness.targets.protocol import Failure, TargetSpec
from harness.usage.status import UsageError


@dataclass(frozen=True)
class SearchSettings:
    """All that decides a campaign's cases. `sources` are the texts of `--from` modules."""

    target: TargetSpec = field(default_factory=TargetSpec)
    seed: int = 0
    family: str | None = None
    max_ops: int | None = None
    sources: tuple[str, ...] = ()


class Searcher:
    """Case N depends on the settings and N alone, so a batch is just a range of numbers.

    `known` holds the signatures that need no shrinking: add those of other workers and of accepted findings.
    Opening raises UsageError for an unknown target, fault or family.
    """

    def __init__(self, settings: SearchSettings) -> None:
        if settings.family is not None and settings.family not in FAMILIES:
            raise UsageError(f"there is no family {settings.family!r}; choose from {', '.join(FAMILIES)}")
        self.spec = settings.target
        self.target = open_spec(settings.target)
        self.build = build_of(self.target)
        self.known: set[str] = set()
        sources = [module for text in settings.sources for module in read_known_ops(text)]
        strategy = cases(
            self.target.contract, family=settings.family, max_ops=settings.max_ops, sources=sources
        )
        self._cases = NumberedCases(strategy, settings.seed)

    def reachable(self) -> dict[str, list[str]]:
        """The rows that the tables of a `Tally` could have, so that a report can say what is missing."""
        ops = [op.name for op in ttir.OPS if op.traits.isdisjoint({"empty", "layout"})]
        return {"families": list(FAMILIES), "ops": ops, "rules": list(getattr(self.target, "rules", ()))}

    def case(self, number: int) -> Case:
        return self._cases[number]

    def test(self, number: int, tally: Tally) -> Finding | Sighting | None:
        """Run one case. A failure of a new kind is shrunk to a Finding, which has `files`."""
        case = self._cases[number]
        verdict = judge(self.target, case)
        tally.add(case, verdict)
        if not verdict.failures:
            return None
        started = time.perf_counter()
        outcome = self._known_or_shrunk(number, case, verdict)
        signature = outcome if isinstance(outcome, str) else signature_of(self.target, outcome)
        if isinstance(outcome, str) or signature in self.known:
            return {"id": finding_id(signature), "signature": signature, "first_case": number}
        self.known.add(signature)
        finding = describe(self.spec, self.target, outcome, number)
        finding["shrink_seconds"] = time.perf_counter() - started
        return finding

    def _known_or_shrunk(self, number: int, case: Case, verdict: Verdict) -> str | Failing:
        first = verdict.failures[0]
        if depends_on_program(self.target, first):
            # New draws would only meet the compiler's other bugs.
            return triage(self.target, Failing(case, verdict, COMPILER), self.known)
        failing = diagnose(self.target, case, verdict)
        # One mistake often breaks several of an op's rules.
        alike = (
            symptom(one.kind, failing.step, one.cause) for one in verdict.failures if one.kind == first.kind
        )
        seen = next((signature for signature in alike if signature in self.known), None)
        return seen or reduce_case(self.target, self._shrink_draws(number, failing))

    def _shrink_draws(self, number: int, failing: Failing) -> Failing:
        found = [failing]

        def still_fails(case: Case) -> bool:
            again = failing.resembled_by(self.target, case)
            if again is not None:
                found.append(again)
            return again is not None

        self._cases.shrink(number, still_fails)
        found.sort(key=lambda candidate: size_of(candidate.case))
        return next(one for one in found if one is failing or one.is_blamed_rightly(self.target))

    def lost(self, number: int, failure: Failure) -> Finding:
        """The finding for a case that killed or hung its worker. The case is not run again, nor shrunk."""
        return describe_unrun(self.spec, self.build, self._cases[number], failure, number)

    def close(self) -> None:
        close_target(self.target)
