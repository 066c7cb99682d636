"""What each collective computes. It takes and gives one array for each chip."""

from collections.abc import Callable, Iterator, Sequence
from math import prod
from typing import Any

import numpy as np

from compiler.ir.attributes import word_of
from compiler.ir.errors import UnsupportedError
from compiler.ir.mesh import Mesh
from compiler.ir.shardings import SHARD_OF, WHOLE_OF
from compiler.ir.types import Array
from device.call import Call
from device.mesh.experts import ROUTING

Spread = Sequence[Array]
_FOLDS: dict[str, np.ufunc] = {"sum": np.add, "max": np.maximum, "min": np.minimum}
# The cause of wrong values that show as unequal copies.
REPLICAS_DIFFER = "replicas-differ"


class ReplicasDifferError(Exception):
    def __init__(
        self, mesh: Mesh, first: int, other: int, ours: Array, theirs: Array, index: tuple[int, ...]
    ):
        super().__init__(
            f"is replicated, but element {list(index)} is {ours[index]} on chip "
            f"{list(mesh.coordinates(first))} and {theirs[index]} on chip {list(mesh.coordinates(other))}"
        )


def require_replicated(mesh: Mesh, values: Spread, groups: Sequence[Sequence[int]]) -> None:
    for first, *others in groups:
        for other in others:
            ours, theirs = values[first], values[other]
            if ours is theirs:
                continue
            differs = (ours != theirs) & ((ours == ours) | (theirs == theirs))
            if differs.any():
                index = tuple(map(int, np.argwhere(differs)[0]))
                raise ReplicasDifferError(mesh, first, other, ours, theirs, index)


def _by_group(call: Call, mesh: Mesh, values: Spread, each: Callable[[list[int]], Spread]) -> list[Array]:
    axis = call.attrs["cluster_axis"]
    placed = {
        chip: array
        for group in mesh.groups((0, 1) if axis is None else (axis,))
        for chip, array in zip(group, each(group), strict=True)
    }
    return [placed[chip] for chip in range(len(values))]


def _part(array: Array, index: int, count: int, axis: int) -> Array:
    """One of `count` equal parts along an axis."""
    extent, rest = divmod(array.shape[axis], count)
    if rest:
        raise ValueError(f"an extent of {array.shape[axis]} cannot be cut into {count} equal parts")
    return array[(*[slice(None)] * (axis % array.ndim), slice(index * extent, (index + 1) * extent))]


def _folded(call: Call, parts: list[Array]) -> Array:
    kind = word_of(call.attrs["reduce_type"])
    if kind not in _FOLDS:
        raise UnsupportedError(f"a reduce_type of {kind} is not supported")
    return np.asarray(_FOLDS[kind].reduce(np.stack(parts), dtype=np.float64 if call.dtype.is_float else None))


def _all_gather(call: Call, mesh: Mesh, values: Spread) -> list[Array]:
    def joined(group: list[int]) -> Spread:
        return [np.concatenate([values[chip] for chip in group], call.attrs["all_gather_dim"])] * len(group)

    return _by_group(call, mesh, values, joined)


def _all_reduce(call: Call, mesh: Mesh, values: Spread) -> list[Array]:
    return _by_group(
        call, mesh, values, lambda group: [_folded(call, [values[c] for c in group])] * len(group)
    )


def _reduce_scatter(call: Call, mesh: Mesh, values: Spread) -> list[Array]:
    def scattered(group: list[int]) -> Spread:
        whole = _folded(call, [values[chip] for chip in group])
        return [_part(whole, i, len(group), call.attrs["scatter_dim"]) for i in range(len(group))]

    return _by_group(call, mesh, values, scattered)


def _mesh_partition(call: Call, mesh: Mesh, values: Spread) -> list[Array]:
    def own(group: list[int]) -> Spread:
        return [_part(values[chip], i, len(group), call.attrs["dim"]) for i, chip in enumerate(group)]

    return _by_group(call, mesh, values, own)


def _point_to_point(call: Call, mesh: Mesh, values: Spread, into: Spread | None = None) -> list[Array]:
    """With no tensor to send into, the other chips hold whatever was in their memory."""
    sender, receiver = (
        int(np.ravel_multi_index(call.attrs[f"{end}_coord"], mesh.shape)) for end in ("sender", "receiver")
    )
    results = list(into or [np.full_like(values[0], np.nan if call.dtype.is_float else 85)] * mesh.size)
    results[receiver] = values[sender]
    return results


def _presharded(call: Call, mesh: Mesh, values: Spread) -> list[Array]:
    return [
        array[mesh.shard_slices(chip, array.shape, call.attrs["cuts"])] for chip, array in enumerate(values)
    ]


def _joined(call: Call, mesh: Mesh, values: Spread) -> list[Array]:
    whole = np.empty(call.result.shape, values[0].dtype)
    for chip in reversed(range(mesh.size)):
        whole[mesh.shard_slices(chip, whole.shape, call.attrs["cuts"])] = values[chip]
    return [whole] * mesh.size


