"""The Hypothesis strategy for cases, which campaigns and users' tests share.

Hypothesis draws a plan: the family, the settings, each step's move and operands, and which ops to keep. A
smaller number always means something simpler, and no draw depends on what another builds, so the shrinker
can lower each on its own. Tensor values and attributes come from the plan's seed.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from hypothesis import strategies as st

from compiler.dialects.builder import make_op
from compiler.dialects.contract import Contract
from compiler.ir.graph import Module
from compiler.options import CompileOptions
from harness.generators.aim import Aim, AimedCases
from harness.generators.case import Case
from harness.generators.case_space import DEFAULT_MAX_OPS, Blueprint, CaseSpace
from harness.generators.kind import ProgramKind
from harness.generators.options import OptionSpace
from harness.generators.program_builder import OPERANDS
from harness.generators.program_kinds import PROGRAM_KINDS
from harness.generators.rng import Rng, weighted
from harness.generators.sources import source_kinds
from harness.generators.steps import MOVES
from harness.generators.style import EXTENTS
from harness.generators.trimming import trimmed
from harness.usage.status import UsageError

__all__ = ["PROGRAM_KINDS", "CaseSource", "Plan", "Slot", "cases", "compile_options"]

# Hypothesis limits the size of an example, so longer programs use each step's draws at several positions,
# and keep or cut their ops in groups.
_MOST_STEPS = 64
_MOST_FLAGS = 128
_BASE = 256


@cache
def _below(count: int) -> st.SearchStrategy[int]:
    return st.integers(0, count - 1)


def _draw_number(draw: st.DrawFn, count: int) -> int:
    """A number below `count`. A large one is drawn digit by digit.

    Hypothesis favours the low end of a wide range, which would give most examples the first family and the
    default options. Digits also let the shrinker lower one option and keep the others.
    """
    if count <= _BASE:
        return draw(_below(count))
    fraction, scale = 0, 1
    while scale < count:
        fraction, scale = fraction * _BASE + draw(_below(_BASE)), scale * _BASE
    return fraction * count // scale


@cache
def _flags(count: int) -> st.SearchStrategy[bytes]:
    return st.binary(min_size=count, max_size=count)


def compile_options(*, spelling_only: bool = False) -> st.SearchStrategy[CompileOptions]:
    """Options, which shrink towards the defaults."""
    space = OptionSpace({}, spelling_only=spelling_only)

    @st.composite
    def options(draw: st.DrawFn) -> CompileOptions:
        return space[_draw_number(draw, space.count)]

    return options()


class Slot(NamedTuple):
    """A case's place in a campaign: its family, and how many cases of that family came before it."""

    family: str
    turn: int
    campaign_seed: int


class Plan(NamedTuple):
    """All that Hypothesis draws for one case. `kept` has a byte for each op, and 0 cuts that op out."""

    family: str
    blueprint: Blueprint
    kept: bytes


