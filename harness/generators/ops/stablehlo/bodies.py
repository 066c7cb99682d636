"""Ops whose meaning lies in a body: reductions, sorts, maps, branches and composites."""

from collections.abc import Sequence

from compiler.dialects.builder import Builder
from compiler.dialects.shapes import with_extent
from compiler.ir.graph import Function, Value
from compiler.ir.types import F32, I1, I32, Shape
from harness.generators.idioms import converted
from harness.generators.operands import RANKED, tensor
from harness.generators.ops.recipe import Recipe
from harness.generators.ops.stablehlo import refits, regions
from harness.generators.program_builder import ProgramBuilder
from harness.generators.style import NUMBERS
from harness.generators.values import Domain

_EXACT_STEPS = ("add", "subtract", "multiply", "maximum", "minimum")


def with_companions(program: ProgramBuilder, x: Value, counts: Sequence[int]) -> list[Value]:
    """`x` and some more tensors of its shape, for an op that takes several in step."""
    inputs = [x]
    for _ in range(program.dice.pick(counts)):
        dtype = program.dtype()
        # XLA takes no op that mixes float types.
        floats = [value.dtype for value in inputs if value.dtype.is_float and dtype.is_float]
        inputs.append(tensor(program, x.shape, floats[0] if floats else dtype))
    return inputs


def summable(program: ProgramBuilder, x: Value) -> Value:
    """Mostly in f32, as frontends have it: a narrow fold may round after each term, which hides errors."""
    return (
        converted(program, x, F32)
        if x.dtype.is_float and x.dtype.bits < 32 and program.dice.chance(0.6)
        else x
    )


def fold_of(
    program: ProgramBuilder, inputs: list[Value], usual: str | None = None
) -> tuple[list[Value], Function]:
    """The initial values and the body with which to fold the inputs: often the `usual` op, for numbers."""
    dtypes = tuple(x.dtype for x in inputs)
    folds = tuple(
        usual if usual and dtype is not I1 and program.dice.chance() else regions.any_fold(program, dtype)
        for dtype in dtypes
    )
    starts = [regions.start_of(program, fold, dtype) for fold, dtype in zip(folds, dtypes, strict=True)]
    return starts, regions.folding(folds, dtypes, program.dice.chance(0.2))


def _positions(program: ProgramBuilder, x: Value, axis: int) -> Value:
    return program.op("stablehlo.iota", iota_dimension=axis, result_shape=x.shape, result_dtype=I32)


def _emptied(program: ProgramBuilder, x: Value, axis: int) -> Value:
    rank, limits = x.type.rank, with_extent(x.shape, axis, 0)
    return program.op(
        "stablehlo.slice", x, start_indices=(0,) * rank, limit_indices=limits, strides=(1,) * rank
    )


def _reduce(program: ProgramBuilder, name: str, x: Value) -> Value:
    dice, rank = program.dice, x.type.rank
    if rank and x.dtype is not I1 and dice.chance(0.3):
        axes, (fold, wins) = [dice.axis(rank)], dice.pick((("maximum", "GT"),) * 2 + (("minimum", "LT"),))
        # Now and then the positions are another axis's, which only looks like an argmax.
        inputs = [x, _positions(program, x, axes[0] if dice.chance(0.85) else dice.axis(rank))]
        tie = dice.pick(("LT", "LT", "GT"))
        # Only the identity may start a contest: another number would win with a position of its own.
        program.plain = True
        starts = [regions.start_of(program, fold, x.dtype), regions.start_of(program, "add", I32)]
        body = regions.contest(x.dtype, I32, wins, tie)
    else:
        axes = dice.some(range(rank)) if dice.chance(0.95) else []
        x = _emptied(program, x, axes[0]) if axes and dice.chance(0.06) else summable(program, x)
        inputs = with_companions(program, x, (0, 0, 0, 0, 1, 2) if x.type.size else (0,))
        starts, body = fold_of(program, inputs)
    axes = dice.shuffled(axes) if dice.chance(0.2) else axes
    dtypes = [value.dtype for value in inputs]
    return program.results(
        name, *inputs, *starts, result_dtypes=dtypes, regions=(body,), dimensions=tuple(axes)
    )[-1]


