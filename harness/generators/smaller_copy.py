"""A scaled-down copy of a large function, cheap to evaluate, whose windows and slices still take effect."""

from collections.abc import Iterator
from math import prod
from typing import NamedTuple

import numpy as np

from compiler.dialects.tt.attention import key_count, operands_of
from compiler.ir.attributes import Dense
from compiler.ir.graph import Function, Op, Value
from compiler.ir.shardings import without_constraints
from harness.generators.module_inputs.inputs import BUDGET, work
from harness.generators.rescale import attention_of, moved_from, rescale_function
from harness.generators.thresholds import POSITION_AXES

# An extent stays at two tiles or more, because a smaller one would get another layout than the original.
_LEAST_EXTENT = 64
# Each score of a fused attention costs this many elements, for the intermediate tensors that it replaces.
_SCORE_WORK = 8


class SmallerCopy(NamedTuple):
    """`extents` maps each extent that changed to its new length."""

    function: Function
    extents: dict[int, int]


def smaller_copy(function: Function) -> SmallerCopy | None:
    """The copy, or None if the function's ops do not fit together at any smaller size."""
    # A smaller extent may not divide among the chips.
    whole = without_constraints(function)
    extents = _smaller_extents(whole)
    for original in (function, whole) if extents else ():
        if (copy := rescale_function(original, extents)) is not None:
            _scale_thresholds(original, copy)
            return SmallerCopy(copy, extents)
    return None


def attention_scores(function: Function) -> int:
    """How many scores its fused attentions compute. No tensor of the function holds those."""
    attentions = filter(None, map(attention_of, function.walk()))
    return sum(prod(operands_of(op)["query"].shape[:3]) * key_count(op) for op in attentions)


def _cost(function: Function) -> int:
    return work(function) + _SCORE_WORK * attention_scores(function)


def _smaller_extents(function: Function) -> dict[int, int]:
    """Halve the longest extent that the ops allow to change, until the function is within the budget."""
    values = function.values()
    extents = {extent: extent for value in values for extent in value.shape}
    cost = _cost(function)
    while cost > BUDGET:
        for halved in _halvings(extents):
            smaller = rescale_function(function, halved)
            if smaller and _cost(smaller) < cost and all(map(_keeps_its_sizes, function.ops, smaller.ops)):
                cost, extents = _cost(smaller), halved
                break
        else:
            break
    return {old: new for old, new in extents.items() if old != new}


def _halvings(extents: dict[int, int]) -> Iterator[dict[int, int]]:
    """Mappings that halve one long extent: first alone, then together with the extents that divide it.

    A model's width, for example, can shrink only together with the width of its heads.
    """
    for old in sorted(extents, key=extents.__getitem__, reverse=True):
        if extents[old] > _LEAST_EXTENT:
            # Kernels want a head to be whole tiles, so one that was wide stays at the least extent.
            may_halve = (
                each for each in extents if extents[each] > (_LEAST_EXTENT if each >= _LEAST_EXTENT else 1)
            )
            divisors = sorted((each for each in may_halve if old % each == 0), reverse=True)
            for count in range(1, len(divisors) + 1):
                yield extents | {each: -(-extents[each] // 2) for each in divisors[:count]}


def _keeps_its_sizes(old: Op, new: Op) -> bool:
    """Whether each integer attribute that was smaller than an axis of the first operand still is.

    Otherwise a slice, a top-k or a window may cover the whole axis, and a compiler that drops the op would
    look right.
    """
    if not old.operands or old.operands[0].type.rank != new.operands[0].type.rank:
        return True
    axes = list(zip(old.operands[0].shape, new.operands[0].shape, strict=True))
    for name, was in old.attrs.items():
        now = new.attrs[name]
        if name == "shape" or was is None:
            continue
        if isinstance(was, tuple) and len(was) == len(now) == len(axes):
            pairs = list(zip(was, now, axes, strict=True))
        else:
            pairs = [(was, now, axis) for axis in axes]
        for number, changed, (extent, shorter) in pairs:
            if type(number) is int and 0 < abs(number) < extent and not 0 < abs(changed) < shorter:
                return False
    return True


def _scale_thresholds(original: Function, copy: Function) -> None:
    """Scale the constants that are combined with positions (an iota), such as the width of a sliding mask."""
    # For each value that is computed from positions: how many positions there were, and how many there are.
    lengths: dict[Value, tuple[int, int]] = {}
    thresholds: dict[Op, tuple[int, int]] = {}
    for old, new in zip(original.ops, copy.ops, strict=True):
        for before, after in zip(old.regions, new.regions, strict=True):
            if before is not after:
                _scale_thresholds(before, after)
        if new.name in POSITION_AXES:
            axis = new.attrs[POSITION_AXES[new.name]]
            lengths[new.result] = old.result.shape[axis], new.result.shape[axis]
        elif met := [lengths[value] for value in new.operands if value in lengths]:
            lengths.update((value, max(met)) for value in new.results if value.dtype.is_integer)
            sources = (moved_from(value).producer for value in new.operands)
            thresholds.update((op, max(met)) for op in sources if op and not op.operands)
    for op, (length, shorter) in thresholds.items():
        if isinstance(dense := op.attrs.get("value"), Dense) and dense.is_splat:
            data = np.array(_scaled(dense.data.item(), length, shorter), dense.data.dtype)
            op.attrs = op.attrs | {"value": Dense(dense.shape, dense.dtype, data)}
        elif "fill_value" in op.attrs:
            op.attrs = op.attrs | {"fill_value": _scaled(op.attrs["fill_value"], length, shorter)}


def _scaled(number: float, length: int, shorter: int) -> float:
    is_threshold = isinstance(number, int) and shorter // 2 < abs(number) <= length
    return int(np.sign(number)) * max(abs(number) * shorter // length, 1) if is_threshold else number
