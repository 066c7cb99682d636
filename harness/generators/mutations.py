"""Near misses: one small change to the ops of a step, so that a rewrite which matched them no longer may."""

from collections import Counter
from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from compiler.dialects import OPS
from compiler.dialects.shapes import with_extent
from compiler.ir.attributes import Dense, Kind
from compiler.ir.definition import OpDef
from compiler.ir.errors import InvalidError, UnsupportedError
from compiler.ir.graph import Op, Value
from compiler.ir.types import F32
from compiler.ir.verifier import verify_op
from harness.generators.constants import splat
from harness.generators.dice import Dice, weighted
from harness.generators.idioms import dense, expanded, negated, permuted, reshaped
from harness.generators.inference import inferred
from harness.generators.operands import fresh
from harness.generators.ops import RECIPES, apply, apply_any, dialect_of
from harness.generators.ops.elementwise import cast
from harness.generators.ops.movement import regrouped, swap_axes
from harness.generators.program_builder import DoesNotFit, Move, ProgramBuilder, full_name, short_name
from harness.generators.style import FLOATS, NUMBERS
from harness.generators.values import representable, scalar_attribute

# Ops are siblings if they agree in these, and in their operands and attributes.
_KINDRED = frozenset(("predicate", "logical", "bitwise", "shift", "rounding", "activation", "closed", "real"))
_ONE_AXIS = (Kind.I32, Kind.I64, Kind.SI8, Kind.SI32, Kind.SI64, Kind.UI32)
# Flags by which a program vouches for its data.
_PROMISES = ("unique_indices", "indices_are_sorted", "is_stable")
_FILLS = {"zeros": 0, "ones": 1}
_DISGUISES = ("reverse", "abs", "stablehlo.reverse", "stablehlo.abs")
_USERS = ("abs", "add", "maximum", "reshape", "stablehlo.add", "stablehlo.maximum", "stablehlo.reshape")


@cache
def _siblings(definition: OpDef) -> list[str]:
    def kind(op: OpDef) -> object:
        return dialect_of(op.name), op.operands, op.attrs, op.shape, op.results, op.traits & _KINDRED

    records = ((name, OPS[full_name(name)]) for name in RECIPES)
    return [name for name, other in records if other is not definition and kind(other) == kind(definition)]


def copy_op(
    program: ProgramBuilder, op: Op, operands: list[Value], name: str | None = None, /, **changes: Any
) -> list[Value]:
    """Append the op again, on other operands. If one has a new float dtype, that spreads or is cast back."""
    types = [result.type for result in op.results]
    pairs = list(zip(op.operands, operands, strict=True))
    retyped = next(((old.dtype, new.dtype) for old, new in pairs if old.dtype is not new.dtype), None)
    if retyped is not None and "cast" not in op.definition.traits:
        was = retyped[0]
        common = program.dice.pick(retyped) if len(operands) > 1 else retyped[1]
        operands = [
            cast(program, new, common) if old.dtype is was and new.dtype is not common else new
            for old, new in pairs
        ]
        types = [type_.with_dtype(common) if type_.dtype is was else type_ for type_ in types]
    definition = OPS[full_name(name)] if name else op.definition
    return _verified(program, definition, operands, op.attrs | changes, types, op.regions)


def _verified(program: ProgramBuilder, *parts: Any) -> list[Value]:
    """`parts` are the arguments of `inferred`."""
    try:
        verify_op(op := inferred(*parts))
    except UnsupportedError:
        raise DoesNotFit from None
    return program.append(op)


def _disguised(program: ProgramBuilder, x: Value) -> Value:
    """A value of the same shape, behind what a careless matcher looks through."""
    dice, rank = program.dice, x.type.rank
    twins = [(i, j) for j in range(rank) for i in range(j) if x.shape[i] == x.shape[j] > 1]
    roll = dice.random()
    if twins and roll < 0.5:
        return swap_axes(program, x, *dice.pick((twins[-1], dice.pick(twins))))
    roll = dice.random()
    if roll < 0.2 and rank >= 2:
        return reshaped(program, swap_axes(program, x, rank - 2, rank - 1), x.shape)
    if roll < 0.45 and x.dtype.is_float:
        return cast(program, x, program.other_dtype(x.dtype, FLOATS))
    if roll < 0.6:
        return cast(program, cast(program, x, program.other_dtype(x.dtype, NUMBERS)), x.dtype)
    if roll < 0.8:
        return negated(program, x) if dice.chance() else apply_any(program, _DISGUISES, x)
    return fresh(program, x.shape, x.dtype)


