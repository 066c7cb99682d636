"""Sets of whole numbers as sorted, half-open spans: a long campaign's cases fit in a few."""

from collections.abc import Iterable

Span = tuple[int, int]


def union(spans: Iterable[Span]) -> list[Span]:
    joined: list[Span] = []
    for start, stop in sorted(map(tuple, spans)):
        if joined and start <= joined[-1][1]:
            joined[-1] = (joined[-1][0], max(joined[-1][1], stop))
        elif start < stop:
            joined.append((start, stop))
    return joined


def gaps(spans: Iterable[Span], limit: int) -> list[Span]:
    """The numbers from 0 up to `limit` that are in none of the spans."""
    free, position = [], 0
    for start, stop in [*union(spans), (limit, limit)]:
        if position < min(start, limit):
            free.append((position, min(start, limit)))
        position = stop
    return free
