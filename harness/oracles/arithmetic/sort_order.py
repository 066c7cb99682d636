"""Where elements may end up in a sort along the last axis, and what may then stand in each place."""

from typing import NamedTuple

import numpy as np

from compiler.ir.types import Array
from harness.oracles.bounds import Bounds, choose


class Ranks(NamedTuple):
    """The first and the last place that each element may get."""

    first: Array
    last: Array


def _places(keys: Array) -> Array:
    return keys.argsort(-1, stable=True).argsort(-1)


def _below(others: Array, keys: Array, or_equal: bool) -> Array:
    """For each key, how many of the `others` in its row are less."""
    count = keys.shape[-1]
    if or_equal:
        return np.asarray(_places(np.concatenate((others, keys), -1))[..., count:] - _places(keys))
    return np.asarray(_places(np.concatenate((keys, others), -1))[..., :count] - _places(keys))


def _reversed(keys: Bounds) -> Bounds:
    if keys.lo.dtype.kind != "f":
        return Bounds(~keys.lo)
    return Bounds(-keys.lo) if keys.is_exact else Bounds(-keys.hi, -keys.lo)


def _among_equals(keys: Array) -> Ranks:
    """Each key may take any place in its run of equal keys."""
    order, places = keys.argsort(-1), np.arange(keys.shape[-1])
    ordered = np.take_along_axis(keys, order, -1)
    is_first, is_last = np.ones((2, *keys.shape), bool)
    is_first[..., 1:] = is_last[..., :-1] = ordered[..., 1:] != ordered[..., :-1]
    first = np.maximum.accumulate(np.where(is_first, places, 0), -1)
    last = np.minimum.accumulate(np.where(is_last, places, len(places))[..., ::-1], -1)[..., ::-1]
    ranks = Ranks(np.empty_like(order), np.empty_like(order))
    np.put_along_axis(ranks.first, order, first, -1)
    np.put_along_axis(ranks.last, order, last, -1)
    return ranks


def by_key(keys: Bounds, *, descending: bool, stable: bool) -> Ranks:
    """No key may be NaN. Equal keys keep their order if the sort is `stable`, and may take any otherwise."""
    if descending:
        keys = _reversed(keys)
    if stable and keys.is_exact:
        places = _places(keys.lo)
        return Ranks(places, places)
    if keys.is_exact:
        return _among_equals(keys.lo)
    return Ranks(_below(keys.hi, keys.lo, False), _below(keys.lo, keys.hi, True) - 1)


def any_in_run(x: Bounds, starts: Array) -> Bounds:
    """For each run of a flat tensor that begins at one of `starts`, bounds that hold any of its elements."""
    lo, hi = np.minimum.reduceat(x.lo, starts), np.maximum.reduceat(x.hi, starts)
    if x.is_exact and (lo == hi).all():
        return Bounds(lo)
    hull = Bounds(Bounds(lo).real().lo, Bounds(hi).real().hi)
    if x.is_finite:
        return hull
    return choose(np.logical_and.reduceat(x.where_nan(), starts), x.at(starts), hull.settled())


def arranged(x: Bounds, ranks: Ranks) -> Bounds:
    """`x` in sorted order. Elements whose ranks overlap form a run, and each place in it may hold any."""
    order = ranks.first.argsort(-1, stable=True)
    x = x.moved(lambda end: np.take_along_axis(end, order, -1))
    if (ranks.first == ranks.last).all():
        return x
    reach = np.maximum.accumulate(np.take_along_axis(ranks.last, order, -1), -1)
    ends = (reach <= np.arange(order.shape[-1])).ravel()
    starts = np.flatnonzero(np.roll(ends, 1))
    run = (ends.cumsum() - ends).reshape(order.shape)
    return any_in_run(x.moved(np.ravel), starts).at(run)


def in_order(keys: Bounds, *, descending: bool) -> Bounds:
    """The keys, sorted.

    Each sorted element is monotonic in every key, so the two ends can be sorted separately.
    """
    return keys.moved(lambda end: np.flip(np.sort(end, -1), -1) if descending else np.sort(end, -1))