class CaseSource:
    """Draws plans, and builds their cases. `weights` are the families' shares."""

    def __init__(self, space: CaseSpace, kinds: Mapping[str, ProgramKind], aimed: AimedCases | None) -> None:
        self._space = space
        self._kinds = kinds
        self._aimed = aimed
        is_outside = not space.plain.takes_options
        # A family that is chosen by name is drawn even if default campaigns give it no weight.
        self.weights = {
            name: max(kind.weight * (kind.boost if is_outside else 1), int(len(kinds) == 1))
            for name, kind in kinds.items()
        }
        # An aim puts a kind of its own in the family's place, which may need more steps.
        least = max(map(space.steps_of, kinds.values())) if aimed else 0
        self._steps = {
            name: min(max(space.steps_of(kind), least), _MOST_STEPS) for name, kind in kinds.items()
        }
        self._flags = {name: min(space.max_ops_of(kind), _MOST_FLAGS) for name, kind in kinds.items()}
        self._families = weighted(self.weights.items())

    def strategy(self) -> st.SearchStrategy[Case]:
        @st.composite
        def cases(draw: st.DrawFn) -> Case:
            return self.build(self.draw(draw))

        return cases()

    def draw(self, draw: st.DrawFn, slot: Slot | None = None) -> Plan:
        """The body of the strategy. A campaign passes the `slot` from its schedule."""
        family = slot.family if slot else self._families[_draw_number(draw, len(self._families))]
        kept = draw(_flags(self._flags[family]))
        options, size, value_class, seed = (_draw_number(draw, count) for count in self._space.counts)
        _, turn, campaign_seed = slot or (family, seed, 0)
        # The draw chooses the mesh, and the seed the shardings on it.
        mesh = int(Rng(seed).within(draw(_below(_BASE)), _BASE) * self._space.meshes.count)
        extents = draw(_below(EXTENTS)), draw(_below(EXTENTS))
        move, operand = _below(MOVES + 1), _below(OPERANDS)
        steps = [(draw(move), (draw(operand), draw(operand))) for _ in range(self._steps[family])]
        moves, operands = zip(*steps, strict=True)
        blueprint = Blueprint(
            moves, mesh, options, size, value_class, seed, turn, campaign_seed, extents, operands
        )
        return Plan(family, blueprint, kept)

    def plan_size(self, family: str) -> int:
        """About how many numbers and flags a plan has."""
        return self._flags[family] + 3 * self._steps[family] + len(Blueprint._fields)

    def build(self, plan: Plan) -> Case:
        family, blueprint, kept = plan
        kind = self._kinds[family]
        if self._aimed:
            case, blueprint = self._aimed.build(family, kind, blueprint)
        else:
            case = self._space.build(family, kind, blueprint)
        # A kind that builds whole cases may give them no values, which trimming needs.
        if not all(kept) and (kind.build is None or case.family != family):
            case = trimmed(case, self._space.contract_for(case.options), kept)
        return self._space.placed(case, blueprint)


def cases(
    contract_for: Callable[[CompileOptions], Contract],
    *,
    family: str | None = None,
    max_ops: int | None = None,
    sources: Sequence[Module] = (),
    dialects: Collection[str] = ("ttir",),
    choices: Mapping[str, Sequence[str]] | None = None,
    aim: Aim | None = None,
    needs_values: bool = True,
) -> CaseSource:
    """Valid programs with inputs and options, within what the contract takes.

    With `sources`, programs are cut from those modules. `dialects` are those that the target reads, and
    `choices` the values to draw for each of its options. Unless it `needs_values`, some cases have no inputs.
    Raises UsageError for settings that cannot be met.
    """
    if max_ops is not None and max_ops < 1:
        raise UsageError(f"max_ops is {max_ops}, but must be at least 1")
    kinds = _kinds(family, sources, dialects, contract_for(CompileOptions()))
    if needs_values and family and not kinds[family].has_values:
        raise UsageError(f"the programs of {family!r} have no inputs, so only `tilefuzz fuzz` draws them")
    if needs_values or aim:
        kinds = {name: kind for name, kind in kinds.items() if kind.has_values or name == family}
    if max_ops and not family:
        kinds = {
            name: kind
            for name, kind in kinds.items()
            if kind.build is None or (kind.max_ops or DEFAULT_MAX_OPS) <= max_ops
        }
    choices = {**(choices or {}), **(aim.pins if aim else {})}
    space = CaseSpace(contract_for, choices, max_ops, aim.dtypes if aim else (), aim.ops if aim else ())
    aimed = AimedCases(space, aim, dialects, may_probe=not (family or sources)) if aim else None
    return CaseSource(space, kinds, aimed)


def _kinds(
    family: str | None, sources: Sequence[Module], dialects: Collection[str], contract: Contract
) -> dict[str, ProgramKind]:
    def is_taken(kind: ProgramKind) -> bool:
        return kind.needs is None or contract.supports(make_op(kind.needs, (), ()))

    if family is not None and family not in PROGRAM_KINDS:
        raise UsageError(f"there is no family {family!r}; choose from {', '.join(PROGRAM_KINDS)}")
    asked = ({family: PROGRAM_KINDS[family]} if family else {}) | (source_kinds(sources) if sources else {})
    for name, entry in asked.items():
        if entry.dialect not in dialects:
            raise UsageError(
                f"the programs of {name!r} are in {entry.dialect}, which the target does not read"
            )
        if not is_taken(entry):
            raise UsageError(f"the programs of {name!r} need {entry.needs}, which the target does not take")
    return asked or {
        name: entry for name, entry in PROGRAM_KINDS.items() if entry.dialect in dialects and is_taken(entry)
    }
