"""The search: draws a campaign's cases by number, judges them, and shrinks each new kind of failure."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from math import inf
from typing import NamedTuple

from compiler.dialects import ttir
from compiler.dialects.text import is_lit_test, read_known_ops
from compiler.options import CompileOptions
from harness.campaign.case_numbering import NumberedCases
from harness.campaign.coverage_cells import drawn_choices, option_cells
from harness.campaign.coverage_model import is_supported, layouts_grid, legal_cells
from harness.campaign.messages import Setup
from harness.campaign.tally import Tally
from harness.campaign.variant_budget import variant_budget
from harness.findings.costs import CostTriage
from harness.findings.description import fatal_finding, finding_of
from harness.findings.record import Duplicate, Finding
from harness.findings.signature import Signature, finding_id, signature_for
from harness.findings.triage import Triage
from harness.generators.case import Case
from harness.generators.fingerprint import fingerprint
from harness.generators.ops import generated_ops
from harness.generators.sources import without_composites
from harness.generators.strategies import PROGRAM_KINDS
from harness.generators.variants import VariantSpace
from harness.judging.aiming import aim_at, cases_for
from harness.judging.baseline import baseline_case
from harness.judging.blame import Failing
from harness.judging.cost import CostChange
from harness.judging.diff_aim import DiffAim
from harness.judging.gate import VariantJudge, judge
from harness.judging.target_under_test import open_spec
from harness.judging.verdict import Status, Verdict
from harness.shrinking.regressions import earlier_difference, regression_in
from harness.targets.compilers.compiler import Detail
from harness.targets.protocol import Failure, FailureKind, TargetSpec
from harness.targets.toolchains.builtin import BuiltinTarget
from harness.targets.trace import EXPORT
from harness.usage.status import UsageError
from reports.records import NOT_COMPARED, DiffEntry, Grid

# Pass coverage is sampled, since dumping every pass costs an outside compiler as much as eight cases. Most
# passes fire in the first samples, so later ones are rarer. The intervals are prime so that every shard gets
# some of the samples.
_TRACED_EVERY, _TRACED_LATER_EVERY = 61, 307
_FIRST_SAMPLES = 10
_RUNS_TO_BLAME = 2
_HAVE_A_COST = (Status.PASS, Status.UNCHECKED)


@dataclass(frozen=True)
class SearchSettings:
    """All that decides a campaign's cases. `sources` are the texts of `--from` modules."""

    target: TargetSpec = field(default_factory=TargetSpec)
    seed: int = 0
    family: str | None = None
    max_ops: int | None = None
    sources: tuple[str, ...] = ()
    # The arguments of `aim_at`.
    aim: dict[str, list[str]] = field(default_factory=dict)
    diff: DiffEntry | None = None
    diff_programs: Sequence[str] = ()


class _Judged(NamedTuple):
    """One compilation. `ended` is when it had its first verdict, and `deadline` when shrinking must stop.

    `costlier` is set if nothing fails, but the cost is higher than the baseline's.
    """

    verdict: Verdict
    failing: Failing | None
    ended: float
    deadline: float
    costlier: tuple[Case, CostChange] | None = None


def _hangs(verdict: Verdict) -> bool:
    return any(failure.kind == FailureKind.HANG for failure in verdict.execution.failures)


def _worse(*regressions: tuple[Case, CostChange] | None) -> tuple[Case, CostChange] | None:
    return max(filter(None, regressions), key=lambda one: one[1].growth, default=None)


def _is_sampled(number: int) -> bool:
    is_early = number < _FIRST_SAMPLES * _TRACED_EVERY
    return number % (_TRACED_EVERY if is_early else _TRACED_LATER_EVERY) == 0


def _new_finding(shrunk: Failing, number: int, shrinking_since: float) -> Finding:
    finding = finding_of(shrunk, number)
    if origin := earlier_difference(shrunk):
        finding["origin"] = origin
        note = f"\nthe IR differs from the baseline's since: {origin}\n"
        finding["message"] = finding["message"].replace("\n", note, 1)
    finding["shrink_seconds"] = time.monotonic() - shrinking_since
    return finding


