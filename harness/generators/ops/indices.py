"""Index operands for the recipes of several families."""

import numpy as np

from compiler.dialects.reading.stablehlo.kernel_calls import called_op
from compiler.ir.attributes import Dense
from compiler.ir.graph import Op, Value
from compiler.ir.types import I32, I64, UI32, DType
from harness.generators.operands import tensor
from harness.generators.program_builder import DoesNotFit, ProgramBuilder
from harness.generators.thresholds import probing_indices
from harness.generators.values import DrawDomain

_SHORT = 8


def index_dtype(program: ProgramBuilder) -> DType:
    dtype = program.rng.pick((I32, I32, I32, UI32, I64))
    return dtype if dtype in program.contract.dtypes else I32


def below(program: ProgramBuilder, shape: tuple[int, ...], limit: int) -> Value:
    """Indices from 0 to under `limit`."""
    # Most value classes hold small numbers, which would never reach the end of a longer axis.
    if limit > _SHORT and program.origin == "any" and program.rng.chance(0.4):
        indices = probing_indices(shape, limit, program.array_rng, distinct=program.rng.chance())
        return program.argument_with(indices.astype(I32.carrier), I32)
    return tensor(program, shape, I32, DrawDomain(0, limit - 1))


def require_indices_in_range(program: ProgramBuilder, ops: list[Op]) -> None:
    """StableHLO defines what an index out of range does, but TTIR and its kernels do not."""
    for given in ops:
        op = called_op(given) if given.name == "stablehlo.custom_call" else given
        for position, limit in (
            op.definition.operand_limits(op).items() if op.name.startswith("ttir.") else ()
        ):
            if not program.within(op.operands[position], DrawDomain(0, limit - 1)):
                raise DoesNotFit


def page_table(program: ProgramBuilder, users: int, pages: int, blocks: int) -> Value:
    """A page table for a paged cache. Often it is a constant that assigns no block twice."""
    if users * pages > blocks or program.rng.chance():
        return below(program, (users, pages), blocks)
    chosen = np.array(program.rng.shuffled(range(blocks))[: users * pages], np.int32).reshape(users, pages)
    return program.op("constant", value=Dense(chosen.shape, I32, chosen), result_dtype=I32)
