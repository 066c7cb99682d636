"""A seeded order through a grid, and programs that take the next few cells of it."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from compiler.ir.errors import InvalidError
from compiler.ir.graph import Value
from harness.generators.kind import always
from harness.generators.program_builder import DoesNotFit, Move, ProgramBuilder
from harness.generators.steps import take_step

T = TypeVar("T")

_MOST_MISFITS = 3
_SHARE_RETURNED = 0.7


class Walk(Generic[T]):
    """Visits every cell of a grid once before any comes again. A cell of greater weight tends to come sooner.

    `axes` has the labels along each axis of `weights`. A cell of weight 0 is never visited.
    """

    def __init__(self, axes: Sequence[Sequence[T]], weights: ArrayLike) -> None:
        self._axes = axes
        flat = np.ravel(weights)
        self._cells = np.flatnonzero(flat)
        self._weights = flat[self._cells]
        self._order = lru_cache(maxsize=1)(self._shuffled)

    def __len__(self) -> int:
        return len(self._cells)

    def _shuffled(self, seed: int) -> NDArray[np.intp]:
        waits = np.random.default_rng(seed).exponential(size=len(self)) / self._weights
        return self._cells[np.argsort(waits)]

    def cell(self, seed: int, position: int) -> tuple[T, ...]:
        indices = np.unravel_index(self._order(seed)[position % len(self)], [*map(len, self._axes)])
        return tuple(labels[index] for labels, index in zip(self._axes, indices, strict=True))

    def moves(self, program: ProgramBuilder, count: int, build: Callable[..., object]) -> list[Move]:
        """A move for each of this turn's `count` cells. `build` takes a cell's labels and the program.

        An outside compiler gets only one, because it refuses or fails many, and each would hide the others.
        """
        count = count if program.contract.takes_options else 1
        positions = range(count * program.turn, count * (program.turn + 1))
        return [partial(build, *self.cell(program.campaign_seed, position)) for position in positions]


def take_steps(program: ProgramBuilder, moves: Iterable[Move]) -> None:
    """Makes each move a step of its own, so that a cell which does not fit costs no other its place."""
    rng, start, earlier = program.rng, len(program.ops), list[Value]()
    for move in rng.shuffled(moves):
        if len(program.ops) < program.max_ops:
            # A step may go on from the last one's result, and could then hide a wrong value in it.
            earlier += program.ends(start) if rng.chance(_SHARE_RETURNED) else ()
            take_step(program, always(_giving_up(move)), rng)
    # Each result has passed the check of its own step. The enclosing step must not draw lots on it again.
    results = program.ends(start)
    program.unused.update(results)
    program.extra_returns[:] = dict.fromkeys([*program.extra_returns, *earlier, *results])


def _giving_up(move: Move) -> Move:
    """The move, which stops trying after a few misfits. The target may lack the cell altogether."""
    misfits = 0

    def attempt(program: ProgramBuilder) -> None:
        nonlocal misfits
        misfits += 1
        if misfits > _MOST_MISFITS:
            raise DoesNotFit
        move(program)
        misfits -= 1

    return attempt


def first_fit(program: ProgramBuilder, move: Move, tries: int) -> None:
    """Repeats a move until it fits. That is far cheaper than a new attempt at the step."""
    mark = program.mark()
    for _ in range(tries):
        try:
            move(program)
        except (DoesNotFit, InvalidError):
            program.undo(mark)
        else:
            return
    raise DoesNotFit
