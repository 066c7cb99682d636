"""Deals a campaign's case numbers out to the kinds of programs."""

from collections.abc import Mapping
from random import Random


class Schedule:
    """Gives each kind its share of any stretch of cases, which independent draws would do only on average.

    The schedule repeats in rounds. A kind of weight W has one case in each of a round's W equal parts, at a
    random place in that part.
    """

    def __init__(self, weights: Mapping[str, int], seed: int) -> None:
        self._weights = weights
        random = Random(f"schedule {seed}").random
        places = sorted(
            ((part + random()) / weight, name, part)
            for name, weight in weights.items()
            for part in range(weight)
        )
        self._round = [(name, part) for _, name, part in places]

    def __getitem__(self, number: int) -> tuple[str, int]:
        """The kind of a case, and its turn: how many cases of that kind came before it."""
        rounds, position = divmod(number, len(self._round))
        name, part = self._round[position]
        return name, rounds * self._weights[name] + part
