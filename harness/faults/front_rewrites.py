"""tt-mlir's past mistakes in canonicalising, decomposing and commuting TTIR."""

from typing import Any

import numpy as np

from compiler.dialects import ttnn
from compiler.dialects.builder import make_op
from compiler.dialects.shapes import slice_ranges
from compiler.ir.attributes import Dense
from compiler.ir.graph import Op, Value
from compiler.ir.types import I64, UI64, Array, DType
from compiler.passes.align_dtypes import cast_to_one_dtype
from compiler.passes.canonicalize.movement import merge_slices
from compiler.passes.canonicalize.structured import matmul_absorbs_batch_reshapes
from compiler.passes.erase_inverse_ops import hoist_reshape, reshape_above
from compiler.passes.fold_broadcasts import make_broadcast_implicit, on_smaller_operands
from compiler.passes.fuse.contractions import bias_into_conv
from compiler.passes.idioms import broadcast, cast, padded, rebuild, reshape
from compiler.passes.lowering.convolution import conv_to_channel_last
from compiler.passes.lowering.elementwise import broadcast_high_axes
from compiler.passes.lowering.matmul import repeat_batches
from compiler.passes.matching import input_of, made_by
from compiler.passes.normalize_types import stored_constant
from compiler.passes.rewrite import Rewriter
from device.call import Call, Kernel
from device.profiles import Profile
from harness.faults.fault import Fault, never


def _merge_any_casts(op: Op, b: Rewriter) -> Value | None:
    x = input_of(op.operands[0], "ttir.typecast")
    return None if x is None else cast(b, x, op.result.dtype)


def _absorb_squeeze_of_either(op: Op, b: Rewriter) -> Value | None:
    matmul = made_by(op.operands[0], "ttir.matmul")
    if matmul is not None and b.uses(matmul.result) == 1 and op.result.shape == (1, *matmul.result.shape):
        operands = []
        for value in matmul.operands:
            x = input_of(value, "ttir.reshape")
            operands.append(x if x is not None and x.shape == (1, *value.shape) else value)
        ranks = [x.type.rank for x in operands]
        if min(ranks) >= 3 and max(ranks) == op.result.type.rank:
            return rebuild(b, matmul, *operands)
    return matmul_absorbs_batch_reshapes(op, b)


def _trust_batch_ranks(op: Op, b: Rewriter) -> Value | None:
    """tt-mlir has no later step that would even out the ranks of two batches."""
    least, most = sorted(value.type.rank for value in op.operands[:2])
    return None if 2 < least < most else repeat_batches(op, b)


def _make_any_broadcast_implicit(op: Op, b: Rewriter) -> Value | None:
    return on_smaller_operands(b, op, [input_of(x, "ttir.broadcast") or x for x in op.operands])


def _is_stretched_above_rank_four(operand: tuple[int, ...], result: tuple[int, ...]) -> bool:
    return len(result) > 4 and padded(operand, len(result)) != result and any(n > 1 for n in operand)


def _broadcast_wrongly_above_rank_four(profile: Profile) -> Profile:
    def wrap(stock: Kernel) -> Kernel:
        def kernel(call: Call, *operands: Array) -> Any:
            return stock(call, *(first_copy_only(x, call.result.shape) for x in operands))

        return kernel

    def first_copy_only(x: Array, shape: tuple[int, ...]) -> Array:
        if not _is_stretched_above_rank_four(x.shape, shape):
            return x
        stretched = np.zeros(shape, x.dtype)
        stretched[tuple(map(slice, padded(x.shape, len(shape))))] = x
        return stretched

    for name in (op.name for op in ttnn.OPS if "binary" in op.traits):
        profile = profile.with_kernel(name, wrap)
    return profile


def _explicit_above_rank_four(op: Op, b: Rewriter) -> Value | None:
    shape = op.result.shape
    operands = [
        broadcast(b, x, shape) if _is_stretched_above_rank_four(x.shape, shape) else x for x in op.operands
    ]
    return broadcast_high_axes(op, b) if operands == op.operands else rebuild(b, op, *operands)


def _implicit_up_to_rank_four(op: Op, b: Rewriter) -> Value | None:
    return make_broadcast_implicit(op, b) if op.result.type.rank <= 4 else None


def _hoist_unit_axes_over_norm(op: Op, b: Rewriter) -> Value | None:
    norm, shape = made_by(op.operands[0], "ttir.rms_norm"), op.result.shape
    if norm is not None and b.uses(norm.result) == 1 and shape[-1:] == (1,):
        last = [extent for extent in shape if extent != 1][-1:]
        if last == list(norm.attrs["normalized_shape"]):
            operands = [reshape(b, norm.operands[0], shape), *norm.operands[1:]]
            return b.insert(make_op(norm.name, operands, [op.result.type], **norm.attrs))
    return hoist_reshape(op, b)


def _has_negative_bound(op: Op) -> bool:
    return bool(min(op.attrs["begins"] + op.attrs["ends"]) < 0 < min(op.attrs["step"]))


def _count_slices_from_the_start(op: Op, b: Rewriter) -> list[Value] | None:
    """The fix covered only `index`, so the source's own slices are kept from the wrong merge."""
    if op.name == "ttir.slice_static" and _has_negative_bound(op):
        spans = slice_ranges(op.operands[0].shape, op.attrs)
        op.attrs = op.attrs | {"begins": tuple(x.start for x in spans), "ends": tuple(x.stop for x in spans)}
    return cast_to_one_dtype(op, b)


