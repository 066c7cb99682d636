"""The recipe for StableHLO's reduce."""

from compiler.dialects.shapes import with_extent
from compiler.ir.graph import Value
from compiler.ir.types import F32, I1
from harness.generators.idioms import converted
from harness.generators.ops.indices import index_dtype
from harness.generators.ops.mix import Group
from harness.generators.ops.recipe import Recipe
from harness.generators.ops.stablehlo import regions
from harness.generators.ops.stablehlo.folds import fold_of, positions, with_companions
from harness.generators.program_builder import ProgramBuilder


def _summable(program: ProgramBuilder, x: Value) -> Value:
    """The value, often widened to f32 as frontends do.

    A reduction in a narrow type may round after each term, and the wide bounds for that would hide errors.
    """
    return (
        converted(program, x, F32)
        if x.dtype.is_float and x.dtype.bits < 32 and program.rng.chance(0.6)
        else x
    )


def _emptied(program: ProgramBuilder, x: Value, axis: int) -> Value:
    rank, limits = x.type.rank, with_extent(x.shape, axis, 0)
    return program.op(
        "stablehlo.slice", x, start_indices=(0,) * rank, limit_indices=limits, strides=(1,) * rank
    )


def _reduce(program: ProgramBuilder, name: str, x: Value) -> Value:
    rng, rank = program.rng, x.type.rank
    if rank and x.dtype is not I1 and rng.chance(0.3):
        axes, (fold, wins) = [rng.axis(rank)], rng.pick((("maximum", "GT"),) * 2 + (("minimum", "LT"),))
        # Now and then the positions are another axis's, which only looks like an argmax.
        index = index_dtype(program)
        inputs = [x, positions(program, x, axes[0] if rng.chance(0.85) else rng.axis(rank), index)]
        tie = rng.pick(("LT", "LT", "GT"))
        # An argmax must start from the identity. Any other initial value could win, with an index that
        # belongs to no element.
        program.plain = True
        starts = [regions.start_of(program, fold, x.dtype), regions.start_of(program, "add", index)]
        body = regions.argmax_body(x.dtype, index, wins, tie)
    else:
        axes = rng.some(range(rank)) if rng.chance(0.95) else []
        x = _emptied(program, x, axes[0]) if axes and rng.chance(0.06) else _summable(program, x)
        inputs = with_companions(program, x, (0, 0, 0, 0, 1, 2) if x.type.size else (0,))
        starts, body = fold_of(program, inputs)
    axes = rng.shuffled(axes) if rng.chance(0.2) else axes
    dtypes = [value.dtype for value in inputs]
    return program.results(
        name, *inputs, *starts, result_dtypes=dtypes, regions=(body,), dimensions=tuple(axes)
    )[-1]


RECIPES = {
    "stablehlo.reduce": Recipe(Group.FOLDS, _reduce),
}
