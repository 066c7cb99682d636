"""tt-mlir's past bugs in what each chip computes on its shard, and in the layouts of collectives."""

from compiler.ir.graph import Op, Value
from compiler.passes.idioms import rebuild
from compiler.passes.lowering.collective import partition_rows
from compiler.passes.matching import made_by
from compiler.passes.mesh import partition
from compiler.passes.propagate_row_major import keep_integers_row_major
from compiler.passes.rewrite import Replacement, Rewriter
from compiler.passes.ttnn_building import layout_of, rebuild_all
from harness.faults.fault import Fault


def _top_k_keeps_global_results(op: Op, b: Rewriter) -> Replacement:
    """The sharding rule for top-k covered only rank 2."""
    lacks_rule = op.name == "ttir.topk" and op.operands[0].type.rank != 2
    if lacks_rule and (split := partition.split_by_operands(op, b)):
        return rebuild_all(b, op, partition.shards(op, b, split), [value.type for value in op.results])
    return partition.partition_untouched_axes(op, b)


def _count_from_zero_on_each_chip(op: Op, b: Rewriter) -> Value | None:
    iota = made_by(op.operands[0], "ttir.arange")
    if iota is None or not op.attrs["cuts"][axis := iota.attrs["arange_dimension"]]:
        return partition.shard_the_operands_too(op, b)
    end = iota.attrs["start"] + iota.attrs["step"] * op.result.shape[axis]
    return rebuild(b, iota, end=end, result_shape=op.result.shape)


def _gather_rows_into_tiles(op: Op, b: Rewriter) -> Value | None:
    if op.name != "ttnn.all_gather":
        return keep_integers_row_major(op, b)
    if not layout_of(op.operands[0]).tiled or (value := keep_integers_row_major(op, b)) is None:
        return None
    # The operand is row-major by now, but the result keeps its tiled type and is not converted.
    assert value.producer is not None
    (gathered,) = value.producer.operands
    gathered.type = op.result.type
    return gathered


def _row_major_only_at_level_zero(op: Op, b: Rewriter) -> Replacement:
    return None if b.options.optimization_level else partition_rows(op, b)


FAULTS = (
    Fault(
        "sharded-topk-keeps-global-batch",
        "a top-k of any rank but 2 gets its operand's shard, and still declares the whole batch",
        "partition",
        2,
        {"partition-untouched-axes": _top_k_keeps_global_results},
    ),
    Fault(
        "sharded-iota-restarts-on-each-chip",
        "an iota that is sharded along its own axis counts from 0 on every chip",
        "partition",
        2,
        {"shard-the-operands-too": _count_from_zero_on_each_chip},
    ),
    Fault(
        "row-major-propagation-stops-at-all-gather",
        "from level 1, a row-major integer input reaches an all_gather whose result stays tiled",
        "propagate-row-major",
        2,
        {"keep-integers-row-major": _gather_rows_into_tiles},
    ),
    Fault(
        "optimizer-leaves-mesh-partition-tiled",
        "from level 1, mesh_partition is not made row-major, and the device cannot cut through tiles",
        "apply-workarounds",
        2,
        {"partition-rows": _row_major_only_at_level_zero},
    ),
)
