"""What stays the same throughout one program, and differs from one to the next."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from compiler.dialects.contract import Contract
from compiler.ir.types import BF16, F32, I1, I32, UI8, UI32, DType
from harness.generators.rng import Rng, weighted

FLOATS = ("float",)
INTEGERS = ("signed", "unsigned")
NUMBERS = (*FLOATS, *INTEGERS)
BITS = (*INTEGERS, "bool")
ALL_KINDS = (*NUMBERS, "bool")

# For each size: where a program's two main extents come from. Tiles are 32 wide and their faces 16.
SIZES = {
    "tiny": ((2, 3, 4), (2, 3, 4, 5, 6)),
    "small": ((2, 3, 4, 6, 8, 12), (7, 8, 15, 16, 17, 24, 31, 32)),
    "tiles": ((33, 33, 40, 48, 63, 64, 64, 65, 70, 96), (2, 3, 4, 8, 16, 31, 32, 32, 33, 64)),
    "long": ((97, 127, 128, 129, 160, 256, 257, 288), (2, 3, 4, 5, 8, 32)),
    "very long": ((513, 1024, 1025, 2049, 4096), (1, 2, 3)),
    "large": ((256, 257, 288, 320), (96, 129, 256)),
    "even": ((4, 8, 8, 32, 64), (2, 4, 4, 8, 32)),
    # These are only the short axes. The move chooses the length of the long one.
    "huge": ((2, 3, 4), (2, 3, 4)),
}
# A drawn extent is a number below this. It is a multiple of the length of each list above.
EXTENTS = 120
MIX_BITS = 48
_DTYPE_WEIGHTS = {F32: 10, BF16: 10, I32: 7, UI32: 2, UI8: 2, I1: 2}


@dataclass(frozen=True, slots=True)
class Style:
    """The choices that hold for a whole program. Using few extents and one main dtype makes values fit each
    other, and makes it easy for a compiler to confuse two axes.

    `dtypes` repeats each dtype by its weight. Each bit of `mix` switches one group of ops on (see
    `ops/mix.py`). With `tags_roles`, arguments are marked as inputs, parameters or constants.
    """

    dialect: str
    extents: tuple[int, int]
    dtype: DType
    dtypes: tuple[DType, ...]
    value_class: str
    mix: int
    tags_roles: bool
    passes_destinations: bool


@cache
def _weighted_dtypes(dtypes: tuple[DType, ...]) -> tuple[DType, ...]:
    return weighted((dtype, _DTYPE_WEIGHTS.get(dtype, 1)) for dtype in dtypes)


def draw_style(
    rng: Rng,
    dialect: str,
    size: str,
    value_class: str,
    contract: Contract,
    favoured: Sequence[DType],
    extents: tuple[int, int] | None = None,
) -> Style:
    """The main dtype is one of the `favoured`, if there are any. `extents` are drawn numbers."""
    dtypes = _weighted_dtypes(tuple(contract.dtypes))
    numbers = extents or (rng.between(0, EXTENTS - 1), rng.between(0, EXTENTS - 1))
    first, second = (
        choices[number * len(choices) // EXTENTS]
        for choices, number in zip(SIZES[size], numbers, strict=True)
    )
    return Style(
        dialect=dialect,
        extents=(first, second),
        dtype=rng.pick(favoured or dtypes),
        dtypes=dtypes,
        value_class=value_class,
        mix=rng.between(0, 2**MIX_BITS - 1),
        tags_roles=rng.chance(0.7),
        passes_destinations=dialect == "ttir" and rng.chance(0.15),
    )
