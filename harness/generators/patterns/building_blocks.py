"""The small pieces from which patterns are built.

Each picks among the equivalent forms that frontends emit. Ops go by their TTIR names, and are written in the
program's dialect.
"""

from functools import reduce

from compiler.dialects import OPS
from compiler.dialects.shapes import broadcast_shapes, with_extent
from compiler.ir.graph import Value
from harness.generators.constants import scalar
from harness.generators.idioms import expanded, reshaped
from harness.generators.operands import ANY_RANK, derived, often_shared, operand, tensor
from harness.generators.ops.stablehlo.regions import fold_body, start_of
from harness.generators.program_builder import ProgramBuilder, full_name
from harness.generators.style import ALL_KINDS

_IN_STABLEHLO = {
    "div": "stablehlo.divide",
    "pow": "stablehlo.power",
    "exp": "stablehlo.exponential",
    "neg": "stablehlo.negate",
    "sigmoid": "stablehlo.logistic",
    "sin": "stablehlo.sine",
    "cos": "stablehlo.cosine",
    "logical_and": "stablehlo.and",
    "erf": "chlo.erf",
}
_FOLDS = {"sum": "add", "max": "maximum"}


def elementwise(program: ProgramBuilder, name: str, *operands: Value) -> Value:
    if not program.is_stablehlo:
        return program.op(name, *operands)
    return program.op(_IN_STABLEHLO.get(name, f"stablehlo.{name}"), *broadcast(program, *operands))


def broadcast(program: ProgramBuilder, *operands: Value) -> list[Value]:
    shape = reduce(broadcast_shapes, (x.shape for x in operands))
    return [expanded(program, x, shape) for x in operands]


def _commutes(name: str) -> bool:
    return "commutative" in OPS[full_name(name)].traits


def source(
    program: ProgramBuilder, kinds: tuple[str, ...] = ALL_KINDS, ranks: tuple[int, int] = ANY_RANK
) -> Value:
    """The value that a pattern starts from.

    Sometimes it comes from an op that a matcher may wrongly absorb.
    """
    if program.rng.chance(0.2):
        return derived(program, program.shape(*ranks), program.dtype(kinds))
    return operand(program, kinds, ranks)


def combine(program: ProgramBuilder, name: str, lhs: Value, rhs: Value) -> Value:
    """A binary op, with its broadcasts implicit or explicit, and its operands in any order that is right."""
    if lhs.shape != rhs.shape and program.rng.chance(0.3):
        lhs, rhs = broadcast(program, lhs, rhs)
    if _commutes(name) and program.rng.chance(0.3):
        lhs, rhs = rhs, lhs
    return elementwise(program, name, lhs, rhs)


def with_number(program: ProgramBuilder, name: str, x: Value, number: float) -> Value:
    constant = scalar(program, x, number)
    if "closed" in OPS[full_name(name)].traits:
        program.thresholds.append(number)
    swapped = _commutes(name) and program.rng.chance(0.3)
    return elementwise(program, name, *((constant, x) if swapped else (x, constant)))


def divided(program: ProgramBuilder, x: Value, divisor: float) -> Value:
    if not x.dtype.is_float or program.rng.chance():
        return with_number(program, "div", x, divisor)
    return with_number(program, "multiply", x, 1 / divisor)


def squared(program: ProgramBuilder, x: Value) -> Value:
    return (
        elementwise(program, "multiply", x, x)
        if program.rng.chance(0.7)
        else with_number(program, "pow", x, 2)
    )


def last_axis(program: ProgramBuilder, x: Value) -> int:
    """Mostly the last axis, the only one that many fused kernels take."""
    return x.type.rank - 1 if program.rng.chance(0.8) else program.rng.axis(x.type.rank)


def reduced(program: ProgramBuilder, name: str, x: Value, axis: int) -> Value:
    """A reduction that keeps its axis, by the flag or by a reshape."""
    if program.is_stablehlo:
        start, body = start_of(program, _FOLDS[name], x.dtype), fold_body((_FOLDS[name],), (x.dtype,))
        folded = program.results("stablehlo.reduce", x, start, regions=(body,), dimensions=(axis,))[0]
        return reshaped(program, folded, with_extent(x.shape, axis, 1))
    keep_dim = program.rng.chance(0.7)
    result = program.op(name, x, dim_arg=(program.rng.dim(axis, x.type.rank),), keep_dim=keep_dim)
    return result if keep_dim else program.op("reshape", result, shape=with_extent(x.shape, axis, 1))


def mean(program: ProgramBuilder, x: Value, axis: int) -> Value:
    if not program.is_stablehlo and program.rng.chance(0.75):
        return reduced(program, "mean", x, axis)
    return divided(program, reduced(program, "sum", x, axis), x.shape[axis])


def along(program: ProgramBuilder, x: Value, axis: int) -> Value:
    """A weight with one value for each index of an axis of `x`. Models often compute these."""
    shape = with_extent((1,) * x.type.rank, axis, x.shape[axis])
    shape = shape[program.rng.pick((0, axis)) :]
    if program.rng.chance(0.3):
        return often_shared(program, derived(program, shape, x.dtype, weight=True))
    return tensor(program, shape, x.dtype, weight=True)
