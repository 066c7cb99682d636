"""The Hypothesis strategy for whole cases.

Hypothesis draws a few settings and then one seed for each step. A seed of 0 means no step, so the shrinker
drops steps by lowering numbers, and the steps that remain make the same choices as before.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import cycle, islice
from math import ceil

import numpy as np
from hypothesis import strategies as st

from compiler.dialects.contract import Contract
from compiler.ir.graph import Module
from compiler.options import CompileOptions
from harness.generators.case import Case
from harness.generators.dice import Dice
from harness.generators.draws import below, one_of
from harness.generators.families import FAMILIES, Family
from harness.generators.ops import free_op
from harness.generators.options import compile_options, declared_settings
from harness.generators.program_builder import ProgramBuilder
from harness.generators.sources import source_families
from harness.generators.steps import finish, take_step
from harness.generators.style import draw_style
from harness.usage.status import UsageError

__all__ = ["DEFAULT_MAX_OPS", "FAMILIES", "cases", "compile_options"]

# The default cap leaves room for the longest patterns; programs aim for far fewer ops.
DEFAULT_MAX_OPS = 24
_USUAL_OPS = 8
# Hypothesis limits the size of an example, so longer programs use each seed at several positions.
_MAX_DRAWN_STEPS = 64
_SEED_BITS = 24
_STEP_BITS = 12
_STEPS = below(2**_STEP_BITS)
_SEEDS = below(2**_SEED_BITS)
_SIZE_WEIGHTS = {"tiny": 46, "small": 20, "tiles": 49, "long": 11, "very long": 1, "large": 1}
_CLASS_WEIGHTS = {
    "small": 6,
    "quarters": 5,
    "normal": 7,
    "sparse": 1,
    "positive": 1,
    "negative": 2,
    "wide": 3,
    "past-2^8": 2,
    "past-2^24": 2,
    "near-ties": 2,
    "limits": 1,
}


def cases(
    contract_for: Callable[[CompileOptions], Contract],
    *,
    family: str | None = None,
    max_ops: int | None = None,
    sources: Sequence[Module] = (),
    dialects: Collection[str] = ("ttir",),
    choices: Mapping[str, Sequence[str]] | None = None,
) -> st.SearchStrategy[Case]:
    """Valid programs with inputs and options, within what the contract takes.

    With `sources`, programs are cut from those modules. `dialects` are those that the target reads, and
    `choices` the values to draw for each of its options. Raises UsageError for settings that cannot be met.
    """
    if max_ops is not None and max_ops < 1:
        raise UsageError(f"max_ops is {max_ops}, but must be at least 1")
    families = _families(family, sources, dialects)
    names = one_of({name: entry.weight for name, entry in families.items()})
    sizes = one_of(_SIZE_WEIGHTS)
    plain = contract_for(CompileOptions())
    options = compile_options(spelling_only=not plain.takes_options)
    settings = declared_settings(choices) if choices else None
    classes = one_of(_CLASS_WEIGHTS | {"specials": 3 * plain.defines_specials})
    lengths = {name: ceil((max_ops or _USUAL_OPS) / entry.ops_per_step) for name, entry in families.items()}
    # Every case makes the same draws, or the shrinker would fill the missing ones at random.
    drawn_steps = min(max(lengths.values()), _MAX_DRAWN_STEPS)

    @st.composite
    def case(draw: st.DrawFn) -> Case:
        name, steps = draw(names), [draw(_STEPS) for _ in range(drawn_steps)]
        chosen, size, value_class, seed = draw(options), draw(sizes), draw(classes), draw(_SEEDS)
        chosen = chosen if settings is None else chosen.with_settings(draw(settings))
        contract, dice = contract_for(chosen), Dice(seed)
        style = draw_style(dice, families[name].dialect, size, value_class, contract)
        program = ProgramBuilder(contract, style, np.random.default_rng(seed), max_ops or DEFAULT_MAX_OPS)
        with np.errstate(all="ignore"):
            _grow(program, families[name], list(islice(cycle(steps), lengths[name])), seed, dice)
            function = finish(program, dice)
            expected = [program.bounds(value) for value in function.returns]
        return Case(
            Module([function]), [program.inputs[arg] for arg in function.args], chosen, name, expected
        )

    return case()


def _families(family: str | None, sources: Sequence[Module], dialects: Collection[str]) -> dict[str, Family]:
    if family is not None and family not in FAMILIES:
        raise UsageError(f"there is no family {family!r}; choose from {', '.join(FAMILIES)}")
    asked = ({family: FAMILIES[family]} if family else {}) | (source_families(sources) if sources else {})
    for name, entry in asked.items():
        if entry.dialect not in dialects:
            raise UsageError(
                f"the programs of {name!r} are in {entry.dialect}, which the target does not read"
            )
    return asked or {name: entry for name, entry in FAMILIES.items() if entry.dialect in dialects}


def _grow(program: ProgramBuilder, family: Family, steps: list[int], seed: int, dice: Dice) -> None:
    # The family's own step comes early, while the budget still has room for it.
    focus = dice.between(0, min(len(steps) - 1, program.max_ops // 8))
    for position, step in enumerate(steps):
        if step and len(program.ops) < program.max_ops:
            step_dice = Dice((position << _SEED_BITS | seed) << _STEP_BITS | step)
            is_own = step_dice.chance(family.repeat) or position == focus
            take_step(program, family.plan if is_own else free_op, step_dice)
    if not program.ops:
        take_step(program, family.plan, dice)
