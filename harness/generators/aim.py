"""Steers the search at chosen ops, element types and passes.

It is not known in advance which programs make a pass fire. So each move is tried in a small probe program,
and the moves whose probes hit the aim are used to build the cases.
"""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain, islice, repeat
from types import MappingProxyType
from typing import NamedTuple
from zlib import crc32

from compiler.ir.graph import Value
from compiler.ir.shardings import MANUAL
from compiler.ir.types import DType
from harness.generators.case import Case
from harness.generators.case_space import SEEDS, Blueprint, CaseSpace
from harness.generators.corpus.models import model_names
from harness.generators.corpus.pieces import append_piece
from harness.generators.kind import ProgramKind, always
from harness.generators.layers.blocks import SINGLE_SLOTS
from harness.generators.mutations import near_miss
from harness.generators.ops import RECIPES, any_constant, apply, dialect_of, one_op, operand_for
from harness.generators.patterns import varied
from harness.generators.patterns.catalog import PATTERNS
from harness.generators.patterns.kernel_calls import custom_call
from harness.generators.patterns.kernel_composites import COMPOSITES
from harness.generators.program_builder import Move, ProgramBuilder
from harness.generators.rng import Rng
from harness.usage.status import UsageError

KIND_NAME = "aimed"
_ENOUGH_MOVES = 8
# New rewrites prolong the probing by at most this many times its usual length.
_MOST_EXTENSIONS = 2
_SHARE_OF_NEAR_MISSES = 0.5
# If no probe has hit, the aim may be unreachable, so each case gets only a few tries.
_MOST_BLIND_TRIES = 8


class Aim(NamedTuple):
    """A case is a hit if it has one of the `ops`, one of the `dtypes`, and makes one of the `passes` fire.

    `fired` gives the passes that a case makes fire, and their rewrites as `pass/rewrite`. `roots` are the ops
    at which the rewrites start.
    Probing takes from `probes` to `most_probes` programs. A case that misses is built anew `tries` times.
    """

    ops: frozenset[str]
    dtypes: tuple[DType, ...]
    passes: frozenset[str]
    fired: Callable[[Case], Collection[str]]
    roots: tuple[str, ...]
    probes: int
    most_probes: int
    tries: int
    # How many of the tries insist on the rewrite whose turn it is. After those, any hit will do.
    strict_tries: int
    # The values of options without which one of the `passes` does not run.
    pins: Mapping[str, tuple[str, ...]] = MappingProxyType({})

    def is_hit(self, case: Case) -> bool:
        outer = case.module.entry.ops
        by_hand = [step for op in outer if op.name == MANUAL for step in op.regions[0].ops]
        ops = [op for op in (*outer, *by_hand) if op.name in self.ops or not self.ops]
        dtypes = {value.dtype for op in ops for value in (*op.operands, *op.results)}
        if not ops or (self.dtypes and dtypes.isdisjoint(self.dtypes)):
            return False
        return not self.passes or not self.passes.isdisjoint(self.fired(case))

    def rewrites(self, case: Case) -> list[str]:
        """The rewrites of the aimed passes that the case sets off."""
        fired = self.fired(case) if self.passes else ()
        return [name for name in fired if "/" in name and self.passes & {name, name.partition("/")[0]}]


class AimedMove(NamedTuple):
    """A move whose probe hit the aim, the numbers of its mesh and options, and the rewrites it set off."""

    move: Move
    dialect: str
    mesh: int
    options: int
    rewrites: Collection[str]


