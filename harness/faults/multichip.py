"""tt-mlir's past bugs in the kernels that communicate between chips."""

from math import prod

from compiler.ir.graph import Op, Value
from compiler.ir.types import BF16, F32, TILE
from compiler.passes.lower_to_ttnn import lower_one_to_one
from compiler.passes.mesh.building import mesh_in
from compiler.passes.plan_l1 import Plan, make_room
from compiler.passes.rewrite import Rewriter
from compiler.passes.ttnn_building import convert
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


def _scattered_axis(op: Op, chips: int) -> int | None:
    """tt-mlir made an all_reduce a reduce_scatter along the last axis that the chips divide, and a gather."""
    return max((axis for axis, extent in enumerate(op.result.shape) if extent % chips == 0), default=None)


def _scatter_uneven_tiles(op: Op, b: Rewriter) -> list[Value]:
    if op.name == "ttir.all_reduce":
        shape, chips = op.result.shape, mesh_in(b).shape[op.attrs["cluster_axis"]]
        if (axis := _scattered_axis(op, chips)) is not None and axis >= len(shape) - 2:
            tiles = -(-shape[axis] // TILE)
            assert tiles == 1 or tiles % chips == 0, "the chips get unequal numbers of tiles"
    return lower_one_to_one(op, b)


def _scatter_sums_in_bf16(op: Op, b: Rewriter) -> list[Value]:
    values = lower_one_to_one(op, b)
    if op.name in ("ttir.all_reduce", "ttir.reduce_scatter") and op.result.dtype is F32:
        chips = mesh_in(b).shape[op.attrs["cluster_axis"]]
        if chips > 1 and (op.name == "ttir.reduce_scatter" or _scattered_axis(op, chips) is not None):
            return [convert(b, convert(b, values[0], BF16), F32)]
    return values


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
    Fault(
        "all-reduce-scatters-uneven-tiles",
        "an all_reduce is split along an axis whose elements the chips divide, but not its tiles",
        "lower-to-ttnn",
        2,
        {"lower-one-to-one": _scatter_uneven_tiles},
    ),
    Fault(
        "reduce-scatter-sums-in-bf16",
        "a reduce_scatter of f32, also the one inside an all_reduce, keeps its sum in bf16",
        "lower-to-ttnn",
        2,
        {"lower-one-to-one": _scatter_sums_in_bf16},
    ),
)
