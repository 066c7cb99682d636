"""What defines one kind of generated program."""

from typing import NamedTuple

from harness.generators.program_builder import Move, MoveChooser


class ProgramKind(NamedTuple):
    """How the programs of one kind are built.

    One step always takes its move from `choose`. Each other step does so with the probability `repeat`, and
    otherwise adds a random op. `ops_per_step` sets how many steps fill a program. A `size` overrides the one
    that is drawn.

    `weight` is the kind's share of a default campaign. For an outside compiler it is multiplied by `boost`:
    compiling takes so long there that large cases cost little more, and many bugs are in its importer.
    A target that lacks the op that the kind `needs` gets none of its programs.
    """

    choose: MoveChooser
    weight: int
    repeat: float
    ops_per_step: float
    dialect: str = "ttir"
    boost: int = 1
    size: str | None = None
    needs: str | None = None


def always(move: Move) -> MoveChooser:
    return lambda rng, style: move
