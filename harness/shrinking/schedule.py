"""In which order a campaign shrinks a new failure, and how much that may cost."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext
from enum import IntEnum
from functools import cmp_to_key

from harness.generators.case import Case
from harness.judging.blame import Failing, is_out_of_time
from harness.shrinking.edits import Edit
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
from harness.targets.protocol import DEVICE_REFUSALS, FailureKind

# Has Hypothesis shrink the random choices behind a case. Its argument tests whether a case still fails.
Redraw = Callable[[Callable[[Case], bool]], object]

# The edits of each step on an outside compiler, and its most runs and seconds. The signature depends on the
# first two steps, so they get more than the last, which only makes the repro easier to read.
_STEPS = (((shrink_large, *OP_EDITS), 300, 20.0), (FEATURE_EDITS, 100, 5.0), (ALL_EDITS, 80, 3.0))
# If the signature does not depend on the program, shrinking only serves the reader. The same steps then get
# less time, and only a case that is still long gets the rest.
_BRIEF_SECONDS = (4.0, 3.0, 2.0)
_FEW_OPS = 4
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
        failing = reduced(failing, edits, seconds=_allowed(failing, seconds, deadline), most_runs=runs)
        yield failing, Shrunk(reached)
        if not failing.has_values:
            return


def _allowed(failing: Failing, seconds: float, deadline: float) -> float:
    # One run of a hang takes longer than a whole step may.
    left = deadline - time.monotonic()
    return left if failing.failure.kind == FailureKind.HANG else min(left, under_load(seconds))


def shrunk(failing: Failing, redraw: Redraw | None, deadline: float) -> Failing:
    """Shrinks a failure whose signature is known already, from its message or its rule."""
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
    if failing.target.compiler.detail is Detail.RULES:
        return reduced(in_compilers_dialect(failing), seconds=deadline - time.monotonic())
    # To confirm a refusal takes a launch, and to find the guilty pass takes a dump. Both seldom change while
    # a case shrinks, so they are checked at the end, and at each step only if that fails.
    is_refusal = failing.failure.kind in DEVICE_REFUSALS
    with failing.target.compiler.unconfirmed() if is_refusal else nullcontext(False) as needs_confirming:
        start = in_compilers_dialect(failing)
        small = _briefly_reduced(start, deadline)
    if small is failing or is_out_of_time(small, deadline):
        return small
    confirmed = failing.reproduced_by(small.case) if needs_confirming else small
    if confirmed is not None and any(map(confirmed.shares_blame_with, (failing, start))):
        return confirmed
    *_, (last, _) = shrinking_steps(in_compilers_dialect(failing), deadline)
    return last


def _briefly_reduced(failing: Failing, deadline: float) -> Failing:
    """Goes through the steps without holding the guilty pass fixed."""

    def step(start: Failing, edits: Sequence[Edit], runs: int, seconds: float) -> Failing:
        return reduced(
            start, edits, blaming=False, seconds=_allowed(start, seconds, deadline), most_runs=runs
        )

    if failing.target.executor.is_simulated:
        failing = near_first_wrong_op(failing)
    for (edits, runs, seconds), brief in zip(_STEPS, _BRIEF_SECONDS, strict=True):
        began = time.monotonic()
        failing = step(failing, edits, runs, brief)
        if failing.case.module.entry.op_count > _FEW_OPS and time.monotonic() - began >= brief:
            failing = step(failing, edits, runs, seconds - brief)
        if not failing.has_values:
            break
    return failing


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
