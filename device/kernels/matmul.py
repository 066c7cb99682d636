"""Matrix products, dense and sparse."""

from math import prod

import numpy as np

from compiler.ir.types import Array
from device.attributes import config_field
from device.call import Call, Kernel, Rule, ops
from device.formats import keep_bits
from device.kernels.elementwise import activate
from device.rules.templates import in_tiles

_MATRIX_UNIT_BITS = 10


def _matrix_operand(x: Array) -> Array:
    """A float as the matrix unit reads it: with the low bits of an f32 cut off."""
    return keep_bits(x.astype(np.float32), _MATRIX_UNIT_BITS).astype(np.float64) if x.dtype.kind == "f" else x


def matrix_product(call: Call, a: Array, b: Array) -> Array:
    attrs = call.attrs
    if attrs["transpose_a"] and a.ndim > 1:
        a = a.swapaxes(-1, -2)
    if attrs["transpose_b"] and b.ndim > 1:
        b = b.swapaxes(-1, -2)
    return np.asarray(_matrix_operand(a) @ _matrix_operand(b))


def finish_product(call: Call, product: Array, bias: Array | None) -> Array:
    attrs = call.attrs
    # The runtime drops the `activation` attribute where the program config has one of its own.
    activation = config_field(attrs, "matmul_program_config", "fused_activation") or attrs["activation"]
    return activate(
        np.asarray(product if bias is None else product + bias).reshape(call.result.shape), [activation]
    )


def _matmul(call: Call, a: Array, b: Array, bias: Array | None = None) -> Array:
    return finish_product(call, matrix_product(call, a, b), bias)


def _sparse_matmul(call: Call, a: Array, b: Array, sparsity: Array) -> Array:
    wide = a.astype(np.float64)
    product = wide @ b if call.attrs["is_input_a_sparse"] else wide[:, :, None, None] @ b
    return np.where(sparsity.reshape(*product.shape[:-2], 1, 1) != 0, product, 0)


def _batches_misfit(call: Call) -> bool:
    """A single matrix on the left is reused only among operands of one rank that are not sharded."""
    left, right = (operand.shape[:-2] for operand in call.operands[:2])
    if left == right or prod(right) == 1 or not all(operand.size for operand in call.operands[:2]):
        return False
    is_sharded = any(layout.memory.is_sharded for layout in call.layouts[:2])
    return len(left) != len(right) or prod(left) != 1 or is_sharded


KERNELS: dict[str, Kernel] = {
    "matmul": _matmul,
    "linear": _matmul,
    "sparse_matmul": _sparse_matmul,
}

RULES = (
    in_tiles("sparse_matmul", "a b"),
    Rule(
        "broadcast-batch",
        ops("matmul linear"),
        "needs equal batches, a single matrix on the right, or one of the same rank on the left",
        _batches_misfit,
    ),
)
