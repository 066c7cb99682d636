"""Reductions, and the ops built on one: cumsum, softmax and the norms."""

from compiler.dialects.shapes import with_extent
from compiler.ir.graph import Value
from compiler.ir.types import F32, I1, I32, I64, UI32
from harness.generators.dice import Dice
from harness.generators.operands import RANKED, tensor
from harness.generators.ops import refits
from harness.generators.ops.recipe import Recipe
from harness.generators.program_builder import DoesNotFit, ProgramBuilder
from harness.generators.style import FLOATS, NUMBERS
from harness.generators.values import POSITIVE, Domain, scalar_attribute


def epsilon(program: ProgramBuilder) -> float:
    """Large, or beside small inputs, so that one which is dropped, changed or misplaced shows."""
    number = program.dice.pick((1e-5, 1e-6, 1e-3, 0.25, 1, 4))
    if number < 0.25 and program.dice.chance(0.7):
        program.fade()
    return scalar_attribute(number, F32)


def reduced_dims(dice: Dice, rank: int) -> tuple[int, ...] | None:
    """None stands for all axes, and an empty tuple for none."""
    if not (rank and dice.chance(0.9)):
        return () if dice.chance(0.3) else None
    axes = dice.some(range(rank)) if dice.chance(0.6) else [dice.axis(rank)]
    return tuple(dice.dim(axis, rank) for axis in (dice.shuffled(axes) if dice.chance(0.2) else axes))


def _reduce(program: ProgramBuilder, name: str, x: Value) -> Value:
    dice = program.dice
    dims = reduced_dims(dice, x.type.rank)
    dtype = x.dtype
    if name == "argmax":
        indices = [dtype for dtype in (I32, I32, I32, UI32, I64) if dtype in program.contract.dtypes]
        if not indices:
            raise DoesNotFit
        dtype = dice.pick(indices)
    elif name.startswith("reduce_") and I1 in program.contract.dtypes and dice.chance():
        dtype = I1
    return program.op(name, x, dim_arg=dims, keep_dim=dice.chance(), result_dtype=dtype)


def _cumsum(program: ProgramBuilder, name: str, x: Value) -> Value:
    return program.op(name, x, dim=program.dice.dim(program.dice.axis(x.type.rank), x.type.rank))


def _softmax(program: ProgramBuilder, name: str, x: Value) -> Value:
    dice, rank = program.dice, x.type.rank
    return program.op(name, x, dimension=dice.dim(dice.axis(rank), rank), numericStable=dice.chance())


def _norm(program: ProgramBuilder, name: str, x: Value) -> Value:
    dice = program.dice
    shape = x.shape[-dice.pick((1, 1, 1, 2, x.type.rank)) :]
    present = dice.chance(0.65), dice.chance(0.45)
    affine = [tensor(program, shape, x.dtype, weight=True) for there in present if there]
    segments = (1, *map(int, present))
    return program.op(
        name, x, *affine, normalized_shape=shape, epsilon=epsilon(program), operandSegmentSizes=segments
    )


def batch_norm(program: ProgramBuilder, x: Value, axis: int) -> Value:
    channels = x.shape[axis]
    shape = program.dice.pick(((channels,), with_extent((1,) * x.type.rank, axis, channels)))
    statistics = [program.argument(shape, x.dtype, weight=True) for _ in range(3)]
    variance = tensor(program, shape, x.dtype, POSITIVE, weight=True)
    return program.op(
        "batch_norm_inference", x, *statistics, variance, epsilon=epsilon(program), dimension=axis
    )


def _batch_norm(program: ProgramBuilder, name: str, x: Value) -> Value:
    return batch_norm(program, x, program.dice.pick((1, program.dice.axis(x.type.rank))))


REDUCING = {
    **dict.fromkeys(("max", "min", "prod", "reduce_and", "reduce_or"), Recipe(_reduce)),
    "sum": Recipe(_reduce, NUMBERS),
    "mean": Recipe(_reduce, FLOATS),
    "argmax": Recipe(_reduce, NUMBERS, RANKED),
    "cumsum": Recipe(_cumsum, NUMBERS, RANKED),
}
NORMALISING = {
    "softmax": Recipe(_softmax, FLOATS, RANKED, Domain(-16, 16)),
    "layer_norm": Recipe(_norm, FLOATS, RANKED, refit=refits.norm),
    "rms_norm": Recipe(_norm, FLOATS, RANKED, refit=refits.norm),
    "batch_norm_inference": Recipe(_batch_norm, FLOATS, (2, 5)),
}
