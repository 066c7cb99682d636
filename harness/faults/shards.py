"""tt-mlir's past bugs in what each chip computes on its shard, and in the layouts of collectives."""

from dataclasses import replace

from compiler.dialects.builder import make_op
from compiler.ir.graph import Op, Value
from compiler.ir.mesh import Cuts
from compiler.ir.shardings import SHARD_OF, WHOLE_OF
from compiler.passes.from_stablehlo.control_flow import composite_to_kernel
from compiler.passes.from_stablehlo.normalization import batch_norm_gradient_to_steps, batch_norm_to_steps
from compiler.passes.from_stablehlo.reduction import reduction_to_argmax
from compiler.passes.idioms import rebuild
from compiler.passes.lowering.collective import partition_rows
from compiler.passes.matching import made_by
from compiler.passes.mesh import partition
from compiler.passes.mesh.building import cuts_behind
from compiler.passes.propagate_row_major import keep_integers_row_major
from compiler.passes.rewrite import Context, Replacement, Rewriter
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


def _cuts_of_operands(op: Op, b: Rewriter) -> list[Cuts | None]:
    """tt-mlir partitions before it imports, so a copy of the ops imported so far is partitioned here."""
    if b.parent.mesh is None:
        return [None] * len(op.operands)
    types = [value.type for value in op.operands]
    trial = replace(b.parent, ops=b.ops, returns=op.operands, result_types=types).clone()
    partition.RULES.settle(trial, Context(b.options, b.context.chip), sweeps=1)
    return list(map(cuts_behind, trial.returns))


def _maximum_read_by_dead_all_reduce(op: Op, b: Rewriter) -> Replacement:
    results = reduction_to_argmax(op, b)
    if results and not b.uses(op.results[0]) and (cuts := _cuts_of_operands(op, b)[0]):
        assert not cuts[op.attrs["dimensions"][0]], "the maximum of an argmax must be unused"
    return results


def _batch_norm_without_sharding_rule(op: Op, b: Rewriter) -> list[Value]:
    if op.name != "stablehlo.batch_norm_inference":
        assert not any(_cuts_of_operands(op, b)), "the operands' shards do not fit the results"
    return (batch_norm_gradient_to_steps if op.name.endswith("grad") else batch_norm_to_steps)(op, b)


def _results_in_order_of_definition(op: Op, b: Rewriter) -> list[Value] | None:
    """A sharded module's composites were inlined, and then outlined again."""
    results, (body,) = composite_to_kernel(op, b), op.regions
    if not results or len(results) != 2 or not all(map(b.uses, op.results)):
        return results
    values, indices = (body.ops.index(x.producer) if x.producer else -1 for x in body.returns)
    is_sharded = any(other.name == WHOLE_OF for other in b.parent.ops)
    return results[::-1] if is_sharded and indices < values else results


def _operands_in_order_of_definition(op: Op, b: Rewriter) -> list[Value] | None:
    """Outlining again put arguments first, and then the results of ops in their order."""

    def position(value: Value) -> int:
        while marker := made_by(value, WHOLE_OF, SHARD_OF):
            value = marker.operands[0]
        return b.ops.index(value.producer) if value.producer else -1

    results = composite_to_kernel(op, b)
    if not results or not any(other.name == WHOLE_OF for other in b.parent.ops):
        return results
    types = [result.type for result in op.results]
    outlined = make_op(op.name, sorted(op.operands, key=position), types, op.regions, **op.attrs)
    results = composite_to_kernel(outlined, b)
    assert results, "the operands do not fit the kernel"
    return results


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
    Fault(
        "sharded-argmax-keeps-dead-all-reduce",
        "along a sharded axis, a dead all_reduce reads the maximum, so that an argmax is not matched",
        "stablehlo-to-ttir",
        5,
        {"reduction-to-argmax": _maximum_read_by_dead_all_reduce},
    ),
    Fault(
        "batch-statistics-lack-sharding-rule",
        "a training batch norm or its gradient gets an operand's shard, and keeps its other shapes whole",
        "stablehlo-to-ttir",
        2,
        dict.fromkeys(
            ("batch-norm-to-steps", "batch-norm-gradient-to-steps"), _batch_norm_without_sharding_rule
        ),
    ),
    Fault(
        "sharded-composite-reorders-results",
        "in a sharded module, a top-k composite that computes its indices first gives them for its values",
        "stablehlo-to-ttir",
        2,
        {"composite-to-kernel": _results_in_order_of_definition},
    ),
    Fault(
        "sharded-composite-reorders-operands",
        "in a sharded module, a composite's kernel gets its operands in the order of their definitions",
        "stablehlo-to-ttir",
        3,
        {"composite-to-kernel": _operands_in_order_of_definition},
    ),
)