def _rearranged(program: ProgramBuilder, x: Value) -> Value:
    """`x` behind a reshape, a permute or a broadcast. Its users follow, if the new shape suits them."""
    dice, roll = program.dice, program.dice.random()
    if roll < 0.25:
        return reshaped(program, reshaped(program, x, regrouped(dice, x.shape)), x.shape)
    if roll < 0.5:
        return reshaped(program, x, dice.pick(((1, *x.shape), regrouped(dice, x.shape))))
    if roll < 0.7:
        return permuted(program, x, dice.shuffled(range(x.type.rank)))
    if 1 in x.shape and dice.chance(0.7):
        return expanded(program, x, with_extent(x.shape, x.shape.index(1), dice.pick((2, *x.shape))))
    if not x.shape or dice.chance():
        return expanded(program, x, (2, *x.shape))
    return expanded(
        program, fresh(program, with_extent(x.shape, dice.axis(x.type.rank), 1), x.dtype), x.shape
    )


def _move_between(
    program: ProgramBuilder, op: Op, operands: list[Value], uses: Counter[Value]
) -> list[Value]:
    """Rearrange an operand, by choice one that another op of the step made."""
    inner = [position for position, value in enumerate(op.operands) if value.producer]
    position = program.dice.pick(inner or range(len(operands)))
    operands[position] = _rearranged(program, operands[position])
    return copy_op(program, op, operands)


def _slip(program: ProgramBuilder, op: Op, operands: list[Value], uses: Counter[Value]) -> list[Value]:
    """Disguise an operand, by choice one with other uses: a matcher must prove those the same value."""
    shared = [position for position, value in enumerate(op.operands) if uses[value] > 1]
    position = program.dice.pick(shared or range(len(operands)))
    operands[position] = _disguised(program, operands[position])
    return copy_op(program, op, operands)


def _swap(program: ProgramBuilder, op: Op, operands: list[Value], uses: Counter[Value]) -> list[Value]:
    return copy_op(program, op, [*operands[:-2], operands[-1], operands[-2]])


def _sibling(program: ProgramBuilder, op: Op, operands: list[Value], uses: Counter[Value]) -> list[Value]:
    name = program.dice.pick(_siblings(op.definition))
    if not RECIPES[name].takes(operands[0]):
        raise DoesNotFit
    return copy_op(program, op, operands, name)


def _off(program: ProgramBuilder, number: float) -> float:
    return program.dice.pick(
        (number * 1.25 + 0.125, number * 1.02, number + 1, number - 1, -number, number * 2)
    )


def _other_axes(dice: Dice, op: Op, name: str, rank: int) -> int | tuple[int, ...]:
    axes = op.attrs[name]
    if isinstance(axes, int) or (axes is None and op.definition.attrs[name].kind in _ONE_AXIS):
        return dice.axis(rank)
    if axes is None or ("reduction" in op.definition.traits and dice.chance(0.4)):
        return tuple(dice.some(range(rank)))
    return tuple(dice.shuffled(range(rank))[: len(axes)])


def other_attribute(program: ProgramBuilder, op: Op, operands: list[Value]) -> list[Value]:
    """Another axis, a flag flipped or a number slightly off; failing those, all attributes afresh."""
    dice, x = program.dice, operands[0]
    name = dice.pick(list(op.attrs))
    value = op.attrs[name]
    if (
        name in op.definition.axes
        and (rank := op.definition.tensor(op, op.definition.axes[name]).type.rank) > 1
    ):
        return copy_op(program, op, operands, **{name: _other_axes(dice, op, name, rank)})
    if isinstance(value, bool) and name not in _PROMISES:
        return copy_op(program, op, operands, **{name: not value})
    if isinstance(value, float) and x.dtype.is_float:
        off = _off(program, value)
        return copy_op(
            program, op, operands, **{name: scalar_attribute(abs(off) if name == "epsilon" else off, F32)}
        )
    if "cast" in op.definition.traits or short_name(op) not in RECIPES:
        return copy_op(program, op, operands)
    again = apply(program, short_name(op), x).producer
    if again is None or [value.dtype for value in again.results] != [value.dtype for value in op.results]:
        raise DoesNotFit
    return again.results


def _fill(op: Op) -> float | None:
    """The number that a splat holds."""
    if not op.operands and isinstance(op.attrs.get("value"), Dense):
        return float(op.attrs["value"].data) if op.attrs["value"].is_splat else None
    fill: float | None = op.attrs.get("fill_value", _FILLS.get(short_name(op)))
    return fill


def _other_constant(
    program: ProgramBuilder, op: Op, operands: list[Value], uses: Counter[Value]
) -> list[Value]:
    """Slightly off, off in its last element only, or so large that it broadcasts its user."""
    shape, dtype, fill = op.result.shape, op.result.dtype, _fill(op) or 0
    roll = program.dice.random()
    if roll < 0.15:
        return [splat(program, (2, *(1,) * (2 - len(shape)), *shape), dtype, fill)]
    if roll < 0.35 and op.result.type.size > 1:
        numbers = np.full(shape, float(fill))
        numbers.flat[-1] += 1
        return [dense(program, Dense(shape, dtype, representable(numbers, dtype)))]
    return [splat(program, shape, dtype, float(representable(np.array(_off(program, fill)), dtype)))]


