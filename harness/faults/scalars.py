"""tt-mlir's past bugs with tensors of rank 0."""

from compiler.ir.graph import Op
from compiler.passes.plan_l1 import Plan, make_room
from compiler.passes.ttnn_building import layout_of
from harness.faults.fault import Fault

_NEVER_RESHARDED = ("layout", "movement")


def _reads_an_input(op: Op) -> bool:
    """The optimiser tried no reshards for operands that come from constants alone."""
    pending, seen = list(op.operands), set(op.operands)
    while pending:
        source = pending.pop().producer
        if source is None:
            return True
        pending += set(source.operands) - seen
        seen.update(source.operands)
    return False


def _count_tiles_of_last_axis(plan: Plan, op: Op, needed: int) -> None:
    if plan.context.options.optimization_level == 2 and op.definition.traits.isdisjoint(_NEVER_RESHARDED):
        for result in op.results[:1]:
            assert result.shape or not (layout_of(result).tiled and _reads_an_input(op)), "the shape is empty"
    make_room(plan, op, needed)


FAULTS = (
    Fault(
        "optimizer-reads-last-axis-of-scalar",
        "at level 2, the optimiser crashes on an op whose result has rank 0",
        "plan-l1",
        1,
        {"make-room": _count_tiles_of_last_axis},
    ),
)
