"""tt-mlir's past bugs that need a large kernel, batch or contraction."""

from math import prod

import numpy as np

from compiler.ir.graph import Op, Value
from compiler.ir.types import BF16, TILE, Array
from compiler.passes.canonicalize_ttnn import merge_ttnn_reshapes, unit_axis_permute_to_reshape
from compiler.passes.rewrite import Rewriter
from device import formats
from device.call import Call, Kernel, Rule, ops
from device.kernels.matmul import finish_product
from device.profiles import Profile
from harness.faults.fault import Fault

# Upstream measured 2,240,288 bytes for a kernel of 512 taps. Each tap takes two tiles and a row of bf16.
_CONV3D_BYTES_A_TAP = 2 * (2 * TILE * TILE + TILE)
_CONV3D_OTHER_BYTES = 110_368
_L1_BYTES = 1_499_136
_LONGEST_SAFE_CONTRACTION = 50_000
_CONV3D_BUFFERS = Rule(
    "conv3d-buffers",
    ops("conv3d"),
    "needs circular buffers that grow beyond L1",
    lambda call: prod(call.attrs["kernel_size"]) * _CONV3D_BYTES_A_TAP + _CONV3D_OTHER_BYTES > _L1_BYTES,
)


def _a_core_for_each_user(op: Op, b: Rewriter) -> Value | None:
    shape = op.operands[0].shape
    if b.options.optimization_level and len(shape) == 4 and shape[0] == 1 and prod(shape):
        _, users, heads, size = shape
        if op.result.shape == (users, heads * size) and users % TILE == size % TILE == 0:
            assert users <= b.context.chip.cores, "there are more height shards than cores"
    return merge_ttnn_reshapes(op, b)


def _long_sums_kept_in_bf16(profile: Profile) -> Profile:
    """The running sum is rounded after each tile. Upstream saw that matter only past the threshold."""

    def rounding(stock: Kernel) -> Kernel:
        def kernel(call: Call, a: Array, b: Array, *bias: Array) -> Array | tuple[Array, ...]:
            lhs = a.swapaxes(-1, -2) if call.attrs["transpose_a"] and a.ndim > 1 else a
            rhs = b.swapaxes(-1, -2) if call.attrs["transpose_b"] and b.ndim > 1 else b
            depth = lhs.shape[-1]
            if call.result.dtype is not BF16 or depth <= _LONGEST_SAFE_CONTRACTION or rhs.ndim < 2:
                return stock(call, a, b, *bias)
            total = np.zeros((), np.float32)
            for start in range(0, depth, TILE):
                tile = slice(start, start + TILE)
                total = formats.convert(np.asarray(total + lhs[..., tile] @ rhs[..., tile, :]), BF16)
            return finish_product(call, total, bias[0] if bias else None)

        return kernel

    return profile.with_kernel("ttnn.matmul", rounding).with_kernel("ttnn.linear", rounding)


def _users_must_fill_a_rectangle(op: Op, b: Rewriter) -> Value | None:
    """Each user gets a core, row by row, and the query took only cores that form one range."""
    shape, chip = op.operands[0].shape, b.context.chip
    if b.options.optimization_level and op.attrs["permutation"] == (1, 2, 0, 3) and shape[0] == 1:
        _, users, _, size = shape
        is_joined = any(x.name == "ttnn.reshape" and op.result in x.operands for x in b.parent.ops)
        if is_joined and users % TILE == size % TILE == 0 and users <= chip.cores:
            assert users % chip.grid[1] == 0, "the cores form two ranges, and no sub-grid is given"
    return unit_axis_permute_to_reshape(op, b)


FAULTS = (
    Fault(
        "conv3d-channel-block-overflows-l1",
        "a conv3d takes a whole tile of channels at a time, which overflows L1 for a large kernel",
        "apply-workarounds",
        1,
        quirk=lambda profile: profile.with_rule(_CONV3D_BUFFERS),
    ),
    Fault(
        "decode-heads-joined-for-more-users-than-cores",
        "from level 1, a reshape that joins heads is sharded by user, also where there are too few cores",
        "canonicalize-ttnn",
        1,
        {"merge-ttnn-reshapes": _a_core_for_each_user},
    ),
    Fault(
        "long-contraction-summed-in-bf16",
        "a bf16 matmul that contracts more than 50,000 elements keeps its running sum in bf16",
        "device",
        1,
        quirk=_long_sums_kept_in_bf16,
    ),
    Fault(
        "decode-heads-joined-on-ragged-core-grid",
        "from level 1, joining the heads of a decode step crashes if the users fill no whole rows of cores",
        "canonicalize-ttnn",
        2,
        {"unit-axis-permute-to-reshape": _users_must_fill_a_rectangle},
    ),
)
