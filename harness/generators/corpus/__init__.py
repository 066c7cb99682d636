"""Pieces of real models, cut from the StableHLO that JAX and PyTorch make of them."""

from harness.generators.corpus.models import model_names
from harness.generators.corpus.pieces import append_piece
from harness.generators.kind import ProgramKind, always
from harness.generators.program_builder import ProgramBuilder


def _next_piece(program: ProgramBuilder) -> None:
    """The models take turns, so that even a short campaign meets all of them."""
    names = model_names()
    append_piece(names[(program.campaign_seed + program.turn) % len(names)], program)


KINDS = {
    "corpus": ProgramKind(
        always(_next_piece), weight=320, repeat=0, ops_per_step=8, dialect="stablehlo", boost=2, max_ops=40
    )
}
