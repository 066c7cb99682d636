"""In which order a campaign shrinks a new failure, and how much that may cost."""

import time
from collections.abc import Callable, Iterator
from enum import IntEnum
from functools import cmp_to_key

from harness.generators.case import Case
from harness.judging.blame import Failing, is_out_of_time
from harness.shrinking.order import compare
from harness.shrinking.reducer import (
    ALL_EDITS,
    FEATURE_EDITS,
    OP_EDITS,
    in_compilers_dialect,
    near_first_wrong_op,
    reduced,
)
from harness.shrinking.shapes import shrink_large
from harness.targets.compilers.compiler import Detail
from harness.targets.process.diagnosis import under_load
from harness.targets.protocol import FailureKind

# Has Hypothesis shrink the random choices behind a case. Its argument tests whether a case still fails.
Redraw = Callable[[Callable[[Case], bool]], object]

# The edits of each step on an outside compiler, and its most runs and seconds. The signature depends on the
# first two steps, so they get more than the last, which only makes the repro easier to read.
_STEPS = (((shrink_large, *OP_EDITS), 300, 20.0), (FEATURE_EDITS, 100, 5.0), (ALL_EDITS, 80, 3.0))
_MANY_OPS = 12


class Shrunk(IntEnum):
    """How far a failure has been shrunk, and so which parts of its signature are final."""

    NEAR_THE_BUG = 0
    OPS = 1
    FEATURES = 2
    WHOLLY = 3


def shrinking_steps(failing: Failing, deadline: float) -> Iterator[tuple[Failing, Shrunk]]:
    """Ever smaller failures of an outside compiler. A caller that recognises one need not ask for more."""
    if failing.target.executor.is_simulated:
        near = near_first_wrong_op(failing)
        if near is not failing:
            failing = near
            yield failing, Shrunk.NEAR_THE_BUG
    for reached, (edits, runs, seconds) in enumerate(_STEPS, Shrunk.OPS):
        # One run of a hang takes longer than a whole step may.
        left = deadline - time.monotonic()
        seconds = left if failing.failure.kind == FailureKind.HANG else min(left, under_load(seconds))
        failing = reduced(failing, edits, seconds=seconds, most_runs=runs)
        yield failing, Shrunk(reached)
        if not failing.has_values:
            return


def shrunk(failing: Failing, redraw: Redraw | None, deadline: float) -> Failing:
    # A flaky failure cannot be shrunk, since a passing run says nothing about the edit.
    if failing.verdict.is_flaky or is_out_of_time(failing, deadline):
        return failing
    small = _reduced(failing, deadline)
    # Hypothesis's tries are whole programs, and cost more than the reducer's. But it can choose other
    # variants of a block, so it may help where the reducer is stuck with many ops.
    if redraw is not None and small.case.module.entry.op_count > _MANY_OPS:
        redrawn = _redrawn(failing, redraw, deadline)
        if redrawn is not failing and compare((other := _reduced(redrawn, deadline)).case, small.case) < 0:
            return other
    return small


def _reduced(failing: Failing, deadline: float) -> Failing:
    failing = in_compilers_dialect(failing)
    if failing.target.compiler.detail is Detail.RULES:
        return reduced(failing, seconds=deadline - time.monotonic())
    *_, (last, _) = shrinking_steps(failing, deadline)
    return last


def _redrawn(failing: Failing, redraw: Redraw, deadline: float) -> Failing:
    found = [failing]

    def still_fails(case: Case) -> bool:
        again = failing.reproduced_by(case) if time.monotonic() < deadline else None
        if again is not None:
            found.append(again)
        return again is not None

    redraw(still_fails)
    found.sort(key=cmp_to_key(lambda one, other: compare(one.case, other.case)))
    return next(one for one in found if one is failing or one.shares_blame_with(failing))
