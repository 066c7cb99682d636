"""tt-mlir's past bugs in its workarounds: lossy ones, and missing ones.

Where the old device silently computed a wrong result, the IR is legal and right after every pass, so the
blame is "device".
"""

from collections.abc import Callable

import numpy as np

from compiler.dialects import ttnn
from compiler.dialects.shapes import reduced_axes
from compiler.ir.graph import Op, Value
from compiler.ir.types import BF16, F32, I32, TILE, UI8, UI32, Array, TensorType
from compiler.passes import operand_workarounds
from compiler.passes.idioms import padded
from compiler.passes.lowering.elementwise import align_where_predicate
from compiler.passes.lowering.matmul import apply_activation
from compiler.passes.lowering.reduction import integer_prod_as_multiplies
from compiler.passes.matching import made_by
from compiler.passes.operand_workarounds import compute_in
from compiler.passes.rewrite import Replacement, Rewrite, Rewriter
from compiler.passes.ttnn_building import CONVERSION, binary, convert, emit, fill, reshape, scalar
from device import formats
from device.call import Call, Kernel
from device.profiles import Profile
from harness.faults.fault import Fault, never

_ARITHMETIC = {op.name for op in ttnn.OPS if "binary" in op.traits and "bitwise" not in op.traits}


def _integers_in_bf16(applies: Callable[[Op], bool], otherwise: Rewrite) -> Rewrite:
    def rule(op: Op, rewriter: Rewriter) -> Replacement:
        if applies(op) and op.result.dtype.is_integer:
            return compute_in(op, rewriter, BF16)
        return otherwise(op, rewriter)

    return rule


def _in_both_dtype_rows(applies: Callable[[Op], bool]) -> dict[str, Rewrite]:
    return {
        "float-only-op-in-f32": _integers_in_bf16(applies, operand_workarounds.float_only_op_in_f32),
        "widen-narrow-unsigned": _integers_in_bf16(applies, operand_workarounds.widen_narrow_unsigned),
    }


def _is_reduction(op: Op) -> bool:
    return op.name in ("ttnn.sum", "ttnn.mean", "ttnn.max", "ttnn.min")


def _needs_floats(op: Op) -> bool:
    if op.name in ("ttnn.add", "ttnn.subtract"):
        return op.operands[0].shape != op.operands[1].shape
    return op.name in _ARITHMETIC


def _reshape_as_unsigned(op: Op, rewriter: Rewriter) -> Replacement:
    if op.name != "ttnn.reshape" or op.result.dtype is not I32:
        return operand_workarounds.widen_narrow_unsigned(op, rewriter)
    source = op.operands[0]
    # The old `where` ran in f32. That is reproduced only here, because elsewhere its rounding would be a
    # second bug.
    if where := made_by(source, "ttnn.where"):
        (source,) = compute_in(where, rewriter, F32) or (source,)
    # The cast to ui32 folds into a cast from f32 just before it, as it did upstream.
    if (cast := made_by(source, CONVERSION)) and cast.operands[0].dtype is F32:
        source = cast.operands[0]
    return convert(rewriter, reshape(rewriter, convert(rewriter, source, UI32), op.result.shape), I32)


def _zero_padding_takes_part(profile: Profile) -> Profile:
    def leaking(stock: Kernel) -> Kernel:
        def kernel(call: Call, x: Array) -> Array:
            result = np.asarray(stock(call, x))
            if any(axis >= x.ndim - 2 and x.shape[axis] % TILE for axis in reduced_axes(call.attrs, x.ndim)):
                extreme = np.maximum if call.op.name == "ttnn.max" else np.minimum
                return np.asarray(extreme(result, 0))
            return result

        return kernel

    return profile.with_kernel("ttnn.max", leaking).with_kernel("ttnn.min", leaking)


def _permute_leaves_integers_in_place(stock: Kernel) -> Kernel:
    return lambda call, x: x.reshape(call.result.shape) if call.dtype in (I32, UI32) else stock(call, x)


def _where_of_int32_gives_zeros(stock: Kernel) -> Kernel:
    def kernel(call: Call, *operands: Array) -> Array | tuple[Array, ...]:
        if all(operand.dtype is I32 for operand in call.operands):
            return np.zeros(call.result.shape, np.int32)
        return stock(call, *operands)

    return kernel


def _align_only_for_floats(op: Op, rewriter: Rewriter) -> Replacement:
    """Aligns predicates except for int32.

    Aligning those would make every integer `where` the all-int32 form that has the bug, and the fault would
    be too easy to find.
    """
    return None if op.result.dtype is I32 else align_where_predicate(op, rewriter)


def _where_in_predicate_dtype(stock: Kernel) -> Kernel:
    return lambda call, predicate, *branches: stock(
        call, predicate, *(formats.convert(branch, call.dtype) for branch in branches)
    )


def _keep_unsigned_argmax(op: Op, rewriter: Rewriter, value: Value, declared: TensorType) -> Value:
    function = rewriter.parent
    if op.name != "ttnn.argmax" or rewriter.options.optimization_level == 0 or op.result.dtype is not I32:
        return operand_workarounds.restore_result(op, rewriter, value, declared)
    if rewriter.uses(op.result) != function.returns.count(op.result):
        return operand_workarounds.restore_result(op, rewriter, value, declared)
    value = convert(rewriter, value, layout=op.result.type.layout)
    function.result_types = [value.type if kept is op.result else kept.type for kept in function.returns]
    return value


