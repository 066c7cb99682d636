"""tt-mlir's past bugs in clamping integers."""

import numpy as np

from compiler.ir.graph import Op, Value
from compiler.ir.types import F32, I32
from compiler.passes.idioms import cast, with_scalar
from compiler.passes.lower_to_ttnn import lower_one_to_one
from compiler.passes.lowering.elementwise import integer_clamp_as_min_of_max
from compiler.passes.matching import made_by
from compiler.passes.rewrite import Rewriter
from compiler.passes.ttnn_building import convert
from device.call import Rule, ops
from harness.faults.fault import Fault


def _index_without_clamp(b: Rewriter, index: Value, low: int, high: int) -> Value:
    """tt-mlir's importer does not clamp indices, so ours must not bring the bug into every gather."""
    if index.dtype.kind == "unsigned" and index.dtype.bits >= 32:
        index = with_scalar(b, "ttir.minimum", index, high)
    return with_scalar(b, "ttir.minimum", with_scalar(b, "ttir.maximum", cast(b, index, I32), low), high)


def _clamps_integers(op: Op) -> bool:
    """The clamp behind a quantisation is the built-in compiler's own, and is left out."""
    is_clamp = op.name == "ttir.clamp_scalar" and op.result.dtype is I32
    return is_clamp and not made_by(op.operands[0], "ttnn.quantize", "ttnn.requantize")


def _limits_as_floats(op: Op, b: Rewriter) -> list[Value]:
    """From level 1, the optimiser learnt the kernel's dtype and cast the result back."""
    if _clamps_integers(op) and not b.options.optimizes:
        op.attrs = op.attrs | {end: float(np.float32(op.attrs[end])) for end in ("min", "max")}
    return lower_one_to_one(op, b)


def _leave_float_limits(op: Op, b: Rewriter) -> Value | None:
    return None if op.result.dtype is I32 and not b.options.optimizes else integer_clamp_as_min_of_max(op, b)


def _expect_floats(op: Op, b: Rewriter) -> list[Value]:
    values = lower_one_to_one(op, b)
    if _clamps_integers(op) and b.options.optimizes and isinstance(op.attrs["min"], int):
        values[0].type = op.result.type.with_dtype(F32)
        return [convert(b, values[0], I32)]
    return values


_DECLARED_DTYPE = Rule(
    "clamp-result-dtype",
    ops("clamp_scalar"),
    "of i32 gives f32 if its limits are floats, and otherwise i32",
    lambda call: call.dtype is I32 and (call.op.result.dtype is F32) != isinstance(call.attrs["min"], float),
)


FAULTS = (
    Fault(
        "integer-clamp-gets-float-limits",
        "at level 0, the limits of an i32 clamp are written as floats, for which the kernel gives f32",
        "apply-workarounds",
        1,
        {
            "clamped-index": _index_without_clamp,
            "lower-one-to-one": _limits_as_floats,
            "integer-clamp-as-min-of-max": _leave_float_limits,
        },
        lambda profile: profile.with_rule(_DECLARED_DTYPE),
    ),
    Fault(
        "optimizer-expects-floats-from-integer-clamp",
        "from level 1, a clamp of i32 is declared to give f32, though the kernel gives i32",
        "apply-workarounds",
        1,
        {"clamped-index": _index_without_clamp, "lower-one-to-one": _expect_floats},
        lambda profile: profile.with_rule(_DECLARED_DTYPE),
    ),
)
