"""The collectives that route the tokens of a mixture of experts between the chips that hold the experts."""

from dataclasses import replace

from compiler.dialects.shapes import require
from compiler.dialects.tt.declaring import SEGMENTS, as_ttnn, ttir_op, ttnn_op, with_facts
from compiler.ir.attributes import Attr, Kind
from compiler.ir.definition import OpDef
from compiler.ir.graph import Op

_NUMBER = Attr(Kind.I64)
_RING = {"num_devices": _NUMBER, "cluster_axis": _NUMBER}
_SCORED = "input_tensor expert_indices expert_scores expert_mapping"
_BUFFERS = "dispatched_buffer? indices_buffer? scores_buffer? cross_device_semaphore?"
_ROUTING = ("expert_indices", "expert_metadata", "expert_mapping")


def _lists_owners(op: Op) -> bool:
    """Whether the mapping is [chips, experts] and names each owner, and not [experts, chips] and one-hot."""
    return op.name.endswith("_metadata")


def _check(op: Op) -> None:
    names = op.definition.operand_names(len(op.operands), op.attrs)
    for name, value in zip(names, op.operands, strict=True):
        rank = 2 if name == "expert_mapping" and op.name == "ttnn.all_to_all_dispatch_metadata" else 4
        require(name.endswith("_buffer") or value.type.rank == rank, f"{name} must have rank {rank}")
    rank = 3 if _lists_owners(op) else 4
    require(all(value.type.rank == rank for value in op.results), f"each result must have rank {rank}")
    for name in ("num_devices", "num_experts_per_tok", "reduction_size"):
        require(op.attrs.get(name, 1) > 0, f"{name} must be positive")
    require(op.attrs.get("cluster_axis", 0) in (0, 1), "cluster_axis must be 0 or 1")
    require(op.attrs.get("output_shard_dim", 1) in (1, 2), "output_shard_dim must be 1 or 2")


def _limit(op: Op, position: int) -> int:
    mapping = op.definition.tensor(op, "expert_mapping")
    if op.operands[position] is mapping:
        return mapping.shape[-2] if _lists_owners(op) else 2
    return mapping.shape[-1 if _lists_owners(op) else -2]


def _routing(definition: OpDef, results: int) -> OpDef:
    selectors = tuple(name for name in definition.operands if name in _ROUTING)
    limits = dict.fromkeys(selectors, _limit)
    return with_facts(
        definition, _check, communicates=True, results=results, selectors=selectors, limits=limits
    )


_ALIKE_IN_BOTH = (
    _routing(ttir_op("all_to_all_dispatch", "input_tensor expert_indices expert_mapping", None, **_RING), 2),
    _routing(
        ttir_op(
            "all_to_all_combine",
            "input_tensor expert_metadata expert_mapping",
            None,
            **_RING,
            num_experts_per_tok=_NUMBER,
            output_shard_dim=Attr(Kind.I64, 2),
        ),
        1,
    ),
    _routing(
        ttir_op(
            "moe_expert_token_remap",
            "topk_tensor expert_mapping expert_metadata",
            None,
            reduction_size=_NUMBER,
        ),
        2,
    ),
)
RECORDS = (
    *_ALIKE_IN_BOTH,
    *(replace(as_ttnn(definition), check=_check) for definition in _ALIKE_IN_BOTH),
    _routing(ttir_op("all_to_all_dispatch_metadata", _SCORED, None, **_RING), 3),
    _routing(ttnn_op("all_to_all_dispatch_metadata", f"{_SCORED} {_BUFFERS}", None, **_RING, **SEGMENTS), 3),
)
IN_TTIR = tuple(record.name for record in RECORDS if record.name.startswith("ttir."))
