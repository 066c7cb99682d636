"""A recipe for every TTIR op that has operands, in the groups that a program's op mix switches on and off."""

from compiler.ir.graph import Value
from harness.generators.constants import constant
from harness.generators.dice import Dice, weighted
from harness.generators.draft import Draft, Misfit, Move
from harness.generators.operands import confined, existing, operand
from harness.generators.ops import contractions, elementwise, movement, reductions, windows
from harness.generators.ops.recipe import Recipe
from harness.generators.style import Style

_GROUP_WEIGHTS = (
    (elementwise.UNARY, 5),
    (elementwise.ARITHMETIC, 6),
    (elementwise.LOGIC, 2),
    (elementwise.BIT_OPS, 2),
    (elementwise.SELECTION, 3),
    (elementwise.CASTS, 2),
    (movement.RESHAPING, 4),
    (movement.GROWING, 3),
    (movement.INDEXING, 3),
    (reductions.REDUCING, 5),
    (reductions.NORMALISING, 2),
    (contractions.PRODUCTS, 3),
    (contractions.LOOKUPS, 1),
    (windows.WINDOWS, 2),
)
RECIPES: dict[str, Recipe] = {name: recipe for group, _ in _GROUP_WEIGHTS for name, recipe in group.items()}
_GROUPS = weighted(((bit, tuple(group)), weight) for bit, (group, weight) in enumerate(_GROUP_WEIGHTS))


def apply(draft: Draft, name: str, x: Value) -> Value:
    """Append the op to `x`, with attributes and other operands of its own choosing."""
    recipe = RECIPES[name]
    if not recipe.takes(x) or 0 in x.shape:
        raise Misfit
    return recipe.build(draft, name, confined(draft, x, recipe.domain))


def apply_any(draft: Draft, names: tuple[str, ...], x: Value) -> Value:
    """Append one of the ops that take `x`."""
    names = tuple(name for name in names if RECIPES[name].takes(x))
    if not names:
        raise Misfit
    return apply(draft, draft.dice.pick(names), x)


def operand_for(draft: Draft, name: str) -> Value:
    """A main operand that suits the op."""
    recipe = RECIPES[name]
    if recipe.start is None:
        return operand(draft, recipe.kinds, recipe.ranks, recipe.domain)
    return existing(draft, recipe.takes) or recipe.start(draft)


def any_name(dice: Dice, style: Style, x: Value | None = None) -> str:
    """Mostly an op of the program's mix, which takes `x` or else the program's main dtype."""
    for _ in range(12):
        bit, names = dice.pick(_GROUPS)
        name = dice.pick(names)
        suits = RECIPES[name].takes(x) if x else style.dtype.kind in RECIPES[name].kinds or dice.chance(0.3)
        if suits and (style.mix >> bit & 1 or dice.chance(0.15)):
            break
    return name


def follow(draft: Draft, x: Value) -> Value:
    """Append any op to `x`."""
    return apply(draft, any_name(draft.dice, draft.style, x), x)


def free_op(dice: Dice, style: Style) -> Move:
    """The op is chosen before its operands, so that it stays the same when the shrinker drops other steps."""
    if dice.chance(0.04):
        return lambda draft: constant(draft, draft.shape(), draft.dtype())
    name = any_name(dice, style)
    return lambda draft: apply(draft, name, operand_for(draft, name))
