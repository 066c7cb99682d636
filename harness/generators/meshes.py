"""Puts cases on a mesh."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from compiler.dialects.contract import Contract
from compiler.ir.graph import Module
from compiler.ir.mesh import Mesh
from compiler.ir.shardings import mesh_of
from harness.generators.case import Case
from harness.generators.rng import Rng
from harness.generators.shardings import COLLECTIVES, sharded

_SEEDS = 2**16
_SHARE_BY_HAND = 0.15
# If either mesh axis may shard any dim, half of the programs need their shards permuted. For a target that
# cannot do that, this share of the programs keeps the two axes on separate dims.
_SHARE_APART = 0.7


class MeshSpace:
    """Numbers the meshes and the shardings on them, from 0 to under `count`. Low numbers give the first mesh.

    Any collectives among the `wanted` ops are written into every sharded program.
    """

    def __init__(self, meshes: Sequence[str], wanted: Collection[str] = ()) -> None:
        self._meshes = list(map(Mesh.parse, meshes))
        self._wanted = [name for name in COLLECTIVES if name in wanted]
        self.count = len(meshes) * _SEEDS

    def on_same_mesh(self, number: int, rng: Rng) -> int:
        return number - number % _SEEDS + rng.between(0, _SEEDS - 1)

    def placed(self, case: Case, number: int, contract: Contract) -> Case:
        mesh, rng = self._meshes[number // _SEEDS], Rng(number % _SEEDS)
        if mesh.size == 1 or mesh_of(case.module.entry):
            return case
        by_hand = self._wanted or (COLLECTIVES if rng.chance(_SHARE_BY_HAND) else ())
        apart = not contract.permutes_shards and min(mesh.shape) > 1 and rng.chance(_SHARE_APART)
        function = sharded(case.module.entry, mesh, rng, by_hand=by_hand, apart=apart)
        still_hold = not (by_hand or contract.rounds_partial_sums)
        return replace(case, module=Module([function]), expected=case.expected if still_hold else None)
