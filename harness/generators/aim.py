"""Steers the search at ops, element types and passes.

Nothing says which programs make a pass fire, so small probes try each move, and those that hit are kept.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from itertools import chain
from typing import NamedTuple

from compiler.ir.graph import Value
from compiler.ir.types import DType
from harness.generators.case import Case
from harness.generators.case_space import SEEDS, Blueprint, CaseSpace
from harness.generators.dice import Dice
from harness.generators.families import Family, always
from harness.generators.ops import RECIPES, any_constant, apply, dialect_of, one_op, operand_for
from harness.generators.patterns import varied
from harness.generators.patterns.catalog import PATTERNS
from harness.generators.patterns.transformer import BLOCKS
from harness.generators.program_builder import Move, ProgramBuilder

FAMILY = "aimed"
_ENOUGH_LEADS = 8
_PROBE_ROUNDS = 3


class Aim(NamedTuple):
    """A case is a hit if it has one of the `ops`, one of the `dtypes`, and makes one of the `passes` fire.

    `fired` gives the passes that a case makes fire, and `roots` are the ops at which their rules start.
    Probing goes on for at least `probes` programs, and a case that misses is built anew up to `tries` times.
    """

    ops: frozenset[str]
    dtypes: tuple[DType, ...]
    passes: frozenset[str]
    fired: Callable[[Case], Collection[str]]
    roots: tuple[str, ...]
    probes: int
    tries: int

    def is_hit(self, case: Case) -> bool:
        ops = [op for op in case.module.entry.ops if op.name in self.ops or not self.ops]
        dtypes = {value.dtype for op in ops for value in (*op.operands, *op.results)}
        if not ops or (self.dtypes and dtypes.isdisjoint(self.dtypes)):
            return False
        return not self.passes or not self.passes.isdisjoint(self.fired(case))


class Lead(NamedTuple):
    """A move that hit, and the options under which it did."""

    move: Move
    dialect: str
    options: int


class AimedCases:
    def __init__(self, space: CaseSpace, aim: Aim, dialects: Collection[str], *, may_probe: bool) -> None:
        self._space = space
        self._aim = aim
        self.leads = list(self._probe(dialects)) if may_probe and (aim.ops or aim.passes) else []

    def build(self, name: str, family: Family, blueprint: Blueprint) -> Case:
        """Of the family, unless there are leads to follow."""
        dice = Dice(blueprint.seed)
        for _ in range(self._aim.tries):
            if self.leads:
                lead = dice.pick(self.leads)
                name, family = FAMILY, self._family(lead)
            case = self._space.build(name, family, blueprint)
            if self._aim.is_hit(case):
                break
            blueprint = blueprint._replace(seed=dice.between(0, SEEDS - 1))
            if self.leads and dice.chance():
                blueprint = blueprint._replace(options=lead.options)
        return case

    def _family(self, first: Lead) -> Family:
        moves = [lead.move for lead in self.leads if lead.dialect == first.dialect]
        return Family(
            lambda dice, style: first.move if dice.chance() else dice.pick(moves), 1, 0.6, 3, first.dialect
        )

    def _probe(self, dialects: Collection[str]) -> Iterator[Lead]:
        dice, found = Dice(0), 0
        roots = [name.removeprefix("ttir.") for name in sorted({*self._aim.ops, *self._aim.roots})]
        rounds = (
            _candidates(dice, [name for name in roots if name in RECIPES]) for _ in range(_PROBE_ROUNDS)
        )
        usable = (candidate for candidate in chain.from_iterable(rounds) if candidate[1] in dialects)
        for count, (move, dialect) in enumerate(usable):
            if count >= self._aim.probes and found >= _ENOUGH_LEADS:
                return
            options, _, value_class, seed = (dice.between(0, bound - 1) for bound in self._space.counts)
            family = Family(always(move), 1, 1, ops_per_step=SEEDS, dialect=dialect)
            if self._aim.is_hit(
                self._space.build(FAMILY, family, Blueprint([1], options, 0, value_class, seed))
            ):
                found += 1
                yield Lead(move, dialect, options)


def _candidates(dice: Dice, roots: Sequence[str]) -> list[tuple[Move, str]]:
    """Moves with their dialects: first the roots alone and twice over, then all else in any order."""
    first: list[tuple[Move, str]] = []
    for root in dice.shuffled(roots)[:4]:
        first += [(one_op(root), dialect_of(root)), (partial(_fed_by, root, [root]), dialect_of(root))] * 6
    rest: list[tuple[Move, str]] = [(varied(pattern), "ttir") for pattern in (*PATTERNS, *BLOCKS)] * 2
    for name in RECIPES:
        users = [root for root in roots if dialect_of(root) == dialect_of(name)]
        if users or not roots:
            rest.append((partial(_fed_by, name, users) if users else one_op(name), dialect_of(name)))
    rest += [(any_constant, "ttir"), (any_constant, "stablehlo")] * 8
    return first + dice.shuffled(rest)


def _fed_by(producer: str, users: Sequence[str], program: ProgramBuilder) -> Value:
    return apply(program, program.dice.pick(users), apply(program, producer, operand_for(program, producer)))
