"""The op sequences that tensor compilers rewrite, each with its weight in a campaign."""

from harness.generators.dice import Dice, weighted
from harness.generators.draft import Draft, Move
from harness.generators.mutations import near_miss
from harness.generators.patterns import algebra, composites, layers, movement, sharing
from harness.generators.style import Style

PATTERNS: dict[Move, int] = {
    pattern: weight
    for module in (algebra, movement, composites, layers, sharing)
    for pattern, weight in module.PATTERNS.items()
}
_WEIGHTED = weighted(PATTERNS.items())


def varied(pattern: Move) -> Move:
    """The pattern as it is or as a near miss; now and then on constants or parameters alone."""

    def move(draft: Draft) -> None:
        dice = draft.dice
        # An existing value seldom has the shape that a rewrite wants, nor a random attribute the value.
        draft.reuse *= 0.6
        draft.plain = dice.chance(0.6)
        if dice.chance(0.06):
            draft.origin = dice.pick(("constant", "parameter"))
        if dice.chance(0.45):
            near_miss(draft, pattern)
        else:
            pattern(draft)

    return move


def any_pattern(dice: Dice, style: Style) -> Move:
    return varied(dice.pick(_WEIGHTED))
