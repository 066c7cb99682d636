"""What each StableHLO and CHLO op means, as its specification has it."""

from harness.oracles.meaning import Meaning
from harness.oracles.stablehlo import (
    calls,
    contractions,
    elementwise,
    indexing,
    movement,
    norms,
    reductions,
    sorting,
)

MEANINGS: dict[str, Meaning] = {
    name if "." in name else f"stablehlo.{name}": meaning
    for family in (elementwise, movement, indexing, reductions, sorting, contractions, norms, calls)
    for name, meaning in family.MEANINGS.items()
}
