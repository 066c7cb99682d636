"""Adds to a function's outcome how its cost compares with the baseline's."""

from collections.abc import Callable
from functools import partial
from typing import Any

from compiler.ir.graph import Module
from compiler.options import CompileOptions
from harness.checking.outcome import CostNote, Outcome
from harness.generators.case import Case
from harness.judging.baseline import baseline_options
from harness.judging.cost import CostChange, Trend, against_baseline_cost, compare_costs
from harness.judging.cost_blame import cost_causes
from harness.judging.verdict import Status
from harness.targets.compilers.compiler import Compilation
from harness.targets.protocol import FailureKind
from harness.targets.toolchain import Toolchain
from harness.usage import progress


def with_cost(
    check: Callable[[Toolchain, CompileOptions], Outcome],
    target: Toolchain,
    module: Module,
    options: CompileOptions,
) -> Outcome:
    """Runs `check`, which judges the values of `module`, and compares the costs if nothing has failed."""
    if (baseline := target.baseline) is None:
        return check(target, options)
    compilations: list[Compilation[Any]] = []

    def compile_and_keep(source: Module, given: CompileOptions) -> Compilation[Any]:
        compilation = target.compiler.compile(source, given)
        if source is module and given == options:
            compilations[:] = [compilation]
        return compilation

    with target.compiling_with(compile_and_keep):
        outcome = check(target, options)
    if outcome.status not in (Status.PASS, Status.UNCHECKED):
        return outcome
    progress.doing("comparing the cost with the baseline's")
    case = Case(module, [], options)
    change = (
        against_baseline_cost(target, case, compilations[0]) if compilations else compare_costs(target, case)
    )
    check_baseline = partial(check, baseline, baseline_options(baseline, options))
    if change is None and baseline.spec.cost_limit is not None:
        return _without_cost(outcome, check_baseline())
    if not isinstance(change, CostChange) or change.trend in (Trend.SAME, Trend.LOWER):
        return outcome
    if change.trend is Trend.TRADE_OFF:
        return outcome._replace(cost=CostNote(case, change)).noting(str(change))
    if check_baseline().status == Status.FINDING:
        return outcome.noting("the baseline is cheaper or fuses more, but gets this function wrong")
    causes = cost_causes(target, case, change)
    outcome = outcome._replace(cost=CostNote(case, change, tuple(causes))).noting(str(change))
    for blame in causes:
        detail = " ".join(filter(None, (blame.rule, blame.cause)))
        outcome = outcome.noting(f"guilty pass: {blame.step}" + f" ({detail})" * bool(detail))
    return outcome._replace(status=Status.FINDING, kind=FailureKind.COST) if change.is_past_limit else outcome


def _without_cost(outcome: Outcome, before: Outcome) -> Outcome:
    """A limit that could not be applied is no pass, unless the new build mends a failure of the baseline."""
    if before.status == Status.FINDING:
        return outcome.noting("the cost is not compared, since the baseline gets this function wrong")
    reason = "the device cannot measure both builds' TTNN"
    if before.status == Status.UNSUPPORTED:
        reason = f"with the baseline it is unsupported: {before.message}"
    return outcome._replace(status=Status.UNCHECKED).noting(f"the cost is not compared: {reason}")
