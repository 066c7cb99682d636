"""Hypothesis, driven so that each case has a number: it can be drawn alone, anywhere, and shrunk later."""

from collections.abc import Callable
from contextlib import suppress
from random import Random
from typing import Any

from hypothesis import HealthCheck, Phase, Verbosity, given, settings
from hypothesis.database import InMemoryExampleDatabase
from hypothesis.errors import Flaky
from hypothesis.strategies import SearchStrategy

from harness.generators.case import Case

_ENTROPY_BYTES = 4096
_DRAW_ATTEMPTS = 8
# Hypothesis is good at the first, large steps; the IR reducer is much quicker at the rest.
_SHRINK_ATTEMPTS = 25


class _StillFails(Exception):
    """The one exception that Hypothesis sees, so that it cannot slide from one bug into another."""


class _EnoughShrinking(BaseException):
    """Not an Exception, so that Hypothesis lets it through."""


def _property(strategy: SearchStrategy[Case], body: Callable[[Case], None]) -> Any:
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
    def test(case: Case) -> None:
        body(case)

    return test


class NumberedCases:
    """Each case is read from seeded bytes through `fuzz_one_input`.

    Hypothesis's own generate phase would not do: it starts every run with the same tiny examples, and mixes
    in constants from whichever local modules are imported, so cases would differ between processes.
    """

    def __init__(self, strategy: SearchStrategy[Case], seed: int) -> None:
        self._strategy = strategy
        self._seed = seed
        self._drawn: list[Case] = []
        self._draw = _property(strategy, self._drawn.append).hypothesis.fuzz_one_input

    def __getitem__(self, number: int) -> Case:
        self._feed(self._draw, number)
        return self._drawn.pop()

    def shrink(self, number: int, still_fails: Callable[[Case], bool]) -> None:
        """Let Hypothesis shrink a case, offering `still_fails` each candidate."""
        attempts = 0

        def attempt(case: Case) -> None:
            nonlocal attempts
            attempts += 1
            if attempts > _SHRINK_ATTEMPTS:
                raise _EnoughShrinking
            if still_fails(case):
                raise _StillFails

        test = _property(self._strategy, attempt)
        try:
            self._feed(test.hypothesis.fuzz_one_input, number)
        except _StillFails:
            # The failure is in the test's database now, where an ordinary run picks it up.
            with suppress(_StillFails, _EnoughShrinking, Flaky):
                test()

    def _feed(self, fuzz_one_input: Callable[[bytes], bytes | None], number: int) -> None:
        for doubling in range(_DRAW_ATTEMPTS):
            entropy = Random(f"{self._seed}/{number}/{doubling}").randbytes(_ENTROPY_BYTES << doubling)
            if fuzz_one_input(entropy) is not None:
                return
        raise RuntimeError(f"case {number} needs more draws than Hypothesis allows one example")
