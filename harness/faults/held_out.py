"""More of tt-mlir's past bugs, taken in order from its log. The search was developed without them."""

from collections.abc import Callable
from math import prod

import numpy as np

from compiler.dialects import windows
from compiler.dialects.builder import make_op
from compiler.ir.graph import Function, Op, Value
from compiler.ir.shardings import CONSTRAINT
from compiler.ir.types import BF16, F32, TILE, Array
from compiler.passes import ttnn_building
from compiler.passes.canonicalize_ttnn import merge_ttnn_reshapes
from compiler.passes.complex_to_pairs import as_pairs
from compiler.passes.erase_inverse_ops import hoist_reshape
from compiler.passes.from_stablehlo.control_flow import composite_to_kernel
from compiler.passes.from_stablehlo.indexing import gather_rows
from compiler.passes.from_stablehlo.pooling import window_to_cumsum
from compiler.passes.from_stablehlo.reduction import is_neutral, reduction_to_argmax
from compiler.passes.idioms import cast, reshape
from compiler.passes.matching import made_by, splat
from compiler.passes.mesh.building import mesh_in
from compiler.passes.mesh.factors import Factors
from compiler.passes.mesh.partition import on_shards, partition_untouched_axes, shards, split_by_operands
from compiler.passes.operand_workarounds import AS_IT_IS, enforce, widen_narrow_unsigned
from compiler.passes.rewrite import Replacement, Rewriter
from compiler.passes.ttnn_building import binary, convert, emit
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
_SPARSITY_IN_ROWS = Rule(
    "sparsity-layout", ops("sparse_matmul"), "needs a row-major sparsity", lambda call: call.layouts[2].tiled
)


def _origin(value: Value) -> Value:
    """The value at the start of a chain of ops that have one operand each."""
    while value.producer is not None and len(value.producer.operands) == 1:
        value = value.producer.operands[0]
    return value


def _starts_read_for_argmax(op: Op, b: Rewriter) -> list[Value]:
    """The initial values that upstream's argmax matcher went on to read. It stopped at a wrong one."""
    if len(op.results) != 2 or b.uses(op.results[0]) or not made_by(_origin(op.operands[1]), "ttir.arange"):
        return []
    return op.operands[2:] if is_neutral(op.operands[2], "max") else op.operands[2:3]


def _count_on_a_defining_op(op: Op, b: Rewriter) -> Replacement:
    for start in _starts_read_for_argmax(op, b):
        assert _origin(start).producer is not None, "an initial value has no defining op"
    return reduction_to_argmax(op, b)


def _read_as_signed(starts: list[Value]) -> None:
    for start in starts:
        is_wide_unsigned = start.dtype.kind == "unsigned" and start.dtype.bits >= 32
        assert not is_wide_unsigned or splat(_origin(start)) is None, "an unsigned constant is read as signed"


def _window_starts_read_as_signed(op: Op, b: Rewriter) -> Replacement:
    _read_as_signed(op.operands[len(op.results) :])
    return window_to_cumsum(op, b)


def _argmax_starts_read_as_signed(op: Op, b: Rewriter) -> Replacement:
    _read_as_signed(_starts_read_for_argmax(op, b))
    return reduction_to_argmax(op, b)


def _attention_without_a_head_axis(op: Op, b: Rewriter) -> Replacement:
    results = composite_to_kernel(op, b)
    fused = made_by(_origin(results[0]), "ttir.scaled_dot_product_attention") if results else None
    if fused is None or "attention" not in op.attrs["name"] or op.operands[0].type.rank != 3:
        return results
    return b.insert(make_op(fused.name, op.operands, [op.result.type], **fused.attrs))


def _integers_through_embedding(op: Op, b: Rewriter) -> Value:
    x, attrs, rows = op.operands[0], op.attrs, gather_rows(op, b)
    partial = {axis for axis, size in enumerate(attrs["slice_sizes"]) if size != x.shape[axis]}
    is_lookup = len(partial) <= 1 and partial <= set(attrs["start_index_map"])
    if not (x.dtype.is_integer and is_lookup) or attrs["operand_batching_dims"]:
        return rows
    return cast(b, cast(b, rows, BF16), rows.dtype)


def _retyped_only(is_missed: Callable[[Op], bool]) -> Callable[[Function], Function]:
    """A lowering to pairs that gives some ops' results the new last axis, but does not adapt the ops."""

    def lower(function: Function) -> Function:
        missed = [op for op in function.ops if is_missed(op) and op.result.dtype.is_complex]
        paired = as_pairs(function)
        for new in paired.ops:
            if any(new.name == op.name and new.attrs == op.attrs for op in missed):
                new.result.type = new.result.type.with_shape((*new.result.shape, 2))
        return paired

    return lower


