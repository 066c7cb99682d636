"""tt-mlir's past bugs in lowering to TTNN."""

import numpy as np

from compiler.ir.graph import Op, Value
from compiler.passes import lower_to_ttnn
from compiler.passes.lower_to_ttnn import constant_exponent, lower_as, splat_value
from compiler.passes.rewrite import Rewriter
from compiler.passes.ttnn_building import fill
from harness.faults.fault import Fault

_F32_MANTISSA_BITS = 23


def _allocate_for_zero(op: Op, rewriter: Rewriter) -> Value | None:
    if op.name != "ttir.zeros" and splat_value(op) == 0:
        return lower_as(op, rewriter, "ttnn.empty", [], op.result.type, shape=op.result.shape)
    return lower_to_ttnn.lower_splat(op, rewriter)


def _fill_with_f32(op: Op, rewriter: Rewriter) -> Value | None:
    number = splat_value(op)
    if number is None or op.result.dtype.is_float:
        return lower_to_ttnn.lower_splat(op, rewriter)
    whole = int(np.int64(number).astype(op.result.dtype.carrier))
    dropped = max(abs(whole).bit_length() - _F32_MANTISSA_BITS - 1, 0)
    return fill(rewriter, op.result.type, float(np.copysign(abs(whole) >> dropped << dropped, whole)))


def _scalar_pow_for_any_sign(op: Op, rewriter: Rewriter) -> Value | None:
    number = constant_exponent(op)
    if number is None:
        return None
    return lower_as(op, rewriter, "ttnn.pow_scalar", op.operands[:1], op.result.type, rhs=number)


FAULTS = (
    Fault(
        "zero-constant-lowered-to-empty",
        "a constant of zeros becomes a bare allocation",
        "lower-to-ttnn",
        2,
        {"lower-splat": _allocate_for_zero},
    ),
    Fault(
        "int-splat-carried-as-f32-fill",
        "an integer splat travels as an f32 fill value, and loses its low bits",
        "lower-to-ttnn",
        1,
        {"lower-splat": _fill_with_f32},
    ),
    # The mistake is in lowering, but operand rules first have to hold after the workarounds.
    Fault(
        "negative-exponent-sent-to-scalar-pow",
        "a negative constant exponent goes to the scalar pow, which takes none",
        "apply-workarounds",
        2,
        {"lower-to-scalar-pow": _scalar_pow_for_any_sign},
    ),
)
