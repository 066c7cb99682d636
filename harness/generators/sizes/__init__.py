"""Programs in which one axis has an extent at a threshold, or every axis that of a real model."""

from functools import partial

from harness.generators.kind import ProgramKind, whole
from harness.generators.program_builder import Move, ProgramBuilder
from harness.generators.rng import Rng
from harness.generators.sizes.alignment import sometimes_aligned
from harness.generators.sizes.large_axis import lengthened, widened
from harness.generators.sizes.longest_axes import longest_axes
from harness.generators.sizes.parts import MOST_OPS, Parts, case_of_parts
from harness.generators.sizes.real_sizes import real_size_steps
from harness.generators.sizes.steps import model_step, small_step
from harness.generators.style import Style

_SHARE_OF_MODELS = 0.15
# An outside compiler has many known bugs, and one of them in any step would hide the others.
_ENOUGH_OUTSIDE = 3


def _large_step(rng: Rng, style: Style) -> Move:
    small = small_step(rng, style)
    if rng.chance(_SHARE_OF_MODELS):
        large = partial(lengthened, move=model_step(rng, style))
    else:
        large = partial(widened if rng.chance() else lengthened, move=small)

    def move(program: ProgramBuilder) -> None:
        if program.contract.takes_options or len(program.ops) < _ENOUGH_OUTSIDE:
            with sometimes_aligned(program):
                large(program)

    return move


def _without_values(parts_for: Parts, weight: int, dialect: str = "ttir") -> ProgramKind:
    kind = whole(partial(case_of_parts, dialect, parts_for), weight=weight, dialect=dialect, max_ops=MOST_OPS)
    return kind._replace(has_values=False, is_rare=True)


KINDS = {
    "sizes": ProgramKind(_large_step, weight=230, repeat=1, ops_per_step=3, max_ops=MOST_OPS, size="huge"),
    "stablehlo-sizes": ProgramKind(
        _large_step,
        weight=100,
        repeat=1,
        ops_per_step=3,
        max_ops=MOST_OPS,
        dialect="stablehlo",
        boost=2,
        size="huge",
    ),
    "real-sizes": _without_values(real_size_steps, 140),
    "stablehlo-real-sizes": _without_values(real_size_steps, 40, "stablehlo"),
    "longest-axes": _without_values(longest_axes, 140),
    "stablehlo-longest-axes": _without_values(longest_axes, 30, "stablehlo"),
}
