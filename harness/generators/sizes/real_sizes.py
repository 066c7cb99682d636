"""Programs at the sizes of real models. They have no inputs, so they are compiled and run without values.

That shows crashes, refusals by the device, wrong types, and plans that overflow L1 or DRAM. Such a run costs
the same at any size, so every axis may be large at once.
"""

from collections.abc import Iterator
from math import prod

from compiler.dialects.contract import Contract
from compiler.ir.graph import Function
from harness.generators.ops import follow
from harness.generators.program_builder import DoesNotFit, Move, ProgramBuilder
from harness.generators.rng import Rng
from harness.generators.size_budget import (
    DRAM_BUDGET,
    MOST_ELEMENTS,
    footprint,
    padded_size,
    suits_any_compiler,
)
from harness.generators.sizes.alignment import fitted, sometimes_aligned
from harness.generators.sizes.drafts import Draft, draft_of, marked_draft, thick_draft
from harness.generators.sizes.large_axis import any_axis
from harness.generators.sizes.steps import model_step, small_step
from harness.generators.sizes.stretching import Lengths, shape_with, with_length
from harness.generators.sizes.ties import Axis, Ties
from harness.generators.thresholds import THRESHOLDS, lengths_around
from harness.generators.without_inputs import without_listed_constants

_MOST_STEPS = 9
# Head sizes, the widths of models and of their feed-forward layers, and vocabularies.
_FEATURES = (
    *(64, 80, 128, 320, 768, 1280, 2048, 2880, 4096, 5120, 8192, 11008, 14336),
    *(32000, 50257, 128256, 262144),
)
# Lengths of prompts, caches and audio, counts of image patches, and the sides of images.
_POSITIONS = (32, 56, 77, 128, 197, 224, 512, 1024, 1500, 2048, 4096, 8192, 32768)
# Users, heads and experts.
_COUNTS = (8, 12, 16, 28, 32, 32, 40, 64, 71, 128, 256)


def real_size_steps(program: ProgramBuilder) -> Iterator[Function]:
    """Steps until the program's ops are used up. There is always at least one."""
    room, count = DRAM_BUDGET, 0
    while count < _MOST_STEPS and program.max_ops > 1:
        program.begin_try(program.rng, program.style.value_class, 0)
        try:
            with sometimes_aligned(program):
                draft, first = _any_draft(program, may_be_model=not count)
                # Each step leaves room for those after it.
                step = _at_real_size(program, without_listed_constants(draft.function), first, room // 2)
        except DoesNotFit:
            # This ends the loop even if nothing fits any more.
            program.max_ops -= bool(count)
        else:
            room, count = room - footprint(step), count + 1
            program.max_ops -= len(step.ops)
            yield step


def _any_draft(program: ProgramBuilder, *, may_be_model: bool) -> tuple[Draft, Axis | None]:
    """A step, and the axis to stretch first if it has a favourite."""
    rng = program.rng
    if may_be_model and rng.chance(0.4):
        return draft_of(program, model_step(rng, program.style)), None
    move = _chained(small_step(rng, program.style))
    return marked_draft(program, move) if rng.chance() else (thick_draft(program, move), None)


def _chained(move: Move) -> Move:
    """The move and up to two more ops, so that several large tensors compete for L1."""

    def chained(program: ProgramBuilder) -> None:
        move(program)
        for _ in range(program.rng.pick((0, 0, 0, 1, 2)) if program.ops else 0):
            follow(program, program.ops[-1].results[0])

    return chained


def _at_real_size(program: ProgramBuilder, function: Function, first: Axis | None, room: int) -> Function:
    """Stretches one class of axes after another, as long as the tensors stay within `room`."""
    if not any(value in function.args for op in function.ops for value in op.operands):
        raise DoesNotFit
    rng, contract = program.rng, program.contract
    ties, large = Ties(function), None
    lengths: Lengths = {}
    for _ in range(rng.pick((3, 5, 8))):
        axis, first = first or any_axis(rng, function), None
        if axis in lengths:
            continue
        drawn = (fitted(program, _real_length(rng, axis)) for _ in range(3))
        fitting = (n for n in drawn if may_fit(lengths | dict.fromkeys(ties.of(axis), n), room))
        length = next(fitting, None)
        found = with_length(rng, function, ties, lengths, axis, length) if length else None
        if found is not None and is_feasible(found[0], contract, room):
            large, lengths = found
    if large is None:
        raise DoesNotFit
    return large


def may_fit(lengths: Lengths, room: int) -> bool:
    """A cheap test before the function is copied. It misses the axes that follow from the `lengths`."""
    shapes = [shape_with(value, lengths) for value in {value for value, _ in lengths}]
    return sum(map(prod, shapes)) <= MOST_ELEMENTS and sum(map(padded_size, shapes)) <= room


def _real_length(rng: Rng, axis: Axis) -> int:
    if rng.chance(0.4):
        # The higher of two, since a length past one threshold is past all the lower ones too.
        return rng.pick(lengths_around(max(rng.pick(THRESHOLDS), rng.pick(THRESHOLDS))))
    value, position = axis
    usual = {1: _FEATURES, 2: _POSITIONS}.get(value.type.rank - position, _COUNTS)
    # Layouts differ: an image's channels may come first, and a weight has its features on any axis.
    return rng.pick(usual if rng.chance(0.7) else _FEATURES)


def is_feasible(function: Function, contract: Contract, room: int) -> bool:
    return (
        footprint(function) <= room
        and suits_any_compiler(function)
        and all(map(contract.supports, function.ops))
    )
