"""tt-mlir's past mistakes in fusing TTIR."""

from compiler.dialects.shapes import broadcast_shapes
from compiler.ir.errors import InvalidError
from compiler.ir.graph import Op, Value
from compiler.ir.types import F32
from compiler.passes.fuse.contractions import (
    conv_and_scale,
    matmul_and_bias,
    scale_into_conv,
    scaled_operands,
)
from compiler.passes.fuse.movement import absorb_pad
from compiler.passes.fuse.reductions import is_weight_of, plain_rms_norm, rms_chain, weight_into_rms_norm
from compiler.passes.idioms import cast, rebuild, reshape
from compiler.passes.matching import either_order, input_of, made_by
from compiler.passes.rewrite import Rewriter
from harness.faults.fault import Fault

_LOOKED_THROUGH = ("ttir.permute", "ttir.reshape", "ttir.broadcast", "ttir.typecast")


def _scale_weights_only(op: Op, b: Rewriter) -> Value | None:
    if (match := conv_and_scale(op, b)) is None:
        return None
    conv, scale = match
    operands = scaled_operands(b, conv, scale)[:2] + [cast(b, bias, F32) for bias in conv.operands[2:]]
    return cast(b, rebuild(b, conv, *operands, result_dtype=F32), op.result.dtype)


def _move_scale_down_to_conv(op: Op, b: Rewriter) -> Value | None:
    if (match := conv_and_scale(op, b)) is None:
        return None
    conv, scale = match
    needed, moved, others = {scale}, [], []
    for earlier in reversed(b.ops):
        if not needed.isdisjoint(earlier.results):
            needed.update(earlier.inputs)
            moved.append(earlier)
        else:
            others.append(earlier)
    position = others.index(conv) + 1
    b.ops[:] = reversed([*others[:position], *moved, *others[position:]])
    return scale_into_conv(op, b)


def _strip_any_bias_reshape(op: Op, b: Rewriter) -> Value | None:
    if (match := matmul_and_bias(op, b)) is None:
        return None
    matmul, bias = match
    source = input_of(bias, "ttir.reshape") or bias
    try:
        fits = broadcast_shapes(source.shape, op.result.shape) == op.result.shape
    except InvalidError:
        fits = False
    bias = source if fits else bias
    return b.op("ttir.linear", *matmul.operands, reshape(b, bias, bias.shape or (1,)), **matmul.attrs)


def _absorb_any_pad(op: Op, b: Rewriter) -> Value | None:
    pad = made_by(op.operands[0], "ttir.pad")
    return None if pad is None else absorb_pad(b, op, pad)


def _origin(value: Value) -> Value:
    while move := made_by(value, *_LOOKED_THROUGH):
        value = move.operands[0]
    return value


def _match_through_moves(op: Op, b: Rewriter) -> Value | None:
    for value, weight in either_order(op):
        scaled = made_by(value, "ttir.multiply", "ttir.div")
        if scaled is not None and is_weight_of(weight, value) and (chain := rms_chain(scaled)):
            x, y, epsilon = chain
            if _origin(x) is _origin(y):
                return b.op("ttir.multiply", plain_rms_norm(b, y, epsilon), weight)
    return weight_into_rms_norm(op, b)


def _swallow_input_cast(op: Op, b: Rewriter) -> Value | None:
    fused = weight_into_rms_norm(op, b)
    if fused is None or fused.producer is None:
        return None
    x, weight = fused.producer.operands
    uncast = input_of(x, "ttir.typecast")
    return (
        fused if uncast is None or not uncast.dtype.is_float else rebuild(b, fused.producer, uncast, weight)
    )


FAULTS = (
    Fault(
        "conv-scale-fusion-leaves-bias-unscaled",
        "a scale is folded into a convolution's weights, but not into its bias",
        blame="fuse",
        min_ops=2,
        swaps={"scale-into-conv": _scale_weights_only},
    ),
    Fault(
        "linear-fusion-strips-bias-reshape",
        "matmul + add drops any reshape of the bias, so that a column is added as a row",
        blame="fuse",
        min_ops=3,
        swaps={"linear": _strip_any_bias_reshape},
    ),
    Fault(
        "pad-into-pool-ignores-fill-value",
        "a pool absorbs the pad before it, whatever that pads with",
        blame="fuse",
        min_ops=2,
        swaps={"pad-into-pool": _absorb_any_pad},
    ),
    Fault(
        "rms-norm-fusion-looks-through-permute",
        "the rms_norm matcher takes a permuted or regrouped x for x itself",
        blame="fuse",
        min_ops=8,
        swaps={"weight-into-rms-norm": _match_through_moves},
    ),
    Fault(
        "rms-norm-fusion-swallows-input-cast",
        "a fused rms_norm reads its input from before a cast, but keeps the cast's result type",
        blame="fuse",
        min_ops=8,
        swaps={"weight-into-rms-norm": _swallow_input_cast},
    ),
    Fault(
        "conv-scale-fusion-sinks-def-below-its-user",
        "the ops that give a convolution's scale are moved down to it, past their other users",
        blame="fuse",
        min_ops=4,
        swaps={"scale-into-conv": _move_scale_down_to_conv},
    ),
)
