"""tt-mlir's past bugs with L1: circular buffers that outgrow it, and what the optimiser keeps in it."""

from math import prod

from compiler.dialects.tt.attention import operands_of
from compiler.ir.chip import WORMHOLE
from compiler.ir.graph import Op, Value
from compiler.ir.types import BF16, TILE, Memory
from compiler.passes.l1_usage import scratch_bytes
from compiler.passes.matching import input_of
from compiler.passes.plan_l1 import Plan, make_room
from compiler.passes.ttnn_building import CONVERSION, layout_of
from device.call import Call, Rule, ops
from harness.faults.fault import Fault

_OVERFLOWS = "needs circular buffers that grow beyond L1"
_WIDE_HEAD = 256
_DECODING = ops("scaled_dot_product_attention_decode paged_scaled_dot_product_attention_decode")
_CACHE_WRITES = ops("fill_cache paged_fill_cache paged_update_cache")


def _overflows(call: Call, elements: int) -> bool:
    """Whether two pages of so many elements exceed the whole L1. A cap from `l1_bytes` does not count."""
    return 2 * elements * call.dtype.bits // 8 > WORMHOLE.usable_l1


def _transposes_long_columns(call: Call) -> bool:
    """Tiles that are joined along a ragged last axis are transposed, which makes each column one page."""
    rank = len(call.shape)
    if rank < 2 or call.attrs["dim"] % rank != rank - 1 or not call.layout.tiled:
        return False
    return any(x.shape[-1] % TILE for x in call.operands) and _overflows(call, call.shape[-2])


_LONG_COLUMNS = Rule("concat-buffers", ops("concat"), _OVERFLOWS, _transposes_long_columns)
_LONG_ROWS = Rule(
    "slice-buffers",
    ops("slice_static"),
    _OVERFLOWS,
    lambda call: len(call.shape) > 1 and _overflows(call, call.result.shape[-1]),
)
_MANY_FEATURES = Rule(
    "heads-buffers",
    ops("concatenate_heads"),
    _OVERFLOWS,
    lambda call: _overflows(call, TILE * call.result.shape[-1]),
)
_WIDE_HEADS = Rule(
    "decode-buffers",
    ops("paged_scaled_dot_product_attention_decode"),
    _OVERFLOWS,
    lambda call: call.shape[3] >= _WIDE_HEAD,
)
_BLOCKS_IN_A_LINE = Rule(
    "multicast-grid",
    ops("matmul linear"),
    "cannot multicast in two directions on one row or column of cores",
    lambda call: (
        call.result_layout.memory is Memory.BLOCK_SHARDED
        and min(call.result_layout.grid) == 1
        and prod(call.operands[1].shape[:-2]) == 1
    ),
)
_BATCHED_SHARDS = Rule(
    "batched-multicast",
    ops("matmul linear"),
    "hangs on a sharded result if its right operand is batched",
    lambda call: call.result_layout.memory.is_sharded and prod(call.operands[1].shape[:-2]) > 1,
)


def _is_optimising(plan: Plan) -> bool:
    return plan.context.options.optimization_level == 2


def _leave_spilled_update_in_dram(plan: Plan, op: Op, needed: int) -> None:
    if _is_optimising(plan) and op.name == "ttnn.paged_update_cache":
        new = op.operands[1]
        copy = input_of(new, CONVERSION)
        spilled = input_of(copy, CONVERSION)
        if copy and spilled and layout_of(spilled).memory.in_l1 and not layout_of(copy).memory.in_l1:
            plan.release(new)
            plan.resident[new] = copy
    make_room(plan, op, needed)


def _place_keys_like_any_result(plan: Plan, op: Op, needed: int) -> None:
    for result in op.results if _is_optimising(plan) else ():
        reader = plan.last_user.get(result)
        if reader is not None and reader.name in _DECODING:
            given = operands_of(reader)
            if result is given["key"] or result is given["value"]:
                plan.placed.discard(result)
    make_room(plan, op, needed)


