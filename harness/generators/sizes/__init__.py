"""Programs in which one axis has an extent at a threshold, or every axis that of a real model."""

from functools import partial

from harness.generators.kind import ProgramKind, whole
from harness.generators.program_builder import Move
from harness.generators.rng import Rng
from harness.generators.sizes.large_axis import lengthened, widened
from harness.generators.sizes.real_sizes import MOST_OPS, real_size_case
from harness.generators.sizes.steps import any_step
from harness.generators.style import Style


def _large_step(rng: Rng, style: Style) -> Move:
    return partial(widened if rng.chance(0.45) else lengthened, move=any_step(rng, style))


def _real_sizes(dialect: str, weight: int) -> ProgramKind:
    kind = whole(partial(real_size_case, dialect), weight=weight, dialect=dialect, max_ops=MOST_OPS)
    return kind._replace(has_values=False)


KINDS = {
    "sizes": ProgramKind(_large_step, weight=230, repeat=1, ops_per_step=4, size="huge"),
    "stablehlo-sizes": ProgramKind(
        _large_step, weight=100, repeat=1, ops_per_step=4, dialect="stablehlo", boost=2, size="huge"
    ),
    "real-sizes": _real_sizes("ttir", 100),
    "stablehlo-real-sizes": _real_sizes("stablehlo", 50),
}
