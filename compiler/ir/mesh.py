"""A mesh of chips, and how a tensor is cut over it. Chips are numbered in row-major order."""

from collections.abc import Sequence
from functools import lru_cache
from math import prod
from typing import NamedTuple

import numpy as np

from compiler.ir.errors import InvalidError, UnsupportedError
from compiler.ir.types import Shape

MAX_CHIPS = 32
# For each axis of a tensor, the mesh axes that cut it, from major to minor.
Cuts = tuple[tuple[int, ...], ...]


@lru_cache(maxsize=1024)
def _coordinates(shape: Shape, chip: int) -> tuple[int, ...]:
    return tuple(map(int, np.unravel_index(chip, shape)))


@lru_cache(maxsize=256)
def _groups(shape: Shape, axes: tuple[int, ...]) -> Sequence[Sequence[int]]:
    others = [axis for axis in range(len(shape)) if axis not in axes]
    chips = np.arange(prod(shape)).reshape(shape).transpose(*others, *axes)
    groups: list[list[int]] = chips.reshape(-1, prod(shape[axis] for axis in axes)).tolist()
    return groups


class Mesh(NamedTuple):
    shape: Shape = (1, 1)
    names: tuple[str, ...] = ("x", "y")

    @staticmethod
    def parse(text: str) -> "Mesh":
        """The mesh that a text such as `2x4` names. Raises ValueError."""
        parts = text.split("x")
        if len(parts) != 2 or not all(part.isdecimal() and len(part) < 4 and int(part) for part in parts):
            raise ValueError(f"{text!r} is no mesh: give rows and columns, as in 1x2")
        return Mesh((int(parts[0]), int(parts[1])))

    def __str__(self) -> str:
        return "x".join(map(str, self.grid.shape if len(self.shape) == 1 else self.shape))

    @property
    def size(self) -> int:
        return prod(self.shape)

    @property
    def grid(self) -> "Mesh":
        """The same chips as rows and columns, which is all that a Tenstorrent device has."""
        if len(self.shape) > 2:
            raise UnsupportedError(f"a {self} mesh is not supported: the device has rows and columns only")
        return Mesh((1, 1, *self.shape)[-2:])

    def on_grid(self, cuts: Cuts) -> Cuts:
        """The same cuts in terms of the axes of `grid`, leaving out mesh axes of size 1."""
        shift = 2 - len(self.shape)
        return tuple(tuple(axis + shift for axis in axes if self.shape[axis] > 1) for axes in cuts)

    def coordinates(self, chip: int) -> tuple[int, ...]:
        return _coordinates(self.shape, chip)

    def parts(self, axes: Sequence[int]) -> int:
        return prod(map(self.shape.__getitem__, axes))

    def part_of(self, chip: int, axes: Sequence[int]) -> int:
        part, coordinates = 0, self.coordinates(chip)
        for axis in axes:
            part = part * self.shape[axis] + coordinates[axis]
        return part

    def groups(self, axes: Sequence[int]) -> list[list[int]]:
        """The sets of chips that differ only along `axes`, each in the order of its parts."""
        return list(map(list, _groups(self.shape, tuple(axes))))

    def divides(self, shape: Shape, cuts: Cuts) -> bool:
        return not any(extent % self.parts(axes) for extent, axes in zip(shape, cuts, strict=True))

    def shard_shape(self, shape: Shape, cuts: Cuts) -> Shape:
        if not self.divides(shape, cuts):
            counts = [self.parts(axes) for axes in cuts]
            raise InvalidError(f"the sharding does not fit: {list(shape)} cannot be cut into {counts} parts")
        return tuple(extent // self.parts(axes) for extent, axes in zip(shape, cuts, strict=True))

    def whole_shape(self, shard: Shape, cuts: Cuts) -> Shape:
        return tuple(extent * self.parts(axes) for extent, axes in zip(shard, cuts, strict=True))

    def shard_slices(self, chip: int, shape: Shape, cuts: Cuts) -> tuple[slice, ...]:
        pairs = zip(self.shard_shape(shape, cuts), (self.part_of(chip, axes) for axes in cuts), strict=True)
        return tuple(slice(extent * part, extent * (part + 1)) for extent, part in pairs)