def _second_user(program: ProgramBuilder, op: Op, operands: list[Value], uses: Counter[Value]) -> list[Value]:
    """Return an intermediate, or use it at once, before the rest of the pattern."""
    results = copy_op(program, op, operands)
    result = program.dice.pick(results)
    if program.dice.chance(0.4):
        program.shown.append(result)
    else:
        apply_any(program, _USERS, result)
    return results


def _again(program: ProgramBuilder, op: Op, operands: list[Value], uses: Counter[Value]) -> list[Value]:
    """The op on its own result, so that a fusion meets a slot which it has filled already."""
    once = copy_op(program, op, operands)[0]
    if once.type != operands[0].type:
        raise DoesNotFit
    return copy_op(program, op, [once, *operands[1:]])


def _may_convert(op: Op, uses: Counter[Value]) -> bool:
    """Frontends give TTIR's plain arithmetic operands of mixed dtypes, or ask for a result of another."""
    traits = op.definition.traits
    is_plain = traits.isdisjoint(("predicate", "positions", "real", "window")) and not op.definition.domains
    is_arithmetic = is_plain and not traits.isdisjoint(("binary", "contraction", "reduction"))
    return is_arithmetic and op.name.startswith("ttir.") and len(op.operands) < 3 and op.result.dtype.is_float


def _implicit_cast(
    program: ProgramBuilder, op: Op, operands: list[Value], uses: Counter[Value]
) -> list[Value]:
    """A result or an operand of another dtype than the rest, with no cast to say so."""
    dtype = op.result.dtype
    if len(operands) > 1 and program.dice.chance(0.6):
        position = program.dice.between(0, 1)
        kinds = NUMBERS if "binary" in op.definition.traits and program.dice.chance(0.3) else FLOATS
        operands[position] = fresh(program, operands[position].shape, program.other_dtype(dtype, kinds))
    else:
        dtype = program.other_dtype(dtype, FLOATS)
    return _verified(program, op.definition, operands, op.attrs, [op.result.type.with_dtype(dtype)])


class Mutation(NamedTuple):
    """`uses` counts how often the step's ops read each value."""

    suits: Callable[[Op, Counter[Value]], object]
    change: Callable[[ProgramBuilder, Op, list[Value], Counter[Value]], list[Value]]


_MUTATIONS = weighted(
    (
        (Mutation(lambda op, uses: op.operands, _slip), 2),
        (Mutation(lambda op, uses: op.operands, _move_between), 3),
        (Mutation(lambda op, uses: any(uses[value] > 1 for value in op.operands), _slip), 4),
        (
            Mutation(
                lambda op, uses: len(op.operands) > 1 and op.operands[-1].dtype is op.operands[-2].dtype,
                _swap,
            ),
            1,
        ),
        (Mutation(lambda op, uses: _siblings(op.definition), _sibling), 1),
        (
            Mutation(
                lambda op, uses: op.operands and op.attrs,
                lambda program, op, operands, uses: other_attribute(program, op, operands),
            ),
            2,
        ),
        (Mutation(lambda op, uses: _fill(op) is not None, _other_constant), 2),
        (Mutation(lambda op, uses: any(uses[value] for value in op.results), _second_user), 3),
        (Mutation(lambda op, uses: op.operands and op.operands[0].type == op.results[0].type, _again), 1),
        (Mutation(_may_convert, _implicit_cast), 1),
    )
)


def near_miss(program: ProgramBuilder, move: Move) -> None:
    """Make the move, then append its ops anew with one of them changed."""
    dice, start = program.dice, len(program.ops)
    # With equal extents, a wrong axis or a transpose still fits.
    program.square = dice.chance(0.6)
    move(program)
    ops = program.take_back(start)
    uses = Counter(value for op in ops for value in op.operands)
    for _ in _MUTATIONS:
        mutation = dice.pick(_MUTATIONS)
        if sites := [op for op in ops if mutation.suits(op, uses)]:
            break
    else:
        raise DoesNotFit
    site = dice.pick(sites)
    copies: dict[Value, Value] = {}
    try:
        for op in ops:
            operands = [copies.get(value, value) for value in op.operands]
            results = (
                mutation.change(program, op, operands, uses) if op is site else copy_op(program, op, operands)
            )
            copies.update(zip(op.results, results, strict=True))
    except InvalidError:
        raise DoesNotFit from None
    program.shown[:] = [copies.get(value, value) for value in program.shown]
