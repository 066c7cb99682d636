"""The cases of a search, as numbers for Hypothesis to draw.

Hypothesis draws a few settings and one seed for each step. A seed of 0 means no step, so the shrinker drops
steps by lowering numbers, and the steps that remain make the same choices as before.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass

from hypothesis import strategies as st

from compiler.dialects.builder import make_op
from compiler.dialects.contract import Contract
from compiler.ir.graph import Module
from compiler.options import CompileOptions
from harness.generators.aim import Aim, AimedCases
from harness.generators.case import Case
from harness.generators.case_space import DEFAULT_MAX_OPS, SEEDS, STEPS, Blueprint, CaseSpace
from harness.generators.kind import ProgramKind
from harness.generators.options import OptionSpace
from harness.generators.program_kinds import PROGRAM_KINDS
from harness.generators.rng import weighted
from harness.generators.sources import source_kinds
from harness.generators.trimming import trimmed
from harness.usage.status import UsageError

__all__ = ["PROGRAM_KINDS", "CaseSource", "cases", "compile_options"]

# Hypothesis limits the size of an example, so longer programs use each seed at several positions.
_MAX_DRAWN_STEPS = 64
# The limit of the two numbers that trim a program. Nearly every draw is above the program's length, so
# nothing is trimmed until the shrinker lowers it.
_UNTRIMMED = 2**16


def _up_to(count: int) -> st.SearchStrategy[int]:
    # Draws start at 1. Hypothesis's shrinker treats a small range from 0 as a branch, and draws all that
    # follows it afresh. That would make repros vary from run to run, and leave a `.hypothesis`
    # folder with the user.
    return st.integers(1, count)


def compile_options(*, spelling_only: bool = False) -> st.SearchStrategy[CompileOptions]:
    """One draw, which shrinks towards the defaults."""
    space = OptionSpace({}, spelling_only=spelling_only)
    return _up_to(space.count).map(lambda number: space[number - 1])


@dataclass(frozen=True)
class CaseSource:
    """`build` makes a case from one number below each of the `counts`. Smaller numbers give simpler cases.

    Two more numbers, if it is given them, are the end and the length to which the program is trimmed.
    """

    weights: Mapping[str, int]
    counts: tuple[int, ...]
    build: Callable[[Sequence[int]], Case]

    def strategy(self) -> st.SearchStrategy[Case]:
        """For a test that has no reducer behind it: these cases shrink op by op."""
        draws = st.tuples(*map(_up_to, (*self.counts, _UNTRIMMED, _UNTRIMMED)))
        return draws.map(lambda numbers: self.build([number - 1 for number in numbers]))


def cases(
    contract_for: Callable[[CompileOptions], Contract],
    *,
    family: str | None = None,
    max_ops: int | None = None,
    sources: Sequence[Module] = (),
    dialects: Collection[str] = ("ttir",),
    choices: Mapping[str, Sequence[str]] | None = None,
    aim: Aim | None = None,
) -> CaseSource:
    """Valid programs with inputs and options, within what the contract takes.

    With `sources`, programs are cut from those modules. `dialects` are those that the target reads, and
    `choices` the values to draw for each of its options.
    Raises UsageError for settings that cannot be met.
    """
    if max_ops is not None and max_ops < 1:
        raise UsageError(f"max_ops is {max_ops}, but must be at least 1")
    kinds = _kinds(family, sources, dialects, contract_for(CompileOptions()))
    if max_ops and not family:
        kinds = {
            name: kind
            for name, kind in kinds.items()
            if kind.build is None or (kind.max_ops or DEFAULT_MAX_OPS) <= max_ops
        }
    choices = {**(choices or {}), **(aim.pins if aim else {})}
    space = CaseSpace(contract_for, choices, max_ops, aim.dtypes if aim else (), aim.ops if aim else ())
    aimed = aim and AimedCases(space, aim, dialects, may_probe=not (family or sources))
    is_outside = not space.plain.takes_options
    weights = {
        name: max(one.weight * (one.boost if is_outside else 1), len(kinds) == 1)
        for name, one in kinds.items()
    }
    names = weighted(weights.items())
    # Every case makes the same draws, or the shrinker would fill the missing ones at random.
    steps = min(max(map(space.steps_of, kinds.values())), _MAX_DRAWN_STEPS)

    counts = len(names), SEEDS, SEEDS, space.meshes.count, *[STEPS] * steps, *space.counts

    def build(numbers: Sequence[int]) -> Case:
        position, turn, campaign_seed, mesh, *rest = numbers
        options, size, value_class, seed = rest[steps : steps + 4]
        name = names[position]
        blueprint = Blueprint(rest[:steps], mesh, options, size, value_class, seed, turn, campaign_seed)
        if aimed:
            case, blueprint = aimed.build(name, kinds[name], blueprint)
        else:
            case = space.build(name, kinds[name], blueprint)
        if len(numbers) > len(counts) and kinds[name].build is None:
            case = trimmed(case, contract_for(case.options), end=rest[-2] + 1, length=rest[-1] + 1)
        return space.placed(case, blueprint)

    return CaseSource(weights, counts, build)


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
