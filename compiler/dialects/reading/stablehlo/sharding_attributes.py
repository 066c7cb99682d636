"""Reads meshes and shardings: Shardy's, their copies in strings, and XLA's older tile assignments."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import permutations, product
from math import prod
from typing import NamedTuple

import numpy as np

from compiler.dialects.shapes import require
from compiler.ir.errors import InvalidError, UnsupportedError
from compiler.ir.mesh import MAX_CHIPS, Cuts, Mesh

_NAME = r'"([^"]*)"'
_MESH = re.compile(r"(?:sdy\.mesh\s+@\S+\s*=\s*|#sdy\.mesh)<\[([^]]*)\]([^>]*)>")
_AXIS = re.compile(rf"{_NAME}\s*=\s*(\d{{1,9}})")
_SHARDING = re.compile(r"<\s*(?:@[\w.$-]+|mesh<[^>]*>)\s*,\s*\[([^]]*)\]([^>]*)>")
_DIM = re.compile(r"\{([^}]*)\}")
_TILES = re.compile(
    r"\{devices=\[([\d,]{1,99})\](?:<=\[([\d,]{1,99})\](?:T\(([\d,]{1,99})\))?"
    r"|([\d,]{1,199}))( last_tile_dim_replicate)?\}"
)
_PARTITIONS = re.compile(r"mhlo\.num_partitions\s*=\s*(\d{1,9})")
_TT_MESH = re.compile(r'meshes<\[\s*<"[^"]*"\s*=\s*(\d{1,3})x(\d{1,3})>')


class Sharding(NamedTuple):
    cuts: Cuts
    open: tuple[bool, ...]


def _unescaped(text: str) -> str:
    return text.replace("\\22", '"').replace('\\"', '"')


def _numbers(text: str) -> list[int]:
    return [int(number) for number in text.split(",") if number]


def _within_limit(mesh: Mesh) -> Mesh:
    if mesh.size > MAX_CHIPS:
        raise UnsupportedError(f"a {mesh} mesh is past the limit of {MAX_CHIPS} chips")
    return mesh


class ShardingReader:
    """Reads the shardings of one module. `mesh` is None if the text names one chip at most."""

    def __init__(self, text: str) -> None:
        self._text = text

    @cached_property
    def states_compiled_mesh(self) -> bool:
        return _TT_MESH.search(self._text) is not None

    @cached_property
    def compiled_mesh(self) -> Mesh | None:
        """The mesh that tt-mlir has partitioned the module for."""
        found = _TT_MESH.search(self._text)
        mesh = Mesh((int(found[1]), int(found[2]))) if found else Mesh()
        return _within_limit(mesh) if mesh.size > 1 else None

    @cached_property
    def has_manual_regions(self) -> bool:
        return "SPMDShardToFullShape" in self._text or "SPMDFullToShardShape" in self._text

    @cached_property
    def mesh(self) -> Mesh | None:
        if "sdy." not in self._text and "devices=" not in self._text and not self.has_manual_regions:
            return None
        meshes = set(self._declared()) or set(self._implied())
        if len(meshes) > 1:
            raise UnsupportedError("a module with several meshes is not supported")
        return next(iter(meshes), None)

    def _declared(self) -> Iterator[Mesh]:
        for axes, rest in _MESH.findall(self._text):
            pairs = _AXIS.findall(_unescaped(axes))
            mesh = Mesh(tuple(int(size) for _, size in pairs), tuple(name for name, _ in pairs))
            require(mesh.size and len(set(mesh.names)) == len(pairs), "a mesh needs distinct axes with chips")
            if mesh.size > 1 and "device_ids" in rest:
                raise UnsupportedError("a mesh with device_ids is not supported")
            if mesh.size > 1:
                yield _within_limit(mesh)

    def _implied(self) -> Iterator[Mesh]:
        """XLA's tile assignments name no mesh, so this picks the flattest one that can express them all."""
        tilings = [_tiling(found) for found in _TILES.finditer(self._text)]
        chips = max((tiling.size for tiling in tilings), default=1)
        if chips == 1 and self.has_manual_regions and (partitions := _PARTITIONS.search(self._text)):
            chips = _within_limit(Mesh((1, int(partitions[1])))).size
        if chips > 1:
            meshes = (Mesh((rows, chips // rows)) for rows in range(1, chips) if chips % rows == 0)
            fitting = (mesh for mesh in meshes if all(_cuts(tiling, mesh) is not None for tiling in tilings))
            if (mesh := next(fitting, None)) is None:
                raise UnsupportedError("shardings that fit no mesh of rows and columns are not supported")
            yield mesh

    def shardings(self, text: str) -> list[Sharding]:
        """The shardings in an attribute's text; none if the tensor is replicated, or there is no mesh."""
        mesh, text = self.mesh, _unescaped(text)
        if mesh is None:
            return []
        if tiles := _TILES.search(text):
            cuts = _cuts(_tiling(tiles), mesh)
            if cuts is None:
                raise UnsupportedError(
                    f"a tile assignment that does not follow the {mesh} mesh is not supported"
                )
            cuts = cuts[:-1] if tiles[5] else cuts
            return [Sharding(cuts, (False,) * len(cuts))]
        if re.search(r"\{manual|devices=", text):
            raise UnsupportedError(f"the sharding {text[:60]} is not supported")
        return [self._sharding(dims, rest) for dims, rest in _SHARDING.findall(text)]

    def _sharding(self, dims: str, rest: str) -> Sharding:
        if '":(' in dims or "unreduced" in rest:
            raise UnsupportedError("a sharding with sub-axes or unreduced axes is not supported")
        each = _DIM.findall(dims)
        return Sharding(tuple(map(self.axes, each)), tuple("?" in dim for dim in each))

    def axes(self, text: str) -> tuple[int, ...]:
        names = self.mesh.names if self.mesh else ()
        # PyTorch/XLA does not know the axes' names in a constraint, and writes their positions instead.
        for index, name in enumerate(names):
            if (placeholder := f"mesh_idx_{index}") not in names:
                text = text.replace(f'"{placeholder}"', f'"{name}"')
        for name in re.findall(_NAME, text):
            if name not in names:
                raise InvalidError(f"the sharding does not fit: the mesh has no axis {name!r}")
        return tuple(map(names.index, re.findall(_NAME, text)))


def _tiling(found: re.Match[str]) -> "np.ndarray[tuple[int, ...], np.dtype[np.int64]]":
    """The chip that holds each tile."""
    tiles = _numbers(found[1])
    _within_limit(Mesh(tuple(tiles)))
    try:
        if found[4]:
            return np.array(_numbers(found[4]), np.int64).reshape(tiles)
        chips = np.arange(prod(tiles)).reshape(_numbers(found[2]))
        return chips.transpose(_numbers(found[3]) if found[3] else range(chips.ndim)).reshape(tiles)
    except (ValueError, OverflowError):
        raise InvalidError(f"the tile assignment {found[0]} is malformed") from None


def _cuts(tiling: "np.ndarray[tuple[int, ...], np.dtype[np.int64]]", mesh: Mesh) -> Cuts | None:
    axes = [axis for axis, size in enumerate(mesh.shape) if size > 1]
    for order, dims in product(permutations(axes), product(range(tiling.ndim), repeat=len(axes))):
        cuts = tuple(
            tuple(a for a, at in zip(order, dims, strict=True) if at == dim) for dim in range(tiling.ndim)
        )
        if tiling.shape == tuple(map(mesh.parts, cuts)) and all(
            tiling[tuple(mesh.part_of(chip, part) for part in cuts)] == chip for chip in range(mesh.size)
        ):
            return cuts
    return None
