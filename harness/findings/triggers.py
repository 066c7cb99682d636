"""Recognises a known bug of an outside compiler in a run or two, where shrinking would take dozens.

It is not enough that a program has a known bug's features: a new bug in the same program would be hidden. So
the program is cut down to those features, and compiled again to see whether it still fails.
"""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from compiler.ir.analysis import constant_ops
from compiler.ir.errors import InvalidError, UnsupportedError
from compiler.ir.graph import Function, Op
from compiler.ir.subgraph import leading_to
from compiler.ir.types import F32
from harness.findings.features import (
    Features,
    attributes_of,
    dtypes_of,
    has_high_rank,
    has_non_finite,
    kind_of,
    ops_of,
    spellings_of,
)
from harness.generators.case import Case
from harness.judging.blame import Failing
from harness.shrinking.attributes import without_attributes
from harness.shrinking.control_flow import is_control_flow
from harness.shrinking.edits import Cutter, is_valid, with_function
from harness.shrinking.elements import SIMPLER_DTYPES, finite, retyped
from harness.shrinking.reducer import tried

# At most this many ops of one kind are tried alone. With more, it is cheaper to shrink the program first.
_MOST_OPS_TRIED = 3


class KnownTrigger(NamedTuple):
    """A known finding, with one set of features that triggers it.

    The same features may trigger a different bug in another pass, so `step` must match too.
    """

    name: str
    step: str
    features: Features


class Triggered(NamedTuple):
    """A trigger, and the ops of the failing case that show its bug. A construct has none."""

    trigger: KnownTrigger
    ops: Collection[Op] = ()


def match_trigger(failing: Failing, triggers: Sequence[KnownTrigger]) -> Triggered | Failing:
    """Returns the trigger that explains the failure.

    If there is none, returns the failure without the spellings that turned out to be irrelevant.
    """
    if not failing.has_values:
        return failing
    function, spellings, mismatch = failing.case.module.entry, spellings_of(failing), failing.verdict.mismatch
    wrong = (
        function.returns
        if mismatch is None or mismatch.argument is not None
        else [function.returns[mismatch.result]]
    )
    involved, fixed = leading_to(wrong, function.ops), constant_ops(function)
    cutter = Cutter(failing.case, failing.target.contract(failing.case.options))
    constructs = []
    for trigger in triggers:
        features = trigger.features
        if not features.ops:
            constructs.append(trigger)
        elif features.spellings <= spellings:
            # The reference may not implement an op that is just passed to the compiler. It then cannot
            # compute inputs for a subgraph.
            with suppress(UnsupportedError):
                for part in _parts(involved, fixed, features):
                    case = _narrowed(cutter.keeping(part), features)
                    if case is not None and _shows(trigger, failing, case):
                        return Triggered(trigger, part)
    if failing.verdict.execution.outputs is None and (inside := _inside_control_flow(failing, triggers)):
        return inside
    for trigger in constructs:
        if trigger.features.spellings <= spellings_of(failing) and _has_types(function, trigger.features):
            options = replace(
                failing.case.options, spelling=failing.case.options.spelling & ~trigger.features.mask
            )
            without = failing.reproduced_by(replace(failing.case, options=options))
            if without is not None:
                failing = without
            elif failing.may_lie_in(trigger.step):
                return Triggered(trigger)
    return failing


def _inside_control_flow(failing: Failing, triggers: Sequence[KnownTrigger]) -> Triggered | None:
    """Looks for a known crash in the bodies of loops and branches. A crash needs no particular inputs."""
    for op in filter(is_control_flow, failing.case.module.entry.ops):
        for region in op.regions:
            body = replace(region.clone(), name=failing.case.module.entry.name)
            inputs = [np.zeros(arg.shape, arg.dtype.carrier) for arg in body.args]
            inner = Failing(
                failing.target, with_function(failing.case, body, inputs), replace(failing.verdict, case=None)
            )
            if isinstance(
                found := match_trigger(inner, [one for one in triggers if one.features.ops]), Triggered
            ):
                return Triggered(found.trigger, [op])
    return None


def _shows(trigger: KnownTrigger, failing: Failing, narrowed: Case) -> bool:
    """Whether the case fails in the trigger's step, and needs non-finite inputs exactly if the
    trigger does.
    """
    plain = replace(narrowed, inputs=list(map(finite, narrowed.inputs)), expected=None)
    if trigger.features.non_finite:
        again = tried(failing, narrowed) if has_non_finite(narrowed) and not tried(failing, plain) else None
    else:
        again = tried(failing, plain)
    return again is not None and again.may_lie_in(trigger.step)


def _parts(ops: list[Op], fixed: set[Op], features: Features) -> list[set[Op]]:
    """The sets of ops that could match the trigger's features, each with the constants that it reads."""
    alike = [op for op in ops if kind_of(op) in features.kinds]
    if {kind_of(op) for op in alike} != features.kinds:
        return []
    return [
        set(
            leading_to(
                (v for op in part for v in op.results), [op for op in ops if op in fixed or op in part]
            )
        )
        for part in ([[op] for op in alike[-_MOST_OPS_TRIED:]] if features.is_one_op else [alike])
    ]


def _narrowed(case: Case, features: Features) -> Case | None:
    """Strips the case of all dtypes, attributes and spellings that are not in `features`.

    Returns None if what is left does not have all of the features.
    """
    function = case.module.entry
    ops = ops_of(function)
    if not all(kind in ops or f"{kind}*" in ops for kind in features.ops):
        return None
    if has_high_rank(function) < features.high_rank or not _has_types(function, features):
        return None
    if not features.attributes <= (active := attributes_of(function)):
        return None
    try:
        case = with_function(
            case, without_attributes(function, active - features.attributes if len(features.ops) == 1 else ())
        )
    except InvalidError:
        return None
    for old in sorted(dtypes_of(function) - features.dtypes, key=str):
        new = next((new for new in SIMPLER_DTYPES.get(old, ()) if new in features.dtypes), F32)
        # StableHLO leaves no choice for some types, such as an index's or a comparison's.
        if is_valid(plainer := retyped(case, old, new)):
            case = plainer
    if not features.dtypes <= dtypes_of(case.module.entry) or has_high_rank(function) != features.high_rank:
        return None
    return replace(case, options=replace(case.options, spelling=features.mask))


def _has_types(function: Function, features: Features) -> bool:
    dtypes = dtypes_of(function)
    within_reach = dtypes.union(*(SIMPLER_DTYPES.get(dtype, ()) for dtype in dtypes))
    return features.dtypes <= within_reach and features.high_rank <= has_high_rank(function)
