"""The form of an allowance, and what several patterns ask."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from compiler.ir.graph import Op, Value
from compiler.ir.types import Array
from harness.oracles.bounds import Bounds
from harness.oracles.counterparts import counterpart

Error = Array | float | None


class Match(NamedTuple):
    """`error(result, arithmetic, *bounds)` gets the bounds of what the match `reads`.

    It gives the further error that the pattern's last op may have, or None if these values need none.
    """

    reads: Sequence[Value]
    error: Callable[..., Error]


class Pattern(NamedTuple):
    """`find` is given each op whose short name is among the `ends`, and looks only at the program."""

    ends: tuple[str, ...]
    find: Callable[[Op], Iterator[Match]]


ADDS, SCALES = ("add", "subtract"), ("multiply", "div")


def sides(op: Op) -> Sequence[Sequence[Value]]:
    """The operands, in each order in which they mean the same."""
    return (op.operands,) if counterpart(op) == "div" else (op.operands, op.operands[::-1])


def largest(value: Bounds) -> float:
    size = value.real().magnitude()
    return float(size.max(initial=0, where=np.isfinite(size)))


def count_of(reduction: Op) -> int:
    return reduction.operands[0].type.size // max(reduction.results[0].type.size, 1)