def _merge_bounds_as_written(op: Op, b: Rewriter) -> Value | None:
    first = made_by(op.operands[0], "ttir.slice_static")
    if first is None or b.uses(first.result) > 1 or not any(map(_has_negative_bound, (first, op))):
        return merge_slices(op, b)
    outer = zip(first.attrs["begins"], first.attrs["step"], strict=True)
    inner = zip(op.attrs["begins"], op.attrs["ends"], op.attrs["step"], strict=True)
    merged = [
        (origin + stride * begin, origin + stride * (end - 1) + 1, stride * step)
        for (origin, stride), (begin, end, step) in zip(outer, inner, strict=True)
    ]
    begins, ends, steps = zip(*merged, strict=True)
    return b.insert(make_op(op.name, first.operands, [op.result.type], begins=begins, ends=ends, step=steps))


def _keep_low_bits_of_splat(dense: Dense, dtype: DType) -> Dense:
    if dense.dtype in (I64, UI64) and np.unique(dense.data).size == 1:
        return Dense(dense.shape, dtype, dense.data.astype(dtype.carrier))
    return stored_constant(dense, dtype)


def _dequantized_operands(conv: Op, b: Rewriter) -> list[Value]:
    """tt-mlir tried to move each dequantize that has one reader below the convolution."""
    sources = (input_of(value, "ttir.permute") or value for value in conv.operands)
    return [x for x in sources if made_by(x, "ttir.dequantize_unrolled") and b.uses(x) == 1]


def _given_bias_is_unexpected(op: Op, b: Rewriter) -> Value | None:
    assert len(op.operands) == 2 or not _dequantized_operands(op, b), "a quantised conv2d has two operands"
    return conv_to_channel_last(op, b)


def _fused_bias_is_unexpected(op: Op, b: Rewriter) -> Value | None:
    convs = [conv for value in op.operands if (conv := made_by(value, "ttir.conv2d"))]
    is_quantized = any(_dequantized_operands(conv, b) for conv in convs)
    fused = bias_into_conv(op, b)
    assert fused is None or not is_quantized, "a quantised conv2d has two operands"
    return fused


FAULTS = (
    Fault(
        "cast-pair-fold-skips-narrowing",
        "two typecasts become one, though the type between them is narrower",
        blame="canonicalize",
        min_ops=2,
        swaps={"merge-casts": _merge_any_casts},
    ),
    Fault(
        "matmul-absorbs-squeeze-of-one-operand",
        "a matmul absorbs the squeeze of one operand only, which leaves batches of two ranks",
        blame="canonicalize",
        min_ops=3,
        swaps={
            "matmul-absorbs-batch-reshapes": _absorb_squeeze_of_either,
            "repeat-batches": _trust_batch_ranks,
        },
    ),
    Fault(
        "broadcast-made-implicit-on-too-high-axis",
        "a broadcast along an axis outside the last six is left to the kernel",
        blame="fold-broadcasts",
        min_ops=2,
        swaps={"make-broadcast-implicit": _make_any_broadcast_implicit},
    ),
    Fault(
        "reshape-hoisted-over-broadcast-to-rank-five",
        "a hoisted reshape takes a broadcast above rank 4, where the device gets it wrong",
        # The IR is right after every pass.
        blame="device",
        min_ops=3,
        swaps={
            "hoist-reshape-over-broadcast": lambda op, b: reshape_above(op, b, stretching=True),
            # These two swaps are correct rules. They keep a program's own broadcasts from reaching the quirk,
            # so that only the wrong hoist can trigger it.
            "broadcast-high-axes": _explicit_above_rank_four,
            "make-broadcast-implicit": _implicit_up_to_rank_four,
        },
        quirk=_broadcast_wrongly_above_rank_four,
    ),
    Fault(
        "outer-product-sent-through-matmul",
        "a dot_general that contracts one element goes through the matrix unit, and loses f32 bits",
        blame="decompose",
        min_ops=1,
        swaps={"outer-product-to-multiply": never},
    ),
    Fault(
        "negative-pad-passed-to-device",
        "a pad with a negative width is not turned into a slice",
        blame="decompose",
        min_ops=1,
        swaps={"negative-pad-to-slice": never},
    ),
    Fault(
        "trailing-unit-axis-hoisted-over-rms-norm",
        "a reshape that appends axes of extent 1 is hoisted over an rms_norm, which loses its last axis",
        "erase-inverse-ops",
        2,
        {"hoist-reshape": _hoist_unit_axes_over_norm},
    ),
    Fault(
        "negative-index-bounds-merged-as-written",
        "the negative bounds of an index op are merged with another slice as if they counted from the start",
        "canonicalize",
        2,
        {"cast-to-one-dtype": _count_slices_from_the_start, "merge-slices": _merge_bounds_as_written},
    ),
    Fault(
        "wide-splat-truncated-not-saturated",
        "a 64-bit splat keeps its low 32 bits, so that the largest i64 becomes -1",
        "normalize-types",
        2,
        {"stored-constant": _keep_low_bits_of_splat},
    ),
    Fault(
        "dequantized-conv-asserts-no-bias",
        "the compiler crashes on a conv2d that has a bias and a dequantized operand",
        "decompose",
        2,
        {"conv-to-channel-last": _given_bias_is_unexpected, "bias-into-conv": _fused_bias_is_unexpected},
    ),
)
