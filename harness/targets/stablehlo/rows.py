"""The export's row for each TTIR op."""

from harness.targets.stablehlo import (
    argmax,
    attention,
    contractions,
    convolutions,
    creation,
    elementwise,
    fused,
    indexed,
    movement,
    numerics,
    ordering,
    reductions,
    windows,
)

_FAMILIES = (
    *(argmax, attention, contractions, convolutions, creation, elementwise, fused, indexed, movement),
    *(numerics, ordering, reductions, windows),
)
RULES = {f"ttir.{name}": rule for family in _FAMILIES for name, rule in family.RULES.items()}
