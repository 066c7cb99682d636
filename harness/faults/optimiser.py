"""tt-mlir's past bugs in what the optimiser may shard, and in the options for weights."""

from compiler.ir.graph import Op, Value
from compiler.ir.types import BF16
from compiler.passes import bfp8_weights, ttnn_building
from compiler.passes.operand_workarounds import AS_IT_IS, enforce, widen_narrow_unsigned
from compiler.passes.rewrite import Replacement, Rewriter
from device.call import Rule, ops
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
)
