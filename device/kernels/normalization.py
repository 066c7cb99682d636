"""Softmax and the norms."""

from typing import Any

import numpy as np

from compiler.ir.types import BF16, BFP8, F32, TILE, Array
from device.call import Call, Kernel, Rule, ops
from device.kernels.elementwise import activate
from device.rules.templates import in_tiles, takes


def softmax(x: Array, axis: int) -> Any:
    wide = x.astype(np.float64)
    weights = np.exp(wide - wide.max(axis, keepdims=True, initial=-np.inf))
    return weights / weights.sum(axis, keepdims=True)


def optional(
    call: Call, operands: tuple[Array, ...], name: str, otherwise: float, shape: tuple[int, ...]
) -> Any:
    index = call.op.operand_index(name)
    return otherwise if index is None else operands[index].reshape(shape).astype(np.float64)


def _row_norm(centred: bool) -> Kernel:
    def kernel(call: Call, *operands: Array) -> Any:
        x = np.atleast_1d(operands[0]).astype(np.float64)
        if centred:
            x -= x.mean(-1, keepdims=True)
        x /= np.sqrt((x * x).mean(-1, keepdims=True) + call.attrs["epsilon"])
        row = x.shape[-1:]
        scaled = x * optional(call, operands, "weight", 1, row) + optional(call, operands, "bias", 0, row)
        return scaled.reshape(call.shape)

    return kernel


_rms_norm = _row_norm(centred=False)


def _batch_norm(call: Call, *operands: Array) -> Any:
    x = operands[0]
    channels = (x.shape[1],) + (1,) * (x.ndim - 2)
    mean, variance, weight, bias = (
        optional(call, operands, name, otherwise, channels)
        for name, otherwise in (("running_mean", 0), ("running_var", 1), ("weight", 1), ("bias", 0))
    )
    return (x - mean) / np.sqrt(variance + call.attrs["epsilon"]) * weight + bias


def _activated_rms_norm(call: Call, *operands: Array) -> Array:
    summed = operands[0] + optional(call, operands, "residual_input", 0, call.shape)
    return activate(np.asarray(_rms_norm(call, summed, *operands[1:])), [call.attrs["activation"]])


def _group_norm(call: Call, *operands: Array) -> Array:
    given, (batch, _, pixels, channels) = call.named(operands), call.shape
    groups = call.attrs["num_groups"]
    x = operands[0].astype(np.float64).reshape(batch, pixels, groups, channels // groups)
    x = (x - x.mean((1, 3), keepdims=True)) / np.sqrt(x.var((1, 3), keepdims=True) + call.attrs["epsilon"])
    weight, bias = (
        np.ravel(given.get(name, otherwise))[:channels] for name, otherwise in (("weight", 1), ("bias", 0))
    )
    return np.asarray(x.reshape(call.shape) * weight + bias)


def _row_sums(call: Call, *operands: Array) -> Array:
    """The first column of one tile holds a row's sum of squares, and that of a second tile its sum.

    tt-mlir's description and golden of the RMS form say that it is a mean, but the kernel scales by 1.
    """
    given = call.named(operands)
    x = operands[0].astype(np.float64) + given.get("residual", given.get("residual_input", 0))
    tiles = np.zeros(call.result.shape)
    tiles[..., 0] = (x * x).sum(-1)
    tiles[..., TILE : TILE + 1] = x.sum(-1, keepdims=True)
    return tiles


def _norm_from_sums(call: Call, *operands: Array) -> Array:
    """The number of chips follows from the width of the statistics alone."""
    x, row = operands[0].astype(np.float64), call.shape[-1:]
    sums = operands[1].astype(np.float64).reshape(*x.shape[:-1], -1, 2, TILE)
    moments = sums.sum((-3, -1)) / (row[0] * sums.shape[-3])
    squares, mean = moments[..., :1], moments[..., 1:]
    x = (x - mean) / np.sqrt(squares - mean * mean + call.attrs["epsilon"])
    return np.asarray(
        x * optional(call, operands, "weight", 1, row) + optional(call, operands, "bias", 0, row)
    )


def _if_interleaved(kernel: Kernel) -> Kernel:
    """NaN stands for what the sharded kernels give, so that no guess can come out right."""
    return lambda call, *operands: (
        np.full(call.result.shape, np.nan) if call.memory.is_sharded else kernel(call, *operands)
    )


_SUMMING = "rms_norm_pre_all_gather layer_norm_pre_all_gather"
_FROM_SUMS = "layer_norm_post_all_gather"

KERNELS: dict[str, Kernel] = {
    "softmax": lambda call, x: softmax(x, call.attrs["dimension"]),
    "layer_norm": _row_norm(centred=True),
    "rms_norm": _rms_norm,
    "batch_norm_inference": _batch_norm,
    "dit_rms_norm_unary_fused": _activated_rms_norm,
    "group_norm": _group_norm,
    **dict.fromkeys(_SUMMING.split(), _if_interleaved(_row_sums)),
    _FROM_SUMS: _if_interleaved(_norm_from_sums),
}
# The runtime asks these for the declared dtype.
FORMS = dict.fromkeys(ops(_SUMMING, _FROM_SUMS), lambda call: (call.result.dtype, True))

RULES = (
    in_tiles(_SUMMING),
    in_tiles(_FROM_SUMS, "input stats"),
    takes(_SUMMING, (BF16, BFP8, F32)),
    takes(_FROM_SUMS, (BF16, BFP8, F32), "input stats"),
    takes(_FROM_SUMS, (BF16, F32), "weight bias"),
    Rule("statistics-rank", ops(_SUMMING), "needs an input of rank 4", lambda call: len(call.shape) != 4),
    Rule(
        "flat-image",
        ops("group_norm"),
        "needs its input as [batch, 1, pixels, channels]",
        lambda call: len(call.shape) != 4 or call.shape[1] != 1,
    ),
)
GUESSES = (
    Rule(
        "sharded-statistics",
        ops(_SUMMING, _FROM_SUMS),
        "has a sharded input, for which ttnn runs another kernel, with statistics in another form",
        lambda call: call.memory.is_sharded,
    ),
)
