"""What the collectives of a mixture of experts compute. Each gives, for each result, an array for each chip.

A mapping of [1, 1, experts, chips] has a 1 where a chip holds an expert. The chips are numbered over the
whole mesh, but tokens travel only along the cluster axis. The runtime never reads `num_devices`.
"""

from collections.abc import Callable, Sequence
from math import prod

import numpy as np

from compiler.ir.errors import UnsupportedError
from compiler.ir.mesh import Mesh
from compiler.ir.types import Array
from device.call import Call

Spread = Sequence[Array]


def _rows(array: Array) -> Array:
    return array.reshape(prod(array.shape[:-1]), array.shape[-1])


def _rings(call: Call, mesh: Mesh) -> list[list[int]]:
    """For each chip, the chips that it exchanges tokens with, itself among them."""
    groups = mesh.groups((call.attrs["cluster_axis"],))
    return [next(group for group in groups if chip in group) for chip in range(mesh.size)]


def _gathered(rings: list[list[int]], values: Spread, leading: tuple[int, ...]) -> list[Array]:
    joined = (np.concatenate([_rows(values[chip]) for chip in ring]) for ring in rings)
    return [rows.reshape(*leading, rows.shape[-1]) for rows in joined]


def _delivered(
    rings: list[list[int]], tokens: Spread, indices: Spread, holds: Callable[[int, int], Array]
) -> list[Array]:
    """`holds(sender, receiver)` marks the experts that the sender takes the receiver to hold.

    A row that nobody sends keeps whatever was in memory, for which NaN stands.
    """

    def sent(sender: int, receiver: int) -> Array:
        is_wanted = np.isin(_rows(indices[sender]), np.flatnonzero(holds(sender, receiver)))
        return np.where(is_wanted.any(1, keepdims=True), _rows(tokens[sender]), np.nan)

    return [np.concatenate([sent(sender, chip) for sender in ring]) for chip, ring in enumerate(rings)]


def _require_column_for_each_chip(mapping: Spread, mesh: Mesh) -> None:
    if mapping[0].shape[-1] != mesh.size:
        raise UnsupportedError(
            f"a mapping for other than the {mesh.size} chip(s) of the mesh is not supported"
        )


def _dispatch(call: Call, mesh: Mesh, tokens: Spread, indices: Spread, mapping: Spread) -> list[Spread]:
    batch, depth, length, width = call.shape
    if indices[0].shape[:3] != call.shape[:3]:
        raise ValueError("the tokens and their indices may differ only in the last extent")
    if depth != 1:
        raise UnsupportedError("tokens other than [batch, 1, sequence, features] are not supported")
    _require_column_for_each_chip(mapping, mesh)
    rings = _rings(call, mesh)
    leading = (1, batch * len(rings[0]), length)
    delivered = _delivered(rings, tokens, indices, lambda sender, chip: _rows(mapping[sender])[:, chip] == 1)
    return [[rows.reshape(*leading, width) for rows in delivered], _gathered(rings, indices, leading)]


def _dispatch_with_scores(
    call: Call, mesh: Mesh, tokens: Spread, indices: Spread, scores: Spread, owners: Spread, *buffers: Spread
) -> list[Spread]:
    """Here the mapping has a row for each sender, which names the chip of each expert."""
    if len(owners[0]) != mesh.size:
        raise UnsupportedError(
            f"a mapping for other than the {mesh.size} chip(s) of the mesh is not supported"
        )
    rings = _rings(call, mesh)
    delivered = _delivered(rings, tokens, indices, lambda sender, chip: owners[sender][sender] == chip)
    leading = (1, len(delivered[0]))
    return [
        [rows[None] for rows in delivered],
        *(_gathered(rings, each, leading) for each in (indices, scores)),
    ]


def _local_experts(mapping: Spread, mesh: Mesh, chip: int) -> Array:
    return np.flatnonzero(_rows(mapping[chip])[:, chip] == 1)[: mapping[chip].shape[2] // mesh.size]


def _combine(call: Call, mesh: Mesh, outputs: Spread, metadata: Spread, mapping: Spread) -> list[Spread]:
    """Each chip sends its experts' outputs to the tokens' chips, into a result that starts as zeros."""
    _require_column_for_each_chip(mapping, mesh)
    rings, (_, batch, length, chosen) = _rings(call, mesh), metadata[0].shape
    shape, cut = [chosen, batch, length, call.shape[3]], call.attrs["output_shard_dim"]
    if call.shape[0] * mesh.size != mapping[0].shape[2]:
        raise ValueError("the input's first extent must be the number of experts on each chip")
    if shape[cut] % len(rings[0]):
        raise ValueError(f"axis {cut} of the metadata cannot be cut into {len(rings[0])} parts")
    shape[cut] //= len(rings[0])
    each = shape[1] * shape[2]
    results = np.zeros((mesh.size, chosen, each, shape[3]), outputs[0].dtype)
    for chip, ring in enumerate(rings):
        pages = _rows(outputs[chip])
        for local, expert in enumerate(_local_experts(mapping, mesh, chip)):
            matches = _rows(metadata[chip]) == expert
            tokens = np.flatnonzero(matches.any(1))
            places = np.array(ring)[tokens // each], matches[tokens].argmax(1), tokens % each
            results[places] = pages[local * batch * length + tokens]
    return [[result.reshape(shape) for result in results]]


def _remap(call: Call, mesh: Mesh, scores: Spread, mapping: Spread, metadata: Spread) -> list[Spread]:
    """Each token's scores for a chip's own experts, and which of those each run of tokens uses."""
    (_, batch, length, _), run = metadata[0].shape, call.attrs["reduction_size"]
    if mapping[0].shape[2:] != (call.shape[3], mesh.size):
        raise ValueError(f"the mapping must end in [{call.shape[3]}, {mesh.size}], the experts and the chips")
    if batch * length % run:
        raise ValueError("reduction_size must divide the number of tokens")
    weights = np.zeros((mesh.size, batch * length, call.shape[3] // mesh.size), scores[0].dtype)
    used = np.zeros(weights.shape, np.uint16)
    for chip in range(mesh.size):
        for local, expert in enumerate(_local_experts(mapping, mesh, chip)):
            tokens = np.flatnonzero((_rows(metadata[chip]) == expert).any(1))
            weights[chip, tokens, local] = _rows(scores[chip])[tokens, expert]
            used[chip, tokens, local] = 1
    return [
        list(weights.reshape(mesh.size, 1, batch, length, -1)),
        list(used.reshape(mesh.size, 1, 1, batch * length // run, run, -1).max(4)),
    ]


ROUTING: dict[str, Callable[..., list[Spread]]] = {
    "all_to_all_dispatch": _dispatch,
    "all_to_all_dispatch_metadata": _dispatch_with_scores,
    "all_to_all_combine": _combine,
    "moe_expert_token_remap": _remap,
}
