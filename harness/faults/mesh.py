"""Bugs that tt-mlir had in partitioning for several chips."""

from compiler.dialects.builder import make_op
from compiler.ir.graph import Op, Value
from compiler.ir.shardings import SHARD_OF, WHOLE_OF
from compiler.passes.lowering.collective import sent
from compiler.passes.matching import input_of, made_by
from compiler.passes.mesh import partition
from compiler.passes.mesh.building import all_reduce, cuts_behind, mesh_in, whole_of
from compiler.passes.mesh.factors import Factors
from compiler.passes.mesh.partition import on_shards, shards, split_by_operands
from compiler.passes.rewrite import Replacement, Rewriter
from harness.faults.fault import Fault


def _sliced_along_cuts(op: Op, b: Rewriter, divided: tuple[str, ...]) -> Replacement:
    split = split_by_operands(op, b, [[*range(op.result.type.rank)]])
    if split is None:
        return None
    parts = list(map(mesh_in(b).parts, split.result))
    bounds = {name: list(zip(op.attrs[name], parts, strict=True)) for name in ("begins", "ends")}
    is_plain = all(step == 1 for step in op.attrs["step"])
    if not is_plain or any(at < 0 or at % count for pairs in bounds.values() for at, count in pairs):
        return partition.partition_slice(op, b)
    return on_shards(
        op, b, split, **{name: tuple(at // count for at, count in bounds[name]) for name in divided}
    )


def _reshape_to_the_whole(op: Op, b: Rewriter) -> Replacement:
    source, value = op.operands[0].producer, partition.partition_reshape(op, b)
    if value is None and source is not None and cuts_behind(op.operands[0]) and op.result.type.size:
        return b.insert(make_op("ttir.reshape", source.operands, [op.result.type], shape=op.result.shape))
    return value


def _sum_over_rows_of_the_table(op: Op, b: Rewriter) -> Replacement:
    if op.name == "ttir.embedding":
        indices, table = (value.type.rank for value in op.operands)
        factors: Factors = [[*range(indices)], [*[None] * (table - 2), -1, indices]]
        if (split := split_by_operands(op, b, factors)) and split.partial:
            rows = b.op(op.name, *shards(op, b, split), result_dtype=op.result.dtype)
            return whole_of(b, all_reduce(b, rows, "sum", split.partial), split.result)
    return partition.partition_untouched_axes(op, b)


def _keep_own_values(op: Op, b: Rewriter) -> Value:
    return sent(b, op.operands[0], op.operands[0], op.attrs["source_target_pairs"])


def _comes_from_a_collective(whole: Value) -> bool:
    shard = input_of(whole, WHOLE_OF)
    if shard is None:
        return False
    before = input_of(shard, SHARD_OF)
    is_resharded = before is not None and cuts_behind(before) not in (None, cuts_behind(whole))
    return is_resharded or bool(made_by(input_of(shard, "ttir.typecast") or shard, "ttir.all_reduce"))


def _slice_of_collective_keeps_bounds(op: Op, b: Rewriter) -> Replacement:
    """A collective's result counted as replicated. A slice of a sharded axis gathers that axis first."""
    if split := split_by_operands(op, b):
        gathers = split.operands[0] != cuts_behind(op.operands[0])
        assert not (gathers or _comes_from_a_collective(op.operands[0])), "the slice ends beyond its shard"
    return partition.partition_slice(op, b)


FAULTS = (
    Fault(
        "slice-of-cut-axis-divides-bounds",
        "a slice of a sharded axis divides its bounds, so each chip reads from its own shard",
        "partition",
        2,
        {"partition-slice": lambda op, b: _sliced_along_cuts(op, b, ("begins", "ends"))},
    ),
    Fault(
        "sharded-slice-keeps-global-start",
        "a slice of a sharded axis divides its end, but not its start",
        "partition",
        2,
        {"partition-slice": lambda op, b: _sliced_along_cuts(op, b, ("ends",))},
    ),
    Fault(
        "sharded-reshape-keeps-global-result",
        "a reshape that cannot keep a sharding gets its operand's shard, and still gives the whole",
        "partition",
        2,
        {"partition-reshape": _reshape_to_the_whole},
    ),
    Fault(
        "lookup-sums-over-sharded-rows",
        "a table's sharded rows are taken for a reduced axis, and summed across the chips",
        "partition",
        2,
        {"partition-untouched-axes": _sum_over_rows_of_the_table},
    ),
    Fault(
        "permute-keeps-values-of-open-loop",
        "a chip that nobody sends to keeps its own values, and does not get zeros",
        "lower-to-ttnn",
        1,
        {"lower-collective-permute": _keep_own_values},
    ),
    Fault(
        "send-across-row-and-column",
        "a tensor is sent straight to a chip in another row and another column",
        "apply-workarounds",
        1,
        {"route": lambda sender, receiver: [sender, receiver]},
    ),
    Fault(
        "slice-of-collective-keeps-global-bounds",
        "a slice of a collective's result keeps the whole extent of an axis that is still sharded",
        "partition",
        2,
        {"partition-slice": _slice_of_collective_keeps_bounds},
    ),
)
