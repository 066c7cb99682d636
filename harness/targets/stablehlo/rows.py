"""The export's row for each TTIR op."""

from harness.targets.stablehlo import (
    argmax,
    contractions,
    creation,
    elementwise,
    fused,
    movement,
    reductions,
    windows,
)

RULES = {
    f"ttir.{name}": rule
    for family in (argmax, contractions, creation, elementwise, fused, movement, reductions, windows)
    for name, rule in family.RULES.items()
}
