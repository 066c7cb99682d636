"""Near misses: one small change to the ops of a step, so that a rewrite which matched them may no longer
apply.
"""

from compiler.ir.errors import InvalidError
from compiler.ir.graph import Op, Value
from compiler.ir.loops import is_loop
from harness.generators.mutations import attributes, edges, empty_operands, operand_forms, operations
from harness.generators.mutations.arguments import other_input
from harness.generators.mutations.copying import Mutation, Uses, copy_refitted
from harness.generators.ops.indices import require_indices_in_range
from harness.generators.program_builder import DoesNotFit, Move, ProgramBuilder
from harness.generators.rng import Rng, weighted

_MUTATIONS = weighted(
    entry
    for module in (edges, attributes, operations, operand_forms, empty_operands)
    for entry in module.MUTATIONS.items()
)
_SHARE_OF_INPUTS = 0.2
# Several edits are tried, because one that does not fit costs far less than making the move again.
_TRIES = 6


def near_miss(program: ProgramBuilder, move: Move, mutation: Mutation | None = None) -> None:
    """Make the move, then append its ops anew with one of them, or one of their inputs, changed.

    A `mutation` that is given changes the last op that suits it.
    """
    first_argument, start, _ = program.mark()
    # With equal extents, a wrong axis or a transpose still fits.
    program.square = program.rng.chance(0.5)
    move(program)
    if any(map(is_loop, program.ops[start:])):
        # A changed loop might not end.
        return
    ops, mark = program.take_back(start), program.mark()
    for _ in range(_TRIES):
        try:
            _append_changed(program, ops, mutation)
        except (InvalidError, DoesNotFit):
            program.undo(mark)
        else:
            program.drop_unread_arguments(first_argument)
            return
    raise DoesNotFit


def _site(rng: Rng, ops: list[Op], uses: Uses, given: Mutation | None) -> dict[Op, Mutation]:
    if given is not None:
        return dict.fromkeys([op for op in ops if given.suits(op, uses)][-1:], given)
    for _ in _MUTATIONS:
        mutation = rng.pick(_MUTATIONS)
        if sites := [op for op in ops if mutation.suits(op, uses)]:
            return {rng.pick(sites): mutation}
    raise DoesNotFit


def _append_changed(program: ProgramBuilder, ops: list[Op], mutation: Mutation | None) -> None:
    start, uses = len(program.ops), Uses(value for op in ops for value in op.operands)
    is_of_input = mutation is None and program.rng.chance(_SHARE_OF_INPUTS)
    copies: dict[Value, Value] = other_input(program, ops) if is_of_input else {}
    changed = {} if copies else _site(program.rng, ops, uses, mutation)
    for op in ops:
        operands = [copies.get(value, value) for value in op.operands]
        results = (
            changed[op].change(program, op, operands, uses)
            if op in changed
            else copy_refitted(program, op, operands)
        )
        # The edit is rejected if it changed the number of results, or which of them are empty.
        if [not value.type.size for value in results] != [not value.type.size for value in op.results]:
            raise DoesNotFit
        copies.update(zip(op.results, results, strict=True))
    if any(op.definition.limits or op.name == "stablehlo.custom_call" for op in ops):
        require_indices_in_range(program, program.ops[start:])
    program.extra_returns[:] = [copies.get(value, value) for value in program.extra_returns]
