"""The test that `tilefuzz fuzz` collects, and that workers on other machines do."""

from collections.abc import Callable


def test_campaign(tilefuzz_campaign: Callable[[], None]) -> None:
    tilefuzz_campaign()
