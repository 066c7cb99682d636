"""A Hypothesis backend whose draws depend on a seed alone.

Hypothesis's own backend would not do for a campaign. It starts every run with the same tiny examples, learns
from earlier ones, and mixes in constants from the modules that happen to be imported, so a case would differ
between workers. See "Alternative backends" in Hypothesis's documentation.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress
from contextvars import ContextVar
from random import Random
from typing import Any, NoReturn, TypeVar

from hypothesis import HealthCheck, Phase, Verbosity, find, given, settings
from hypothesis import strategies as st
from hypothesis.errors import NoSuchExample
from hypothesis.internal.conjecture.providers import AVAILABLE_PROVIDERS, PrimitiveProvider

T = TypeVar("T")
# The body of a composite strategy.
Drawer = Callable[[st.DrawFn], T]

_stream: ContextVar[Random] = ContextVar("stream")


class _SeededProvider(PrimitiveProvider):
    """Draws integers uniformly. Booleans and bytes are flags that only the shrinker clears."""

    def draw_integer(self, min_value: int | None = None, max_value: int | None = None, **hints: Any) -> int:
        if min_value is None or max_value is None:
            self._refuse()
        return min_value + _stream.get().getrandbits(128) % (max_value - min_value + 1)

    def draw_boolean(self, p: float = 0.5) -> bool:
        return p > 0

    def draw_bytes(self, min_size: int = 0, max_size: int = 0) -> bytes:
        return b"\1" * min_size

    def _refuse(self, *args: Any, **constraints: Any) -> NoReturn:
        raise NotImplementedError("a case is drawn from bounded integers and flags only")

    draw_float = draw_string = _refuse


AVAILABLE_PROVIDERS["tilefuzz"] = _SeededProvider
# Hypothesis may try its simplest example before it asks the backend for one, hence two examples.
_DRAWING = settings(
    settings.get_profile("default"),
    backend="tilefuzz",
    max_examples=2,
    phases=(Phase.generate,),
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
    verbosity=Verbosity.quiet,
)
_SHRINKING = settings(_DRAWING, phases=(Phase.generate, Phase.shrink))


@st.composite
def _seeded(draw: st.DrawFn, drawers: Callable[[], Mapping[str, Drawer[T]]]) -> list[T]:
    # The simplest example has this flag cleared, and so costs nothing.
    if not draw(st.booleans()):
        return []
    values = []
    for seed, drawer in drawers().items():
        _stream.set(Random(seed))
        values.append(drawer(draw))
    return values


def drawn(drawers: Mapping[str, Drawer[T]]) -> list[T]:
    """What each drawer draws from the seed that is its key.

    Starting Hypothesis costs as much as a hundred draws, so all of them share one example.
    """
    examples: list[list[T]] = []

    @_DRAWING
    @given(_seeded(lambda: drawers))
    def collect(values: list[T]) -> None:
        examples.append(values)

    collect()
    return max(examples, key=len)


def shrunk(seed: str, drawer: Drawer[T], holds: Callable[[T], bool]) -> T | None:
    """The simplest value that `holds` accepts, of those that Hypothesis's shrinker reaches from the seed's.

    None if the seed's own value is not accepted. `holds` must give the same answer each time.
    """
    with suppress(NoSuchExample):
        strategy = _seeded(lambda: {seed: drawer})
        return find(
            strategy, lambda values: any(map(holds, values)), settings=_SHRINKING, random=Random(seed)
        )[0]
    return None
