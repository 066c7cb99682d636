"""Tells what a build has broken from what its baseline gets wrong too."""

from collections.abc import Iterable

import numpy as np

from compiler.ir.types import Array
from harness.oracles.bounds import Bounds
from harness.targets.process.diagnosis import stable_cause
from harness.targets.protocol import Execution, Failure

REFUSAL = "refusal"

# A harmless change of rounding moves an old error a little, and so never by this factor.
_MUCH_WORSE = 4


def new_refusal(now: Execution, before: Execution) -> Failure | None:
    """What our reader or device declines is no refusal of the compiler. Not to parse what one did is."""
    reason = now.unsupported or now.unchecked
    if reason is None or _is_compiled(now) or not _is_compiled(before):
        return None
    message = f"the baseline compiles this program, but this build refuses it: {reason}"
    return Failure(REFUSAL, stable_cause(reason), message, "compiler")


def _is_compiled(execution: Execution) -> bool:
    return execution.compiled or execution.outputs is not None


def is_among(failure: Failure, before: Iterable[Failure]) -> bool:
    """The step is left out, since a change may rename or split a pass."""
    return _reason(failure) in map(_reason, before)


def _reason(failure: Failure) -> tuple[str, str]:
    return failure.kind, failure.cause or failure.message


def worse_elements(expected: Bounds, now: Array, wrong: Array, before: Array, was_wrong: Array) -> Array:
    """Of a result that both builds get wrong: the elements that were right, or are now much further off."""
    with np.errstate(all="ignore"):
        further = _error(expected, now) > _MUCH_WORSE * _error(expected, before)
    return np.asarray(wrong & (~was_wrong | further))


def _error(expected: Bounds, actual: Array) -> Array:
    """From the middle of the bounds: from their edge, a value just outside would have almost none."""
    error = np.abs(actual.astype(np.float64) - expected.middle().astype(np.float64))
    return np.where(np.isnan(error), np.inf, error)
