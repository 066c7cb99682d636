"""The ops by which the chips of a mesh exchange data.

Their shapes depend on the mesh. `reading/mesh_fit.py` checks them in a source program, and the device
checks them in a compiler's output.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from compiler.dialects import shapes
from compiler.dialects.shapes import axis_of, require
from compiler.dialects.tt import experts
from compiler.dialects.tt.declaring import (
    COMPUTE,
    RECORD,
    SEGMENTS,
    TTIR_EPSILON,
    TTNN_EPSILON,
    Declared,
    as_ttnn,
    axis,
    ttir_op,
    ttnn_op,
    with_facts,
)
from compiler.ir.attributes import Attr, Kind, Record, word_of
from compiler.ir.definition import OpDef
from compiler.ir.graph import Op

_CLUSTER_AXIS, _WORD, _CHIPS = Attr(Kind.UI32), Attr(Kind.RECORD), Attr(Kind.I64_ROWS)
_DIM, _HINT, _PLACE = axis(Kind.SI32), Attr(Kind.UI32, None), Attr(Kind.I64_ARRAY)
_LINKS: dict[str, Declared] = {"sub_device_id": _HINT, "num_links": _HINT, "topology": RECORD}
_NORM: dict[str, Declared] = {
    "cluster_axis": _CLUSTER_AXIS,
    "epsilon": Attr(Kind.F32, TTIR_EPSILON),
    **SEGMENTS,
}
_REDUCE_TYPES = ("sum", "mean", "max", "min", "std", "var", "prod")


def _check(op: Op) -> None:
    rank = op.operands[0].type.rank
    require(op.result.type.rank == rank, "the result must have the input's rank")
    require(op.attrs.get("cluster_axis") in (None, 0, 1), "cluster_axis must be 0 or 1")
    for name in op.definition.axes:
        axis_of(op.attrs[name], rank)
    if "reduce_type" in op.attrs:
        _require_word(op, "reduce_type", _REDUCE_TYPES)
    if "replica_groups" in op.attrs:
        chips = [chip for group in op.attrs["replica_groups"] for chip in group]
        require(chips and sorted(chips) == list(range(len(chips))), "replica_groups must hold each chip once")


def _require_word(op: Op, name: str, words: tuple[str, ...]) -> None:
    require(word_of(op.attrs[name]) in words, f"{name} must be one of {', '.join(words)}")


def _check_all_to_all(op: Op) -> None:
    _check(op)
    count, shape = op.attrs["split_count"], list(op.operands[0].shape)
    require(count == len(op.attrs["replica_groups"][0]), "split_count must be the size of a group")
    require(shape[op.attrs["split_dim"]] % count == 0, f"split_dim cannot be cut into {count} parts")
    shape[op.attrs["split_dim"]] //= count
    shape[op.attrs["concat_dim"]] *= count
    require(tuple(shape) == op.result.shape, f"the result has shape {shape}, not {list(op.result.shape)}")


def _check_permute(op: Op) -> None:
    _check(op)
    pairs = op.attrs["source_target_pairs"]
    require(all(len(pair) == 2 and min(pair) >= 0 for pair in pairs), "needs pairs of chips")
    for chips in zip(*pairs, strict=True):
        require(len(set(chips)) == len(chips), "a chip may send only once, and receive only once")


def _check_mesh_shard(op: Op) -> None:
    _check(op)
    _require_word(op, "shard_direction", ("full_to_shard", "shard_to_full"))
    _require_word(op, "shard_type", ("devices", "replicate", "identity"))
    if word_of(op.attrs["shard_type"]) == "devices":
        rank = op.result.type.rank
        # tt-mlir folds away a cut into one part, whatever dims it names.
        for dim in () if set(op.attrs["shard_shape"]) == {1} else op.attrs["shard_dims"]:
            require(-1 <= dim < rank, f"shard_dims has {dim}, but the tensor has rank {rank}")
        # tt-mlir reads shard_dims alone, and its own tests have shard_shapes that do not agree with those.
        require(min(op.attrs["shard_shape"], default=1) > 0, "shard_shape must be positive")


def _check_point_to_point(op: Op) -> None:
    _check(op)
    for name in ("sender_coord", "receiver_coord"):
        require(len(op.attrs[name]) == 2 and min(op.attrs[name]) >= 0, f"{name} must be a row and a column")


def _check_distribute(op: Op) -> None:
    _check(op)
    for placement in _listed(op, "mapper_config", "placements"):
        kind = word_of(placement)
        require(kind in ("replicate", "shard"), "a placement is either <replicate> or <shard, DIM>")
        if kind == "shard":
            require(
                isinstance(placement, Record) and len(placement.fields) == 2, "<shard, DIM> needs its dim"
            )
            _require_dim(op, placement.fields[1][1])


def _check_aggregate(op: Op) -> None:
    _check(op)
    for dim in _listed(op, "composer_config", "dims"):
        _require_dim(op, dim)


def _listed(op: Op, name: str, key: str) -> tuple[Any, ...]:
    """A config's list with an entry for each axis of its grid."""
    config = op.attrs[name]
    require(isinstance(config, Record) and isinstance(config.get(key), tuple), f"{name} needs its {key}")
    grid = config.get("mesh_shape_override") or ()
    is_grid = isinstance(grid, tuple) and all(isinstance(extent, int) for extent in grid)
    require(is_grid, "mesh_shape_override must be a list of extents")
    return tuple(config.get(key))