def _awaits_a_cache_write(plan: Plan, op: Op, value: Value) -> bool:
    reader = plan.last_user.get(value)
    return reader is not None and reader.name in _CACHE_WRITES and value not in op.operands


def _forget_inputs_of_cache_writes(plan: Plan, op: Op, needed: int) -> None:
    """Their space counts as free, so they are never spilled for an op that runs before the write."""
    waiting = [value for value in plan.resident if _awaits_a_cache_write(plan, op, value)]
    if not _is_optimising(plan) or not waiting:
        return make_room(plan, op, needed)
    hidden = {value: plan.resident.pop(value) for value in waiting}
    make_room(plan, op, needed - sum(plan.size(copy.type) for copy in hidden.values()))
    plan.resident.update(hidden)
    return None


def _underrate_scratch_of_rms_norm(plan: Plan, op: Op, needed: int) -> None:
    """Upstream's estimate left out the f32 accumulators, and was 7/9 of the real need."""
    if _is_optimising(plan):
        plan.free = plan.context.chip.usable_l1 - sum(plan.size(x.type) for x in plan.resident.values())
        if op.name == "ttnn.rms_norm" and op.result.dtype is BF16:
            plan.free += scratch_bytes(op) * 2 // 9
    make_room(plan, op, needed)


FAULTS = (
    Fault(
        "ragged-concat-of-long-columns-overflows-l1",
        "a concat along a ragged last axis is not split where two whole columns exceed L1",
        "apply-workarounds",
        1,
        quirk=lambda profile: profile.with_rule(_LONG_COLUMNS),
    ),
    Fault(
        "slice-of-long-rows-overflows-l1",
        "a slice needs two whole rows of its result in L1, and is not permuted where they do not fit",
        "apply-workarounds",
        1,
        quirk=lambda profile: profile.with_rule(_LONG_ROWS),
    ),
    Fault(
        "joined-heads-overflow-l1",
        "heads go to the kernel that joins them, also where two rows of tiles of all features exceed L1",
        "apply-workarounds",
        1,
        quirk=lambda profile: profile.with_rule(_MANY_FEATURES),
    ),
    Fault(
        "paged-decode-of-wide-heads-overflows-l1",
        "paged decode attention keeps its default schedule for heads of 256 features or more",
        "apply-workarounds",
        1,
        quirk=lambda profile: profile.with_rule(_WIDE_HEADS),
    ),
    # In the next two faults the mistake is the L1 planner's, but the check after the workarounds already
    # makes a plan, so that pass gets the blame.
    Fault(
        "block-sharded-matmul-on-one-line-of-cores",
        "a block-sharded matmul multicasts in two directions, also on a single row or column of cores",
        "apply-workarounds",
        2,
        quirk=lambda profile: profile.with_rule(_BLOCKS_IN_A_LINE),
    ),
    Fault(
        "batched-matmul-result-sharded",
        "a matmul's result is sharded though its right operand is batched, on which the kernel hangs",
        "apply-workarounds",
        2,
        quirk=lambda profile: profile.with_rule(_BATCHED_SHARDS),
    ),
    Fault(
        "spilled-paged-update-input-not-resharded",
        "at level 2, the input of a paged update stays in DRAM once it has been spilled",
        "plan-l1",
        3,
        {"make-room": _leave_spilled_update_in_dram},
    ),
    Fault(
        "decode-keys-placed-in-l1",
        "at level 2, keys and values that an op computes reach decode attention in L1",
        "plan-l1",
        2,
        {"make-room": _place_keys_like_any_result},
    ),
    Fault(
        "cache-write-not-counted-as-last-use",
        "at level 2, a tensor that waits for a cache write counts as freed, and L1 is overfilled",
        "plan-l1",
        3,
        {"make-room": _forget_inputs_of_cache_writes},
    ),
    Fault(
        "rms-norm-scratch-underrated",
        "at level 2, too little scratch space is kept free for an rms_norm of bf16",
        "plan-l1",
        1,
        {"make-room": _underrate_scratch_of_rms_norm},
    ),
)
