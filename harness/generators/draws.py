"""The one kind of draw that a case asks of Hypothesis."""

from collections.abc import Mapping

from hypothesis import strategies as st

from harness.generators.dice import weighted


def below(count: int) -> st.SearchStrategy[int]:
    """0 to `count` - 1, shrinking towards 0."""
    # The shrinker takes a small draw from 0 for a branch, and rolls all that follows it afresh. That would
    # make repros vary from run to run, and leave a `.hypothesis` folder with the user.
    return st.integers(1, count).map(lambda number: number - 1)


def one_of(weights: Mapping[str, int]) -> st.SearchStrategy[str]:
    choices = weighted(weights.items())
    return below(len(choices)).map(choices.__getitem__)
