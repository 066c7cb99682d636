"""The IR reducer: takes any edit that gives a simpler case that fails as before, until none is left."""

import sys
import time
from collections.abc import Callable, Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass, replace
from hashlib import sha256
from itertools import islice
from math import inf

from compiler.dialects.text import parse_module, print_module
from compiler.ir.errors import IRError, UnsupportedError
from compiler.ir.loops import has_loop
from compiler.ir.types import Array
from harness.generators.case import Case
from harness.judging.blame import Failing
from harness.judging.build import wrong_op
from harness.judging.verdict import Divergence
from harness.oracles.trips import trips_within
from harness.shrinking import attributes, control_flow, elements, fewer_ops, meshes, settings, shapes
from harness.shrinking.edits import Edit, has_unsupported_call, is_valid, with_function
from harness.shrinking.order import compare
from harness.shrinking.without_values import reduced_without_values
from harness.targets.compilers.compiler import Detail
from harness.targets.toolchain import Toolchain

# The time limit of one reduction. It is needed because each run of a compiler that hangs takes its whole
# timeout.
MOST_SECONDS = 120.0
_FEW_TRIPS = 32
_FEW_OPS = 4

OP_EDITS: tuple[Edit, ...] = (
    # Options come first, because a compiler's optimiser makes each run many times slower.
    settings.default_options,
    meshes.smaller_meshes,
    fewer_ops.cut_results,
    fewer_ops.open_regions,
    fewer_ops.cut_ops,
    control_flow.open_control_flow,
    control_flow.drop_carried_values,
    fewer_ops.bypass_ops,
    control_flow.shrink_regions,
    fewer_ops.fold_constants,
    fewer_ops.observe_by_cast,
    fewer_ops.observe_by_equality,
    fewer_ops.crop_arguments,
    fewer_ops.condense,
    meshes.lone_sharded_ops,
)
ALL_EDITS: tuple[Edit, ...] = (
    shapes.shrink_large,
    *OP_EDITS,
    settings.drop_arguments,
    settings.drop_annotations,
    attributes.plain_attributes,
    shapes.shrink_extents,
    shapes.drop_axes,
    elements.simplify_dtypes,
    elements.simplify_data,
    control_flow.fewer_trips,
    settings.fewer_calls,
)


# The edits that can change a signature's features. The others only make a repro easier to read.
FEATURE_EDITS: tuple[Edit, ...] = (
    shapes.shrink_large,
    *OP_EDITS,
    attributes.plain_attributes,
    elements.simplify_dtypes,
    elements.finite_data,
    shapes.drop_high_axes,
)
# These edits walk through a list of independent places. After a success they go on from that place, since the
# places before it have just been tried.
_RESUMING = frozenset(
    (fewer_ops.bypass_ops, control_flow.shrink_regions, shapes.shrink_extents, elements.simplify_data)
)


def as_handed_over(target: Toolchain, case: Case) -> Case:
    """The case as the compiler receives it: a TTIR case is exported, if the compiler is given StableHLO."""
    if case.module.entry.dialect == "ttir" and "stablehlo" in target.compiler.dialects:
        with suppress(IRError):
            module = target.compiler.source(case.module, case.options)
            if module.entry.dialect == "stablehlo":
                # Print and parse the module as a repro would be. That unwraps CHLO ops, which the reference
                # needs.
                module = parse_module(print_module(module))
                return Case(
                    module, case.inputs, replace(case.options, spelling=0), case.family, later=case.later
                )
    return case


def in_compilers_dialect(failing: Failing) -> Failing:
    case = as_handed_over(failing.target, failing.case)
    return failing if case is failing.case else tried(failing, case) or failing


def around_divergence(failing: Failing, divergence: Divergence) -> Failing:
    """The first of the pieces around a wrong op that fails on its own; or else the whole."""
    cases = (with_function(failing.case, piece.function, piece.inputs) for piece in divergence.pieces)
    smaller = (case for case in cases if compare(case, failing.case) < 0)
    return next(filter(None, (tried(failing, case) for case in smaller)), failing)


def near_first_wrong_op(failing: Failing) -> Failing:
    """Cuts a case with wrong results down to the ops around the first wrong value, in a few runs."""
    mismatch = failing.verdict.mismatch
    if mismatch is None or mismatch.divergence is not None or failing.case.module.entry.op_count <= _FEW_OPS:
        return failing
    with suppress(UnsupportedError):
        if (divergence := wrong_op(failing.target, failing.case)) is not None:
            return around_divergence(failing, divergence)
    return failing


