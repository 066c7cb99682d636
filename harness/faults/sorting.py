"""tt-mlir's past bugs in sort and top-k, which have two results and long axes."""

from compiler.ir.graph import Op, Value
from compiler.ir.types import BF16, F32, TILE, UI16, TensorType, round_up
from compiler.passes import operand_workarounds
from compiler.passes.lowering.sorting import order_floats_with_unsigned_indices
from compiler.passes.operand_workarounds import AS_IT_IS, enforce
from compiler.passes.rewrite import Replacement, Rewriter
from device.call import Rule, ops
from harness.faults.fault import Fault

_RULE = "order-floats-with-unsigned-indices"


def _indices_as_declared(op: Op, rewriter: Rewriter) -> Replacement:
    if op.name == "ttnn.sort" and op.operands[0].dtype.is_float:
        return None
    return order_floats_with_unsigned_indices(op, rewriter)


def _indices_always_narrow(op: Op, rewriter: Rewriter) -> Replacement:
    if op.name == "ttnn.sort" and op.operands[0].dtype in (BF16, F32):
        return enforce(op, rewriter, [AS_IT_IS], AS_IT_IS, (UI16, None))
    return order_floats_with_unsigned_indices(op, rewriter)


_NO_F32_KEYS = Rule("sort-dtype", ops("sort"), "takes no f32", lambda call: call.dtype is F32)


def _top_k_left_to_the_optimiser(op: Op, rewriter: Rewriter) -> Replacement:
    if op.name == "ttnn.topk" and rewriter.options.optimization_level:
        return None
    return order_floats_with_unsigned_indices(op, rewriter)


def _restore_first_result_only(op: Op, rewriter: Rewriter, value: Value, declared: TensorType) -> Value:
    is_further = value.producer is not None and value is not value.producer.results[0]
    if is_further and rewriter.options.optimization_level:
        return value
    return operand_workarounds.restore_result(op, rewriter, value, declared)


_WIDE_TOP_K_INDICES = Rule(
    "long-topk-indices",
    ops("topk"),
    "gives ui32 indices once its axis, padded to tiles, reaches 65,536",
    lambda call: round_up(call.shape[call.attrs["dim"]], TILE) > UI16.limits[1],
)


FAULTS = (
    Fault(
        "sort-indices-keep-declared-dtype",
        "a sort is asked for indices of the source's type, which the kernel does not give",
        "apply-workarounds",
        1,
        {_RULE: _indices_as_declared},
    ),
    Fault(
        "long-sort-indices-stay-ui16",
        "a sort's indices are always ui16, also on an axis of more than 32,768 elements",
        "apply-workarounds",
        1,
        {_RULE: _indices_always_narrow},
    ),
    Fault(
        "f32-sort-not-cast",
        "f32 keys go straight to a sort that takes none",
        "apply-workarounds",
        1,
        quirk=lambda profile: profile.with_rule(_NO_F32_KEYS),
    ),
    Fault(
        "topk-workaround-skipped-by-optimizer",
        "from level 1, top-k gets no workaround for the types of its values and indices",
        "apply-workarounds",
        1,
        {_RULE: _top_k_left_to_the_optimiser},
    ),
    Fault(
        "optimizer-reverts-first-result-only",
        "from level 1, only an op's first result is converted back to its declared type",
        "apply-workarounds",
        1,
        {"restore-result": _restore_first_result_only},
    ),
    Fault(
        "long-topk-indices-stay-ui16",
        "a top-k is always asked for ui16 indices, also on an axis of more than 65,504 elements",
        "apply-workarounds",
        1,
        quirk=lambda profile: profile.with_rule(_WIDE_TOP_K_INDICES),
    ),
)
