"""Confirms a regression before it is reported.

A failure is clearly a regression only where the baseline is right. Where the baseline fails too, a fix may
just have uncovered an old bug, and the wrong one of two bugs could be blamed. So the case is first reduced
until the two are separated.
"""

import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import inf
from weakref import WeakKeyDictionary

from harness.generators.case import Case
from harness.judging.baseline import baseline_case, baseline_options, same_result
from harness.judging.blame import Failing, is_out_of_time
from harness.judging.build import judge_build
from harness.judging.gate import judge
from harness.judging.verdict import WRONG_ELEMENTS, Status, Verdict
from harness.shrinking.edits import Edit
from harness.shrinking.reducer import ALL_EDITS, MOST_SECONDS, OP_EDITS, reduced
from harness.targets.protocol import CRASH_OR_HANG, FailureKind, Symptom
from harness.targets.toolchain import Toolchain

# A failure that repeats in this many more runs is not considered flaky.
_REPEATS = 3
# The baseline must run this often without a flaky symptom before that counts as new. It needs more runs if it
# has shown the symptom on another case.
_CLEAN_RUNS = 20
_CLEAN_RUNS_IF_FLAKY = 100
# For each baseline and flaky symptom that it was tried for, whether it has shown that symptom.
_BASELINE_HAS_SYMPTOM: WeakKeyDictionary[Toolchain, dict[Symptom, bool]] = WeakKeyDictionary()


def confirmed(target: Toolchain, case: Case, verdict: Verdict) -> tuple[Verdict, Failing | None]:
    """Like `regression_in`, for a user's program.

    If the compiler crashes or hangs in both builds, the program counts as unchecked.
    """
    verdict, failing = regression_in(target, case, verdict)
    if verdict.status == Status.OLD and any(failure.kind in CRASH_OR_HANG for failure in verdict.old):
        inconclusive_reason = f"neither this build nor the baseline compiles the program: {verdict.message}"
        return replace(verdict, old=(), inconclusive_reason=inconclusive_reason), None
    return verdict, failing


def regression_in(
    target: Toolchain, case: Case, verdict: Verdict, deadline: float = inf
) -> tuple[Verdict, Failing | None]:
    """The final verdict on a case and, for a finding, what fails: the case, or the part that regressed."""
    if not verdict.failures:
        return verdict, None
    failing = Failing(target, case, verdict)
    if verdict.baseline is None:
        return verdict, failing
    for _ in range(_REPEATS):
        if is_out_of_time(failing, deadline):
            break
        if failing.reproduced_by(failing.case) is None:
            return _flaky(failing)
    if is_out_of_time(failing, deadline) and not _is_clear_regression(failing):
        inconclusive_reason = (
            "this build hangs where the baseline fails too, and the time was up before they were told apart"
        )
        return replace(verdict, failures=(), inconclusive_reason=inconclusive_reason), None
    apart = _isolate_regression(failing, deadline)
    if isinstance(apart, Failing):
        return verdict, apart
    if apart.status == Status.OLD:
        return replace(verdict, failures=(), old=verdict.old + verdict.failures), None
    return _flaky(failing)


def _flaky(failing: Failing) -> tuple[Verdict, Failing | None]:
    """A failure that comes and goes is a regression, unless the baseline has it now and then too."""
    verdict, failure = failing.verdict, failing.failure
    for before in _baseline_runs(failing):
        if failure.symptom in (one.symptom for one in before.failures):
            return replace(verdict, failures=(), old=verdict.old + verdict.failures), None
        if before.failures and not _was_compared(before):
            inconclusive_reason = (
                "a difference from the baseline did not repeat, and the baseline fails in another way"
            )
            return replace(verdict, failures=(), inconclusive_reason=inconclusive_reason), None
    message = f"{failure.message}\nflaky: this failure comes and goes, and the baseline never showed it"
    verdict = replace(verdict, failures=(failure._replace(message=message),), is_flaky=True)
    return verdict, Failing(failing.target, failing.case, verdict)


