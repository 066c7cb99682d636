"""Gradients, batch statistics and AdamW. TTNN's own ops for the last two write several operands at once."""

from functools import partial
from math import prod

from compiler.dialects.shapes import axis_of, free_axes
from compiler.ir.attributes import Attrs
from compiler.ir.graph import Op, Value
from compiler.ir.types import BF16, F32, UI32
from compiler.passes import ttnn_building
from compiler.passes.idioms import cast, reshape, with_scalar
from compiler.passes.operand_workarounds import enforce
from compiler.passes.rewrite import Replacement, Rewriter, Rules

DECOMPOSE, LOWER, WORKAROUNDS = Rules(), Rules(), Rules()


def _blend(b: Rewriter, old: Value, new: Value, kept: float) -> Value:
    return b.op(
        "ttir.add", with_scalar(b, "ttir.multiply", old, kept), with_scalar(b, "ttir.multiply", new, 1 - kept)
    )


def _declared(b: Rewriter, op: Op, values: list[Value]) -> list[Value]:
    return [
        cast(b, reshape(b, x, result.shape), result.dtype)
        for x, result in zip(values, op.results, strict=True)
    ]


@DECOMPOSE.rule("ttir.adamw")
def adamw_to_elementwise(op: Op, b: Rewriter) -> list[Value]:
    attrs, times = op.attrs, partial(with_scalar, b, "ttir.multiply")
    parameter, gradient, mean, power, *peaks = (cast(b, x, F32) for x in op.operands)
    mean = _blend(b, mean, gradient, attrs["beta1"])
    power = _blend(b, power, b.op("ttir.multiply", gradient, gradient), attrs["beta2"])
    peaks = [b.op("ttir.maximum", peak, power) for peak in peaks]
    root = b.op("ttir.sqrt", with_scalar(b, "ttir.div", (peaks or [power])[0], 1 - attrs["beta2_pow"]))
    unbiased = with_scalar(b, "ttir.div", mean, 1 - attrs["beta1_pow"])
    step = times(b.op("ttir.div", unbiased, with_scalar(b, "ttir.add", root, attrs["epsilon"])), attrs["lr"])
    stepped = b.op("ttir.subtract", times(parameter, 1 - attrs["lr"] * attrs["weight_decay"]), step)
    return _declared(b, op, [stepped, mean, power, *peaks])


@DECOMPOSE.rule("ttir.batch_norm_training")
def batch_statistics_then_norm(op: Op, b: Rewriter) -> list[Value]:
    """As in tt-mlir, the statistics that come back are the running ones, moved by the momentum."""
    x, *features = (cast(b, value, F32) for value in op.operands)
    axis = axis_of(op.attrs["dimension"], x.type.rank)
    over: Attrs = {"dim_arg": free_axes(x.type.rank, (axis,), ()), "keep_dim": True}
    mean = b.op("ttir.mean", x, **over)
    centred = b.op("ttir.subtract", x, mean)
    variance = b.op("ttir.mean", b.op("ttir.multiply", centred, centred), **over)
    scale, offset, *old, mean, variance = (
        reshape(b, value, (x.shape[axis],)) for value in (*features, mean, variance)
    )
    normalised = b.op(
        "ttir.batch_norm_inference",
        x,
        scale,
        offset,
        mean,
        variance,
        epsilon=op.attrs["epsilon"],
        dimension=axis,
    )
    running = [_blend(b, *pair, 1 - op.attrs["momentum"]) for pair in zip(old, (mean, variance), strict=True)]
    return _declared(b, op, [normalised, *running])


@LOWER.rule("ttir.embedding_backward")
def lower_embedding_gradient(op: Op, rewriter: Rewriter) -> Value:
    indices, weight, gradient = op.operands
    count, (rows, width) = prod(indices.shape), weight.shape
    flat = partial(ttnn_building.reshape, rewriter)
    operands = [flat(indices, (1, count)), weight, flat(gradient, (1, 1, count, width))]
    result = op.result.type.with_shape((1, 1, rows, width))
    return flat(ttnn_building.lower_as(op, rewriter, "ttnn.embedding_bw", operands, result), weight.shape)


@WORKAROUNDS.rule("ttnn.embedding_bw")
def embedding_gradient_operands(op: Op, rewriter: Rewriter) -> Replacement:
    return enforce(op, rewriter, [(UI32, ttnn_building.ROW_MAJOR), (BF16, None), (BF16, None)], (BF16, None))


PINNED = {"ttnn.embedding_bw": ("input",)}
