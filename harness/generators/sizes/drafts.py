"""Takes a step out of a program as a draft, and appends it again at other sizes, with inputs for those."""

from contextlib import suppress
from dataclasses import replace
from math import inf
from typing import NamedTuple

from compiler.dialects.shapes import with_extent
from compiler.ir.errors import InvalidError
from compiler.ir.graph import Function, Op, Value
from compiler.ir.loops import is_loop
from compiler.ir.types import TILE, Array, Shape
from harness.generators.module_inputs.constraints import argument_constraints
from harness.generators.mutations.copying import makes_promise
from harness.generators.probing import probing_argument
from harness.generators.program_builder import DoesNotFit, Move, ProgramBuilder
from harness.generators.rescale import meaning_of
from harness.generators.size_budget import admit, fits_each_core
from harness.generators.sizes.ties import Axis
from harness.generators.values import ANYWHERE, DrawDomain
from harness.generators.without_inputs import lists_elements

# A longer step is a layer or a pattern, which chooses its own shapes.
_FEW_OPS = 4
# Recipes take an axis of this extent for a long one, and seldom draw it themselves.
_MARKED = 48


class Draft(NamedTuple):
    """A step as a function. Each argument is drawn from one of the `domains`, or has `given` values."""

    function: Function
    domains: dict[Value, DrawDomain]
    given: dict[Value, Array]


def draft_of(program: ProgramBuilder, move: Move) -> Draft:
    """Make the move on new operands, and take it back."""
    mark, earlier = program.mark(), set(program.readable())
    # While the move runs, the earlier values count as overwritten, so that it reads none of them.
    program.overwritten |= earlier
    program.reuse = 0
    try:
        move(program)
        ops, returns = program.ops[mark.ops :], program.extra_returns[mark.extra_returns :]
        read = {*returns, *(value for op in ops for value in op.operands)}
        args = [arg for arg in program.args[mark.args :] if arg in read]
    finally:
        program.overwritten -= earlier
        program.undo(mark)
    if not ops or any(map(is_loop, ops)) or any(not x.type.size for op in ops for x in op.results):
        raise DoesNotFit
    domains = {arg: program.domains[arg] for arg in args if arg in program.domains}
    given = {arg: program.inputs[arg] for arg in args if arg not in domains}
    return Draft(Function("draft", args, ops, returns, [value.type for value in returns]), domains, given)


def main_operand(draft: Draft) -> Value:
    main = next((arg for arg in draft.function.args if arg.shape), None)
    if main is None:
        raise DoesNotFit
    return main


def redrafted(program: ProgramBuilder, move: Move, draft: Draft, shape: Shape) -> Draft:
    """Another draft of the move, whose main operand has this shape."""
    main = main_operand(draft)

    def on_operand(program: ProgramBuilder) -> None:
        program.argument(shape, main.dtype, draft.domains.get(main, ANYWHERE))
        # Patterns lower this probability, and it must stay certain.
        program.reuse = inf
        try:
            move(program)
        except InvalidError:
            # The move took its sizes from somewhere other than its operand.
            raise DoesNotFit from None

    admit(program, [shape])
    again = draft_of(program, on_operand)
    if main_operand(again).shape != shape:
        raise DoesNotFit
    return again


def thick_draft(program: ProgramBuilder, move: Move) -> Draft:
    """A draft that often has one unit axis fewer, since a unit axis cannot be stretched."""
    draft = draft_of(program, move)
    shape = main_operand(draft).shape
    units = [axis for axis, extent in enumerate(shape) if extent == 1]
    if units and len(draft.function.ops) <= _FEW_OPS and program.rng.chance(0.6):
        with suppress(DoesNotFit):
            return redrafted(program, move, draft, with_extent(shape, program.rng.pick(units), 2))
    return draft


def marked_draft(program: ProgramBuilder, move: Move) -> tuple[Draft, Axis]:
    """A draft in which one axis of the main operand is long already, and that axis.

    The move then draws the attributes that suit a long axis, such as one group for each channel.
    """
    draft = draft_of(program, move)
    shape = main_operand(draft).shape
    axis = program.rng.between(0, len(shape) - 1)
    draft = redrafted(program, move, draft, with_extent(shape, axis, _MARKED))
    return draft, (main_operand(draft), axis)


def without_constant_indices(draft: Draft) -> Draft:
    """The draft with arguments for its constant indices, so that they can be drawn anew for a longer axis."""
    function = draft.function
    indices = (
        op.operands[at] for op in map(meaning_of, function.ops) for at in op.definition.operand_limits(op)
    )
    freed = {x: x.producer.attrs["value"].data for x in indices if x.producer and lists_elements(x.producer)}
    ops = [op for op in function.ops if op.results[0] not in freed]
    return Draft(
        replace(function, args=[*function.args, *freed], ops=ops), draft.domains, draft.given | freed
    )


def append_draft(program: ProgramBuilder, draft: Draft, sized: Function) -> None:
    """Append `sized`, which is the draft's function or a stretched copy of it."""
    if not fits_each_core(sized):
        raise DoesNotFit
    admit(program, (value.shape for value in sized.values()))
    # Indices that an op promises to be sorted or unique must stay as they are.
    may_redraw = not any(map(makes_promise, sized.ops))
    copies: dict[Value, Value] = {}
    for old, arg, constraint in zip(
        draft.function.args, sized.args, argument_constraints(sized), strict=True
    ):
        limit = constraint.below if may_redraw else None
        copies[arg] = _argument(program, draft, old, arg, limit)
        copies[arg].role = arg.role
    start = len(program.ops)
    for op in sized.ops:
        program.append(op.clone(copies))
    program.extra_returns += [copies[value] for value in sized.returns]
    for op in program.ops[start:]:
        _require_indices_in_range(program, meaning_of(op))


def _argument(program: ProgramBuilder, draft: Draft, old: Value, arg: Value, limit: int | None) -> Value:
    if old in draft.domains or (limit and (limit > TILE or arg.shape != old.shape)):
        return probing_argument(program, arg, draft.domains.get(old, DrawDomain(0, (limit or 1) - 1)), limit)
    array = draft.given[old]
    if arg.shape != old.shape:
        array = program.array_rng.choice(array.ravel(), arg.shape)
    return program.argument_with(array, arg.dtype)


def _require_indices_in_range(program: ProgramBuilder, op: Op) -> None:
    """StableHLO defines what an index out of range does, but TTIR and its kernels do not."""
    for position, limit in op.definition.operand_limits(op).items() if op.name.startswith("ttir.") else ():
        if not program.within(op.operands[position], DrawDomain(0, limit - 1)):
            raise DoesNotFit
