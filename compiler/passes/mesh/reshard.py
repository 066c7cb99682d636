"""Turns the cutting and joining of tensors into collectives."""

from compiler.ir.attributes import Attrs
from compiler.ir.graph import Op, Value
from compiler.ir.mesh import Cuts
from compiler.ir.shardings import SHARD_OF, WHOLE_OF
from compiler.passes.mesh.building import all_gather, cuts_behind, mesh_in, own_part, word
from compiler.passes.rewrite import Rewriter, Rules

SHARDS, WHOLES = Rules(), Rules()

# An all-to-all takes a transfer for each pair of chips; past this many, gathering is cheaper.
_MOST_EXCHANGING = 4


def gathered(b: Rewriter, value: Value, cuts: Cuts, kept: Cuts) -> Value:
    """From `cuts` to `kept`, which they begin with. The minor axis is joined first."""
    for dim, (axes, stay) in enumerate(zip(cuts, kept, strict=True)):
        for axis in reversed(axes[len(stay) :]):
            value = all_gather(b, value, dim, axis)
    return value


def parted(b: Rewriter, value: Value, kept: Cuts, cuts: Cuts) -> Value:
    """From `kept` to `cuts`, which begin with them."""
    for dim, (axes, stay) in enumerate(zip(cuts, kept, strict=True)):
        for axis in axes[len(stay) :]:
            value = own_part(b, value, dim, axis)
    return value


def _shared(have: Cuts, want: Cuts) -> Cuts:
    """The axes that both begin with. A mesh has two, so that is all of them, the first, or none."""
    pairs = zip(have, want, strict=True)
    return tuple(ours if ours == theirs else ours[:1] * (ours[:1] == theirs[:1]) for ours, theirs in pairs)


def _shard_behind(op: Op) -> tuple[Value, Cuts] | None:
    source, have = op.operands[0].producer, cuts_behind(op.operands[0])
    return (source.operands[0], have) if source and have else None


@SHARDS.rule(SHARD_OF)
def move_axis_by_all_to_all(op: Op, b: Rewriter) -> Value | None:
    if (behind := _shard_behind(op)) is None:
        return None
    (value, have), want, mesh = behind, op.attrs["cuts"], mesh_in(b)
    kept = _shared(have, want)
    lost, gained = (
        [(dim, axis) for dim, axes in enumerate(cuts) for axis in axes[len(kept[dim]) :]]
        for cuts in (have, want)
    )
    if len(lost) != 1 or len(gained) != 1 or lost[0][1] != gained[0][1]:
        return None
    (joined, axis), (cut, _) = lost[0], gained[0]
    if mesh.shape[axis] > _MOST_EXCHANGING:
        return None
    groups = tuple(map(tuple, mesh.groups([axis])))
    attrs: Attrs = {
        "split_dim": cut,
        "concat_dim": joined,
        "split_count": mesh.shape[axis],
        "replica_groups": groups,
    }
    return b.op("ttir.all_to_all", value, result_shape=op.result.shape, **attrs)


@SHARDS.rule(SHARD_OF)
def reshard(op: Op, b: Rewriter) -> Value | None:
    if (behind := _shard_behind(op)) is None:
        return None
    (value, have), want = behind, op.attrs["cuts"]
    kept = _shared(have, want)
    return parted(b, gathered(b, value, have, kept), kept, want)


def _on_host(b: Rewriter, value: Value, major: Cuts, direction: str) -> Value:
    """The host cuts and joins along at most one mesh axis for each dim."""
    mesh, dims = mesh_in(b), {axes[0]: dim for dim, axes in enumerate(major) if axes}
    resized = mesh.shard_shape if direction == "full_to_shard" else mesh.whole_shape
    return b.op(
        "ttir.mesh_shard",
        value,
        result_shape=resized(value.shape, major),
        shard_type=word("shard_type", "devices"),
        shard_direction=word("shard_direction", direction),
        shard_shape=tuple(map(mesh.parts, major)),
        shard_dims=(dims.get(0, -1), dims.get(1, -1)),
    )


@SHARDS.rule(SHARD_OF)
def distribute_argument(op: Op, b: Rewriter) -> Value | None:
    value, cuts = op.operands[0], op.attrs["cuts"]
    major = tuple(axes[:1] for axes in cuts)
    if value.producer or not any(cuts):
        return None
    return parted(b, _on_host(b, value, major, "full_to_shard"), major, cuts)


@SHARDS.rule(SHARD_OF)
def keep_own_part(op: Op, b: Rewriter) -> Value:
    return parted(b, op.operands[0], ((),) * op.result.type.rank, op.attrs["cuts"])


@WHOLES.rule(WHOLE_OF)
def aggregate_result(op: Op, b: Rewriter) -> Value | None:
    if b.uses(op.result) > b.parent.returns.count(op.result):
        return None
    major = tuple(axes[:1] for axes in op.attrs["cuts"])
    return _on_host(b, gathered(b, op.operands[0], op.attrs["cuts"], major), major, "shard_to_full")


@WHOLES.rule(WHOLE_OF)
def gather_whole(op: Op, b: Rewriter) -> Value:
    return gathered(b, op.operands[0], op.attrs["cuts"], ((),) * op.result.type.rank)


@WHOLES.rule("ttir.mesh_partition")
def scatter_while_reducing(op: Op, b: Rewriter) -> Value | None:
    source = op.operands[0].producer
    if source is None or source.name != "ttir.all_reduce" or b.uses(source.result) > 1:
        return None
    if source.attrs["cluster_axis"] != op.attrs["cluster_axis"]:
        return None
    attrs = source.attrs | {"scatter_dim": op.attrs["dim"]}
    return b.op("ttir.reduce_scatter", *source.operands, result_shape=op.result.shape, **attrs)
