"""Collects garbage between cases, and seldom within one.

Ops and values refer to each other, so only the collector frees a graph. Left to itself, it walks each case's
graphs many times while they are still in use, and all modules too.
"""

import atexit
import gc
from collections.abc import Iterator
from contextlib import contextmanager

# A usual case makes far fewer objects. Shrinking makes more, and so still gets collections.
_OBJECTS_BETWEEN_COLLECTIONS = 50_000
_CASES_BETWEEN_FULL_COLLECTIONS = 1000


@contextmanager
def seldom_collecting() -> Iterator[None]:
    """For a search, or for imports, which make many objects and little garbage.

    The objects that exist already are exempt meanwhile.
    """
    thresholds = gc.get_threshold()
    gc.freeze()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)
        gc.unfreeze()
        # The user waits for this process to exit, so the slow collection at exit is skipped too.
        atexit.register(gc.freeze)


def collect_after_case(cases_done: int) -> None:
    """Nearly all new objects are garbage now, and still in the CPU's cache, so this is the cheapest time."""
    is_full = cases_done % _CASES_BETWEEN_FULL_COLLECTIONS == 0
    gc.collect(generation=2 if is_full else 0)
