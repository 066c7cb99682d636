"""The types in which an allowance's pattern is written, and the queries that several patterns share."""

from collections.abc import Callable, Iterator, Sequence
from math import isclose
from typing import NamedTuple

import numpy as np

from compiler.ir.analysis import only_moves
from compiler.ir.graph import Op, Value
from compiler.ir.types import Array
from harness.oracles.bounds import Bounds
from harness.oracles.graph.def_use import DefUse, literal
from harness.oracles.graph.ttir_names import ttir_name

Error = Array | float | None


class Match(NamedTuple):
    """One occurrence of a pattern.

    `error(result, arithmetic, *bounds)` is called with the bounds of the values in `reads`. It gives the
    further error that the pattern's last op may have, or None if these values need none.
    """

    reads: Sequence[Value]
    error: Callable[..., Error]


class Reach(NamedTuple):
    """Which earlier values a pattern may read, so that the reference keeps them.

    A match reads operands of the ops between an op named in `first` and the pattern's last op. If `via` is
    given, that path passes through one of those ops. Only values for which `keeps` is true are read, and none
    that is computed from the first op by the ops in `through` alone.
    """

    first: tuple[str, ...]
    via: tuple[str, ...] = ()
    through: tuple[str, ...] = ()
    keeps: Callable[[Value], bool] = lambda value: True


class Pattern(NamedTuple):
    """`find` is called for each op whose TTIR name is in `ends`, and gives the matches that end in that op.

    A pattern whose matches read more than that op's own operands states its `reach`.
    """

    ends: tuple[str, ...]
    find: Callable[[DefUse, Op], Iterator[Match]]
    reach: Reach | None = None


# No pattern is followed back through more ops than this.
MOST_STEPS = 48
ADDS, SCALES = ("add", "subtract"), ("multiply", "div")


def sides(op: Op) -> Sequence[Sequence[Value]]:
    """The two operands in each order that a pattern should try: both orders, except for a division."""
    return (op.operands,) if ttir_name(op) == "div" else (op.operands, op.operands[::-1])


def beside_constant(def_use: DefUse, value: Value, *names: str) -> Iterator[tuple[Value, Value]]:
    """Each pair of a value and a constant from which an op with one of these names computes the value."""
    for op in def_use.producers(value, *names):
        yield from ((x, other) for x, other in sides(op) if def_use.is_constant(other))


def may_be(def_use: DefUse, value: Value, number: float) -> bool:
    """Whether it is a constant that may be this number, as bf16 holds it."""
    written = literal(value)
    return def_use.is_constant(value) if written is None else isclose(written, number, rel_tol=2**-7)


def largest(value: Bounds) -> float:
    size = value.real().magnitude()
    return float(size.max(initial=0, where=np.isfinite(size)))


def count_of(reduction: Op) -> int:
    return reduction.operands[0].type.size // max(reduction.results[0].type.size, 1)


def is_per_channel(def_use: DefUse, value: Value, channels: int, depth: int = 8) -> bool:
    """Whether the value may be a constant, or a broadcast of at most one number for each channel."""
    op = value.producer
    if value.type.size <= channels or def_use.is_constant(value):
        return True
    if op is None or depth == 0:
        return False
    if def_use.does_nothing(op):
        return any(is_per_channel(def_use, x, channels, depth - 1) for x in def_use.forwarded_from(value))
    spreads = only_moves(op) or "elementwise" in op.definition.traits
    return spreads and all(is_per_channel(def_use, x, channels, depth - 1) for x in op.operands)
