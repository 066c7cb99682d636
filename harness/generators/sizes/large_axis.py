"""Makes one axis of a step large, at or beside a threshold, while its other axes stay tiny.

There are two ways. `widened` gives the step a main operand with a large axis, so that the step draws its
attributes and other operands for that size. `lengthened` makes the step tiny and then stretches one class of
tied axes, which also reaches those that the main operand lacks, such as a cache's length or a vocabulary.
"""

from collections.abc import Callable

from compiler.dialects.shapes import with_extent
from compiler.ir.graph import Function, Op
from compiler.ir.types import TILE, Shape
from harness.generators.program_builder import DoesNotFit, Move, ProgramBuilder
from harness.generators.rng import Rng
from harness.generators.size_budget import cost, cost_of_shapes, draw_budget
from harness.generators.sizes.alignment import fitted
from harness.generators.sizes.drafts import (
    append_draft,
    draft_of,
    main_operand,
    redrafted,
    thick_draft,
    without_constant_indices,
)
from harness.generators.sizes.stretching import shape_with, with_length
from harness.generators.sizes.ties import Axis, Ties
from harness.generators.thresholds import THRESHOLDS, lengths_around

_TRIES = 4
# At this rank each axis has a role of its own, as in an image or in attention.
_ROLES = 4


def widened(program: ProgramBuilder, move: Move) -> None:
    rng, budget = program.rng, draw_budget(program.rng)
    tiny = draft_of(program, move)
    main = main_operand(tiny)
    axis = rng.between(0, main.type.rank - 1) if main.type.rank == _ROLES else rng.axis(main.type.rank)
    # Each index of an outer axis costs whole tiles.
    thin = tuple(min(extent, 2) for extent in main.shape[:-2]) + tuple(
        fitted(program, n) for n in main.shape[-2:]
    )
    # The cost of the step, as a multiple of its main operand's.
    ratio = max(sum(value.type.size >= main.type.size for value in tiny.function.values()), 2)

    def is_affordable(length: int) -> bool:
        return ratio * cost_of_shapes([with_extent(thin, axis, length)]) <= budget

    for _ in range(2):
        shape = with_extent(thin, axis, fitted(program, _length(rng, is_affordable)))
        draft = redrafted(program, move, tiny, shape)
        if (spent := cost(draft.function)) <= 2 * budget:
            append_draft(program, draft, draft.function)
            return
        ratio = spent // cost_of_shapes([shape])
    raise DoesNotFit


def lengthened(program: ProgramBuilder, move: Move) -> None:
    rng, budget = program.rng, draw_budget(program.rng)
    draft = without_constant_indices(thick_draft(program, move))
    ties = Ties(draft.function)
    # The budget is for the large axis, and comes on top of what a whole layer costs when it is tiny.
    budget += 2 * cost(draft.function)
    for _ in range(_TRIES):
        axis = any_axis(rng, draft.function)
        if (large := _with_large(program, draft.function, ties, axis, budget)) is not None:
            append_draft(program, draft, large)
            return
    raise DoesNotFit


def _with_large(
    program: ProgramBuilder, function: Function, ties: Ties, axis: Axis, budget: int
) -> Function | None:
    rng, tied = program.rng, ties.of(axis)
    values = list(dict.fromkeys(value for value, _ in tied))

    def shapes(length: int) -> list[Shape]:
        lengths = dict.fromkeys(tied, length)
        return [shape_with(value, lengths) for value in values]

    extent = axis[0].shape[axis[1]]
    drawn = _length(rng, lambda length: cost_of_shapes(shapes(length)) <= budget)
    while drawn > extent:
        if (found := with_length(rng, function, ties, {}, axis, fitted(program, drawn))) is None:
            return None
        if cost(found[0]) <= budget:
            return found[0]
        # The axes that follow from these made it too costly.
        drawn = _length(rng, (drawn // 2).__ge__) if drawn > 2 * TILE else 0
    return None


def _length(rng: Rng, is_affordable: Callable[[int], bool]) -> int:
    """A length near a threshold. That is most often the highest affordable one, which is past all others."""
    count = 1
    while count < len(THRESHOLDS) and is_affordable(THRESHOLDS[count]):
        count += 1
    return rng.pick(
        lengths_around(THRESHOLDS[count - 1] if rng.chance(0.6) else rng.pick(THRESHOLDS[:count]))
    )


def any_axis(rng: Rng, function: Function) -> Axis:
    """An axis of an op that treats its axes differently, if there is such an op.

    Each extent of the op is as likely as the next, however many of its tensors have it.
    """
    ops = [op for op in function.ops if _has_roles(op)]
    op = rng.pick(ops if ops and rng.chance(0.9) else function.ops)
    # `widened` reaches the main operand's axes too, so the other tensors are favoured.
    tensors = (*op.operands, *op.results) if rng.chance() else (*op.operands[1:], *op.results)
    axes = [(x, axis) for x in tensors for axis, n in enumerate(x.shape) if n > 1]
    if not axes:
        raise DoesNotFit
    extent = rng.pick(sorted({x.shape[axis] for x, axis in axes}))
    return rng.pick([(x, axis) for x, axis in axes if x.shape[axis] == extent])


def _has_roles(op: Op) -> bool:
    return bool(op.operands) and op.definition.traits.isdisjoint(("elementwise", "flat"))
