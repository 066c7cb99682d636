"""tt-mlir's past bugs in running attention, convolutions and norms on shards."""

from math import prod

from compiler.dialects import windows
from compiler.dialects.builder import make_op
from compiler.ir.graph import Op
from compiler.ir.types import F32, TILE
from compiler.passes import ttnn_building
from compiler.passes.mesh.building import mesh_in
from compiler.passes.mesh.factors import Factors
from compiler.passes.mesh.partition import on_shards, partition_untouched_axes, shards, split_by_operands
from compiler.passes.operand_workarounds import widen_narrow_unsigned
from compiler.passes.rewrite import Replacement, Rewriter
from compiler.passes.ttnn_building import binary, convert, emit
from harness.faults.fault import Fault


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


FAULTS = (
    Fault(
        "chunked-attention-result-keeps-all-users",
        "on a mesh of two axes, chunked attention takes a shard of the users and still gives them all",
        "partition",
        2,
        {"partition-untouched-axes": _result_for_all_users},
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
)
