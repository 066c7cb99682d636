"""Near misses: one small change to the ops of a step, so that a rewrite which matched them no longer may."""

from collections import Counter
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from compiler.dialects import OPS
from compiler.dialects.ttir import COMPARISONS
from compiler.ir.attributes import Dense
from compiler.ir.errors import InvalidError
from compiler.ir.graph import Op, Value
from compiler.ir.types import F32, I1
from compiler.ir.verifier import verify_op
from harness.generators.constants import splat
from harness.generators.dice import weighted
from harness.generators.inference import inferred
from harness.generators.operands import fresh
from harness.generators.ops import RECIPES, apply, apply_any
from harness.generators.ops.elementwise import ACTIVATIONS, BITWISE, LOGICAL, SHIFTS, cast
from harness.generators.ops.movement import swap_axes
from harness.generators.program_builder import DoesNotFit, Move, ProgramBuilder, full_name, short_name
from harness.generators.style import FLOATS, NUMBERS
from harness.generators.values import representable, scalar_attribute

_SIBLING_SETS = (
    ("add", "subtract", "multiply", "div"),
    ("minimum", "maximum"),
    ("sum", "mean", "max", "min"),
    ("exp", "expm1"),
    ("log", "log1p"),
    ("sqrt", "rsqrt", "reciprocal"),
    ("floor", "ceil", "round"),
    ("abs", "neg", "sign"),
    ("layer_norm", "rms_norm"),
    (*ACTIVATIONS, "erf"),
    *(COMPARISONS, LOGICAL, BITWISE, SHIFTS),
)
_SIBLINGS = {name: tuple(n for n in names if n != name) for names in _SIBLING_SETS for name in names}
_AXIS_ATTRS = ("dim", "dimension", "dim0", "dim1", "dim_arg")
# Frontends give these operands of mixed dtypes, or ask for a result of another.
_CONVERTING = ("add", "subtract", "multiply", "maximum", "minimum", "matmul", "dot_general", "sum", "mean")
_FILLS = {"zeros": 0, "ones": 1}


def copy_op(
    program: ProgramBuilder, op: Op, operands: list[Value], name: str | None = None, /, **changes: Any
) -> list[Value]:
    """Append the op again, on other operands. If one has a new float dtype, that spreads or is cast back."""
    types = [result.type for result in op.results]
    pairs = list(zip(op.operands, operands, strict=True))
    retyped = next(((old.dtype, new.dtype) for old, new in pairs if old.dtype is not new.dtype), None)
    if retyped is not None and op.name != "ttir.typecast":
        was = retyped[0]
        common = program.dice.pick(retyped) if len(operands) > 1 else retyped[1]
        operands = [
            cast(program, new, common) if old.dtype is was and new.dtype is not common else new
            for old, new in pairs
        ]
        types = [type_.with_dtype(common) if type_.dtype is was else type_ for type_ in types]
    definition = OPS[full_name(name)] if name else op.definition
    copy = inferred(definition, operands, op.attrs | changes, types, op.regions)
    verify_op(copy)
    return program.append(copy)


def _disguised(program: ProgramBuilder, x: Value) -> Value:
    """A value of the same shape, behind what a careless matcher looks through."""
    dice, rank = program.dice, x.type.rank
    twins = [(i, j) for j in range(rank) for i in range(j) if x.shape[i] == x.shape[j] > 1]
    roll = dice.random()
    if twins and roll < 0.5:
        return swap_axes(program, x, *dice.pick((twins[-1], dice.pick(twins))))
    roll = dice.random()
    if roll < 0.2 and rank >= 2:
        return program.op("reshape", swap_axes(program, x, rank - 2, rank - 1), shape=x.shape)
    if roll < 0.45 and x.dtype.is_float:
        return cast(program, x, program.other_dtype(x.dtype, FLOATS))
    if roll < 0.6:
        return cast(program, cast(program, x, program.other_dtype(x.dtype, NUMBERS)), x.dtype)
    if roll < 0.8:
        return apply_any(program, ("reverse", "neg", "abs", "logical_not" if x.dtype is I1 else "neg"), x)
    return fresh(program, x.shape, x.dtype)


