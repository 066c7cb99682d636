"""Appends an op anew, on operands that an edit before it may have changed."""

from collections import Counter
from collections.abc import Callable
from typing import Any, NamedTuple

from compiler.dialects import OPS
from compiler.dialects.reading.stablehlo.kernel_calls import called_op
from compiler.ir.errors import InvalidError, UnsupportedError
from compiler.ir.graph import Op, Value
from compiler.ir.verifier import verify_op
from harness.generators.inference import inferred
from harness.generators.ops import RECIPES
from harness.generators.ops.ttir.elementwise import cast
from harness.generators.program_builder import DoesNotFit, ProgramBuilder, full_name, short_name

# How often the ops of a step read each value.
Uses = Counter[Value]
# Flags by which a program vouches for its data.
PROMISES = ("unique_indices", "indices_are_sorted")


class Mutation(NamedTuple):
    """`change` appends something else in place of an op that `suits` it, and gives the new results."""

    suits: Callable[[Op, Uses], object]
    change: Callable[[ProgramBuilder, Op, list[Value], Uses], list[Value]]


def makes_promise(op: Op) -> bool:
    return any(map(op.attrs.get, PROMISES))


def copy_op(
    program: ProgramBuilder, op: Op, operands: list[Value], name: str | None = None, /, **changes: Any
) -> list[Value]:
    """Append the op again, on other operands.

    If an operand's dtype has changed, either the op takes on the new dtype or the operand is cast back.
    """
    types = [result.type for result in op.results]
    pairs = list(zip(op.operands, operands, strict=True))
    retyped = next(((old.dtype, new.dtype) for old, new in pairs if old.dtype is not new.dtype), None)
    if retyped is not None and "cast" not in op.definition.traits:
        was = retyped[0]
        common = program.rng.pick(retyped) if len(operands) > 1 else retyped[1]
        operands = [
            cast(program, new, common) if old.dtype is was and new.dtype is not common else new
            for old, new in pairs
        ]
        types = [type_.with_dtype(common) if type_.dtype is was else type_ for type_ in types]
    definition = OPS[full_name(name)] if name else op.definition
    return verified(program, definition, operands, op.attrs | changes, types, op.regions)


def verified(program: ProgramBuilder, *parts: Any) -> list[Value]:
    return program.append(verified_op(*parts))


def verified_op(*parts: Any) -> Op:
    """`parts` are the arguments of `inferred`. Raises InvalidError, or DoesNotFit for an unsupported form."""
    try:
        verify_op(op := inferred(*parts))
        if op.name == "stablehlo.custom_call":
            called_op(op)
    except UnsupportedError:
        raise DoesNotFit from None
    return op


def copy_refitted(program: ProgramBuilder, op: Op, operands: list[Value]) -> list[Value]:
    """A copy. Attributes that hold extents, such as a reshape's, are refitted if they no longer fit."""
    mark = program.mark()
    try:
        return copy_op(program, op, operands)
    except InvalidError:
        recipe = RECIPES.get(short_name(op))
        same_ranks = [x.type.rank for x in op.operands] == [x.type.rank for x in operands]
        if recipe is None or recipe.refit is None or not same_ranks or op.definition.shape is None:
            raise
    program.undo(mark)
    return copy_op(
        program, op, operands, **recipe.refit(op, [x.shape for x in operands], op.results[0].shape)
    )
