"""Programs in which one axis has an extent at a threshold."""

from functools import partial

from harness.generators.kind import ProgramKind
from harness.generators.program_builder import Move
from harness.generators.rng import Rng
from harness.generators.sizes.large_axis import lengthened, widened
from harness.generators.sizes.steps import any_step
from harness.generators.style import Style


def _large_step(rng: Rng, style: Style) -> Move:
    return partial(widened if rng.chance(0.45) else lengthened, move=any_step(rng, style))


KINDS = {
    "sizes": ProgramKind(_large_step, weight=280, repeat=1, ops_per_step=4, size="huge"),
    "stablehlo-sizes": ProgramKind(
        _large_step, weight=110, repeat=1, ops_per_step=4, dialect="stablehlo", boost=2, size="huge"
    ),
}
