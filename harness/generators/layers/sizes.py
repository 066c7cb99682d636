"""The sizes of a tiny model."""

from typing import NamedTuple

from compiler.ir.types import TILE
from harness.generators.rng import Rng

# The heads of the query, and those of key and value.
_HEADS = ((1, 1), (2, 2), (2, 2), (4, 4), (3, 3), (2, 1), (4, 2), (4, 2), (4, 1), (3, 1), (6, 2))
# Most fusions take whole tiles of features only, and a near miss must get as far as their other guards.
_HEAD_SIZES = (*(TILE,) * 7, 64, 64, 4, 8, 16, 40, 48)
# Each head of each user takes whole tiles, and so does each token once its heads are split.
_MOST_MATRICES = 12
# Servers decode a whole tile of users at once, and many kernels and fusions exist only for that.
_SHARE_OF_FULL_BATCHES = 0.12


class Sizes(NamedTuple):
    """Decoding has one position for each user of the batch."""

    batch: int
    positions: int
    heads: int
    kv_heads: int
    head_size: int
    hidden: int

    @property
    def decodes(self) -> bool:
        return self.positions == 1


def draw_sizes(rng: Rng, *, decodes: bool, square: bool) -> Sizes:
    """With `square`, extents are equal, so that a wrong axis or order still fits."""
    if decodes and rng.chance(_SHARE_OF_FULL_BATCHES):
        heads, kv_heads = rng.pick(((1, 1), (2, 2), (2, 1)))
        return Sizes(TILE, 1, heads, kv_heads, TILE, rng.pick((TILE, 2 * TILE, 4 * TILE)))
    heads, kv_heads = rng.pick(_HEADS)
    batch = rng.pick((1, 2, 2, 3, 4) if decodes else (1, 1, 2, 2, 3))
    positions = rng.pick((2, 3, 4, 4, 5, 8, TILE, TILE, 33))
    head_size, hidden = rng.pick(_HEAD_SIZES), rng.pick((4, 8, 12, TILE, TILE, 40, 64))
    if square:
        heads = positions = rng.pick((2, 2, 4))
        batch, kv_heads = rng.pick((1, heads)), rng.pick((heads, heads, heads // 2))
        head_size = hidden = rng.pick((TILE, TILE, TILE, heads))
    if decodes:
        positions = 1
    elif positions >= TILE:
        head_size = min(head_size, TILE)
        batch, heads, kv_heads = 1, min(heads, 2), min(kv_heads, 2)
    return Sizes(min(batch, _MOST_MATRICES // heads), positions, heads, kv_heads, head_size, hidden)
