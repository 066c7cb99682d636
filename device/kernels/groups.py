"""Kernels that work on groups: of channels, and of experts."""

import numpy as np

from compiler.ir.types import Array
from device.call import Call, Kernel, Rule, ops
from device.rules.makers import in_tiles


def _group_norm(call: Call, *operands: Array) -> Array:
    given, (batch, _, pixels, channels) = call.named(operands), call.shape
    groups = call.attrs["num_groups"]
    x = operands[0].astype(np.float64).reshape(batch, pixels, groups, channels // groups)
    x = (x - x.mean((1, 3), keepdims=True)) / np.sqrt(x.var((1, 3), keepdims=True) + call.attrs["epsilon"])
    weight, bias = (
        np.ravel(given.get(name, otherwise))[:channels] for name, otherwise in (("weight", 1), ("bias", 0))
    )
    return np.asarray(x.reshape(call.shape) * weight + bias)


def _sparse_matmul(call: Call, a: Array, b: Array, sparsity: Array) -> Array:
    wide = a.astype(np.float64)
    product = wide @ b if call.attrs["is_input_a_sparse"] else wide[:, :, None, None] @ b
    return np.where(sparsity.reshape(*product.shape[:-2], 1, 1) != 0, product, 0)


KERNELS: dict[str, Kernel] = {"group_norm": _group_norm, "sparse_matmul": _sparse_matmul}
RULES = (
    Rule(
        "flat-image",
        ops("group_norm"),
        "needs its input as [batch, 1, pixels, channels]",
        lambda call: len(call.shape) != 4 or call.shape[1] != 1,
    ),
    in_tiles("sparse_matmul", "a b"),
)
