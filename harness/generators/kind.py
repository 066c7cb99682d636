"""What defines one kind of generated program."""

from collections.abc import Callable
from typing import NamedTuple

from compiler.dialects.contract import Contract
from compiler.options import CompileOptions
from harness.generators.case import Case
from harness.generators.program_builder import Move, MoveChooser
from harness.generators.rng import Rng


class Turn(NamedTuple):
    """How many cases of a kind came before this one, and the seed that orders the campaign's walks."""

    number: int
    campaign_seed: int


CaseBuilder = Callable[[Rng, Contract, CompileOptions, Turn], Case]


class ProgramKind(NamedTuple):
    """How the programs of one kind are built.

    One step always takes its move from `choose`. Each other step does so with the probability `repeat`, and
    otherwise adds a random op. `ops_per_step` sets how many steps fill a program. A `size` overrides the one
    that is drawn.

    `weight` is the kind's share of a default campaign. For an outside compiler it is multiplied by `boost`:
    compiling takes so long there that large cases cost little more, and many bugs are in its importer.
    A target that lacks the op that the kind `needs` gets none of its programs.

    `max_ops` replaces the default cap on a program's ops, unless the user sets one. A kind that has `build`
    gets whole cases from it, and takes no steps. Unless it `has_values`, they have no inputs.

    A kind that `is_for_mesh` nearly always gets several chips, if the target has them. One that `is_rare`
    holds ops or sizes that a campaign may not meet again, so its cases get their variants from the start.
    """

    choose: MoveChooser
    weight: int
    repeat: float
    ops_per_step: float
    dialect: str = "ttir"
    boost: int = 1
    size: str | None = None
    needs: str | None = None
    max_ops: int | None = None
    build: CaseBuilder | None = None
    has_values: bool = True
    is_for_mesh: bool = False
    is_rare: bool = False


def always(move: Move) -> MoveChooser:
    return lambda rng, style: move


def whole(
    build: CaseBuilder, *, weight: int, dialect: str = "ttir", boost: int = 1, max_ops: int | None = None
) -> ProgramKind:
    """A kind whose cases come finished from `build`, with at most `max_ops` ops."""
    no_move = always(lambda program: None)
    return ProgramKind(no_move, weight, 0, 1, dialect, boost, max_ops=max_ops, build=build)