class AimedCases:
    """Builds cases that are likely to hit an aim.

    The rewrites that the probes set off take turns, so that a rare one is tested as often as a common one.
    """

    def __init__(self, space: CaseSpace, aim: Aim, dialects: Collection[str], *, may_probe: bool) -> None:
        self._space = space
        self._aim = aim
        self.moves_that_hit = list(self._probe(dialects)) if may_probe and (aim.ops or aim.passes) else []
        # Every op was probed, so an op without a hit cannot be generated. A pass without a hit is no error,
        # because it may fire on a longer program than any probe.
        if may_probe and aim.ops and not (aim.passes or self.moves_that_hit):
            ops, dtypes = (" or ".join(sorted(map(str, names))) for names in (aim.ops, aim.dtypes))
            raise UsageError(f"no program for this target has {ops}{dtypes and f' in {dtypes}'}")
        self._rewrites = sorted({rewrite for hit in self.moves_that_hit for rewrite in hit.rewrites})

    def build(self, name: str, kind: ProgramKind, blueprint: Blueprint) -> tuple[Case, Blueprint]:
        """A case for one chip, and the blueprint that places it on a mesh.

        It is built from the moves that hit, or as a program of `kind` if none did.
        """
        rng, aim = Rng(blueprint.seed), self._aim
        tries = aim.tries if self.moves_that_hit else min(aim.tries, _MOST_BLIND_TRIES)
        wanted = self._rewrite_in_turn(name, blueprint)
        hits = [hit for hit in self.moves_that_hit if wanted is None or wanted in hit.rewrites]
        # A near miss on which the rewrite still fires is what shows a missing guard.
        varied_tries = aim.strict_tries // 2 if wanted and rng.chance(_SHARE_OF_NEAR_MISSES) else 0
        for tried in range(tries):
            if hits:
                hit = rng.pick(hits)
                name, kind = KIND_NAME, self._kind(hit, is_varied=tried < varied_tries)
            case = self._space.build(name, kind, blueprint)
            if tried == tries - 1:
                break
            placed = self._space.placed(case, blueprint)
            if aim.is_hit(placed) and (
                wanted is None or tried >= aim.strict_tries or wanted in aim.rewrites(placed)
            ):
                break
            blueprint = blueprint._replace(seed=rng.between(0, SEEDS - 1))
            if hits and rng.chance():
                mesh = self._space.meshes.on_same_mesh(hit.mesh, rng)
                blueprint = blueprint._replace(mesh=mesh, options=hit.options)
        return case, blueprint

    def _rewrite_in_turn(self, name: str, blueprint: Blueprint) -> str | None:
        """Each family counts its own turns, so each starts at another rewrite."""
        turn = blueprint.turn + crc32(name.encode())
        return self._rewrites[turn % len(self._rewrites)] if self._rewrites else None

    def _kind(self, first: AimedMove, *, is_varied: bool) -> ProgramKind:
        moves = [hit.move for hit in self.moves_that_hit if hit.dialect == first.dialect]
        move = partial(near_miss, move=first.move) if is_varied else first.move
        return ProgramKind(
            lambda rng, style: move if rng.chance(0.75) else rng.pick(moves),
            weight=1,
            repeat=0.6,
            ops_per_step=3,
            dialect=first.dialect,
        )

    def _probe(self, dialects: Collection[str]) -> Iterator[AimedMove]:
        """Probing goes on for as long as it keeps setting off new rewrites."""
        rng, found, enough, seen = Rng(0), 0, self._aim.probes, set[str]()
        # A TTNN op is usually lowered from the TTIR op of the same name.
        names = {
            name.removeprefix("ttir.").removeprefix("ttnn.") for name in (*self._aim.ops, *self._aim.roots)
        }
        rounds = map(_candidates, repeat(rng), repeat(sorted(RECIPES.keys() & names)))
        usable = (candidate for candidate in chain.from_iterable(rounds) if candidate[1] in dialects)
        for count, (move, dialect) in enumerate(islice(usable, self._aim.most_probes)):
            if count >= enough and found >= _ENOUGH_MOVES:
                return
            options, _, value_class, seed = (rng.between(0, bound - 1) for bound in self._space.counts)
            kind = ProgramKind(always(move), weight=1, repeat=1, ops_per_step=SEEDS, dialect=dialect)
            mesh = rng.between(0, self._space.meshes.count - 1)
            blueprint = Blueprint([1], mesh, options, 0, value_class, seed)
            case = self._space.placed(self._space.build(KIND_NAME, kind, blueprint), blueprint)
            if self._aim.is_hit(case):
                found, rewrites = found + 1, self._aim.rewrites(case)
                if not seen.issuperset(rewrites):
                    enough = min(count, _MOST_EXTENSIONS * self._aim.probes) + self._aim.probes
                    seen.update(rewrites)
                yield AimedMove(move, dialect, mesh, options, rewrites)


def _candidates(rng: Rng, roots: Sequence[str]) -> list[tuple[Move, str]]:
    """The moves to probe, each with its dialect.

    First come the `roots`, alone and applied twice, and then all other moves in random order.
    """
    first: list[tuple[Move, str]] = []
    for root in rng.shuffled(roots)[:4]:
        first += [(one_op(root), dialect_of(root)), (partial(_fed_by, root, [root]), dialect_of(root))] * 6
    rest: list[tuple[Move, str]] = [(varied(pattern), "ttir") for pattern in (*PATTERNS, *SINGLE_SLOTS)] * 2
    rest += [(move, "stablehlo") for move in (custom_call, *COMPOSITES)] * 2
    rest += [(partial(append_piece, name), "stablehlo") for name in model_names()]
    for name in RECIPES:
        users = [root for root in roots if dialect_of(root) == dialect_of(name)]
        if users or not roots:
            rest.append((partial(_fed_by, name, users) if users else one_op(name), dialect_of(name)))
    rest += [(any_constant, "ttir"), (any_constant, "stablehlo")] * 8
    return first + rng.shuffled(rest)


def _fed_by(producer: str, users: Sequence[str], program: ProgramBuilder) -> Value:
    return apply(program, program.rng.pick(users), apply(program, producer, operand_for(program, producer)))
