"""One verdict from two runs of a compiled program: on the simulated device, and on the official ttnn."""

from collections.abc import Callable
from dataclasses import replace

from harness.judging.verdict import Verdict
from harness.targets.protocol import DEVICE_REFUSALS, Execution, Failure, FailureKind, RealRun

CONFIRMED, DISAGREE = "confirmed by", "the devices disagree"


def on_both_devices(execution: Execution, real: RealRun, judge: Callable[[Execution], Verdict]) -> Verdict:
    """The compiler is blamed only if both devices fail, and a program passes only if neither does."""
    simulated = judge(replace(execution, real=None))
    if reason := real.unsupported or real.obstacle:
        message = f"not run by {real.runtime}: {reason}{_seen_on(simulated)}"
        return _open(message) if real.obstacle else Verdict(Execution(unsupported=message, compiled=True))
    if real.refusal is not None:
        return _refused(simulated, real, real.refusal)
    # ttnn cannot show a leak or a wrong declaration, and it may read freed memory unharmed.
    unseen = [failure for failure in execution.failures if failure.kind not in DEVICE_REFUSALS]
    if real.outputs is None:
        if any(failure.kind in DEVICE_REFUSALS for failure in execution.failures):
            return _open(f"{DISAGREE}: {real.runtime} takes the program{_seen_on(simulated)}")
        if execution.outputs is None or unseen:
            return simulated
        return _open(f"{real.runtime} takes the program, but computes nothing{_seen_on(simulated)}")
    clean = replace(execution, failures=[], unsupported=None, unchecked=None, real=None)
    actual = judge(replace(clean, outputs=real.outputs, written=real.written, history=real.history))
    if actual.failures:
        return _wrong(simulated, actual, real)
    if unseen and len(unseen) == len(simulated.failures):
        return simulated
    if simulated.failures:
        outcome = "leaves the results open" if actual.unchecked_reason else "gives right results"
        return _open(f"{DISAGREE}: {real.runtime} {outcome}{_seen_on(simulated)}")
    # Later calls go on from the simulated device's state, since only that outlasts a call.
    return actual if execution.again is None else replace(actual, execution=simulated.execution)


def _refused(simulated: Verdict, real: RealRun, refusal: Failure) -> Verdict:
    said = f"{real.runtime} fails in {refusal.message}"
    stops = (*DEVICE_REFUSALS, FailureKind.USE_AFTER_FREE, FailureKind.WRONG_TYPE)
    if any(failure.kind in stops for failure in simulated.failures):
        return _confirmed(simulated, f"{CONFIRMED} {real.runtime}, which fails in {refusal.message}")
    if simulated.failures or simulated.execution.unsupported:
        return _open(f"{said}{_seen_on(simulated)}")
    return _disagreement(simulated, real, refusal.cause, f"{said}, which the simulated device takes")


def _wrong(simulated: Verdict, actual: Verdict, real: RealRun) -> Verdict:
    if any(failure.kind in DEVICE_REFUSALS for failure in simulated.failures):
        return _open(
            f"{DISAGREE}: {real.runtime} takes the program, but {actual.message}{_seen_on(simulated)}"
        )
    if simulated.failures and simulated.execution.outputs is not None and not simulated.mismatches:
        return simulated
    if simulated.mismatches and actual.mismatches and not _overlap(simulated, actual):
        return _open(f"{DISAGREE}: {real.runtime} is wrong elsewhere, {actual.message}{_seen_on(simulated)}")
    if simulated.failures:
        return _confirmed(simulated, f"{CONFIRMED} {real.runtime}: {actual.message}")
    if simulated.execution.outputs is None or simulated.inconclusive_reason:
        return _open(
            f"on {real.runtime}, {actual.message}\nthe simulated device cannot tell why: {simulated.message}"
        )
    op, difference = real.suspect()
    message = f"on {real.runtime}, {actual.message}\n{difference}".strip()
    return replace(_disagreement(simulated, real, op, message), expected=actual.expected)


def _overlap(one: Verdict, other: Verdict) -> bool:
    """Whether both may show one bug. An imprecise kernel must not confirm a finding in other elements."""
    return any(
        mine.result == theirs.result
        and (mine.wrong.shape != theirs.wrong.shape or (mine.wrong & theirs.wrong).any())
        for mine in one.mismatches
        for theirs in other.mismatches
    )


def _disagreement(simulated: Verdict, real: RealRun, cause: str, message: str) -> Verdict:
    if excuse := real.excuse():
        return _open(f"{DISAGREE}, but {excuse}\n{message}")
    failure = Failure(FailureKind.DEVICES_DISAGREE, cause, f"{DISAGREE}: {message}", "device")
    execution = Execution(failures=[failure], coverage=simulated.execution.coverage, compiled=True)
    return Verdict(execution, (failure,), simulated.expected)


def _confirmed(simulated: Verdict, note: str) -> Verdict:
    first, *others = simulated.failures
    noted = first._replace(message=f"{first.message}\n{note}")
    # Blame tells the executor's failures from the oracle's by looking for them in the execution.
    reported = [noted if failure == first else failure for failure in simulated.execution.failures]
    return replace(
        simulated, execution=replace(simulated.execution, failures=reported), failures=(noted, *others)
    )


def _open(reason: str) -> Verdict:
    return Verdict(Execution(compiled=True), inconclusive_reason=reason)


def _seen_on(simulated: Verdict) -> str:
    return f"\non the simulated device: {simulated.message}" if simulated.failures else ""
