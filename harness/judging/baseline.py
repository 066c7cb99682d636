"""Separates a build's regressions from the failures that its baseline has too."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from compiler.dialects.contract import Contract
from compiler.ir.types import Array
from compiler.options import CompileOptions
from harness.generators.case import Case
from harness.judging.verdict import WRONG_ELEMENTS, Mismatch, Status, Verdict
from harness.targets.process.diagnosis import stable_cause
from harness.targets.protocol import Execution, Failure, FailureKind
from harness.targets.toolchain import Toolchain

# An element that both builds get wrong is a regression only if its error grew by this factor. A harmless
# change of rounding moves an error far less.
_MUCH_WORSE = 4


def baseline_options(baseline: Toolchain, options: CompileOptions) -> CompileOptions:
    """The options with which the baseline compiles a case that has `options`."""
    own = baseline.spec.own_options
    return options.with_settings(dict(own)) if own else options


def baseline_case(target: Toolchain, case: Case) -> tuple[Case, Contract]:
    """The case as the target's baseline gets it, and the contract that the baseline is held to.

    That is the new build's contract, for the baseline's options.
    """
    assert target.baseline is not None
    options = baseline_options(target.baseline, case.options)
    contract = target.contract(options)
    expected = case.expected if contract == target.contract(case.options) else None
    return replace(case, options=options, expected=expected), contract


def against_baseline(now: Verdict, before: Verdict, *, is_same_target: bool = True) -> Verdict:
    """Returns the new build's verdict, with the failures that the baseline has too moved to `old`.

    It is also a failure if the new build cannot compile or check a program that the baseline could.
    """
    if not now.failures:
        refusal = _lost_verdict(now, before, is_same_target)
        return replace(now, baseline=before, failures=(refusal,) if refusal else ())
    worse = _worse_mismatches(now, before)
    new: list[Failure] = []
    old: list[Failure] = []
    for failure in now.failures:
        if failure.symptom not in WRONG_ELEMENTS or not now.mismatches:
            (old if _is_among(failure, before.failures) else new).append(failure)
        elif not worse:
            old.append(failure)
        else:
            # Where the baseline has wrong elements too, the message must name one that is new.
            new.append(failure._replace(message=str(worse[0])) if before.mismatches else failure)
    return replace(now, baseline=before, failures=tuple(new), old=tuple(old), mismatches=worse)


def _lost_verdict(now: Verdict, before: Verdict, is_same_target: bool) -> Failure | None:
    if now.status == Status.PASS:
        return None
    is_refused = not _is_compiled(now.execution) and _is_compiled(before.execution)
    # If a compiler cannot parse our text, that is normally our mistake. It is the compiler's only if an
    # earlier build of the same compiler could parse it.
    if is_refused and (now.status == Status.UNSUPPORTED or is_same_target):
        change = "the baseline compiles this program, but this build refuses it"
    elif before.status == Status.PASS:
        change = f"the baseline passes this program, but with this build it is {now.status}"
    else:
        return None
    cause = stable_cause(now.message.partition("\n")[0])
    return Failure(FailureKind.REFUSAL, cause, f"{change}: {now.message}", "compiler")


def _is_compiled(execution: Execution) -> bool:
    return execution.compiled or execution.outputs is not None


def _is_among(failure: Failure, before: Iterable[Failure]) -> bool:
    """Whether the baseline has this failure. The pass is ignored, since a change may rename or split it."""
    return _reason(failure) in map(_reason, before)


def _reason(failure: Failure) -> tuple[str, str]:
    return failure.kind, failure.cause or failure.message


def _worse_mismatches(now: Verdict, before: Verdict) -> tuple[Mismatch, ...]:
    """The new build's wrong elements that the baseline gets right, or gets wrong by much less."""
    worse = []
    for one in now.mismatches:
        if (old := same_result(one, before)) is not None:
            with np.errstate(all="ignore"):
                further = _error(one) > _MUCH_WORSE * _error(old)
            one = one._replace(wrong=np.asarray(one.wrong & (~old.wrong | further)))
        if one.wrong.any():
            worse.append(one)
    return tuple(worse)


def same_result(mismatch: Mismatch, other: Verdict) -> Mismatch | None:
    """Finds the other build's mismatch in the same tensor. Its bounds may differ from this one's."""
    return next((one for one in other.mismatches if one.place == mismatch.place), None)


def _error(mismatch: Mismatch) -> Array:
    """The distance from the middle of the bounds.

    Measured from their edge, a value just outside would have almost no error, and any change would multiply
    it.
    """
    error = np.abs(mismatch.actual.astype(np.float64) - mismatch.expected.middle().astype(np.float64))
    return np.where(np.isnan(error), np.inf, error)
