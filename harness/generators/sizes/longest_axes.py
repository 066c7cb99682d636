"""Walks through the ops, and makes each axis of an op in turn as long as a chip's memory allows.

A kernel that holds one row or column in L1 fails only on hundreds of thousands of elements, as in a large
vocabulary or a flattened image. These programs have no inputs, so that length costs nothing.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache

from compiler.ir.graph import Function
from compiler.ir.types import TILE
from harness.generators.program_builder import DoesNotFit, Move, ProgramBuilder
from harness.generators.size_budget import DRAM_BUDGET
from harness.generators.sizes.alignment import fitted, sometimes_aligned
from harness.generators.sizes.drafts import thick_draft
from harness.generators.sizes.real_sizes import is_feasible, may_fit
from harness.generators.sizes.steps import single_ops
from harness.generators.sizes.stretching import with_length
from harness.generators.sizes.ties import Axis, Ties
from harness.generators.thresholds import THRESHOLDS, lengths_around
from harness.generators.walk import Walk
from harness.generators.without_inputs import without_listed_constants

# Two rows of so many bf16 elements exceed a core's L1.
_PAST_L1 = 2**19
_LONGEST_FIRST = (_PAST_L1, *(each for each in reversed(THRESHOLDS) if each >= 2 * TILE))
_OPS_A_TURN = 3
_MOST_AXES = 5
_ROOM = DRAM_BUDGET // 4


@cache
def _walk(dialect: str) -> Walk[Move]:
    moves, weights = zip(*single_ops(dialect), strict=True)
    return Walk((moves,), weights)


def longest_axes(program: ProgramBuilder) -> Iterator[Function]:
    """For each op of this turn, one copy for each of its axes."""
    for move in _walk(program.style.dialect).moves(program, _OPS_A_TURN, lambda move, program: move(program)):
        program.begin_try(program.rng, program.style.value_class, 0)
        with suppress(DoesNotFit), sometimes_aligned(program):
            function = without_listed_constants(thick_draft(program, move).function)
            ties = Ties(function)
            axes = ((x, at) for x in function.args for at, extent in enumerate(x.shape) if extent > 1)
            for axis in program.rng.shuffled(dict.fromkeys(ties.of(axis)[0] for axis in axes))[:_MOST_AXES]:
                if (long := _longest(program, function, ties, axis)) is not None:
                    yield long


def _longest(program: ProgramBuilder, function: Function, ties: Ties, axis: Axis) -> Function | None:
    """Most bugs that begin at one length show at all greater ones. Some lie between two thresholds."""
    rng = program.rng
    fitting = [n for n in _LONGEST_FIRST if may_fit(dict.fromkeys(ties.of(axis), n), _ROOM)]
    for threshold in fitting[rng.pick((0, 0, 0, 1, 2, 2, 3)) :: 2]:
        length = fitted(program, rng.pick(lengths_around(threshold)))
        if (found := with_length(rng, function, ties, {}, axis, length)) is None:
            return None
        if is_feasible(found[0], program.contract, _ROOM):
            return found[0]
    return None