def replicas(call: Call, mesh: Mesh) -> list[list[int]]:
    """The sets of chips that should hold the same part of a tensor that is put together."""
    if call.op.name == WHOLE_OF:
        return mesh.groups([axis for axis in (0, 1) if not any(axis in axes for axes in call.attrs["cuts"])])
    return list(_holders(call, mesh).values()) if call.op.name == "ttnn.aggregate_tensor" else []


def _places(config: Any, mesh: Mesh, count: int) -> tuple[tuple[int, ...], list[tuple[int, ...]]]:
    """The grid that a mapper's or composer's config lays over the mesh, and each chip's place in it.

    A two-dimensional grid that fits the mesh follows the mesh's coordinates. Any other is filled in chip
    order.
    """
    grid = config.get("mesh_shape_override") or (mesh.shape if count == 2 else (mesh.size,))
    if len(grid) != count or min(grid) < 1 or prod(grid) > mesh.size:
        raise ValueError(f"a grid of {list(grid)} does not suit {count} dims on a {mesh} mesh")
    if len(grid) == 2 and all(part <= whole for part, whole in zip(grid, mesh.shape, strict=True)):
        places = map(mesh.coordinates, range(mesh.size))
        return grid, [tuple(at % extent for at, extent in zip(place, grid, strict=True)) for place in places]
    listed = list(np.ndindex(*grid))
    return grid, [listed[chip % len(listed)] for chip in range(mesh.size)]


def _distribute(call: Call, mesh: Mesh, values: Spread) -> Iterator[Array]:
    config = call.attrs["mapper_config"]
    placements = config.get("placements")
    grid, places = _places(config, mesh, len(placements))
    for array, place in zip(values, places, strict=True):
        for placement, extent, at in zip(placements, grid, place, strict=True):
            if word_of(placement) == "shard":
                array = _part(array, at, extent, placement.fields[1][1])
        yield array


def _holders(call: Call, mesh: Mesh) -> dict[tuple[int, ...], list[int]]:
    """For each place in an aggregation's grid, the chips that should hold its part. The first is read."""
    config = call.attrs["composer_config"]
    grid, places = _places(config, mesh, len(config.get("dims")))
    return {place: [chip for chip, at in enumerate(places) if at == place] for place in np.ndindex(*grid)}


def _aggregate(call: Call, mesh: Mesh, values: Spread) -> list[Array]:
    parts = {place: values[chips[0]] for place, chips in _holders(call, mesh).items()}
    for dim in reversed(call.attrs["composer_config"].get("dims")):
        rows: dict[tuple[int, ...], list[Array]] = {}
        for place, part in parts.items():
            rows.setdefault(place[:-1], []).append(part)
        parts = {place: np.concatenate(row, dim) if row[1:] else row[0] for place, row in rows.items()}
    return [parts[()]] * mesh.size


def _distributed_norm(call: Call, mesh: Mesh, *operands: Spread) -> list[Array]:
    names = call.op.definition.operand_names(len(operands), call.attrs)
    given = dict(zip(names, operands, strict=True))

    def normalised(group: list[int]) -> Spread:
        def whole(name: str, absent: float) -> Any:
            parts = [given[name][chip] for chip in group] if name in given else []
            if name in ("weight", "bias"):
                parts = [part.ravel() for part in parts]
            return np.concatenate(parts, -1).astype(np.float64) if parts else absent

        x = whole("input", 0) + whole("residual", 0)
        if "layer" in call.op.name:
            x = x - x.mean(-1, keepdims=True)
        x = x / np.sqrt(np.square(x).mean(-1, keepdims=True) + call.attrs["epsilon"])
        return np.split(x * whole("weight", 1) + whole("bias", 0), len(group), -1)

    return _by_group(call, mesh, operands[0], normalised)


_COLLECTIVES: dict[str, Callable[..., Any]] = {
    "all_gather": _all_gather,
    "all_reduce": _all_reduce,
    "all_reduce_async": _all_reduce,
    "reduce_scatter": _reduce_scatter,
    "mesh_partition": _mesh_partition,
    "point_to_point": _point_to_point,
    "distribute_tensor": _distribute,
    "aggregate_tensor": _aggregate,
    "distributed_rms_norm": _distributed_norm,
    "distributed_layer_norm": _distributed_norm,
}
NAMES = (*_COLLECTIVES, *ROUTING)
# The splitting and joining that the caller does, if a function takes or gives shards.
AT_THE_BOUNDARY = {SHARD_OF: _presharded, WHOLE_OF: _joined}


def exchange(call: Call, mesh: Mesh, operands: Sequence[Spread]) -> list[Spread]:
    """Each result on each chip, not yet rounded. Raises ValueError if one is not of the declared shape."""
    name = call.op.name.removeprefix("ttnn.")
    if name in ROUTING:
        results = ROUTING[name](call, mesh, *operands)
    else:
        results = [list((AT_THE_BOUNDARY.get(name) or _COLLECTIVES[name])(call, mesh, *operands))]
    for spread, result in zip(results, call.op.results, strict=True):
        if spread[0].shape != result.shape:
            shape, declared = list(spread[0].shape), list(result.shape)
            raise ValueError(f"on a {mesh} mesh the result has shape {shape}, not {declared}")
    return results