def _baseline_runs(failing: Failing) -> Iterator[Verdict]:
    """The baseline's verdicts on repeated runs of the case.

    If it has passed all the repeats for this symptom before, only its first verdict is given.
    """
    baseline, case, symptom = failing.target.baseline, failing.case, failing.failure.symptom
    assert baseline is not None
    yield _baseline_of(failing)
    shown = _BASELINE_HAS_SYMPTOM.setdefault(baseline, {})
    for _ in range({None: _CLEAN_RUNS, True: _CLEAN_RUNS_IF_FLAKY, False: 0}[shown.get(symptom)]):
        # The hook lets a campaign halt, and tells it that this worker is alive.
        failing.target.before_run()
        before = judge_build(baseline, *baseline_case(failing.target, case), failing.has_values)
        if symptom in (one.symptom for one in before.failures):
            shown[symptom] = True
        yield before
    shown.setdefault(symptom, False)


def earlier_difference(failing: Failing) -> str | None:
    """The first pass, before the guilty one, after which the two builds' IR differs.

    A change there may only have led the program into an old bug.
    """
    baseline, case = failing.target.baseline, failing.case
    if baseline is None or not failing.stages:
        return None
    ours, theirs = failing.trace, baseline.trace(case.module, baseline_options(baseline, case.options))
    if ours.names[:1] != theirs.names[:1]:
        return None
    before = range(min(failing.stages[0], len(theirs)))
    return next((ours.names[index] for index in before if ours.text(index) != theirs.text(index)), None)


def _isolate_regression(failing: Failing, deadline: float) -> Failing | Verdict:
    """A case that shows the regression alone; or, if there is none, the verdict on the reduced case."""
    for edits in (OP_EDITS, ALL_EDITS):
        if _is_clear_regression(failing):
            return failing
        if _was_compared(_baseline_of(failing)):
            failing = reduced(failing, edits, blaming=False, seconds=_seconds_until(deadline))
        elif isinstance(alone := _reduced_without_baseline(failing, edits, deadline), Verdict):
            return alone
        else:
            failing = alone
    return (
        _reduced_without_baseline(failing, ALL_EDITS, deadline) if _is_only_further_off(failing) else failing
    )


def _is_clear_regression(failing: Failing) -> bool:
    before = _baseline_of(failing)
    is_right = before.status == Status.PASS or (_was_compared(before) and not before.failures)
    return is_right or failing.failure.kind == FailureKind.REFUSAL


def _seconds_until(deadline: float) -> float:
    return min(MOST_SECONDS, deadline - time.monotonic())


def _baseline_of(failing: Failing) -> Verdict:
    assert failing.verdict.baseline is not None
    return failing.verdict.baseline


def _was_compared(verdict: Verdict) -> bool:
    """Whether a build got far enough to show any failure that it has."""
    has_values = verdict.execution.outputs is not None and verdict.inconclusive_reason is None
    return has_values and all(failure.kind != FailureKind.WRONG_TYPE for failure in verdict.failures)


def _is_only_further_off(failing: Failing) -> bool:
    mismatches, before = failing.verdict.mismatches, _baseline_of(failing)
    return failing.failure.symptom in WRONG_ELEMENTS and all(
        (old := same_result(one, before)) is not None and old.wrong[one.wrong].all() for one in mismatches
    )


def _reduced_without_baseline(failing: Failing, edits: Sequence[Edit], deadline: float) -> Failing | Verdict:
    """Reduce the case while ignoring the baseline, and then judge the result against the baseline."""
    target = failing.target
    baseline, target.baseline = target.baseline, None
    try:
        case = reduced(failing, edits, blaming=False, seconds=_seconds_until(deadline)).case
    finally:
        target.baseline = baseline
    verdict = judge(target, case)
    return Failing(target, case, verdict) if verdict.failures else verdict