def reduced(
    failing: Failing,
    edits: Sequence[Edit] = ALL_EDITS,
    *,
    blaming: bool = True,
    seconds: float = MOST_SECONDS,
    most_runs: float = inf,
    on_step: Callable[[Failing], None] = lambda failing: None,
) -> Failing:
    """`blaming` keeps the guilty pass and rule. `on_step` is shown each simpler case that is found."""
    deadline = time.monotonic() + seconds
    if (
        not failing.has_values
        and not (failing := reduced_without_values(failing, seconds, on_step)).has_values
    ):
        return failing
    if (mismatch := failing.verdict.mismatch) is not None and mismatch.divergence is not None:
        on_step(failing := around_divergence(failing, mismatch.divergence))
    # Finding the guilty pass costs several runs, and it seldom changes. So the case is first reduced without
    # checking it. Only if the result blames another pass is the reduction repeated, checking each step.
    end = _GreedyReduction(edits, deadline, most_runs, on_step, blaming=False).run(failing)
    # An outside compiler's blame is not held fixed if it is vague. Which of its stages we can read depends on
    # the program, so the blame moves as the case shrinks.
    blaming = blaming and (failing.target.compiler.detail >= Detail.PASSES or not failing.has_generic_symptom)
    if end is failing or not blaming or time.monotonic() > deadline or end.shares_blame_with(failing):
        return end
    again = _GreedyReduction(edits, deadline, most_runs, on_step, blaming=True).run(failing)
    return end if again is failing and time.monotonic() > deadline else again


@dataclass
class _GreedyReduction:
    edits: Sequence[Edit]
    deadline: float
    runs_left: float
    on_step: Callable[[Failing], None]
    blaming: bool

    def run(self, failing: Failing) -> Failing:
        # For each edit, the case on which it last had nothing more to offer.
        exhausted: dict[Edit, Failing] = {}
        while any(exhausted.get(edit) is not failing for edit in self.edits):
            for edit in self.edits:
                start = 0
                while exhausted.get(edit) is not failing:
                    better = self._simpler(failing, edit, start)
                    if better is not None:
                        start, failing = better[0] if edit in _RESUMING else 0, better[1]
                        self.on_step(failing)
                    elif self._is_spent():
                        return failing
                    elif start:
                        break
                    else:
                        exhausted[edit] = failing
        return failing

    def _is_spent(self) -> bool:
        return self.runs_left <= 0 or time.monotonic() > self.deadline

    def _simpler(self, failing: Failing, edit: Edit, start: int) -> tuple[int, Failing] | None:
        """The edit's first candidate from `start` on that still fails, and its position."""
        target = failing.target
        # Other inputs need no new compilation.
        compiling = target.reusing() if edit is elements.simplify_data else nullcontext()
        # The reference may lack an op that only crashes the compiler, and then has no values for a cut.
        with suppress(UnsupportedError), compiling:
            cases = edit(failing.case, target.contract(failing.case.options))
            for position, case in islice(enumerate(cases), start, None):
                if self._is_spent():
                    break
                if (again := self._tried_once(failing, case)) is None:
                    continue
                # The judge may have replaced the case by one of its later calls, which must be simpler too.
                is_simpler = again.case is case or compare(again.case, failing.case) < 0
                # Plainer data may hide the bug until a later call, which makes a repro harder to follow.
                is_simpler &= not failing.case.later or len(again.case.later or ()) <= len(failing.case.later)
                if is_simpler and (not self.blaming or again.shares_blame_with(failing)):
                    return position, again
        return None

    def _tried_once(self, failing: Failing, case: Case) -> Failing | None:
        """Different edits often give the same case, which is not worth a second run of a slow compiler."""
        if compare(case, failing.case) >= 0 or not is_valid(case):
            return None
        key = None if failing.target.compiler.detail is Detail.RULES else _digest(failing.target, case)
        if key in failing.innocent:
            return None
        self.runs_left -= 1
        again = _tried_valid(failing, case)
        if again is None and key is not None:
            failing.innocent.add(key)
        return again


def _digest(target: Toolchain, case: Case) -> bytes:
    digest = sha256(f"{print_module(case.module)}{case.options.words()}".encode())
    calls: list[Sequence[Array | None]] = [case.inputs, *(case.later or ())]
    for call in calls:
        for array in call:
            digest.update(b"-" if array is None else array.tobytes())
    return digest.digest() + bytes([case.later is None, target.baseline is None])


def _ends_as_soon(case: Case, failing: Failing) -> bool:
    """An edit may leave a loop long or endless. Such a case would be slow to judge, and no use as a repro."""
    function, before = case.module.entry, failing.case
    if not has_loop(function) or len(case.inputs) != len(function.args):
        return True
    contract = failing.target.contract(case.options)
    # Without a reference for each op the trips are unknown, but the case may still crash the compiler.
    with suppress(UnsupportedError):
        if trips_within(function, case.inputs, contract, _FEW_TRIPS) is None:
            most = trips_within(before.module.entry, before.inputs, contract, sys.maxsize)
            return most is None or trips_within(function, case.inputs, contract, most) is not None
    return True


def tried(failing: Failing, case: Case) -> Failing | None:
    return _tried_valid(failing, case) if is_valid(case) else None


def _tried_valid(failing: Failing, case: Case) -> Failing | None:
    # A compiler may rightly fail on such a call, so shrinking must not turn a bug into one.
    if has_unsupported_call(case) and not has_unsupported_call(failing.case):
        return None
    try:
        return failing.reproduced_by(case) if _ends_as_soon(case, failing) else None
    except UnsupportedError:
        return None
