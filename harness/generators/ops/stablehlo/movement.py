"""Ops that move elements by their attributes alone."""

from compiler.dialects.shapes import with_extent
from compiler.ir.graph import Value
from harness.generators.constants import number
from harness.generators.idioms import filled, reshaped
from harness.generators.operands import RANKED, tensor
from harness.generators.ops import movement as ttir
from harness.generators.ops.recipe import Recipe
from harness.generators.ops.stablehlo import refits
from harness.generators.program_builder import MAX_RANK, ProgramBuilder


def _reshape(program: ProgramBuilder, name: str, x: Value) -> Value:
    return reshaped(program, x, ttir.regrouped(program.dice, x.shape))


def _broadcast(program: ProgramBuilder, name: str, x: Value) -> Value:
    """New axes anywhere, unit axes stretched, and now and then the old axes in another order."""
    dice = program.dice
    rank = x.type.rank + dice.pick((0, 1, 1, 2))
    axes = dice.shuffled(range(rank))[: x.type.rank]
    axes = axes if dice.chance(0.3) else sorted(axes)
    shape = [dice.pick((1, 2, 3, program.style.extents[1])) for _ in range(rank)]
    for axis, extent in zip(axes, x.shape, strict=True):
        if extent > 1:
            shape[axis] = extent
    return program.op(name, x, broadcast_dimensions=tuple(axes), result_shape=tuple(shape))


def _slice(program: ProgramBuilder, name: str, x: Value) -> Value:
    dice, spans = program.dice, [(0, extent, 1) for extent in x.shape]
    for axis in dice.some(range(x.type.rank)):
        extent = x.shape[axis]
        start = dice.pick((0, dice.between(0, extent - 1), 32 * (extent > 32)))
        spans[axis] = start, dice.pick((extent, dice.between(start + 1, extent))), dice.pick((1, 1, 1, 2, 3))
    starts, limits, strides = zip(*spans, strict=True)
    return program.op(name, x, start_indices=starts, limit_indices=limits, strides=strides)


def _concatenate(program: ProgramBuilder, name: str, x: Value) -> Value:
    dice, parts = program.dice, [x]
    axis = dice.axis(x.type.rank)
    for _ in range(dice.pick((0, 1, 1, 1, 1, 2, 3))):
        extent = dice.pick((x.shape[axis], x.shape[axis], 1, 2, 3))
        parts.append(tensor(program, with_extent(x.shape, axis, extent), x.dtype))
    return program.op(name, *dice.shuffled(parts), dimension=axis)


def _pad(program: ProgramBuilder, name: str, x: Value) -> Value:
    dice, widths = program.dice, [(0, 0, 0)] * x.type.rank
    for axis in dice.some(range(x.type.rank)):
        low, high = (dice.pick((0, 0, 1, 1, 2, 3, -1, -2)) for _ in range(2))
        between = dice.pick((0, 0, 1, 1, 2))
        if low + x.shape[axis] + (x.shape[axis] - 1) * between + high > 0:
            widths[axis] = low, high, between
    fill = (
        tensor(program, (), x.dtype)
        if dice.chance(0.25)
        else filled(program, (), x.dtype, number(program, x.dtype))
    )
    lows, highs, gaps = zip(*widths, strict=True)
    return program.op(name, x, fill, edge_padding_low=lows, edge_padding_high=highs, interior_padding=gaps)


def _barrier(program: ProgramBuilder, name: str, x: Value) -> Value:
    operands = [x, *(tensor(program, x.shape, program.dtype()) for _ in range(program.dice.between(0, 1)))]
    return program.results(name, *operands, result_dtypes=[y.dtype for y in operands], result_shape=x.shape)[
        0
    ]


MOVES = {
    "stablehlo.reshape": Recipe(_reshape, refit=refits.reshape),
    "stablehlo.broadcast_in_dim": Recipe(_broadcast, ranks=(0, MAX_RANK - 2), refit=refits.broadcast),
    "stablehlo.transpose": Recipe(ttir.permute, ranks=RANKED),
    "stablehlo.reverse": Recipe(ttir.reverse, ranks=RANKED),
    "stablehlo.slice": Recipe(_slice, ranks=RANKED, refit=refits.slice_),
    "stablehlo.concatenate": Recipe(_concatenate, ranks=RANKED),
    "stablehlo.pad": Recipe(_pad, ranks=RANKED, refit=refits.pad),
    "stablehlo.optimization_barrier": Recipe(_barrier),
}
