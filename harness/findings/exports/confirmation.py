"""The script that confirms a finding outside Tilefuzz, on a card or on ttsim."""

from contextlib import suppress

from compiler.ir.errors import UnsupportedError
from compiler.ir.graph import Module
from harness.findings.exports.script import as_script
from harness.findings.exports.ttnn_script import confirmation_script
from harness.judging.blame import Failing
from harness.judging.verdict import LATER_CALL
from harness.targets.protocol import CRASH_OR_HANG, DEVICE_REFUSALS, FailureKind
from harness.usage.status import UsageError

# ttnn raises an error for these, where it would otherwise give results.
_REFUSED = (*DEVICE_REFUSALS, FailureKind.USE_AFTER_FREE)


def as_confirmation(failing: Failing) -> str:
    """Raises UsageError, which says why this finding can have no such script."""
    case, verdict, (kind, cause) = failing.case, failing.verdict, failing.failure.symptom
    if not failing.target.executor.is_simulated:
        raise _none(f"{failing.target.spec.name} gives no TTNN; use --format script")
    if cause == LATER_CALL:
        raise _none("the script makes one call, and this bug shows only in a later one")
    # A disagreement over values has just an op for its cause, and a refusal has ttnn's reason too.
    is_refused = kind in _REFUSED or (kind == FailureKind.DEVICES_DISAGREE and ": " in cause)
    is_in_results = any(one.is_end_to_end and one.argument is None for one in verdict.mismatches)
    if not (is_refused or is_in_results or kind == FailureKind.DEVICES_DISAGREE):
        if kind in (*CRASH_OR_HANG, FailureKind.VERIFIER_ERROR, FailureKind.REFUSAL):
            raise _none(f"a {kind} leaves no program to run; --format lit shows it")
        raise _none(f"this {kind} finding takes no result out of its bounds, and ttnn raises no error for it")
    if not case.has_values:
        raise _none("the repro is too large for values")
    compiled = failing.target.compiler.compile(case.module, case.options).program
    if not isinstance(compiled, Module):
        raise _none("the compiler gives no TTNN")
    dtypes = [type_.dtype for type_ in case.module.entry.result_types]
    try:
        return confirmation_script(compiled, case.inputs, verdict.expected, dtypes, is_refused=is_refused)
    except UnsupportedError as error:
        # A packaged runtime has ops and dtypes that ttnn's Python API lacks, and can run them itself.
        with suppress(UsageError):
            if is_in_results:
                return as_script(failing, on_card=True)
        raise _none(f"{error.op}: {error.cause}" if error.op else error.cause) from None


def _none(reason: str) -> UsageError:
    return UsageError(f"there can be no confirmation script: {reason}")
