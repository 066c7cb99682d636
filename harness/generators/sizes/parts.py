"""Joins independent steps into one case without inputs."""

from collections.abc import Callable, Iterable
from itertools import islice

import numpy as np

from compiler.dialects.contract import Contract
from compiler.ir.graph import Function
from compiler.ir.types import BF16
from compiler.options import CompileOptions
from harness.generators.case import Case
from harness.generators.kind import Turn
from harness.generators.op_order import reordered
from harness.generators.program_builder import ProgramBuilder
from harness.generators.rng import Rng
from harness.generators.size_budget import DRAM_BUDGET, footprint
from harness.generators.sizes.real_sizes import real_size_steps
from harness.generators.style import draw_style
from harness.generators.without_inputs import case_without_inputs

MOST_OPS = 48
_SHARE_IN_BF16 = 0.4
# An outside compiler has many known bugs, and one of them in any part would hide the others.
_MOST_PARTS_OUTSIDE = 2

Parts = Callable[[ProgramBuilder], Iterable[Function]]


def case_of_parts(
    dialect: str, parts_for: Parts, rng: Rng, contract: Contract, options: CompileOptions, turn: Turn
) -> Case:
    """As many of the parts as there is room for, in ops and in DRAM."""
    # Models of this size are mostly in bf16, and kernels choose narrow indices and buffers for it.
    favoured = (BF16,) if BF16 in contract.dtypes and rng.chance(_SHARE_IN_BF16) else ()
    style = draw_style(rng, dialect, "huge", "small", contract, favoured)
    program = ProgramBuilder(contract, style, np.random.default_rng(rng.between(0, 2**32)), MOST_OPS)
    program.turn, program.campaign_seed = turn
    program.begin_try(rng, style.value_class, 0)
    parts, ops, room = list[Function](), MOST_OPS, DRAM_BUDGET
    for part in islice(parts_for(program), None if contract.takes_options else _MOST_PARTS_OUTSIDE):
        if len(part.ops) <= ops and (size := footprint(part)) <= room:
            parts.append(part)
            ops, room = ops - len(part.ops), room - size
    case = case_without_inputs(parts or [next(real_size_steps(program))], options)
    case.module.entry.ops = reordered(case.module.entry.ops, rng)
    return case
