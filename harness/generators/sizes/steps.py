"""The steps whose axes are made large: single ops, patterns and layers."""

from functools import partial

from compiler.dialects import OPS
from harness.generators.ops import RECIPES, dialect_of, follow, one_op
from harness.generators.ops.mix import Group
from harness.generators.patterns import any_pattern, transformer, varied
from harness.generators.patterns.kernel_calls import custom_call
from harness.generators.patterns.kernel_composites import COMPOSITES
from harness.generators.program_builder import Move, ProgramBuilder, full_name
from harness.generators.rng import Rng, weighted
from harness.generators.style import Style

# Size matters most to an op that counts, indexes or splits its work along an axis. Other groups weigh 1.
_GROUP_WEIGHTS = {
    Group.ATTENTION: 4,
    Group.CACHE_WRITES: 6,
    Group.EMBEDDING: 8,
    Group.SORTING: 6,
    Group.FOLDS: 4,
    Group.INDEXING: 3,
    Group.PRODUCTS: 4,
    Group.REDUCTIONS: 2,
    Group.NORMS: 2,
    Group.WINDOWS: 3,
}


def _weight(name: str) -> int:
    traits = OPS[full_name(name)].traits
    if "elementwise" in traits or RECIPES[name].group is Group.CONTROL_FLOW:
        return 0
    return 8 if "positions" in traits else _GROUP_WEIGHTS.get(RECIPES[name].group, 1)


_NAMES = {
    dialect: weighted((name, _weight(name)) for name in RECIPES if dialect_of(name) == dialect)
    for dialect in ("ttir", "stablehlo")
}
_BLOCKS = weighted(transformer.BLOCKS.items())
_KERNELS = weighted([(custom_call, 16), *COMPOSITES.items()])


def _followed(program: ProgramBuilder, name: str) -> None:
    """An op and any other after it. This is how elementwise ops get their large operands."""
    one_op(name)(program)
    follow(program, program.rng.pick(program.ops[-1].results))


def any_step(rng: Rng, style: Style) -> Move:
    roll = rng.random()
    if style.dialect == "stablehlo" and roll < 0.3:
        return rng.pick(_KERNELS)
    if style.dialect == "ttir" and roll < 0.3:
        return any_pattern(rng, style) if roll < 0.22 else varied(rng.pick(_BLOCKS))
    name = rng.pick(_NAMES[style.dialect])
    return partial(_followed, name=name) if rng.chance(0.3) else one_op(name)
