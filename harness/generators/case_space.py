"""Builds a case from a handful of numbers.

A smaller number gives a simpler case.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from itertools import cycle, islice
from math import ceil
from typing import NamedTuple

import numpy as np

from compiler.dialects.contract import Contract
from compiler.ir.graph import Module
from compiler.ir.mesh import Mesh
from compiler.ir.types import DType
from compiler.options import MESH, CompileOptions
from harness.generators.case import Case
from harness.generators.kind import ProgramKind, Turn
from harness.generators.meshes import MeshSpace
from harness.generators.options import OptionSpace
from harness.generators.patterns import any_op
from harness.generators.program_builder import ProgramBuilder
from harness.generators.program_kinds import COMPLEX_KIND, PROGRAM_KINDS
from harness.generators.rng import Rng, weighted
from harness.generators.steps import Step, finish, take_step
from harness.generators.style import draw_style

# The default cap leaves room for the longest patterns; programs aim for far fewer ops.
DEFAULT_MAX_OPS = 24
_USUAL_OPS = 8
SEEDS = 2**24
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
_SPECIAL_WEIGHTS = {"specials": 2, "strays": 3}


class Blueprint(NamedTuple):
    """The numbers that decide a case.

    `steps` has each step's move, or 0 to skip the step, and `operands` has its first operands. Both are
    repeated if the program has room for more steps. Without `extents` or `operands`, the seed chooses them.
    """

    steps: Sequence[int]
    mesh: int
    options: int
    size: int
    value_class: int
    seed: int
    turn: int = 0
    campaign_seed: int = 0
    extents: tuple[int, int] | None = None
    operands: Sequence[Sequence[int]] = ((),)


class CaseSpace:
    """The cases that a target accepts.

    `counts` has the exclusive upper limits of a blueprint's `options`, `size`, `value_class` and `seed`.
    """

    def __init__(
        self,
        contract_for: Callable[[CompileOptions], Contract],
        choices: Mapping[str, Sequence[str]],
        max_ops: int | None,
        favoured: Sequence[DType],
        wanted: Collection[str],
    ) -> None:
        choices = dict(choices)
        meshes = choices.pop(MESH, ("1x1",))
        self.meshes = MeshSpace(meshes, wanted)
        self._larger_meshes = MeshSpace(_mostly_several_chips(meshes), wanted)
        self.contract_for = contract_for
        self._max_ops = max_ops
        self._favoured = favoured
        self.plain = contract_for(CompileOptions())
        self._options = OptionSpace(choices, spelling_only=not self.plain.takes_options)
        self._sizes = weighted(_SIZE_WEIGHTS.items())
        special = _SPECIAL_WEIGHTS if self.plain.defines_specials else {}
        self._classes = weighted((_CLASS_WEIGHTS | special).items())
        self.counts = self._options.count, len(self._sizes), len(self._classes), SEEDS

    def steps_of(self, kind: ProgramKind) -> int:
        return ceil((self._max_ops or _USUAL_OPS) / kind.ops_per_step)

    def max_ops_of(self, kind: ProgramKind) -> int:
        return self._max_ops or kind.max_ops or DEFAULT_MAX_OPS

    def placed(self, case: Case, blueprint: Blueprint) -> Case:
        kind = PROGRAM_KINDS.get(case.family)
        meshes = self._larger_meshes if kind and kind.is_for_mesh else self.meshes
        return meshes.placed(
            case, blueprint.mesh * meshes.count // self.meshes.count, self.contract_for(case.options)
        )

    def build(self, name: str, kind: ProgramKind, blueprint: Blueprint) -> Case:
        """The case for one chip. `placed` puts it on a mesh."""
        options, seed = self._options[blueprint.options], blueprint.seed
        size, value_class = kind.size or self._sizes[blueprint.size], self._classes[blueprint.value_class]
        if value_class in _SPECIAL_WEIGHTS:
            options = replace(options, spelling=0)
        contract, rng = self.contract_for(options), Rng(seed)
        turn = Turn(blueprint.turn, blueprint.campaign_seed)
        if kind.build is not None:
            return replace(kind.build(rng, contract, options, turn), family=name)
        if contract.defines_specials and options.spelling and kind.dialect != "stablehlo":
            # Another way to export an op agrees with it only on finite numbers. For example, a maximum that
            # is exported as a select drops a NaN.
            contract = replace(contract, defines_specials=False)
        favoured = [dtype for dtype in self._favoured if not dtype.is_complex]
        if any(dtype.is_complex for dtype in self._favoured):
            # Only one move computes with complex numbers.
            kind = PROGRAM_KINDS[COMPLEX_KIND]
        if rare := tuple(dtype for dtype in favoured if dtype in contract.rare_dtypes):
            # TTIR has none of these types.
            kind = kind if kind.dialect == "stablehlo" else PROGRAM_KINDS["stablehlo"]
            contract = replace(contract, dtypes=(*contract.dtypes, *rare))
        style = draw_style(rng, kind.dialect, size, value_class, contract, favoured, blueprint.extents)
        program = ProgramBuilder(contract, style, np.random.default_rng(seed), self.max_ops_of(kind))
        program.turn, program.campaign_seed = turn
        program.is_for_mesh = kind.is_for_mesh
        drawn = map(Step, cycle(blueprint.steps), cycle(blueprint.operands))
        steps = list(islice(drawn, self.steps_of(kind)))
        with np.errstate(all="ignore"):
            _grow(program, kind, steps, seed, rng)
            # A program from which the shrinker has dropped a step must stay short.
            if self._max_ops and kind.size is None and all(step.move for step in steps):
                _fill_half(program, rng)
            function = finish(program, rng)
            expected = [program.bounds(value) for value in function.returns]
        return Case(
            Module([function]), [program.inputs[arg] for arg in function.args], options, name, expected
        )


def _mostly_several_chips(meshes: Sequence[str]) -> list[str]:
    """One chip stays first, for the shrinker. A mesh of two axes counts twice."""
    shapes = {mesh: Mesh.parse(mesh).shape for mesh in meshes}
    alone = [mesh for mesh, shape in shapes.items() if max(shape) == 1]
    return alone + [mesh for mesh in meshes for extent in shapes[mesh] if extent > 1]


def _grow(program: ProgramBuilder, kind: ProgramKind, steps: list[Step], seed: int, rng: Rng) -> None:
    # The step that is typical of this kind of program comes early, while there is still room for it.
    focus = rng.between(0, min(len(steps) - 1, program.max_ops // 8))
    for position, step in enumerate(steps):
        if step.move and len(program.ops) < program.max_ops:
            step_rng = Rng((position + 1) * SEEDS + seed)
            is_own = step_rng.chance(kind.repeat) or position == focus
            take_step(program, kind.choose if is_own else any_op, step_rng, step)
    if not program.ops:
        take_step(program, kind.choose, rng)


def _fill_half(program: ProgramBuilder, rng: Rng) -> None:
    """Add single ops until half of the op budget is used.

    The number of steps assumed long moves, but some of those did not fit and were replaced by single ops.
    """
    for _ in range(program.max_ops):
        if 2 * len(program.ops) < program.max_ops:
            take_step(program, any_op, rng)
