"""Walks through producer by consumer: directly, with one op between them, and into a later operand."""

from collections.abc import Callable, Collection
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from compiler.dialects import OPS
from compiler.dialects.shapes import with_extent
from compiler.ir.graph import Value
from harness.generators.cells.affinity import affinities
from harness.generators.constants import constant, splat
from harness.generators.idioms import converted, expanded, permuted, reshaped
from harness.generators.mutations.copying import copy_op, makes_promise
from harness.generators.operands import fresh, operand
from harness.generators.ops import CREATION_REFITS, RECIPES, apply, dialect_of, operand_for
from harness.generators.ops.extents import regrouped
from harness.generators.ops.recipe import Recipe
from harness.generators.program_builder import DoesNotFit, ProgramBuilder, full_name, short_name
from harness.generators.style import ALL_KINDS, INTEGERS
from harness.generators.values import ANYWHERE
from harness.generators.walk import Walk, first_fit, take_steps

_TRIES = 6
_FILLS = {"zeros": 0, "ones": 1}
# The share of pairs whose producer has a second user, which a rewrite that erases it must respect.
_SHARED = 0.2


def _cast(program: ProgramBuilder, x: Value, consumer: Recipe) -> Value:
    kinds = (
        (x.dtype.kind,) if x.dtype.is_float and "float" in consumer.kinds and program.rng.chance(0.7) else ()
    )
    return converted(program, x, program.other_dtype(x.dtype, kinds or consumer.kinds))


def _reshape(program: ProgramBuilder, x: Value, consumer: Recipe) -> Value:
    shape = regrouped(program.rng, x.shape)
    return reshaped(program, x, (1,) * (consumer.ranks[0] - len(shape)) + shape)


def _broadcast(program: ProgramBuilder, x: Value, consumer: Recipe) -> Value:
    count = program.rng.pick((2, 3))
    if 1 in x.shape:
        axis = program.rng.pick([axis for axis, extent in enumerate(x.shape) if extent == 1])
        return expanded(program, x, with_extent(x.shape, axis, count))
    return expanded(program, x, (count, *x.shape))


def _permute(program: ProgramBuilder, x: Value, consumer: Recipe) -> Value:
    if x.type.rank < 2:
        raise DoesNotFit
    order = program.rng.shuffled(range(x.type.rank))
    return permuted(program, x, order[::-1] if order == sorted(order) else order)


_BETWEEN: dict[str, Callable[[ProgramBuilder, Value, Recipe], Value]] = {
    "cast": _cast,
    "reshape": _reshape,
    "broadcast": _broadcast,
    "permute": _permute,
}


def _traits(name: str) -> Collection[str]:
    return OPS[full_name(name)].traits


def _result_kinds(name: str) -> set[str]:
    if name not in RECIPES or "cast" in _traits(name):
        return set(ALL_KINDS)
    if "predicate" in _traits(name):
        # TTIR may also give a truth value in its operand's type.
        return {"bool", *(RECIPES[name].kinds if dialect_of(name) == "ttir" else ())}
    return {*RECIPES[name].kinds, *(INTEGERS if "positions" in _traits(name) else ())}


def _first_operand(program: ProgramBuilder, producer: str, consumer: str) -> Value:
    """An operand of the producer that makes its result likely to suit the consumer."""
    first, second = RECIPES[producer], RECIPES[consumer]
    if first.start is None:
        if second.start is not None and program.rng.chance(0.8) and first.takes(x := second.start(program)):
            return x
        kinds = tuple(kind for kind in first.kinds if kind in second.kinds) or first.kinds
        ranks = max(first.ranks[0], second.ranks[0]), min(first.ranks[1], second.ranks[1])
        if ranks[0] <= ranks[1]:
            both = first.domain & second.domain if "movement" in _traits(producer) else first.domain
            return operand(program, kinds, ranks, both)
    return operand_for(program, producer)


def _constant_like(program: ProgramBuilder, name: str, x: Value) -> Value:
    """A constant that the named op makes, to stand in for `x`."""
    mark = program.mark()
    for _ in range(4 * _TRIES):
        if name in _FILLS:
            value = splat(program, x.shape, x.dtype, _FILLS[name])
        else:
            value = constant(program, x.shape, x.dtype, program.domains.get(x, ANYWHERE))
        if short_name(program.ops[-1]) == name:
            return value
        program.undo(mark)
    raise DoesNotFit


def _feed_first(producer: str, consumer: str, between: str | None, program: ProgramBuilder) -> Value:
    if producer in RECIPES:
        x = made = apply(program, producer, _first_operand(program, producer, consumer))
    else:
        x = made = _constant_like(program, producer, operand_for(program, consumer))
        # Many folds need all operands to be constants.
        program.origin = program.rng.pick(("any", "constant"))
    if between is not None:
        x = _BETWEEN[between](program, x, RECIPES[consumer])
    apply(program, consumer, x)
    return made


