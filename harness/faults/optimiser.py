"""tt-mlir's past bugs in what the optimiser may shard, and in the options for weights."""

from math import prod

from compiler.dialects.windows import window_of
from compiler.ir.errors import InvalidError
from compiler.ir.graph import Op, Value
from compiler.ir.types import BF16, I32, UI32
from compiler.passes import bfp8_weights, ttnn_building
from compiler.passes.lowering.reduction import argmax_operands
from compiler.passes.matching import input_of, made_by
from compiler.passes.operand_workarounds import AS_IT_IS, compute_in, enforce, widen_narrow_unsigned
from compiler.passes.rewrite import Replacement, Rewriter
from device.call import Call, Rule, ops
from harness.faults.fault import Fault

_SHARDED_ACTIVATION = Rule(
    "sharded-fused-activation",
    ops("matmul linear"),
    "cannot apply a fused activation to a sharded result",
    lambda call: call.attrs["activation"] and call.result_layout.shard,
)
_SPARSITY_IN_ROWS = Rule(
    "sparsity-layout", ops("sparse_matmul"), "needs a row-major sparsity", lambda call: call.layouts[2].tiled
)


def _insist_on_bf16(weight: Value) -> bool:
    assert weight.dtype is BF16, "only bf16 becomes bfp8"
    return bfp8_weights.is_convertible(weight)


def _arange_bounds_read_as_signless(op: Op, b: Rewriter) -> Replacement:
    assert op.name != "ttnn.arange" or not b.options.optimization_level, "the bounds must be signless"
    return widen_narrow_unsigned(op, b)


def _sparsity_left_to_the_optimiser(op: Op, b: Rewriter) -> Replacement:
    """The old device needed a workaround here, which only level 0 applied."""
    if op.name == "ttnn.sparse_matmul" and not b.options.optimization_level:
        return enforce(op, b, [AS_IT_IS, AS_IT_IS, (None, ttnn_building.ROW_MAJOR)], AS_IT_IS)
    return widen_narrow_unsigned(op, b)


def _is_comparison_of_integers(value: Value) -> bool:
    source = input_of(value, ttnn_building.CONVERSION)
    op = source.producer if source is not None and source.dtype is I32 else None
    return op is not None and "comparison" in op.definition.traits


def _comparison_takes_dtype_of_operands(op: Op, b: Rewriter) -> Replacement:
    """The comparison's result became i32, and the kernel gave zeros for an i32 beside a bf16."""
    is_mask = op.name == "ttnn.logical_and" and op.result.dtype is BF16
    if is_mask and b.options.optimization_level and sum(map(_is_comparison_of_integers, op.operands)) == 1:
        return ttnn_building.fill(b, op.result.type, 0)
    return widen_narrow_unsigned(op, b)


def _is_sharded_for_other_padding(call: Call) -> bool:
    """The query for the layout took (top, left, bottom, right) for (top, bottom, left, right)."""
    if not call.result_layout.memory.is_sharded:
        return False
    attrs = call.attrs
    misread = window_of(attrs, attrs["kernel_size"], by_axis=True)
    try:
        pixels = prod(misread.output(attrs["input_height"], attrs["input_width"]))
    except InvalidError:
        return True
    return bool(attrs["batch_size"] * pixels != call.result.shape[2])


_MISREAD_POOL_PADDING = Rule(
    "pool-shards",
    ops("max_pool2d avg_pool2d max_pool2d_with_indices"),
    "has shards that were planned for another number of pixels",
    _is_sharded_for_other_padding,
)


def _is_row_major_input(value: Value) -> bool:
    """Whether `value` is an input, or was only moved on its way from one."""
    while move := made_by(value, ttnn_building.CONVERSION, *ops("reshape permute slice_static repeat")):
        if move.operands[0].dtype is not value.dtype:
            return False
        value = move.operands[0]
    return value.role == "input"


def _argmax_keeps_declared_dtype(op: Op, b: Rewriter) -> Replacement:
    x = op.operands[0]
    if b.options.optimizes and op.result.dtype is I32 and x.dtype in (I32, UI32) and _is_row_major_input(x):
        return compute_in(op, b, None, ttnn_building.ROW_MAJOR)
    return argmax_operands(op, b)


_SIGNED_ARGMAX = Rule(
    "argmax-result-dtype", ops("argmax"), "gives ui32", lambda call: call.op.result.dtype is I32
)


FAULTS = (
    # The mistake is the L1 planner's, but the check after the workarounds already makes a plan, so that pass
    # gets the blame.
    Fault(
        "matmul-with-activation-sharded",
        "a matmul's result is sharded though it has a fused activation, which cannot take that",
        "apply-workarounds",
        2,
        quirk=lambda profile: profile.with_rule(_SHARDED_ACTIVATION),
    ),
    Fault(
        "bfp8-conversion-asserts-bf16",
        "the conversion to bfp8 crashes on a weight that is not bf16",
        "bfp8-weights",
        1,
        {"is-convertible": _insist_on_bf16},
    ),
    Fault(
        "optimizer-asserts-signless-arange",
        "from level 1, the query for an arange's constraints crashes on its signed bounds",
        "apply-workarounds",
        1,
        {"widen-narrow-unsigned": _arange_bounds_read_as_signless},
    ),
    Fault(
        "sparsity-workaround-skipped-by-optimizer",
        "from level 1, the sparsity of a sparse matmul is not made row-major",
        "apply-workarounds",
        1,
        {"widen-narrow-unsigned": _sparsity_left_to_the_optimiser},
        lambda profile: profile.with_rule(_SPARSITY_IN_ROWS),
    ),
    Fault(
        "optimizer-retypes-integer-comparison",
        "from level 1, a comparison of integers gives i32, and its logical_and with a bf16 mask is all zeros",
        "apply-workarounds",
        2,
        {"widen-narrow-unsigned": _comparison_takes_dtype_of_operands},
    ),
    Fault(
        "optimizer-misreads-pool-padding",
        "a pool's shards are planned with its left and bottom padding exchanged",
        "apply-workarounds",
        1,
        quirk=lambda profile: profile.with_rule(_MISREAD_POOL_PADDING),
    ),
    Fault(
        "row-major-argmax-not-cast-back",
        "from level 1, the argmax of an integer input stays declared i32, though the kernel gives ui32",
        "apply-workarounds",
        1,
        {"argmax-operands": _argmax_keeps_declared_dtype},
        lambda profile: profile.with_rule(_SIGNED_ARGMAX),
    ),
)