def _reshards(op: Op) -> bool:
    if op.name == CONSTRAINT:
        return op.attrs["at"] == "value" and any(op.attrs["cuts"])
    return op.name == "stablehlo.all_to_all"


def _result_for_all_users(op: Op, b: Rewriter) -> Replacement:
    is_chunked = op.name == "ttir.chunked_scaled_dot_product_attention"
    if is_chunked and min(mesh_in(b).shape) > 1 and (split := split_by_operands(op, b)):
        return b.insert(make_op(op.name, shards(op, b, split), [op.result.type], **op.attrs))
    return partition_untouched_axes(op, b)


def _groups_of_the_whole(op: Op, b: Rewriter) -> Replacement:
    if op.name == "ttir.conv2d" and op.attrs["groups"] > 1:
        channel = windows.conv_axes(op.attrs)[3]
        image = [axis if axis == channel else None for axis in range(4)]
        factors: Factors = [image, [channel, None, None, None], image][: len(op.operands)]
        split = split_by_operands(op, b, factors)
        if split and op.attrs["groups"] % mesh_in(b).parts(split.result[channel]) == 0:
            return on_shards(op, b, split)
    return partition_untouched_axes(op, b)


def _sum_of_squares_for_their_mean(op: Op, b: Rewriter) -> Replacement:
    if op.name != "ttnn.distributed_rms_norm" or not op.result.type.size:
        return widen_narrow_unsigned(op, b)
    shape, axis = op.result.shape, op.attrs["cluster_axis"]
    names = op.definition.operand_names(len(op.operands), op.attrs)
    if "weight" in names and shape[-2:-1] == (TILE,) == (prod(shape[:-1]),) and not shape[-1] % TILE:
        return widen_narrow_unsigned(op, b)
    given = {name: convert(b, value, F32) for name, value in zip(names, op.operands, strict=True)}
    x = emit(b, "add", given["input"], given["residual"]) if "residual" in given else given["input"]
    last = len(shape) - 1
    own = emit(b, "sum", emit(b, "multiply", x, x), dim_arg=(last,), keep_dim=True)
    each = own.type.with_shape((*shape[:-1], mesh_in(b).shape[axis]))
    gathered = b.insert(make_op("ttnn.all_gather", [own], [each], all_gather_dim=last, cluster_axis=axis))
    mean = emit(b, "mean", gathered, dim_arg=(last,), keep_dim=True)
    stable = emit(b, "add", mean, ttnn_building.fill(b, mean.type, op.attrs["epsilon"]))
    x = binary(b, "multiply", x, emit(b, "rsqrt", stable))
    if "weight" in given:
        x = binary(b, "multiply", x, ttnn_building.reshape(b, given["weight"], shape[-1:]))
    return convert(b, x, op.result.dtype)


def _hoist_unit_axes_over_norm(op: Op, b: Rewriter) -> Value | None:
    norm, shape = made_by(op.operands[0], "ttir.rms_norm"), op.result.shape
    if norm is not None and b.uses(norm.result) == 1 and shape[-1:] == (1,):
        last = [extent for extent in shape if extent != 1][-1:]
        if last == list(norm.attrs["normalized_shape"]):
            operands = [reshape(b, norm.operands[0], shape), *norm.operands[1:]]
            return b.insert(make_op(norm.name, operands, [op.result.type], **norm.attrs))
    return hoist_reshape(op, b)


def _a_core_for_each_user(op: Op, b: Rewriter) -> Value | None:
    shape = op.operands[0].shape
    if b.options.optimization_level and len(shape) == 4 and shape[0] == 1 and prod(shape):
        _, users, heads, size = shape
        if op.result.shape == (users, heads * size) and users % TILE == size % TILE == 0:
            assert users <= b.context.chip.cores, "there are more height shards than cores"
    return merge_ttnn_reshapes(op, b)


def _arange_bounds_read_as_signless(op: Op, b: Rewriter) -> Replacement:
    assert op.name != "ttnn.arange" or not b.options.optimization_level, "the bounds must be signless"
    return widen_narrow_unsigned(op, b)


