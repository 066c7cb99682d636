"""Numbers a campaign's cases, so that a case depends only on the seed and its number.

Any worker can then generate any case, and shrink it later.
"""

from collections.abc import Callable
from functools import cache, partial
from hashlib import sha256

from harness.generators.backend import Drawer, drawn, shrunk
from harness.generators.case import Case
from harness.generators.case_space import SEEDS
from harness.generators.mixture import Mixture
from harness.generators.schedule import Schedule
from harness.generators.strategies import CaseSource, Plan, Slot

# Hypothesis limits the size of an example, so the plans that share one have about this many numbers in all.
_BATCH_SIZE = 1500
# Hypothesis is good at the first, large steps; the IR reducer is much quicker at the rest.
_SHRINK_TRIES = 25


class NumberedCases:
    """The cases of one seed. The schedule gives each its family, and Hypothesis draws the rest."""

    def __init__(self, source: CaseSource | Mixture, seed: int) -> None:
        self._source = source
        self._seed = seed
        self._schedule = Schedule(source.weights, seed)
        self._plans: dict[int, Plan] = {}
        self._latest = self._stride = 0

    def __getitem__(self, number: int) -> Case:
        return self._source.build(self._plan(number))

    def shrink(self, number: int, still_fails: Callable[[Case], bool], tries: float = _SHRINK_TRIES) -> Case:
        """The simplest case that Hypothesis's shrinker reaches from this one, which is taken to fail.

        `still_fails` is asked about at most `tries` cases, and never twice about the same one.
        """
        first = self._plan(number)
        answers = {_digest(self._source.build(first)): True}

        @cache
        def fails(plan: Plan) -> bool:
            if len(answers) > tries:
                return plan == first
            case = self._source.build(plan)
            if (digest := _digest(case)) not in answers:
                answers[digest] = still_fails(case)
            return answers[digest]

        return self._source.build(shrunk(self._seed_of(number), self._drawer(number), fails) or first)

    def _seed_of(self, number: int) -> str:
        return f"{self._seed}/{number}"

    def _drawer(self, number: int) -> Drawer[Plan]:
        return partial(self._source.draw, slot=Slot(*self._schedule[number], self._seed % SEEDS))

    def _plan(self, number: int) -> Plan:
        stride = number - self._latest
        if number not in self._plans:
            # Workers and shards ask for evenly spaced numbers. Once that shows, the next ones are drawn too.
            numbers, size = [number], 0
            while stride == self._stride > 0 and size < _BATCH_SIZE:
                numbers.append(numbers[-1] + stride)
                size += self._source.plan_size(self._schedule[numbers[-1]][0])
            plans = drawn({self._seed_of(each): self._drawer(each) for each in numbers})
            self._plans = dict(zip(numbers, plans, strict=True))
        if stride:
            self._latest, self._stride = number, stride
        return self._plans[number]


def _digest(case: Case) -> bytes:
    """Many plans give the same case, for example if they differ only in a step that adds no op."""
    return sha256(b"".join([repr(case).encode(), *(array.tobytes() for array in case.inputs)])).digest()