def _sort(program: ProgramBuilder, name: str, x: Value) -> Value:
    dice, rank = program.dice, x.type.rank
    axis = dice.axis(rank)
    inputs = (
        [x, _positions(program, x, axis)]
        if dice.chance(0.3)
        else with_companions(program, x, (0, 0, 1, 1, 2))
    )
    dtypes = tuple(value.dtype for value in inputs)
    places = dice.shuffled(range(len(inputs))) if dice.chance(0.2) else range(len(inputs))
    keys = tuple((place, dice.pick(("LT", "GT"))) for place in places[: dice.pick((1, 1, 2))])
    is_signed = dtypes[keys[0][0]].kind in ("float", "signed")
    by = dice.pick(("stablehlo.abs", "stablehlo.negate")) if is_signed and dice.chance(0.15) else None
    if dtypes[keys[0][0]].is_float and dice.chance(0.35):
        by = dice.pick((regions.CANONICAL, regions.CANONICAL, regions.TOTAL))
    # Where ties can be told apart, only a stable sort has one right result.
    is_stable = by is not None or len(keys) < len(inputs) or dice.chance()
    body = regions.ordering(dtypes, keys, dice.chance(0.25), by)
    return program.results(
        name,
        *inputs,
        result_dtypes=dtypes,
        regions=(body,),
        dimension=dice.dim(axis, rank),
        is_stable=is_stable,
    )[-1]


def _top_k(program: ProgramBuilder, name: str, x: Value) -> Value:
    k = min(program.dice.pick((1, 2, 3, 8, 32, x.shape[-1])), x.shape[-1])
    return program.results(name, x, result_dtypes=(x.dtype, I32), k=k)[0]


def _arithmetic(program: ProgramBuilder, like: Value, shape: Shape) -> Function:
    """A body that joins two arguments by an op or two."""
    dice, body = program.dice, Builder()
    args = [body.argument(shape, like.dtype) for _ in range(2)]
    result = dice.pick(args)
    for _ in range(dice.between(1, 2)):
        result = body.op(f"stablehlo.{dice.pick(_EXACT_STEPS)}", result, dice.pick(args))
    return body.function(result, name="body")


def _map(program: ProgramBuilder, name: str, x: Value) -> Value:
    operands, body = (x, tensor(program, x.shape, x.dtype)), _arithmetic(program, x, ())
    axes = tuple(range(x.type.rank))
    return program.results(name, *operands, result_dtypes=(x.dtype,), regions=(body,), dimensions=axes)[0]


def _branch(program: ProgramBuilder, name: str, x: Value) -> Value:
    """An index out of range takes a `case`'s last branch."""
    is_if = name == "stablehlo.if"
    count = 2 if is_if else program.dice.between(1, 3)
    selector = tensor(program, (), I1 if is_if else I32, Domain(-1, count))
    operands = selector, x, tensor(program, x.shape, x.dtype)
    branches = tuple(_arithmetic(program, x, x.shape) for _ in range(count))
    return program.results(name, *operands, result_dtypes=(x.dtype,), result_shape=x.shape, regions=branches)[
        0
    ]


def _composite(program: ProgramBuilder, name: str, x: Value) -> Value:
    """One whose name no compiler knows, so that its body counts."""
    operands, body = (x, tensor(program, x.shape, x.dtype)), _arithmetic(program, x, x.shape)
    return program.results(
        name, *operands, result_dtypes=(x.dtype,), result_shape=x.shape, regions=(body,), name="tilefuzz.pair"
    )[0]


FOLDS = {
    "stablehlo.reduce": Recipe(_reduce),
    "stablehlo.sort": Recipe(_sort, ranks=RANKED),
    "chlo.top_k": Recipe(_top_k, NUMBERS, RANKED, refit=refits.top_k),
}
CALLS = {
    "stablehlo.map": Recipe(_map, NUMBERS),
    "stablehlo.if": Recipe(_branch, NUMBERS),
    "stablehlo.case": Recipe(_branch, NUMBERS),
    "stablehlo.composite": Recipe(_composite, NUMBERS, refit=refits.composite),
}