class Searcher:
    """Case N depends on the settings and N alone, so a batch is just a range of numbers.

    Let `triage` learn the findings of other workers and the accepted ones, which then need no shrinking.
    Opening raises UsageError for an unknown target, fault, family or aim.
    """

    def __init__(self, settings: SearchSettings) -> None:
        self.spec = settings.target
        self.target = open_spec(settings.target)
        self.build = self.target.build
        self._choices = drawn_choices(self.target)
        self.triage, self._cost_triage = Triage(self.target), CostTriage(self.target)
        sources = [
            without_composites(module) if is_lit_test(text) else module
            for text in settings.sources
            for module in read_known_ops(text)
        ]
        try:
            self._aim = aim_at(self.target, **settings.aim)
            strategy = cases_for(
                self.target,
                family=settings.family,
                max_ops=settings.max_ops,
                sources=sources,
                aim=self._aim,
                needs_values=self.target.executor.needs_values and settings.family is None,
            )
        except UsageError:
            self.close()
            raise
        self._diff = settings.diff and DiffAim(
            self.target,
            settings.diff,
            settings.diff_programs,
            settings.max_ops,
            settings.aim.get("dtypes", ()),
        )
        is_chosen = bool(self._aim or settings.family or sources)
        mixed = self._diff.mixed_with(strategy, is_chosen=is_chosen) if self._diff else strategy
        self._cases = NumberedCases(mixed, settings.seed)
        # The cases that have been compiled ahead, and not yet tested.
        self.prepared: dict[int, Case] = {}
        pins = self._aim.pins if self._aim else {}
        self._variants = VariantSpace(self.target.contract, {**self.target.choices, **pins}, settings.seed)
        # Called with 1, 2 and so on before each variant of a case is compiled.
        self.before_variant: Callable[[int], None] = lambda variant: None

    def setup(self) -> Setup:
        baseline = self.target.baseline
        return {
            "build": self.build,
            "baseline_build": baseline.build if baseline else None,
            "generator": fingerprint(),
            "reachable": self.reachable(),
        }

    def reachable(self) -> dict[str, list[str]]:
        """The rows that the tables of a `Tally` could have, so that a report can say what is missing."""
        dialects = self.target.compiler.fuzzed_dialects
        families = [
            name
            for name, family in PROGRAM_KINDS.items()
            if family.dialect in dialects and (family.has_values or not self.target.executor.needs_values)
        ]
        # The ops come from the records, so that one that no recipe generates shows as a gap.
        recorded = (
            op.name for op in ttir.OPS if op.traits.isdisjoint({"empty", "layout"}) and not op.communicates
        )
        contract = self.target.contract(CompileOptions())
        ops = sorted(name for name in {*recorded, *generated_ops(dialects)} if is_supported(name, contract))
        rules, stock = self.target.compiler.rules, set(BuiltinTarget().compiler.rules)
        added = [rule for rule in rules if rule not in stock]
        return {"families": families, "ops": ops, "rules": [*rules], "added_rules": added} | (
            {"diff": self._diff.goals, "diff_missed": self._diff.missed} if self._diff else {}
        )

    def grids(self) -> dict[str, Grid]:
        options = CompileOptions()
        grids = legal_cells(tuple(self.reachable()["ops"]), self.target.contract(options), self._choices)
        return (
            grids | {"layouts": layouts_grid(options.profile)} if self.target.executor.is_simulated else grids
        )

    def case(self, number: int, variant: int = 0) -> Case:
        """Variant 0 is the case itself."""
        case = self._cases[number]
        return next(islice(self._variants.variants(case, number), variant - 1, None)) if variant else case

    def prepare(self, numbers: Sequence[int]) -> None:
        """Compiles the first of the cases that come next together, if the compiler gains by that."""
        numbers = numbers[: self.target.compiler.most_joined]
        if len(numbers) < 2 or numbers[0] in self.prepared:
            return
        self.prepared = {}
        for number in numbers:
            # An error of the generator is reported when that case has its turn.
            with suppress(Exception):
                self.prepared[number] = self._cases[number]
        self.target.before_run()
        self.target.compiler.compile_ahead([(case.module, case.options) for case in self.prepared.values()])

    def test(self, number: int, tally: Tally, deadline: float = inf) -> Finding | Duplicate | None:
        """Run one case, and its variants. A failure of a new kind is shrunk to a Finding, which has `files`.

        `deadline` is when the campaign's time is up. Only the work on a hang is cut short by it.
        """
        case = self.prepared.pop(number, None) or self._cases[number]
        judged = self._judge_with_variants(case, number, tally, deadline)
        self._count(case, number, judged.verdict, tally)
        if judged.failing is None:
            return self._cost_triage.identify(*judged.costlier, number) if judged.costlier else None
        can_redraw = judged.failing.case is case and not self.target.compiler.is_cheap
        redraw = partial(self._cases.shrink, number) if can_redraw else None
        outcome = self.triage.identify(judged.failing, redraw, judged.deadline, tally.add_compilation)
        signature = Signature.parse(outcome) if isinstance(outcome, str) else signature_for(outcome)
        if signature.step == EXPORT:
            # The program was wrong before the compiler got it. The campaign lists this among our own errors.
            raise RuntimeError(f"Tilefuzz's own export is at fault, and not the compiler: {signature}")
        if isinstance(outcome, str):
            return {"id": finding_id(outcome), "signature": outcome, "first_case": number}
        return _new_finding(outcome, number, judged.ended)

    def _judge_with_variants(self, case: Case, number: int, tally: Tally, deadline: float) -> _Judged:
        """The first variant that fails, or else the case itself, with the worst cost of them all."""
        first_verdict = VariantJudge(self.target)
        judged = self._judge(first_verdict, case, tally, deadline)
        budget = variant_budget(number, case, judged.verdict) if self.target.compiler.is_cheap else 0
        for index, variant in enumerate(islice(self._variants.variants(case, number), budget), 1):
            self.before_variant(index)
            if (further := self._judge(first_verdict, variant, tally, deadline)).failing is not None:
                return further
            judged = judged._replace(costlier=_worse(judged.costlier, further.costlier))
        return judged

    def _count(self, case: Case, number: int, verdict: Verdict, tally: Tally) -> None:
        """Adds to the tally what the case has reached. A case that hangs is not compiled again for that."""
        compiler, tables = self.target.compiler, tally.tables
        tally.add(case, verdict)
        if self._aim is not None:
            tables["totals"].update(aimed=1, hits=int(self._aim.is_hit(case)))
            tables["rewrites"].update(self._aim.rewrites(case))
        if self._diff:
            tables["diff"].update(self._diff.hits(case, verdict.execution.coverage.get("rules", ())))
            if not _hangs(verdict):
                tables["diff_traced"].update(self._diff.traced(case, number))
        if compiler.detail is Detail.PASSES and _is_sampled(number) and not _hangs(verdict):
            tally.add_passes(compiler.passes_fired(case.module, case.options))

    def _judge(self, first_verdict: VariantJudge, case: Case, tally: Tally, deadline: float) -> _Judged:
        began = time.monotonic()
        verdict = first_verdict(case)
        ended = time.monotonic()
        # Blame reruns a hang several times, so shrinking must stop that much before the deadline.
        deadline = deadline - _RUNS_TO_BLAME * (ended - began) if _hangs(verdict) else inf
        verdict, failing = regression_in(self.target, case, verdict, deadline)
        tally.add_compilation(verdict)
        tally.tables["options"].update(option_cells(case, self._choices))
        change, baseline = None, self.target.baseline
        if baseline and self.target.executor.is_simulated and verdict.status in _HAVE_A_COST:
            change = first_verdict.cost(case)
            trend = change.trend if isinstance(change, CostChange) else change
            tally.tables["costs"][str(trend or NOT_COMPARED)] += 1
            if baseline.spec.cost_limit is not None:
                tally.tables["totals"].update(with_cost_limit=1, limit_applied=int(trend is not None))
        costlier = (case, change) if isinstance(change, CostChange) and change.is_regression else None
        return _Judged(verdict, failing, ended, deadline, costlier)

    def lost(self, number: int, failure: Failure, variant: int = 0) -> Finding:
        """The finding for a case that killed or hung its worker. The case is not run again, nor shrunk."""
        case = self.case(number, variant)
        if self.target.baseline is not None:
            # If this takes the worker down too, the coordinator counts the case as old.
            judge(self.target.baseline, baseline_case(self.target, case)[0])
        return fatal_finding(self.spec, self.build, case, failure, number)

    def close(self) -> None:
        self.target.close()