def _prod_takes_in_zero_padding(op: Op, rewriter: Rewriter) -> Value | None:
    """The old kernel multiplied the tile padding in. The fix pads every vector."""
    shape, rank = op.operands[0].shape, op.operands[0].type.rank
    if rank == 1 or any(axis >= rank - 2 and shape[axis] % TILE for axis in reduced_axes(op.attrs, rank)):
        return fill(rewriter, op.result.type, 0)
    return integer_prod_as_multiplies(op, rewriter)


def _compare_ui8_by_difference(op: Op, rewriter: Rewriter) -> Replacement:
    """The old kernel compared the difference with 0, and a difference of ui8 is never negative."""
    if "comparison" not in op.definition.traits or op.result.dtype is not UI8:
        return operand_workarounds.widen_narrow_unsigned(op, rewriter)
    wide = [convert(rewriter, value, I32) for value in op.operands]
    distance = emit(rewriter, "abs", emit(rewriter, "subtract", *wide))
    compared = emit(rewriter, op.name.removeprefix("ttnn."), distance, scalar(rewriter, distance, 0))
    return convert(rewriter, compared, UI8)


def _where_falls_back_to_products(op: Op, rewriter: Rewriter) -> Value | None:
    """The old kernel stretched rows, or columns, or single elements. Any mixture took the fallback."""
    planes = {padded(operand.shape, 2)[-2:] for operand in op.operands}
    is_mixed = all(len(set(extents)) > 1 for extents in zip(*planes, strict=True))
    if not (is_mixed and planes - {(1, 1), op.result.shape[-2:]} and op.result.dtype.is_float):
        return align_where_predicate(op, rewriter)
    predicate, if_true, if_false = op.operands
    fails = convert(rewriter, emit(rewriter, "logical_not", predicate), op.result.dtype)
    chosen = binary(rewriter, "multiply", emit(rewriter, "logical_not", fails), if_true)
    return binary(rewriter, "add", chosen, binary(rewriter, "multiply", fails, if_false))


def _no_case_for_silu(op: Op, rewriter: Rewriter, value: Value) -> Value:
    """tt-mlir split a linear only for a batched weight, or a bias of several rows."""
    _, weight, bias = op.operands
    if max((*weight.shape[:-2], *bias.shape[:-1]), default=1) > 1:
        assert op.attrs["activation"] != "silu", "the activation is unknown"
    return apply_activation(op, rewriter, value)


FAULTS = (
    Fault(
        "linear-split-drops-fused-activation",
        "splitting linear into matmul and add loses the activation fused into it",
        "apply-workarounds",
        2,
        {"apply-activation": lambda op, rewriter, value: value},
    ),
    Fault(
        "int-reshape-via-uint32-clips-negatives",
        "a cast from f32 merges with the cast to ui32 around an int32 reshape, and clips negatives",
        "apply-workarounds",
        2,
        {"widen-narrow-unsigned": _reshape_as_unsigned},
    ),
    Fault(
        "int-reduction-via-bf16",
        "integer reductions run in bf16",
        "apply-workarounds",
        1,
        _in_both_dtype_rows(_is_reduction),
    ),
    Fault(
        "int-prod-computed-in-bf16",
        "an integer product over an axis runs in bf16",
        "apply-workarounds",
        1,
        {"integer-prod-as-multiplies": _integers_in_bf16(lambda op: True, never)},
    ),
    Fault(
        "int-binary-op-via-bf16",
        "integer binary ops run in bf16; add and subtract only when they broadcast",
        "apply-workarounds",
        1,
        _in_both_dtype_rows(_needs_floats),
    ),
    Fault(
        "max-reduce-sees-tile-padding",
        "max and min are not padded first, and the zeros of the tile padding take part",
        "device",
        1,
        quirk=_zero_padding_takes_part,
    ),
    Fault(
        "int-permute-not-routed-through-f32",
        "32-bit integers go straight to a permute that does not move them",
        "device",
        1,
        quirk=lambda profile: profile.with_kernel("ttnn.permute", _permute_leaves_integers_in_place),
    ),
    Fault(
        "int-where-not-routed-through-f32",
        "an all-int32 where goes straight to a kernel that gives zeros",
        "device",
        1,
        {"align-where-predicate": _align_only_for_floats},
        lambda profile: profile.with_kernel("ttnn.where", _where_of_int32_gives_zeros),
    ),
    Fault(
        "where-predicate-dtype-not-aligned",
        "the predicate keeps its dtype, in which the device computes the whole where",
        "device",
        1,
        {"align-where-predicate": never},
        lambda profile: profile.with_kernel("ttnn.where", _where_in_predicate_dtype),
    ),
    Fault(
        "optimizer-adopts-backend-result-dtype",
        "from level 1, a returned int32 argmax takes the device's ui32, and the signature follows",
        "apply-workarounds",
        1,
        {"restore-result": _keep_unsigned_argmax},
    ),
    Fault(
        "prod-sees-tile-padding",
        "a product along one of the last two axes is not padded first, and the tile padding takes part",
        "apply-workarounds",
        1,
        {"integer-prod-as-multiplies": _prod_takes_in_zero_padding},
    ),
    Fault(
        "ui8-comparison-not-widened",
        "ui8 operands go straight to a comparison that subtracts them, so that neither is ever the smaller",
        "apply-workarounds",
        1,
        {"widen-narrow-unsigned": _compare_ui8_by_difference},
    ),
    Fault(
        "where-of-mixed-broadcasts-multiplies",
        "a where that stretches both rows and columns multiplies, so that an unchosen infinity gives NaN",
        "apply-workarounds",
        1,
        {"align-where-predicate": _where_falls_back_to_products},
    ),
    Fault(
        "linear-split-lacks-silu",
        "splitting linear into matmul and add crashes on a fused silu",
        "apply-workarounds",
        2,
        {"apply-activation": _no_case_for_silu},
    ),
)
