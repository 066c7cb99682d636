"""The IR reducer: takes any edit after which the case fails as before, until none is left."""

import time
from collections.abc import Sequence

from compiler.ir.errors import IRError
from compiler.ir.verifier import verify
from harness.findings.blame import Failing
from harness.findings.edits import ALL_EDITS, OP_EDITS, Edit
from harness.generators.case import Case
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
    # For each edit, the case on which it last had nothing more to offer.
    exhausted: dict[Edit, Failing] = {}
    while any(exhausted.get(edit) is not failing for edit in edits):
        for edit in edits:
            while exhausted.get(edit) is not failing:
                simpler = _first_that_fails(target, failing, edit, deadline)
                if simpler is None:
                    exhausted[edit] = failing
                else:
                    failing = simpler
    return failing


def _first_that_fails(target: Target, failing: Failing, edit: Edit, deadline: float) -> Failing | None:
    contract = target.contract(failing.case.options)
    for candidate in edit(failing.case, contract):
        if time.monotonic() > deadline:
            break
        if _is_valid(candidate) and (again := failing.recurs_in(target, candidate)) is not None:
            return again
    return None


def _is_valid(case: Case) -> bool:
    try:
        verify(case.module)
    except IRError:
        return False
    return bool(case.module.entry.returns)
