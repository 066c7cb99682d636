"""A recipe for every TTIR op that has operands, and the ways to apply one."""

from compiler.ir.graph import Value
from harness.generators.constants import constant
from harness.generators.dice import Dice, weighted
from harness.generators.operands import confined, existing, operand
from harness.generators.ops.groups import GROUP_WEIGHTS
from harness.generators.ops.recipe import Recipe
from harness.generators.program_builder import DoesNotFit, Move, ProgramBuilder
from harness.generators.style import MIX_BITS, Style

RECIPES: dict[str, Recipe] = {name: recipe for group, _ in GROUP_WEIGHTS for name, recipe in group.items()}
_GROUPS = weighted(((bit, tuple(group)), weight) for bit, (group, weight) in enumerate(GROUP_WEIGHTS))


def apply(program: ProgramBuilder, name: str, x: Value) -> Value:
    """Append the op to `x`, with attributes and other operands of its own choosing."""
    recipe = RECIPES[name]
    if not recipe.takes(x) or 0 in x.shape:
        raise DoesNotFit
    return recipe.build(program, name, confined(program, x, recipe.domain))


def apply_any(program: ProgramBuilder, names: tuple[str, ...], x: Value) -> Value:
    """Append one of the ops that take `x`."""
    names = tuple(name for name in names if RECIPES[name].takes(x))
    if not names:
        raise DoesNotFit
    return apply(program, program.dice.pick(names), x)


def operand_for(program: ProgramBuilder, name: str) -> Value:
    """A main operand that suits the op."""
    recipe = RECIPES[name]
    if recipe.start is None:
        return operand(program, recipe.kinds, recipe.ranks, recipe.domain)
    return existing(program, recipe.takes) or recipe.start(program)


def any_name(dice: Dice, style: Style, x: Value | None = None) -> str:
    """Mostly an op of the program's mix, which takes `x` or else the program's main dtype."""
    for _ in range(12):
        bit, names = dice.pick(_GROUPS)
        name = dice.pick(names)
        suits = RECIPES[name].takes(x) if x else style.dtype.kind in RECIPES[name].kinds or dice.chance(0.3)
        if suits and (style.mix >> bit % MIX_BITS & 1 or dice.chance(0.15)):
            break
    return name


def follow(program: ProgramBuilder, x: Value) -> Value:
    """Append any op to `x`."""
    return apply(program, any_name(program.dice, program.style, x), x)


def free_op(dice: Dice, style: Style) -> Move:
    """The op is chosen before its operands, so that it stays the same when the shrinker drops other steps."""
    if dice.chance(0.04):
        return lambda program: constant(program, program.shape(), program.dtype())
    name = any_name(dice, style)
    return lambda program: apply(program, name, operand_for(program, name))
