"""The random choices inside one step of a program that Hypothesis does not draw, such as attributes."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import TypeVar

T = TypeVar("T")


class Rng:
    """A seeded source of random choices.

    It is built on `Random.random` alone, which is fast, and is the only method whose stream Python promises
    to keep between versions.
    """

    def __init__(self, seed: int) -> None:
        self.random = Random(seed).random

    def chance(self, probability: float = 0.5) -> bool:
        return self.random() < probability

    def between(self, low: int, high: int) -> int:
        """An integer from `low` to `high`, both included."""
        return low + int(self.random() * (high - low + 1))

    def pick(self, choices: Sequence[T]) -> T:
        return choices[int(self.random() * len(choices))]

    def within(self, part: int, parts: int) -> float:
        """A fraction in one of the equal parts of the range from 0 to 1.

        If `part` is drawn uniformly, the fraction is uniform too, however few parts there are.
        """
        return (part + self.random()) / parts

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self.random())

    def some(self, items: Sequence[T]) -> list[T]:
        """At least one of the items, most often just one, in their order."""
        sure = self.between(0, len(items) - 1)
        share = self.pick((0, 0, 0.5))
        return [item for position, item in enumerate(items) if position == sure or self.chance(share)]

    def axis(self, rank: int) -> int:
        """A random axis.

        The last two are favoured, because they are tiled and most rewrites treat them specially.
        """
        return self.between(max(rank - 2, 0) if self.chance(0.3) else 0, rank - 1)

    def dim(self, axis: int, rank: int) -> int:
        """The axis as an attribute value, which is sometimes negative, counting from the end."""
        return axis - rank if self.chance(0.35) else axis


class LedRng(Rng):
    """Makes its first `pick` at a given fraction of the choices, and all else as `rng` would."""

    def __init__(self, rng: Rng, fraction: float) -> None:
        self.random = rng.random
        self._fractions = [fraction]

    def pick(self, choices: Sequence[T]) -> T:
        fraction = self._fractions.pop() if self._fractions else self.random()
        return choices[int(fraction * len(choices))]


def weighted(weights: Iterable[tuple[T, int]]) -> tuple[T, ...]:
    """Choices repeated by weight, so that a uniform pick follows the weights."""
    return tuple(choice for choice, weight in weights for _ in range(weight))
