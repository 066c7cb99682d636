"""Which findings on an optimiser a script cannot show, since it runs the output once and checks bounds."""

from harness.judging.blame import Failing
from harness.targets.compilers.optimiser import Optimiser
from harness.targets.executors.by_reference import Rewritten
from harness.targets.protocol import FailureKind


def may_run_right(failing: Failing) -> bool:
    """Whether the output leaves a result unspecified, so that a runtime may happen to give the right one."""
    execution = failing.verdict.execution
    return isinstance(execution, Rewritten) and execution.is_unspecified


def why_no_run_shows(failing: Failing) -> str | None:
    if not isinstance(failing.target.compiler, Optimiser):
        return None
    verdict = failing.verdict
    if failing.failure.kind == FailureKind.WRONG_TYPE:
        return "the output has another signature than the source"
    if not isinstance(verdict.execution, Rewritten) or may_run_right(failing):
        return None
    return None if any(one.is_end_to_end for one in verdict.mismatches) else "no result leaves its bounds"
