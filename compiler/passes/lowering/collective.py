"""Collectives in the forms that the runtime has."""

from collections.abc import Iterable
from itertools import pairwise

from compiler.dialects.builder import infer_op
from compiler.dialects.shapes import axis_of
from compiler.dialects.tt import experts
from compiler.ir.attributes import Record, word_of
from compiler.ir.errors import UnsupportedError
from compiler.ir.graph import Op, Value
from compiler.ir.types import TILE
from compiler.passes import ttnn_building
from compiler.passes.idioms import reshape
from compiler.passes.mesh.building import all_gather, mesh_in, own_part
from compiler.passes.operand_workarounds import compute_in
from compiler.passes.rewrite import Replacement, Rewriter, Rules
from compiler.passes.ttnn_building import HOST, NARROW_UNSIGNED, ROW_MAJOR, TILED, emit, lower_as

DECOMPOSE, LOWER, WORKAROUNDS = Rules(), Rules(), Rules()

_ON_HOST = ("ttnn.distribute_tensor", "ttnn.aggregate_tensor")
# A tensor can only be sent into one that lies in the same memory.
PINNED = {**dict.fromkeys(_ON_HOST, ("input",)), "ttnn.point_to_point": ("input", "into")}


@DECOMPOSE.rule("ttir.all_reduce", "ttir.all_reduce_async", "ttir.reduce_scatter")
def reduce_after_gathering(op: Op, b: Rewriter) -> Value | None:
    """The runtime's reducing collectives only add, and only floats."""
    value, axis, kind = op.operands[0], op.attrs["cluster_axis"], word_of(op.attrs["reduce_type"])
    if kind == "sum" and value.dtype.is_float:
        return None
    if kind not in ("sum", "max", "min"):
        raise UnsupportedError(f"a reduce_type of {kind} is not supported", op.location, op.name)
    stacked = all_gather(b, reshape(b, value, (1, value.type.size)), 0, axis)
    whole = reshape(b, b.op(f"ttir.{kind}", stacked, dim_arg=(0,), keep_dim=True), value.shape)
    if "scatter_dim" not in op.attrs:
        return whole
    return own_part(b, whole, axis_of(op.attrs["scatter_dim"], value.type.rank), axis)


def route(sender: tuple[int, ...], receiver: tuple[int, ...]) -> list[tuple[int, ...]]:
    """A tensor travels along a row or along a column, so it may have to turn a corner."""
    return [sender, *{(sender[0], receiver[1])} - {sender, receiver}, receiver]


def sent(b: Rewriter, value: Value, into: Value, pairs: Iterable[tuple[int, int]]) -> Value:
    """`into`, but on each receiver the sender's `value`."""
    for pair in pairs:
        stops, carried = b.context.hook(route)(*map(mesh_in(b).coordinates, pair)), value
        for hop, (start, end) in enumerate(pairwise(stops), 2):
            target = into if hop == len(stops) else value
            carried = emit(b, "point_to_point", carried, target, sender_coord=start, receiver_coord=end)
        into = carried
    return into


@LOWER.rule("ttir.collective_permute")
def lower_collective_permute(op: Op, b: Rewriter) -> Value:
    """A chip that nobody sends to gets zeros."""
    zeros = ttnn_building.fill(b, op.result.type, 0)
    return sent(b, op.operands[0], zeros, op.attrs["source_target_pairs"])


@LOWER.rule("ttir.collective_broadcast")
def lower_collective_broadcast(op: Op, b: Rewriter) -> Value:
    pairs = [(group[0], chip) for group in op.attrs["replica_groups"] for chip in group[1:]]
    return sent(b, op.operands[0], op.operands[0], pairs)


@LOWER.rule("ttir.all_to_all")
def lower_all_to_all(op: Op, b: Rewriter) -> Value:
    value, groups, count = op.operands[0], op.attrs["replica_groups"], op.attrs["split_count"]
    cut = axis_of(op.attrs["split_dim"], value.type.rank)
    extent = value.shape[cut] // count
    parts = [ttnn_building.slice_axis(b, value, cut, i * extent, (i + 1) * extent) for i in range(count)]
    # A chip's own part is in its place from the start.
    received = list(parts)
    for sender in range(count):
        for receiver in set(range(count)) - {sender}:
            pairs = [(group[sender], group[receiver]) for group in groups]
            received[sender] = sent(b, parts[receiver], received[sender], pairs)
    return b.insert(infer_op("ttnn.concat", received, {"dim": op.attrs["concat_dim"]}, layout=TILED))


@LOWER.rule("ttir.mesh_shard")
def lower_mesh_shard(op: Op, b: Rewriter) -> Value:
    dims = op.attrs["shard_dims"] if word_of(op.attrs["shard_type"]) == "devices" else (-1, -1)
    if word_of(op.attrs["shard_direction"]) == "full_to_shard":
        places = ((("", "replicate"),) if dim < 0 else (("", "shard"), ("", dim)) for dim in dims)
        mapper = Record("ttnn.mesh_mapper_config", (("placements", tuple(Record("", p) for p in places)),))
        return lower_as(op, b, "ttnn.distribute_tensor", op.operands, op.result.type, mapper_config=mapper)
    extents = tuple(1 if dim < 0 else chips for dim, chips in zip(dims, mesh_in(b).shape, strict=False))
    composer = Record("ttnn.mesh_composer_config", (("dims", dims), ("mesh_shape_override", extents)))
    return lower_as(op, b, "ttnn.aggregate_tensor", op.operands, op.result.type, composer_config=composer)


@DECOMPOSE.rule(*experts.IN_TTIR)
def decline_expert_routing(op: Op, b: Rewriter) -> Value:
    raise UnsupportedError("the built-in compiler does not route tokens to experts", op.location, op.name)


@LOWER.rule("ttir.distributed_rms_norm")
def lower_distributed_rms_norm(op: Op, b: Rewriter) -> Value:
    attrs = {name: op.attrs[name] for name in ("cluster_axis", "epsilon")}
    sizes = (*op.attrs["operandSegmentSizes"], 0, 0)
    return lower_as(
        op, b, "ttnn.distributed_rms_norm", op.operands, op.result.type, operandSegmentSizes=sizes, **attrs
    )


@WORKAROUNDS.rule(*_ON_HOST)
def cut_and_join_on_host(op: Op, b: Rewriter) -> Replacement:
    return compute_in(op, b, None, HOST)


@WORKAROUNDS.rule("ttnn.mesh_partition")
def partition_rows(op: Op, b: Rewriter) -> Replacement:
    """The kernel cannot cut through a tile. Narrow integers are widened first, by another rule."""
    shape = op.result.shape
    axis = axis_of(op.attrs["dim"], len(shape))
    between_tiles = len(shape) > 1 and (axis < len(shape) - 2 or shape[axis] % TILE == 0)
    if between_tiles or op.result.dtype in NARROW_UNSIGNED:
        return None
    return compute_in(op, b, None, ROW_MAJOR)
