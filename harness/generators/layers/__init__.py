"""Layers of models, composed from slots with variants, as they are and as near misses."""

from functools import partial

from harness.generators.kind import ProgramKind
from harness.generators.layers import blocks
from harness.generators.layers.blocks import adjacent_image_slots, adjacent_slots
from harness.generators.mutations import near_miss
from harness.generators.program_builder import Move, MoveChooser
from harness.generators.rng import Rng, weighted
from harness.generators.style import Style

_TRANSFORMERS: dict[Move, int] = {
    partial(adjacent_slots, block=blocks.DECODER): 11,
    partial(adjacent_slots, block=blocks.DECODER, decodes=True): 11,
    partial(adjacent_slots, block=blocks.ENCODER): 8,
}
_OTHERS: dict[Move, int] = {
    partial(adjacent_slots, block=blocks.LATENT_DECODER, decodes=True): 1,
    partial(adjacent_slots, block=blocks.STATE_SPACE): 2,
    partial(adjacent_slots, block=blocks.EXPERTS): 2,
    partial(adjacent_slots, block=blocks.SAMPLING): 1,
    partial(adjacent_slots, block=blocks.BACKWARD): 4,
    partial(adjacent_slots, block=blocks.ATTENTION_BACKWARD): 1,
    partial(adjacent_image_slots, block=blocks.CONVOLUTIONAL): 4,
    partial(adjacent_image_slots, block=blocks.DIFFUSION): 3,
}
_SHARE_OF_NEAR_MISSES = 0.3


def _any_of(weights: dict[Move, int]) -> MoveChooser:
    moves = weighted(weights.items())

    def choose(rng: Rng, style: Style) -> Move:
        move = rng.pick(moves)
        return partial(near_miss, move=move) if rng.chance(_SHARE_OF_NEAR_MISSES) else move

    return choose


_LAYERS = ProgramKind(_any_of(_TRANSFORMERS | _OTHERS), weight=500, repeat=1, ops_per_step=8, max_ops=48)
KINDS: dict[str, ProgramKind] = {
    "layers": _LAYERS,
    "transformer": _LAYERS._replace(choose=_any_of(_TRANSFORMERS), weight=200),
    # StableHLO spells out each broadcast and constant, so the same slots take more ops.
    "stablehlo-layers": _LAYERS._replace(weight=300, dialect="stablehlo", max_ops=72),
}
