"""The IR reducer: takes any edit after which the case fails as before, until none is left."""

import time
from collections.abc import Callable, Sequence
from functools import partial

from harness.findings.signature import depends_on_program
from harness.generators.case import Case
from harness.judging.blame import Failing, diagnose
from harness.shrinking.edits import ALL_EDITS, OP_EDITS, Edit, is_valid
from harness.targets.protocol import Target

# Each try at a compiler that hangs takes the whole time limit.
_MOST_SECONDS = 120.0


def size_of(case: Case) -> tuple[int, int]:
    return case.module.entry.op_count, sum(array.size for array in case.inputs)


def reduce_ops(target: Target, failing: Failing) -> Failing:
    """Leave only the ops that the failure needs, with their shapes and data as they are."""
    return _reduce(target, failing, OP_EDITS)


def reduce_case(target: Target, failing: Failing) -> Failing:
    return _reduce(target, failing, ALL_EDITS)


def _reduce(target: Target, failing: Failing, edits: Sequence[Edit]) -> Failing:
    deadline = time.monotonic() + _MOST_SECONDS

    def simpler(current: Failing, edit: Edit, blaming: bool) -> Failing | None:
        for candidate in edit(current.case, target.contract(current.case.options)):
            if time.monotonic() > deadline:
                break
            again = current.resembled_by(target, candidate) if is_valid(candidate) else None
            if again is not None and (not blaming or again.is_blamed_rightly(target)):
                return again
        return None

    # Blame costs several runs and seldom moves, so each step is blamed only if the end was wrong without.
    reduced = _exhaust(failing, edits, partial(simpler, blaming=False))
    if depends_on_program(target, failing.failure):
        # Which of an outside compiler's steps we can read changes with the program, and the blame with it.
        return diagnose(target, reduced.case, reduced.verdict)
    if reduced is failing or reduced.is_blamed_rightly(target):
        return reduced
    return _exhaust(failing, edits, partial(simpler, blaming=True))


def _exhaust(
    failing: Failing, edits: Sequence[Edit], simpler: Callable[[Failing, Edit], Failing | None]
) -> Failing:
    # For each edit, the case on which it last had nothing more to offer.
    exhausted: dict[Edit, Failing] = {}
    while any(exhausted.get(edit) is not failing for edit in edits):
        for edit in edits:
            while exhausted.get(edit) is not failing:
                if (better := simpler(failing, edit)) is None:
                    exhausted[edit] = failing
                else:
                    failing = better
    return failing
