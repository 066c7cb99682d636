"""tt-mlir's past bugs in what lives where and for how long: the L1 plan, const-eval and deallocation."""

from compiler.ir.graph import Op, Value
from compiler.ir.types import Memory
from compiler.passes import merge_conversions
from compiler.passes.hoist_const_eval import Groups
from compiler.passes.ttnn_building import layout_of
from harness.faults.fault import Fault


def _overlook_spill_and_reload(first: Op, second: Op) -> bool:
    is_reload = layout_of(first.result).memory is Memory.DRAM and layout_of(second.result).memory.in_l1
    return not is_reload and merge_conversions.frees_l1(first, second)


def _pull_in_without_recording(groups: Groups, creation: Op, user: Op) -> None:
    groups.parent[creation] = user


def _only_deallocate_frees(op: Op) -> Value | None:
    return op.operands[0] if op.name == "ttnn.deallocate" else None


FAULTS = (
    Fault(
        "to-layout-merge-cancels-dram-spill",
        "a spill to DRAM merges with its reload, so the tensor never leaves L1",
        "merge-conversions",
        4,
        {"frees-l1": _overlook_spill_and_reload},
    ),
    Fault(
        "const-eval-shared-fill-owned-by-one-group",
        "of two constant subgraphs that share a fill, the second takes it from the first",
        "hoist-const-eval",
        3,
        {"pull-in-creation-op": _pull_in_without_recording},
    ),
    Fault(
        "const-eval-caches-l1-tensors",
        "results in L1 are cached too, and fill space that the plan counts as free",
        "hoist-const-eval",
        3,
        {"can-be-cached": lambda op: op.name != "ttnn.empty"},
    ),
    Fault(
        "dealloc-after-conv-already-freed-input",
        "a tensor is freed after a convolution that has freed it already",
        "deallocate",
        2,
        {"freed-by": _only_deallocate_frees},
    ),
    Fault(
        "scratch-space-unchecked-for-dram-output",
        "scratch space is weighed against resident tensors only where the result goes to L1",
        "plan-l1",
        2,
        {"make-room": lambda plan, op, needed: None},
    ),
)
