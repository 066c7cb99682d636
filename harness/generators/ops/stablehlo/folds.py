"""The inputs, initial values and bodies of the ops that fold or sort several tensors in step."""

from collections.abc import Sequence

from compiler.ir.graph import Function, Value
from compiler.ir.types import I1, I32, DType
from harness.generators.operands import tensor
from harness.generators.ops.stablehlo import regions
from harness.generators.program_builder import ProgramBuilder


def with_companions(program: ProgramBuilder, x: Value, counts: Sequence[int]) -> list[Value]:
    """`x` and some more tensors of its shape, for an op that takes several in step."""
    inputs = [x]
    for _ in range(program.rng.pick(counts)):
        dtype = program.dtype()
        # XLA takes no op that mixes float types.
        floats = [value.dtype for value in inputs if value.dtype.is_float and dtype.is_float]
        inputs.append(tensor(program, x.shape, floats[0] if floats else dtype))
    return inputs


def fold_of(
    program: ProgramBuilder, inputs: list[Value], usual: str | None = None
) -> tuple[list[Value], Function]:
    """The initial values and the body with which to reduce the inputs.

    For numbers, the body often uses the op `usual`.
    """
    dtypes = tuple(x.dtype for x in inputs)
    folds = tuple(
        usual if usual and dtype is not I1 and program.rng.chance() else regions.any_fold(program, dtype)
        for dtype in dtypes
    )
    starts = [regions.start_of(program, fold, dtype) for fold, dtype in zip(folds, dtypes, strict=True)]
    return starts, regions.fold_body(folds, dtypes, program.rng.chance(0.2))


def positions(program: ProgramBuilder, x: Value, axis: int, dtype: DType = I32) -> Value:
    return program.op("stablehlo.iota", iota_dimension=axis, result_shape=x.shape, result_dtype=dtype)