def _sparsity_left_to_the_optimiser(op: Op, b: Rewriter) -> Replacement:
    """The old device needed a workaround here, which only level 0 applied."""
    if op.name == "ttnn.sparse_matmul" and not b.options.optimization_level:
        return enforce(op, b, [AS_IT_IS, AS_IT_IS, (None, ttnn_building.ROW_MAJOR)], AS_IT_IS)
    return widen_narrow_unsigned(op, b)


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


FAULTS = (
    Fault(
        "argmax-start-without-defining-op",
        "the argmax matcher crashes on an initial value that comes from an argument",
        "stablehlo-to-ttir",
        2,
        {"reduction-to-argmax": _count_on_a_defining_op},
    ),
    Fault(
        "attention-composite-keeps-rank-three-query",
        "single-head attention is handed on without the head axis that TTIR's op needs",
        "stablehlo-to-ttir",
        1,
        {"composite-to-kernel": _attention_without_a_head_axis},
    ),
    Fault(
        "chunked-attention-result-keeps-all-users",
        "on a mesh of two axes, chunked attention takes a shard of the users and still gives them all",
        "partition",
        2,
        {"partition-untouched-axes": _result_for_all_users},
    ),
    Fault(
        "unsigned-start-read-as-signed",
        "the import of a window reduction or an argmax crashes on a constant initial value of ui32 or ui64",
        "stablehlo-to-ttir",
        2,
        {
            "window-to-cumsum": _window_starts_read_as_signed,
            "reduction-to-argmax": _argmax_starts_read_as_signed,
        },
    ),
    Fault(
        "conv3d-channel-block-overflows-l1",
        "a conv3d takes a whole tile of channels at a time, which overflows L1 for a large kernel",
        "apply-workarounds",
        1,
        quirk=lambda profile: profile.with_rule(_CONV3D_BUFFERS),
    ),
    Fault(
        "optimizer-asserts-signless-arange",
        "from level 1, the query for an arange's constraints crashes on its signed bounds",
        "apply-workarounds",
        1,
        {"widen-narrow-unsigned": _arange_bounds_read_as_signless},
    ),
    Fault(
        "decode-heads-joined-for-more-users-than-cores",
        "from level 1, a reshape that joins heads is sharded by user, also where there are too few cores",
        "canonicalize-ttnn",
        1,
        {"merge-ttnn-reshapes": _a_core_for_each_user},
    ),
    Fault(
        "sparsity-workaround-skipped-by-optimizer",
        "from level 1, the sparsity of a sparse matmul is not made row-major",
        "apply-workarounds",
        1,
        {"widen-narrow-unsigned": _sparsity_left_to_the_optimiser},
        lambda profile: profile.with_rule(_SPARSITY_IN_ROWS),
    ),
    Fault(
        "complex-reshard-not-lowered",
        "a complex tensor that moves between chips is left out of the lowering to pairs",
        "complex-to-pairs",
        1,
        {"as-pairs": _retyped_only(_reshards)},
    ),
    Fault(
        "distributed-rms-norm-sums-squares",
        "a distributed rms_norm that does not fit the fused kernel takes a sum of squares for their mean",
        "apply-workarounds",
        2,
        {"widen-narrow-unsigned": _sum_of_squares_for_their_mean},
    ),
    Fault(
        "sharded-conv-keeps-global-groups",
        "a grouped convolution whose channels are sharded keeps the group count of the whole",
        "partition",
        2,
        {"partition-untouched-axes": _groups_of_the_whole},
    ),
    Fault(
        "int-gather-via-bf16-embedding",
        "a gather of integers along one axis becomes an embedding, which rounds them to bf16",
        "stablehlo-to-ttir",
        1,
        {"gather-rows": _integers_through_embedding},
    ),
    Fault(
        "long-contraction-summed-in-bf16",
        "a bf16 matmul that contracts more than 50,000 elements keeps its running sum in bf16",
        "device",
        1,
        quirk=_long_sums_kept_in_bf16,
    ),
    Fault(
        "trailing-unit-axis-hoisted-over-rms-norm",
        "a reshape that appends axes of extent 1 is hoisted over an rms_norm, which loses its last axis",
        "erase-inverse-ops",
        2,
        {"hoist-reshape": _hoist_unit_axes_over_norm},
    ),
    Fault(
        "complex-gather-keeps-its-dimensions",
        "a gather of complex numbers gets the type of pairs, but keeps its slice sizes and offset axes",
        "complex-to-pairs",
        1,
        {"as-pairs": _retyped_only(lambda op: op.name == "stablehlo.gather")},
    ),
)
