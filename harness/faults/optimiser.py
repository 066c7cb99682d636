"""tt-mlir's past bugs in what the optimiser may shard, and in the options for weights."""

from compiler.ir.graph import Value
from compiler.ir.types import BF16, Memory
from compiler.passes import bfp8_weights, decompose_layouts
from compiler.passes.decompose_layouts import Change, Step
from device.call import Rule, ops
from harness.faults.fault import Fault

_SHARDED_ACTIVATION = Rule(
    "sharded-fused-activation",
    ops("matmul linear"),
    "cannot apply a fused activation to a sharded result",
    lambda call: call.attrs["activation"] and call.result_layout.shard,
)


def _untilize_before_leaving_l1(change: Change) -> Step | None:
    now, goal = change.now.layout, change.goal.layout
    if now.memory is Memory.L1 and now.tiled and change.needs_tiling and goal.memory is Memory.DRAM:
        return change.retile()
    return decompose_layouts.leave_l1_first(change)


def _insist_on_bf16(weight: Value) -> bool:
    assert weight.dtype is BF16, "only bf16 becomes bfp8"
    return bfp8_weights.is_convertible(weight)


FAULTS = (
    # The mistake is the planner's, but the postcondition of the workarounds includes a plan.
    Fault(
        "matmul-with-activation-sharded",
        "a matmul's result is sharded though it has a fused activation, which cannot take that",
        "apply-workarounds",
        2,
        quirk=lambda profile: profile.with_rule(_SHARDED_ACTIVATION),
    ),
    Fault(
        "untilize-in-l1-before-moving-out",
        "a tensor on its way to DRAM is untilized in L1, in room that nothing planned",
        "decompose-layouts",
        2,
        {"leave-l1-first": _untilize_before_leaving_l1},
    ),
    Fault(
        "bfp8-conversion-asserts-bf16",
        "the conversion to bfp8 crashes on a weight that is not bf16",
        "bfp8-weights",
        1,
        {"is-convertible": _insist_on_bf16},
    ),
)
