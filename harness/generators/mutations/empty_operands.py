"""An edit that empties an axis of some operands, and leaves the result as it was.

Models have such ops: a first step joins its keys to an empty cache, and an expert may get no token to
scatter. No kernel takes an empty tensor, so a compiler has to remove each of them.
"""

from contextlib import suppress

import numpy as np

from compiler.dialects.shapes import with_extent
from compiler.ir.errors import InvalidError
from compiler.ir.graph import Op, Value
from harness.generators.mutations.copying import Mutation, Uses, verified_op
from harness.generators.program_builder import DoesNotFit, ProgramBuilder
from harness.generators.rng import Rng

_TRIES = 12
# The families whose results can have elements although an operand has none. Over no elements, a sum is 0.
EMPTIED_FAMILIES = ("movement", "indexing", "matmul")


def _emptied(rng: Rng, operands: list[Value]) -> list[Value]:
    """Stand-ins in which one axis is empty, and often an axis of the same extent in each other operand."""
    first = rng.pick([x for x in operands if x.shape])
    extent, stand_ins = rng.pick(first.shape), []
    for x in operands:
        axes = [axis for axis, length in enumerate(x.shape) if length == extent]
        is_emptied = axes and (x is first or rng.chance(0.6))
        stand_ins.append(
            Value(x.type.with_shape(with_extent(x.shape, rng.pick(axes), 0))) if is_emptied else x
        )
    return stand_ins


def _with_empty_operands(program: ProgramBuilder, op: Op, operands: list[Value], uses: Uses) -> list[Value]:
    types = [result.type for result in op.results]
    for _ in range(_TRIES):
        with suppress(InvalidError, DoesNotFit):
            edited = verified_op(op.definition, _emptied(program.rng, operands), op.attrs, types, op.regions)
            if all(result.type.size for result in edited.results):
                edited.operands = [
                    x if x.type.size else program.argument_with(np.zeros(x.shape, x.dtype.carrier), x.dtype)
                    for x in edited.operands
                ]
                return program.append(edited)
    raise DoesNotFit


def _suits(op: Op, uses: Uses) -> bool:
    is_plain = all(x.type.size and not (x.dtype.quantization or x.dtype.is_complex) for x in op.operands)
    has_several = len(op.operands) > 1 and any(x.shape for x in op.operands)
    return is_plain and has_several and op.definition.family in EMPTIED_FAMILIES


EMPTY_OPERANDS = Mutation(_suits, _with_empty_operands)
MUTATIONS = {EMPTY_OPERANDS: 1}
