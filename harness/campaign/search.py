"""The search: draws a campaign's cases by number, judges them, and shrinks each new kind of failure."""

import time
from dataclasses import dataclass, field
from functools import partial

from compiler.dialects import ttir
from compiler.dialects.text import read_known_ops
from harness.campaign.case_numbering import NumberedCases
from harness.campaign.messages import Setup
from harness.campaign.tally import Tally
from harness.findings.description import describe_unrun, finding_of
from harness.findings.record import Finding, Sighting
from harness.findings.signature import finding_id
from harness.findings.triage import Triage
from harness.generators.case import Case
from harness.generators.fingerprint import fingerprint
from harness.generators.strategies import FAMILIES, cases
from harness.judging.target_under_test import open_spec
from harness.judging.verdict import judge
from harness.targets.compilers.compiler import Detail
from harness.targets.protocol import Failure, TargetSpec
from harness.usage.status import UsageError

# Dumping each pass costs an outside compiler about five cases. A prime, so that every shard has its share.
_TRACED_EVERY = 61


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

    Let `triage` learn the findings of other workers and the accepted ones, which then need no shrinking.
    Opening raises UsageError for an unknown target, fault or family.
    """

    def __init__(self, settings: SearchSettings) -> None:
        if settings.family is not None and settings.family not in FAMILIES:
            raise UsageError(f"there is no family {settings.family!r}; choose from {', '.join(FAMILIES)}")
        self.spec = settings.target
        self.target = open_spec(settings.target)
        self.build = self.target.build
        self.triage = Triage(self.target)
        sources = [module for text in settings.sources for module in read_known_ops(text)]
        strategy = cases(
            self.target.contract, family=settings.family, max_ops=settings.max_ops, sources=sources
        )
        self._cases = NumberedCases(strategy, settings.seed)

    def setup(self) -> Setup:
        return {"build": self.build, "generator": fingerprint(), "reachable": self.reachable()}

    def reachable(self) -> dict[str, list[str]]:
        """The rows that the tables of a `Tally` could have, so that a report can say what is missing."""
        ops = [op.name for op in ttir.OPS if op.traits.isdisjoint({"empty", "layout"})]
        return {"families": [*FAMILIES], "ops": ops, "rules": [*self.target.compiler.rules]}

    def case(self, number: int) -> Case:
        return self._cases[number]

    def test(self, number: int, tally: Tally) -> Finding | Sighting | None:
        """Run one case. A failure of a new kind is shrunk to a Finding, which has `files`."""
        case = self._cases[number]
        verdict = judge(self.target, case)
        tally.add(case, verdict)
        if self.target.compiler.detail is Detail.PASSES and number % _TRACED_EVERY == 0:
            tally.add_passes(self.target.compiler.passes_fired(case.module, case.options))
        if not verdict.failures:
            return None
        started = time.perf_counter()
        outcome = self.triage.identify(case, verdict, partial(self._cases.shrink, number))
        if isinstance(outcome, str):
            return {"id": finding_id(outcome), "signature": outcome, "first_case": number}
        finding = finding_of(outcome, number)
        finding["shrink_seconds"] = time.perf_counter() - started
        return finding

    def lost(self, number: int, failure: Failure) -> Finding:
        """The finding for a case that killed or hung its worker. The case is not run again, nor shrunk."""
        return describe_unrun(self.spec, self.build, self._cases[number], failure, number)

    def close(self) -> None:
        self.target.close()
