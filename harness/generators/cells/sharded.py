"""Walks through the ops on a mesh, with extents that the mesh divides.

The other families go on a mesh now and then, but a rare op there seldom has an axis that can be sharded.
"""

from functools import cache, partial

from compiler.dialects import OPS
from harness.generators.complex_chains import complex_chain, on_complex
from harness.generators.ops import RECIPES, dialect_of, one_op
from harness.generators.patterns.array_functions import ARRAY_FUNCTIONS
from harness.generators.patterns.kernel_calls import CALLED, custom_call
from harness.generators.patterns.kernel_composites import COMPOSITES
from harness.generators.program_builder import Move, ProgramBuilder, full_name
from harness.generators.walk import Walk, first_fit, take_steps

_CELLS = 4
_TRIES = 4
_MOST_TURNS = 4
_FORMS_OF_A_BODY = 3
# All elementwise ops share one sharding rule, so they come late.
_ELEMENTWISE_WEIGHT = 0.05


def _turns(name: str) -> int:
    """An op comes once for each operand that it declares, since each is another way to shard it.

    An op with a body, such as a reduction, stands for many ops that partitioners and importers tell apart.
    """
    record = OPS[full_name(name)]
    is_general = record.regions and record.family != "control_flow"
    return min(len(record.operands) + 1, _MOST_TURNS) * (_FORMS_OF_A_BODY if is_general else 1)


@cache
def _walk(dialect: str) -> Walk[Move]:
    cells: list[tuple[Move, float]] = []
    for name in (name for name in RECIPES if dialect_of(name) == dialect):
        is_elementwise = "elementwise" in OPS[full_name(name)].traits
        cells += (
            [(one_op(name), _ELEMENTWISE_WEIGHT)] if is_elementwise else [(one_op(name), 1)] * _turns(name)
        )
    if dialect == "stablehlo":
        cells += [(partial(custom_call, name=name), 1) for name in CALLED] * _MOST_TURNS
        cells += [
            (move, 1) for move in (*COMPOSITES, *ARRAY_FUNCTIONS, complex_chain, on_complex, on_complex)
        ] * _MOST_TURNS
    moves, weights = zip(*cells, strict=True)
    return Walk((moves,), weights)


def _on_new_operands(move: Move, program: ProgramBuilder) -> None:
    # Each argument gets a sharding of its own, where a computed value would inherit one.
    program.reuse *= 0.25
    first_fit(program, move, _TRIES)


def next_sharded(program: ProgramBuilder) -> None:
    take_steps(program, _walk(program.style.dialect).moves(program, _CELLS, _on_new_operands))
