"""The steps whose axes are made large: single ops, patterns, and parts of models."""

from functools import partial

from compiler.dialects import OPS
from harness.generators import corpus, layers
from harness.generators.kind import always
from harness.generators.ops import RECIPES, dialect_of, follow, one_op
from harness.generators.ops.mix import Group
from harness.generators.patterns import any_pattern
from harness.generators.patterns.kernel_calls import CALLED, custom_call
from harness.generators.patterns.kernel_composites import COMPOSITES
from harness.generators.program_builder import Move, MoveChooser, ProgramBuilder, full_name
from harness.generators.rng import Rng, weighted
from harness.generators.style import Style

# Size matters most to an op that counts, indexes or splits its work along an axis, and to one with many
# axes of different roles. Other groups weigh 1.
_GROUP_WEIGHTS = {
    Group.ATTENTION: 6,
    Group.CACHE_WRITES: 8,
    Group.EMBEDDING: 10,
    Group.SORTING: 6,
    Group.FOLDS: 6,
    Group.INDEXING: 4,
    Group.PRODUCTS: 6,
    Group.REDUCTIONS: 2,
    Group.NORMS: 4,
    Group.WINDOWS: 6,
    Group.CONVOLUTIONS: 4,
    Group.TRAINING: 2,
    # Every model moves data between its other ops, and how that is done depends on the sizes.
    **dict.fromkeys((Group.RESHAPING, Group.GROWING, Group.SLICING, Group.MOVEMENT), 3),
}
_WEIGHTY = 6


def _weight(name: str) -> int:
    traits, group = OPS[full_name(name)].traits, RECIPES[name].group
    if "elementwise" in traits or group is Group.CONTROL_FLOW:
        return 0
    # select_and_scatter is the rarest window in models, and costs the most to run.
    weight = 1 if name == "stablehlo.select_and_scatter" else _GROUP_WEIGHTS.get(group, 1)
    return max(weight, 8) if "positions" in traits else 2 * weight if "contraction" in traits else weight


def _followed(program: ProgramBuilder, name: str) -> None:
    """An op and any other after it. This is how elementwise ops get their large operands."""
    one_op(name)(program)
    follow(program, program.rng.pick(program.ops[-1].results))


def _op(name: str, rng: Rng, style: Style) -> Move:
    return partial(_followed, name=name) if rng.chance(0.3) else one_op(name)


def _ops(dialect: str) -> list[tuple[MoveChooser, int]]:
    return [(partial(_op, name), _weight(name)) for name in RECIPES if dialect_of(name) == dialect]


def single_ops(dialect: str) -> list[tuple[Move, int]]:
    """Each op and kernel call to which size matters, with a weight. The weightiest ones come twice."""
    ops = [(one_op(name), _weight(name)) for name in RECIPES if dialect_of(name) == dialect and _weight(name)]
    calls: list[Move] = [*COMPOSITES, *(partial(custom_call, name=name) for name in CALLED)]
    ops += [(call, 4) for call in calls if dialect == "stablehlo"]
    return [*ops, *(entry for entry in ops if entry[1] >= _WEIGHTY)]


_KERNELS = [(always(move), weight) for move, weight in ((custom_call, 24), *COMPOSITES.items())]
_SMALL_STEPS = {
    "ttir": weighted([*_ops("ttir"), (any_pattern, 70)]),
    "stablehlo": weighted([*_ops("stablehlo"), *_KERNELS]),
}
_MODELS = [*layers.KINDS.values(), *corpus.KINDS.values()]
_MODEL_STEPS = {
    dialect: weighted((kind.choose, kind.weight // 50) for kind in _MODELS if kind.dialect == dialect)
    for dialect in _SMALL_STEPS
}


def small_step(rng: Rng, style: Style) -> Move:
    """One op, or a pattern of a few."""
    return rng.pick(_SMALL_STEPS[style.dialect])(rng, style)


def model_step(rng: Rng, style: Style) -> Move:
    """A part of a model, in which one large axis runs through many ops."""
    return rng.pick(_MODEL_STEPS[style.dialect] or _SMALL_STEPS[style.dialect])(rng, style)
