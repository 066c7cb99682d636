"""The strategy that puts cases on a mesh."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from hypothesis import strategies as st

from compiler.dialects.contract import Contract
from compiler.ir.graph import Module
from compiler.ir.mesh import Mesh
from compiler.ir.shardings import mesh_of
from compiler.options import CompileOptions
from harness.generators.case import Case
from harness.generators.dice import Dice
from harness.generators.draws import below
from harness.generators.shardings import sharded

_SEEDS = 2**16
_SHARE_BY_HAND = 0.15


def with_meshes(
    cases: st.SearchStrategy[Case], meshes: Sequence[Mesh], contract_for: Callable[[CompileOptions], Contract]
) -> st.SearchStrategy[Case]:
    """One more draw, which shrinks towards the first mesh."""

    def on_mesh(pair: tuple[Case, int]) -> Case:
        case, (position, seed) = pair[0], divmod(pair[1], _SEEDS)
        if meshes[position].size == 1 or mesh_of(case.module.entry):
            return case
        dice = Dice(seed)
        by_hand = dice.chance(_SHARE_BY_HAND)
        function = sharded(case.module.entry, meshes[position], dice, by_hand=by_hand)
        still_hold = not by_hand and not contract_for(case.options).rounds_partial_sums
        return replace(case, module=Module([function]), expected=case.expected if still_hold else None)

    if all(mesh.size == 1 for mesh in meshes):
        return cases
    return st.tuples(cases, below(len(meshes) * _SEEDS)).map(on_mesh)