def _made_like(program: ProgramBuilder, producer: str, x: Value) -> Value:
    """A result of the producer that has the type of the argument `x`, and can stand in for it."""
    if producer not in RECIPES:
        return _constant_like(program, producer, x)
    rng, traits, shape = program.rng, _traits(producer), x.shape
    new = partial(fresh, program, domain=program.domains[x], weight=x.is_fixed)
    if "cast" in traits:
        return converted(program, new(shape, program.other_dtype(x.dtype)), x.dtype)
    name = producer.removeprefix("stablehlo.")
    if name == "reshape":
        return reshaped(program, new(regrouped(rng, shape), x.dtype), shape)
    if name in ("permute", "transpose") and producer != "transpose":
        order = rng.shuffled(range(len(shape)))
        return permuted(
            program, new(tuple(shape[order.index(axis)] for axis in range(len(shape))), x.dtype), order
        )
    if name.startswith("broadcast") and shape:
        return expanded(program, new(with_extent(shape, rng.axis(len(shape)), 1), x.dtype), shape)
    if producer == "transpose" and len(shape) > 1:
        return program.op(producer, new((*shape[:-2], shape[-1], shape[-2]), x.dtype), dim0=-2, dim1=-1)
    made = apply(program, producer, new(shape, x.dtype, domain=program.domains[x] & RECIPES[producer].domain))
    if made.type != x.type:
        raise DoesNotFit
    return made


def _feed_later(producer: str, consumer: str, program: ProgramBuilder) -> Value:
    """The producer gives a later operand, such as a weight, a bias or a divisor."""
    start = len(program.ops)
    op = apply(program, consumer, operand_for(program, consumer)).producer
    if (
        op is None
        or op is not program.ops[-1]
        or len(program.ops) == start
        or op.regions
        or makes_promise(op)
    ):
        raise DoesNotFit
    # Indices are left alone, as they would leave their range.
    data = op.definition.data_positions(len(op.operands), op.attrs)
    positions = [at for at in data if at and op.operands[at] in program.domains]
    if not positions:
        raise DoesNotFit
    program.take_back(len(program.ops) - 1)
    position, operands = program.rng.pick(positions), list(op.operands)
    made = operands[position] = _made_like(program, producer, op.operands[position])
    if not program.within(made, program.domains[op.operands[position]]):
        raise DoesNotFit
    copy_op(program, op, operands)
    return made


def _append(feed: Callable[[ProgramBuilder], Value], program: ProgramBuilder) -> None:
    def once(program: ProgramBuilder) -> None:
        first_argument, program.origin = len(program.args), "any"
        made = feed(program)
        if program.rng.chance(_SHARED):
            program.extra_returns.append(made)
        program.drop_unread_arguments(first_argument)

    first_fit(program, once, _TRIES)


def direct_pair(producer: str, consumer: str, program: ProgramBuilder) -> None:
    _append(partial(_feed_first, producer, consumer, None), program)


def indirect_pair(producer: str, consumer: str, between: str, program: ProgramBuilder) -> None:
    _append(partial(_feed_first, producer, consumer, between), program)


def later_operand_pair(producer: str, consumer: str, program: ProgramBuilder) -> None:
    _append(partial(_feed_later, producer, consumer), program)


class _Walks(NamedTuple):
    direct: Walk[str]
    indirect: Walk[str]
    later_operand: Walk[str]


def _can_stand_in(name: str) -> bool:
    """Whether `_made_like` can give the op's result a type that is chosen beforehand."""
    is_reversible = name.removeprefix("stablehlo.").startswith(
        ("reshape", "permute", "transpose", "broadcast")
    )
    keeps_type = "elementwise" in _traits(name) and "predicate" not in _traits(name)
    return name not in RECIPES or is_reversible or keeps_type or "cast" in _traits(name)


def _has_later_data(name: str) -> bool:
    record = OPS[full_name(name)]
    later = [one for one in record.operands[1:] if one.rstrip("?*") not in record.selectors]
    return not record.regions and (bool(later) or "*" in "".join(record.operands))


@cache
def _walks(dialect: str) -> _Walks:
    consumers = [name for name in RECIPES if dialect_of(name) == dialect]
    producers = [*consumers, *(name for name in CREATION_REFITS if dialect_of(name) == dialect)]
    weights = affinities(producers, consumers)
    gives = np.array([[kind in kinds for kind in ALL_KINDS] for kinds in map(_result_kinds, producers)])
    takes = np.array([[kind in RECIPES[name].kinds for name in consumers] for kind in ALL_KINDS])
    direct = weights * (gives @ takes)
    indirect = np.stack([weights if between == "cast" else direct for between in _BETWEEN], axis=-1)
    later = direct * np.outer([*map(_can_stand_in, producers)], [*map(_has_later_data, consumers)])
    return _Walks(
        Walk((producers, consumers), direct),
        Walk((producers, consumers, [*_BETWEEN]), indirect),
        Walk((producers, consumers), later),
    )


def next_pairs(program: ProgramBuilder) -> None:
    walks = _walks(program.style.dialect)
    moves = walks.direct.moves(program, 2, direct_pair)
    moves += walks.indirect.moves(program, 1, indirect_pair)
    take_steps(program, moves + walks.later_operand.moves(program, 1, later_operand_pair))
