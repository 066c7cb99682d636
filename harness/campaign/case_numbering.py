"""Drives Hypothesis so that a case depends only on the seed and its number.

Any worker can then generate any case, and shrink it later.
"""

from collections.abc import Callable
from contextlib import suppress
from math import prod
from random import Random
from typing import Any, TypeVar

from hypothesis import HealthCheck, Phase, Verbosity, given, settings
from hypothesis import strategies as st
from hypothesis.database import InMemoryExampleDatabase
from hypothesis.errors import Flaky

from harness.generators.case import Case
from harness.generators.rng import weighted
from harness.generators.schedule import Schedule
from harness.generators.strategies import CaseSource

T = TypeVar("T")

# Starting a Hypothesis example costs a tenth of a case's time, so one example draws this many cases.
_BATCH = 16
# Hypothesis retries a draw that falls outside its range, so it gets this many times the bytes it needs.
_SPARE = 8
# Hypothesis is good at the first, large steps; the IR reducer is much quicker at the rest.
_SHRINK_ATTEMPTS = 25


class _StillFails(Exception):
    """The one exception that Hypothesis sees, so that it cannot slide from one bug into another."""


class _EnoughShrinking(BaseException):
    """Not an Exception, so that Hypothesis lets it through."""


def _property(strategy: st.SearchStrategy[T], body: Callable[[T], None]) -> Any:
    @settings(
        database=InMemoryExampleDatabase(),
        derandomize=False,
        phases=(Phase.reuse, Phase.shrink),
        deadline=None,
        suppress_health_check=list(HealthCheck),
        verbosity=Verbosity.quiet,
        report_multiple_bugs=False,
    )
    @given(strategy)
    def test(drawn: T) -> None:
        body(drawn)

    return test


class NumberedCases:
    """Each case is read from seeded bytes through `fuzz_one_input`.

    Hypothesis's own generate phase would not do: it starts every run with the same tiny examples, and mixes
    in constants from whichever local modules are imported, so cases would differ between processes.
    """

    def __init__(self, source: CaseSource, seed: int) -> None:
        self._source = source
        self._seed = seed
        self._schedule = Schedule(source.weights, seed)
        self._names = weighted(source.weights.items())
        self._batch: int | None = None
        self._drawn: list[tuple[int, ...]] = []
        packed = st.integers(0, prod(source.counts) - 1)
        self._draw = _property(st.tuples(*[packed] * _BATCH), self._drawn.append).hypothesis.fuzz_one_input
        self._entropy_bytes = _BATCH * _SPARE * prod(source.counts).bit_length() // 8

    def __getitem__(self, number: int) -> Case:
        return self._source.build(self._numbers(number))

    def shrink(self, number: int, still_fails: Callable[[Case], bool]) -> None:
        """Let Hypothesis shrink a case, offering `still_fails` each candidate."""
        attempts = 0

        def attempt(negated: tuple[int, ...]) -> None:
            nonlocal attempts
            attempts += 1
            if attempts > _SHRINK_ATTEMPTS:
                raise _EnoughShrinking
            if still_fails(self._source.build([~drawn for drawn in negated])):
                raise _StillFails

        # Each number is negated so that the failing case is the lower end of its range, which all-zero bytes
        # select. Hypothesis then shrinks towards -1, which stands for 0.
        ranges = [st.integers(~drawn, -1) for drawn in self._numbers(number)]
        test = _property(st.tuples(*ranges), attempt)
        try:
            test.hypothesis.fuzz_one_input(bytes(self._entropy_bytes))
        except _StillFails:
            # The failure is in the test's database now, where an ordinary run picks it up.
            with suppress(_StillFails, _EnoughShrinking, Flaky):
                test()

    def _numbers(self, number: int) -> list[int]:
        batch, position = divmod(number, _BATCH)
        if batch != self._batch:
            self._batch = None
            self._drawn.clear()
            self._draw(Random(f"{self._seed}/{batch}").randbytes(self._entropy_bytes))
            self._batch = batch
        packed, numbers = self._drawn[0][position], []
        for count in self._source.counts:
            packed, drawn = divmod(packed, count)
            numbers.append(drawn)
        name, turn = self._schedule[number]
        return [self._names.index(name), turn, self._seed % self._source.counts[2], *numbers[3:]]
