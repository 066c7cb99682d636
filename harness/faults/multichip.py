"""tt-mlir's past bugs in the kernels that communicate between chips."""

from math import prod

from compiler.ir.graph import Op
from compiler.ir.types import TILE
from compiler.passes.plan_l1 import Plan, make_room
from device.call import Rule, ops
from harness.faults.fault import Fault

_REDUCED_VECTOR = Rule(
    "all-reduce-rank", ops("all_reduce"), "needs a rank of 2 or more", lambda call: len(call.shape) == 1
)


def _evict_input_of_fused_norm(plan: Plan, op: Op, needed: int) -> None:
    """The optimiser had no model of the fused kernel, and so emptied L1 before it."""
    if op.name == "ttnn.distributed_rms_norm" and plan.context.options.optimization_level == 2:
        shape, names = op.result.shape, op.definition.operand_names(len(op.operands), op.attrs)
        is_one_row_of_tiles = shape[-2:-1] == (TILE,) == (prod(shape[:-1]),) and not shape[-1] % TILE
        assert not (is_one_row_of_tiles and "weight" in names), "the fused kernel needs its input in shards"
    make_room(plan, op, needed)


_GATHERED_VECTOR = Rule(
    "all-gather-rank",
    ops("all_gather"),
    "needs a rank of 2 or more",
    lambda call: len(call.shape) == 1 and call.result.shape != call.shape,
)


FAULTS = (
    Fault(
        "all-reduce-of-vector-not-reshaped",
        "an all_reduce of rank 1 goes to kernels that need two axes",
        "apply-workarounds",
        2,
        quirk=lambda profile: profile.with_rule(_REDUCED_VECTOR),
    ),
    Fault(
        "distributed-rms-norm-input-spilled",
        "at level 2, the input of a fused distributed rms_norm is evicted from L1, where the kernel needs it",
        "plan-l1",
        2,
        {"make-room": _evict_input_of_fused_norm},
    ),
    Fault(
        "all-gather-of-vector-not-reshaped",
        "an all_gather of rank 1 goes to a kernel that needs two axes",
        "apply-workarounds",
        2,
        quirk=lambda profile: profile.with_rule(_GATHERED_VECTOR),
    ),
)
