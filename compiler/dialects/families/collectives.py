"""The ops by which the chips of a mesh talk. Their shapes depend on the mesh, so the device checks those."""

from collections.abc import Callable
from dataclasses import replace

from compiler.dialects import shapes
from compiler.dialects.records import (
    COMPUTE,
    RECORD,
    SEGMENTS,
    Declared,
    axis,
    counterpart,
    stating,
    ttir_op,
    ttnn_op,
)
from compiler.dialects.shapes import axis_of, require
from compiler.ir.attributes import Attr, Kind
from compiler.ir.definition import OpDef
from compiler.ir.graph import Op

_CLUSTER_AXIS, _WORD, _CHIPS = Attr(Kind.UI32), Attr(Kind.RECORD), Attr(Kind.I64_ROWS)
_DIM, _HINT, _PLACE = axis(Kind.SI32), Attr(Kind.UI32, None), Attr(Kind.I64_ARRAY)
_LINKS: dict[str, Declared] = {"sub_device_id": _HINT, "num_links": _HINT, "topology": RECORD}
_NORM: dict[str, Declared] = {
    "cluster_axis": _CLUSTER_AXIS,
    "epsilon": Attr(Kind.F32, 9.999999747378752e-06),
    **SEGMENTS,
}


def _check(op: Op) -> None:
    rank = op.operands[0].type.rank
    require(op.result.type.rank == rank, "the result must have the input's rank")
    require(op.attrs.get("cluster_axis") in (None, 0, 1), "cluster_axis must be 0 or 1")
    for name in op.definition.axes:
        axis_of(op.attrs[name], rank)


def _talking(definition: OpDef, check: Callable[[Op], None] = _check) -> OpDef:
    return stating(definition, check, communicates=True)


def _on_host(name: str, /, **attrs: Declared) -> OpDef:
    return replace(_talking(ttnn_op(name, "input", None, "closed", **attrs)), takes_device=True)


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
    *map(_talking, (_ALL_GATHER, *_REDUCING, _PARTITION, *_NORMS)),
    *(_talking(counterpart(definition, **_LINKS, **COMPUTE)) for definition in (_ALL_GATHER, *_REDUCING)),
    _talking(counterpart(_PARTITION)),
    replace(
        _talking(
            ttnn_op(
                "distributed_rms_norm",
                "input weight? residual? stats? semaphore?",
                shapes.same,
                "real",
                **(_NORM | _LINKS | COMPUTE | {"epsilon": Attr(Kind.F32, 9.999999960041972e-13)}),
                program_config=RECORD,
            )
        ),
        takes_device=True,
    ),
    replace(_talking(counterpart(_NORMS[1])), takes_device=True),
    _talking(
        ttir_op(
            "all_to_all",
            "input",
            None,
            "closed",
            split_dim=_DIM,
            concat_dim=_DIM,
            split_count=Attr(Kind.SI32),
            replica_groups=_CHIPS,
        )
    ),
    _talking(ttir_op("collective_permute", "input", shapes.same, "closed", source_target_pairs=_CHIPS)),
    _talking(ttir_op("collective_broadcast", "input", shapes.same, "closed", replica_groups=_CHIPS)),
    _talking(
        ttir_op(
            "mesh_shard",
            "input",
            None,
            "closed",
            shard_type=_WORD,
            shard_direction=_WORD,
            shard_shape=_PLACE,
            shard_dims=_PLACE,
        )
    ),
    _talking(
        ttnn_op(
            "point_to_point", "input into?", shapes.same, "closed", sender_coord=_PLACE, receiver_coord=_PLACE
        )
    ),
    _on_host("distribute_tensor", mapper_config=_WORD, cq_id=_HINT),
    _on_host("aggregate_tensor", composer_config=_WORD),
)
