"""Programs that walk through the cells of the coverage grids, so that a short campaign repeats none."""

from harness.generators.cells.pairs import next_pairs
from harness.generators.cells.variants import next_variants
from harness.generators.kind import ProgramKind, always
from harness.generators.program_builder import Move


def _kind(move: Move, weight: int, dialect: str = "ttir", boost: int = 1) -> ProgramKind:
    """A program has one step, which adds all the cells of its turn."""
    return ProgramKind(always(move), weight, repeat=0, ops_per_step=8, dialect=dialect, boost=boost)


KINDS = {
    "op-pairs": _kind(next_pairs, 280),
    "op-variants": _kind(next_variants, 150),
    "stablehlo-op-pairs": _kind(next_pairs, 90, "stablehlo", boost=2),
    "stablehlo-op-variants": _kind(next_variants, 80, "stablehlo", boost=2),
}
