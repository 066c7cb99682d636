"""Arithmetic on extents that the recipes and refits of several families share."""

from math import prod

import numpy as np

from compiler.ir.types import Array, Shape
from harness.generators.rng import Rng


def divisors(extent: int) -> list[int]:
    """The extent's divisors up to 64, without 1 and the extent itself; or [1] if there are none."""
    return [divisor for divisor in range(2, min(extent // 2, 64) + 1) if extent % divisor == 0] or [1]


def regrouped(rng: Rng, shape: Shape) -> Shape:
    """Another shape of the same size: a matrix, or one with axes split, merged, swapped, or of extent 1."""
    extents = list(shape)
    if len(shape) > 2 and rng.chance(0.2):
        # Models flatten a tensor to a matrix before a product.
        cut = rng.between(1, len(shape) - 1)
        return prod(shape[:cut]), prod(shape[cut:])
    for _ in range(rng.pick((1, 1, 2))):
        roll, axis = rng.random(), rng.between(0, len(extents) - 1)
        if not extents or roll < 0.2:
            extents.insert(rng.pick((0, rng.between(0, len(extents)))), 1)
        elif roll < 0.35 and 1 in extents:
            extents.remove(1)
        elif roll < 0.6 and axis > 0:
            extents[axis - 1 : axis + 1] = [extents[axis - 1] * extents[axis]]
        elif roll < 0.7 and axis > 0:
            extents[axis - 1 : axis + 1] = extents[axis], extents[axis - 1]
        elif roll < 0.75:
            extents = [prod(extents)]
        else:
            part = rng.pick(divisors(extents[axis]))
            extents[axis : axis + 1] = part, extents[axis] // part
    return tuple(extents)


def reshape_groups(old: Shape, new: Shape) -> list[tuple[Shape, Shape]]:
    """The shortest runs of axes that a reshape turns into each other."""
    groups, i, j = [], 0, 0
    while i < len(old) and j < len(new):
        end_i, end_j = i + 1, j + 1
        if (old[i] == 1) != (new[j] == 1):
            end_i, end_j = i + (old[i] == 1), j + (new[j] == 1)
        while (left := prod(old[i:end_i])) != (right := prod(new[j:end_j])):
            end_i, end_j = end_i + (left < right), end_j + (left > right)
        groups.append((old[i:end_i], new[j:end_j]))
        i, j = end_i, end_j
    return [*groups, (old[i:], new[j:])]


def resized(array: Array, shape: Shape) -> Array:
    """The leading corner of the array, repeated where it is too short."""
    if array.shape == shape:
        return array
    return array[np.ix_(*(np.arange(new) % old for old, new in zip(array.shape, shape, strict=True)))]


def refitted_span(taken: range, old: int, new: int, wanted: int) -> tuple[int, int, int]:
    """Begin, end and step of the slice `taken`, moved from an axis of extent `old` to one of extent `new`.

    It starts at about the same place, and has up to `wanted` elements.
    """
    if taken == range(old):
        return 0, new, 1
    if taken.step < 0:
        begin = min(taken.start, new - 1)
        return begin, max(begin + wanted * taken.step, 0), taken.step
    span = min((wanted - 1) * taken.step + 1, new) if wanted else 0
    begin = min(taken.start, new - span)
    return begin, begin + span, taken.step


def refitted_sizes(sizes: Shape, old: Shape, new: Shape) -> Shape:
    """Window sizes for the `new` extents.

    A window that covered a whole axis still does, and any other still fits.
    """
    return tuple(
        now if size == was > 1 else min(size, now) for size, was, now in zip(sizes, old, new, strict=True)
    )
