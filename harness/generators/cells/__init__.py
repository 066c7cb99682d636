"""Programs that walk through the cells of the coverage grids, so that a short campaign repeats none."""

from harness.generators.cells.pairs import next_pairs
from harness.generators.cells.sharded import next_sharded
from harness.generators.cells.variants import next_variants
from harness.generators.kind import ProgramKind, always
from harness.generators.program_builder import Move


def _kind(move: Move, weight: int, dialect: str = "ttir", boost: int = 1) -> ProgramKind:
    """A program has one step, which adds all the cells of its turn."""
    return ProgramKind(
        always(move), weight, repeat=0, ops_per_step=8, dialect=dialect, boost=boost, max_ops=32, is_rare=True
    )


def _sharded(weight: int, dialect: str = "ttir") -> ProgramKind:
    return _kind(next_sharded, weight, dialect)._replace(size="even", is_for_mesh=True)


KINDS = {
    "op-pairs": _kind(next_pairs, 280),
    "op-variants": _kind(next_variants, 320),
    "sharded-ops": _sharded(170),
    "stablehlo-op-pairs": _kind(next_pairs, 90, "stablehlo", boost=2),
    "stablehlo-op-variants": _kind(next_variants, 150, "stablehlo"),
    "stablehlo-sharded-ops": _sharded(130, "stablehlo"),
}
