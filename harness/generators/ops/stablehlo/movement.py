"""Recipes for StableHLO's ops that move elements as their attributes say."""

from compiler.dialects.shapes import with_extent
from compiler.ir.attributes import Attrs
from compiler.ir.graph import Op, Value
from compiler.ir.types import Shape
from harness.generators.constants import number
from harness.generators.idioms import filled, reshaped
from harness.generators.operands import RANKED, tensor
from harness.generators.ops.extents import (
    refitted_span,
    regrouped,
)
from harness.generators.ops.mix import Group
from harness.generators.ops.recipe import Recipe
from harness.generators.ops.ttir.movement import many_parts, permute, refit_reshape, reverse
from harness.generators.program_builder import MAX_RANK, ProgramBuilder


def _reshape(program: ProgramBuilder, name: str, x: Value) -> Value:
    return reshaped(program, x, regrouped(program.rng, x.shape))


def _broadcast(program: ProgramBuilder, name: str, x: Value) -> Value:
    """New axes anywhere, unit axes stretched, and now and then the old axes in another order."""
    rng = program.rng
    rank = x.type.rank + rng.pick((0, 1, 1, 2))
    axes = rng.shuffled(range(rank))[: x.type.rank]
    axes = axes if rng.chance(0.3) else sorted(axes)
    shape = [rng.pick((1, 2, 3, program.style.extents[1])) for _ in range(rank)]
    for axis, extent in zip(axes, x.shape, strict=True):
        if extent > 1:
            shape[axis] = extent
    return program.op(name, x, broadcast_dimensions=tuple(axes), result_shape=tuple(shape))


def _slice(program: ProgramBuilder, name: str, x: Value) -> Value:
    rng, spans = program.rng, [(0, extent, 1) for extent in x.shape]
    for axis in rng.some(range(x.type.rank)):
        extent = x.shape[axis]
        start = rng.pick((0, rng.between(0, extent - 1), 32 * (extent > 32)))
        spans[axis] = start, rng.pick((extent, rng.between(start + 1, extent))), rng.pick((1, 1, 1, 2, 3))
    starts, limits, strides = zip(*spans, strict=True)
    return program.op(name, x, start_indices=starts, limit_indices=limits, strides=strides)


def _concatenate(program: ProgramBuilder, name: str, x: Value) -> Value:
    rng, parts = program.rng, [x]
    axis = rng.axis(x.type.rank)
    for _ in range(rng.pick((0, 1, 1, 1, 1, 2, 3))):
        extent = rng.pick((x.shape[axis], x.shape[axis], 1, 2, 3))
        parts.append(tensor(program, with_extent(x.shape, axis, extent), x.dtype))
    return program.op(name, *rng.shuffled(many_parts(program, parts)), dimension=axis)


def _pad(program: ProgramBuilder, name: str, x: Value) -> Value:
    rng, widths = program.rng, [(0, 0, 0)] * x.type.rank
    for axis in rng.some(range(x.type.rank)):
        low, high = (program.count((0, 0, 1, 1, 2, 3, -1, -2)) for _ in range(2))
        between = rng.pick((0, 0, 1, 1, 2))
        if low + x.shape[axis] + (x.shape[axis] - 1) * between + high > 0:
            widths[axis] = low, high, between
    fill = (
        tensor(program, (), x.dtype)
        if rng.chance(0.25)
        else filled(program, (), x.dtype, number(program, x.dtype))
    )
    lows, highs, gaps = zip(*widths, strict=True)
    return program.op(name, x, fill, edge_padding_low=lows, edge_padding_high=highs, interior_padding=gaps)


def _barrier(program: ProgramBuilder, name: str, x: Value) -> Value:
    operands = [x, *(tensor(program, x.shape, program.dtype()) for _ in range(program.rng.between(0, 1)))]
    return program.results(name, *operands, result_dtypes=[y.dtype for y in operands], result_shape=x.shape)[
        0
    ]


def _refit_reshape(op: Op, operands: list[Shape], wanted: Shape) -> Attrs:
    return {"result_shape": refit_reshape(op, operands, wanted)["shape"]}


def _refit_broadcast(op: Op, operands: list[Shape], wanted: Shape) -> Attrs:
    shape = list(wanted)
    for axis, old, new in zip(
        op.attrs["broadcast_dimensions"], op.operands[0].shape, operands[0], strict=True
    ):
        if old == op.result.shape[axis]:
            shape[axis] = new
    return {"result_shape": tuple(shape)}


def _refit_slice(op: Op, operands: list[Shape], wanted: Shape) -> Attrs:
    names, old = ("start_indices", "limit_indices", "strides"), op.operands[0].shape
    if old == operands[0] and wanted == op.result.shape:
        return {}
    spans = map(refitted_span, map(range, *(op.attrs[name] for name in names)), old, operands[0], wanted)
    return dict(zip(names, zip(*spans, strict=True), strict=True))


def _refit_pad(op: Op, operands: list[Shape], wanted: Shape) -> Attrs:
    """A crop leaves at least one element."""
    return {
        name: tuple(
            width if new == old else max(width, -((new - 1) // 2))
            for width, old, new in zip(op.attrs[name], op.operands[0].shape, operands[0], strict=True)
        )
        for name in ("edge_padding_low", "edge_padding_high")
    }


RECIPES = {
    "stablehlo.reshape": Recipe(Group.MOVEMENT, _reshape, refit=_refit_reshape),
    "stablehlo.broadcast_in_dim": Recipe(
        Group.MOVEMENT, _broadcast, ranks=(0, MAX_RANK - 2), refit=_refit_broadcast
    ),
    "stablehlo.transpose": Recipe(Group.MOVEMENT, permute),
    "stablehlo.reverse": Recipe(Group.MOVEMENT, reverse, ranks=RANKED),
    "stablehlo.slice": Recipe(Group.MOVEMENT, _slice, ranks=RANKED, refit=_refit_slice),
    "stablehlo.concatenate": Recipe(Group.MOVEMENT, _concatenate, ranks=RANKED),
    "stablehlo.pad": Recipe(Group.MOVEMENT, _pad, ranks=RANKED, refit=_refit_pad),
    "stablehlo.optimization_barrier": Recipe(Group.MOVEMENT, _barrier),
}