def _require_dim(op: Op, dim: object) -> None:
    rank = max(op.result.type.rank, 1)
    require(isinstance(dim, int) and -rank <= dim < rank, f"{dim} is no dim of {op.result.type.shape}")


def _collective(definition: OpDef, check: Callable[[Op], None] = _check) -> OpDef:
    return with_facts(definition, check, communicates=True)


def _on_host(name: str, check: Callable[[Op], None], /, **attrs: Declared) -> OpDef:
    return replace(_collective(ttnn_op(name, "input", None, "closed", **attrs), check), takes_device=True)


_ALL_GATHER = ttir_op("all_gather", "input", None, "closed", all_gather_dim=_DIM, cluster_axis=_CLUSTER_AXIS)
_REDUCING = [
    *(
        ttir_op(name, "input", shapes.same, reduce_type=_WORD, cluster_axis=_CLUSTER_AXIS)
        for name in ("all_reduce", "all_reduce_async")
    ),
    ttir_op("reduce_scatter", "input", None, reduce_type=_WORD, scatter_dim=_DIM, cluster_axis=_CLUSTER_AXIS),
]
_PARTITION = ttir_op("mesh_partition", "input", None, "closed", dim=_DIM, cluster_axis=_HINT)
_NORMS = [
    ttir_op("distributed_rms_norm", "input weight? residual?", shapes.same, "real", **_NORM),
    ttir_op("distributed_layer_norm", "input weight? bias? residual?", shapes.same, "real", **_NORM),
]

OPS = (
    *map(_collective, (_ALL_GATHER, *_REDUCING, _PARTITION, *_NORMS)),
    *(_collective(as_ttnn(definition, **_LINKS, **COMPUTE)) for definition in (_ALL_GATHER, *_REDUCING)),
    _collective(as_ttnn(_PARTITION)),
    replace(
        _collective(
            ttnn_op(
                "distributed_rms_norm",
                "input weight? residual? stats? semaphore?",
                shapes.same,
                "real",
                **(_NORM | _LINKS | COMPUTE | {"epsilon": Attr(Kind.F32, TTNN_EPSILON)}),
                program_config=RECORD,
            )
        ),
        takes_device=True,
    ),
    replace(_collective(as_ttnn(_NORMS[1])), takes_device=True),
    _collective(
        ttir_op(
            "all_to_all",
            "input",
            None,
            "closed",
            split_dim=_DIM,
            concat_dim=_DIM,
            split_count=Attr(Kind.SI32),
            replica_groups=_CHIPS,
        ),
        _check_all_to_all,
    ),
    _collective(
        ttir_op("collective_permute", "input", shapes.same, "closed", source_target_pairs=_CHIPS),
        _check_permute,
    ),
    _collective(ttir_op("collective_broadcast", "input", shapes.same, "closed", replica_groups=_CHIPS)),
    _collective(
        ttir_op(
            "mesh_shard",
            "input",
            None,
            "closed",
            shard_type=_WORD,
            shard_direction=_WORD,
            shard_shape=_PLACE,
            shard_dims=_PLACE,
        ),
        _check_mesh_shard,
    ),
    _collective(
        ttnn_op(
            "point_to_point", "input into?", shapes.same, "closed", sender_coord=_PLACE, receiver_coord=_PLACE
        ),
        _check_point_to_point,
    ),
    _on_host("distribute_tensor", _check_distribute, mapper_config=_WORD, cq_id=_HINT),
    _on_host("aggregate_tensor", _check_aggregate, composer_config=_WORD),
    *experts.RECORDS,
)