def _slip(program: ProgramBuilder, op: Op, operands: list[Value], uses: Counter[Value]) -> list[Value]:
    """Disguise an operand, by choice one with other uses: a matcher must prove those the same value."""
    shared = [position for position, value in enumerate(op.operands) if uses[value] > 1]
    position = program.dice.pick(shared or range(len(operands)))
    operands[position] = _disguised(program, operands[position])
    return copy_op(program, op, operands)


def _swap(program: ProgramBuilder, op: Op, operands: list[Value], uses: Counter[Value]) -> list[Value]:
    return copy_op(program, op, [*operands[:-2], operands[-1], operands[-2]])


def _sibling(program: ProgramBuilder, op: Op, operands: list[Value], uses: Counter[Value]) -> list[Value]:
    name = program.dice.pick(_SIBLINGS[short_name(op)])
    if not RECIPES[name].takes(operands[0]):
        raise DoesNotFit
    return copy_op(program, op, operands, name)


def _off(program: ProgramBuilder, number: float) -> float:
    return program.dice.pick(
        (number * 1.25 + 0.125, number * 1.02, number + 1, number - 1, -number, number * 2)
    )


def other_attribute(program: ProgramBuilder, op: Op, operands: list[Value]) -> list[Value]:
    """Another axis, a flag flipped or a number slightly off; failing those, all attributes afresh."""
    dice, x = program.dice, operands[0]
    name = dice.pick(list(op.attrs))
    value = op.attrs[name]
    if name in _AXIS_ATTRS and x.type.rank > 1:
        axis = dice.axis(x.type.rank)
        axes = dice.pick(((axis,), (axis,), tuple(dice.some(range(x.type.rank))), None))
        return copy_op(program, op, operands, **{name: axes if name == "dim_arg" else axis})
    if isinstance(value, bool):
        return copy_op(program, op, operands, **{name: not value})
    if isinstance(value, float) and x.dtype.is_float:
        off = _off(program, value)
        return copy_op(
            program, op, operands, **{name: scalar_attribute(abs(off) if name == "epsilon" else off, F32)}
        )
    if op.name == "ttir.typecast":
        return copy_op(program, op, operands)
    again = apply(program, short_name(op), x).producer
    if again is None or [value.dtype for value in again.results] != [value.dtype for value in op.results]:
        raise DoesNotFit
    return again.results


def _fill(op: Op) -> float | None:
    """The number that a splat holds."""
    if op.name == "ttir.constant":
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
        dense = Dense(shape, dtype, representable(numbers, dtype))
        return [program.op("constant", value=dense, result_dtype=dtype)]
    return [splat(program, shape, dtype, float(representable(np.array(_off(program, fill)), dtype)))]


def _second_user(program: ProgramBuilder, op: Op, operands: list[Value], uses: Counter[Value]) -> list[Value]:
    """Return an intermediate, or use it at once, before the rest of the pattern."""
    results = copy_op(program, op, operands)
    result = program.dice.pick(results)
    if program.dice.chance(0.4):
        program.shown.append(result)
    else:
        apply_any(program, ("neg", "abs", "add", "maximum", "reshape"), result)
    return results


def _again(program: ProgramBuilder, op: Op, operands: list[Value], uses: Counter[Value]) -> list[Value]:
    """The op on its own result, so that a fusion meets a slot which it has filled already."""
    once = copy_op(program, op, operands)[0]
    if once.type != operands[0].type:
        raise DoesNotFit
    return copy_op(program, op, [once, *operands[1:]])


def _may_convert(op: Op, uses: Counter[Value]) -> bool:
    return short_name(op) in _CONVERTING and op.result.dtype.is_float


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
    return [program.op(op.name, *operands, result_dtype=dtype, **op.attrs)]


class Mutation(NamedTuple):
    """`uses` counts how often the step's ops read each value."""

    suits: Callable[[Op, Counter[Value]], object]
    change: Callable[[ProgramBuilder, Op, list[Value], Counter[Value]], list[Value]]


_MUTATIONS = weighted(
    (
        (Mutation(lambda op, uses: op.operands, _slip), 2),
        (Mutation(lambda op, uses: any(uses[value] > 1 for value in op.operands), _slip), 4),
        (
            Mutation(
                lambda op, uses: len(op.operands) > 1 and op.operands[-1].dtype is op.operands[-2].dtype,
                _swap,
            ),
            1,
        ),
        (Mutation(lambda op, uses: short_name(op) in _SIBLINGS, _sibling), 1),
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
