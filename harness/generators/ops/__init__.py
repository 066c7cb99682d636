"""A recipe for every op that has operands, and the ways to apply one."""

from collections.abc import Collection

from compiler.dialects import OPS
from compiler.ir.graph import Value
from compiler.ir.types import DType, Shape
from harness.generators.constants import constant
from harness.generators.operands import confined, existing, operand
from harness.generators.ops import stablehlo, ttir
from harness.generators.ops.mix import WEIGHTS, Group, position_in_mix
from harness.generators.ops.recipe import Recipe, Refit
from harness.generators.program_builder import DoesNotFit, Move, ProgramBuilder, full_name
from harness.generators.rng import Rng, weighted
from harness.generators.style import MIX_BITS, Style
from harness.generators.values import domain_of

# TTIR ops are keyed by their short names. Each recipe's domain is narrowed to what the op's record allows.
RECIPES: dict[str, Recipe] = {
    name: recipe._replace(domain=recipe.domain & domain_of(OPS[full_name(name)], 0))
    for dialect, table in (("ttir", ttir.RECIPES), ("stablehlo", stablehlo.RECIPES))
    for name, recipe in sorted(table.items(), key=lambda row: position_in_mix(dialect, row[1].group, row[0]))
}
# Ops without operands have no recipe, because `constants.constant` makes them. They only need a refit.
CREATION_REFITS: dict[str, Refit | None] = ttir.CREATION_REFITS | stablehlo.CREATION_REFITS


def dialect_of(name: str) -> str:
    return "ttir" if full_name(name).startswith(("ttir.", "ttnn.", "ttcore.")) else "stablehlo"


def ops_in(dialect: str, *groups: Group) -> tuple[str, ...]:
    """The dialect's ops that are in those groups of the op mix."""
    return tuple(
        name for name, recipe in RECIPES.items() if recipe.group in groups and dialect_of(name) == dialect
    )


# For each dialect, the groups to pick from: each with its bit in a program's mix, and repeated by weight.
_GROUPS = {
    dialect: weighted(
        ((bit, ops_in(dialect, group)), weight) for bit, (group, weight) in enumerate(weights.items())
    )
    for dialect, weights in WEIGHTS.items()
}


def generated_ops(dialects: Collection[str]) -> list[str]:
    """The full names of the ops that programs in those dialects can hold."""
    return sorted(
        name for name in map(full_name, (*RECIPES, *CREATION_REFITS)) if dialect_of(name) in dialects
    )


def apply(program: ProgramBuilder, name: str, x: Value) -> Value:
    """Append the op to `x`, with attributes and other operands of its own choosing."""
    recipe = RECIPES[name]
    if not recipe.takes(x) or 0 in x.shape:
        raise DoesNotFit
    return recipe.build(program, name, confined(program, x, recipe.domain))


def apply_any(program: ProgramBuilder, names: tuple[str, ...], x: Value) -> Value:
    """Append one of the ops that are of the program's dialect and take `x`."""
    names = tuple(name for name in names if ("." in name) == program.is_stablehlo and RECIPES[name].takes(x))
    if not names:
        raise DoesNotFit
    return apply(program, program.rng.pick(names), x)


def operand_for(program: ProgramBuilder, name: str) -> Value:
    """A main operand that suits the op."""
    recipe = RECIPES[name]
    if recipe.start is None:
        return operand(program, recipe.kinds, recipe.ranks, recipe.domain)
    if (x := existing(program, recipe.takes)) is not None:
        return x
    x = recipe.start(program)
    if program.is_for_mesh and x in program.domains:
        # A unit axis may be one that the op demands, so it sometimes stays.
        shape = tuple(n + n % 2 if n > 1 or program.rng.chance(0.7) else n for n in x.shape)
        return instead_of(program, x, shape, x.dtype)
    return x


def instead_of(program: ProgramBuilder, x: Value, shape: Shape, dtype: DType) -> Value:
    """An argument of another type, which replaces the new argument `x`."""
    program.drop_unread_arguments(len(program.args) - 1)
    return program.argument(shape, dtype, program.domains[x])


def any_name(rng: Rng, style: Style, x: Value | None = None) -> str:
    """A random op.

    It is usually one that the program's mix has switched on, and that accepts `x`, or the program's main
    dtype if there is no `x`.
    """
    for _ in range(12):
        bit, names = rng.pick(_GROUPS[style.dialect])
        name = rng.pick(names)
        suits = RECIPES[name].takes(x) if x else style.dtype.kind in RECIPES[name].kinds or rng.chance(0.3)
        if suits and (style.mix >> bit % MIX_BITS & 1 or rng.chance(0.15)):
            break
    return name


def follow(program: ProgramBuilder, x: Value) -> Value:
    """Append any op to `x`."""
    return apply(program, any_name(program.rng, program.style, x), x)


def free_op(rng: Rng, style: Style) -> Move:
    """A move that adds one random op.

    The op is chosen before its operands, so that it stays the same when the shrinker drops other steps.
    """
    if rng.chance(0.04):
        return any_constant
    return one_op(any_name(rng, style))


def one_op(name: str) -> Move:
    return lambda program: apply(program, name, operand_for(program, name))


def any_constant(program: ProgramBuilder) -> Value:
    return constant(program, program.shape(), program.dtype())
