"""tt-mlir's past bugs in importing StableHLO's gathers, scatters and windows."""

from compiler.dialects.builder import make_op
from compiler.dialects.shapes import with_extent
from compiler.dialects.stablehlo.indexing import GATHER, SCATTER
from compiler.dialects.tt.indexing import reduce_type
from compiler.ir.graph import Op, Value
from compiler.ir.types import BF16, I64
from compiler.passes.from_stablehlo.bodies import combiners
from compiler.passes.from_stablehlo.indexing import gather_rows, scatter_rows
from compiler.passes.from_stablehlo.pooling import window_to_cumsum
from compiler.passes.idioms import cast, reshape
from compiler.passes.lowering.building import EXACT_BITS_IN_BF16, is_integer_wider_than
from compiler.passes.matching import known
from compiler.passes.rewrite import Rewriter
from harness.faults.fault import Fault


def _is_plain_scatter(op: Op) -> bool:
    """Whether it scatters one tensor without batching dims. tt-mlir refused any other."""
    return len(op.results) == 1 and not op.attrs[SCATTER.operand_batching]


def _overwrite_unless_combining(op: Op, b: Rewriter) -> list[Value]:
    (body,) = op.regions
    if _is_plain_scatter(op) and body.returns == body.args[:1]:
        overwrite = body.clone()
        overwrite.returns = overwrite.args[1:]
        op = make_op(op.name, op.operands, [op.result.type], (overwrite,), **op.attrs)
    return scatter_rows(op, b)


def _align_indices_by_trailing_ones(op: Op, b: Rewriter) -> list[Value]:
    """The old rule appended 1s to the indices' shape, and then repeated them along the window's axes."""
    if not _is_plain_scatter(op) or len(op.attrs[SCATTER.indexed]) != 1:
        return scatter_rows(op, b)
    (x, indices, update), (body,), window = op.operands, op.regions, op.attrs[SCATTER.window]
    words = ["invalid"] if body.returns == body.args[1:] else combiners(body)
    if not (words and update.type.size and indices.type.rank <= update.type.rank == x.type.rank):
        return scatter_rows(op, b)
    shape = indices.shape + (1,) * (update.type.rank - indices.type.rank)
    extents = list(zip(shape, update.shape, strict=True))
    counts = tuple(
        want if axis in window and have != want else 1 for axis, (have, want) in enumerate(extents)
    )
    if all(have * count == want for (have, want), count in zip(extents, counts, strict=True)):
        return scatter_rows(op, b)
    aligned = indices.type.with_shape(update.shape)
    index = b.insert(
        make_op("ttir.repeat", [reshape(b, indices, shape)], [aligned], repeat_dimensions=counts)
    )
    attrs = {"dim": op.attrs[SCATTER.indexed][0], "scatter_reduce_type": reduce_type(words[0])}
    return b.append(make_op("ttir.scatter", [x, index, update], [op.result.type], **attrs))


def _selected_axis(op: Op) -> int | None:
    """The axis of a gather that picks whole slices along it, one for each index."""
    axes = op.attrs[GATHER.indexed]
    if len(axes) != 1 or op.attrs[GATHER.operand_batching]:
        return None
    return (
        axes[0] if tuple(op.attrs["slice_sizes"]) == with_extent(op.operands[0].shape, axes[0], 1) else None
    )


def _look_up_integers_in_bf16(op: Op, b: Rewriter) -> Value:
    table, indices = op.operands
    if _selected_axis(op) is None or not is_integer_wider_than(table, EXACT_BITS_IN_BF16):
        return gather_rows(op, b)
    rounded = make_op(op.name, [cast(b, table, BF16), indices], [op.result.type.with_dtype(BF16)], **op.attrs)
    return cast(b, gather_rows(rounded, b), table.dtype)


def _pad_at_both_edges(op: Op, b: Rewriter) -> Value:
    """Constant indices that repeat an edge become a concat. On an axis of 1, index 0 is both edges."""
    (x, indices), axis = op.operands, _selected_axis(op)
    numbers, count = known(indices), indices.type.size
    if axis is None or x.shape[axis] != 1 or numbers is None or numbers.any():
        return gather_rows(op, b)
    if count < 2 or op.result.shape != with_extent(x.shape, axis, count):
        return gather_rows(op, b)
    edge = b.op("ttir.repeat", x, repeat_dimensions=with_extent((1,) * x.type.rank, axis, count - 1))
    return b.insert(make_op("ttir.concat", [edge, x, edge], [op.result.type], dim=axis))


def _integers_through_embedding(op: Op, b: Rewriter) -> Value:
    x, attrs, rows = op.operands[0], op.attrs, gather_rows(op, b)
    partial = {axis for axis, size in enumerate(attrs["slice_sizes"]) if size != x.shape[axis]}
    is_lookup = len(partial) <= 1 and partial <= set(attrs["start_index_map"])
    if not (x.dtype.is_integer and is_lookup) or attrs["operand_batching_dims"]:
        return rows
    return cast(b, cast(b, rows, BF16), rows.dtype)


def _window_offsets_always_i64(op: Op, b: Rewriter) -> list[Value]:
    """tt-mlir took only this form of a scatter along several axes, and built its offsets as constants."""
    attrs, indices = op.attrs, op.operands[len(op.results)]
    axes = tuple(attrs[SCATTER.indexed])
    is_taken = axes == tuple(attrs[SCATTER.collapsed]) and attrs["index_vector_dim"] == indices.type.rank - 1
    if _is_plain_scatter(op) and len(axes) > 1 and is_taken and attrs[SCATTER.window]:
        assert indices.dtype is I64, "the offsets do not have the element type of their constant"
    return scatter_rows(op, b)


def _inserted_axes_checked_against_update(op: Op, b: Rewriter) -> list[Value]:
    """Only the forms that passed all of tt-mlir's other checks count."""
    attrs, indices, rank = op.attrs, op.operands[len(op.results)].type, op.operands[-1].type.rank
    axes, window, vector = list(attrs[SCATTER.indexed]), attrs[SCATTER.window], attrs["index_vector_dim"]
    takes_points = len(axes) > 1 and axes == sorted(axes) and not window and vector == indices.rank - 1
    takes_rows = axes == [0] and vector == 1 and indices.rank <= rank
    if _is_plain_scatter(op) and (takes_points or takes_rows):
        covered = sorted((*window, *attrs[SCATTER.collapsed]))
        assert covered == list(range(rank)), "the inserted axes are not among the update's"
    return scatter_rows(op, b)


def _no_cumsum_of_rank_three(op: Op, b: Rewriter) -> Value | None:
    sums = window_to_cumsum(op, b)
    assert sums is None or sums.type.rank != 3, "a window reduction must have rank 1, 2 or 4"
    return sums


FAULTS = (
    Fault(
        "scatter-that-keeps-operand-overwrites",
        "a scatter whose body returns the old value is taken for an overwrite",
        "stablehlo-to-ttir",
        1,
        {"scatter-rows": _overwrite_unless_combining},
    ),
    Fault(
        "scatter-indices-aligned-by-trailing-ones",
        "a scatter's indices are repeated as if the window's axes always came last in the update",
        "stablehlo-to-ttir",
        1,
        {"scatter-rows": _align_indices_by_trailing_ones},
    ),
    Fault(
        "integer-gather-via-bf16-embedding",
        "a gather of integers along one axis becomes an embedding, which rounds them to bf16",
        "stablehlo-to-ttir",
        1,
        {"gather-rows": _look_up_integers_in_bf16},
    ),
    Fault(
        "edge-pad-gather-counts-single-row-twice",
        "a gather that repeats an axis of extent 1 is padded at both edges, and comes out too long",
        "stablehlo-to-ttir",
        2,
        {"gather-rows": _pad_at_both_edges},
    ),
    Fault(
        "int-gather-via-bf16-embedding",
        "a gather of integers along one axis becomes an embedding, which rounds them to bf16",
        "stablehlo-to-ttir",
        1,
        {"gather-rows": _integers_through_embedding},
    ),
    Fault(
        "scatter-window-offsets-always-i64",
        "the import of a scatter of windows along several axes crashes unless its indices are i64",
        "stablehlo-to-ttir",
        1,
        {"scatter-rows": _window_offsets_always_i64},
    ),
    Fault(
        "scatter-inserted-axes-checked-against-update",
        "a scatter is refused unless its window axes and inserted axes together are just the update's",
        "stablehlo-to-ttir",
        1,
        {"scatter-rows": _inserted_axes_checked_against_update},
    ),
    Fault(
        "cumsum-window-of-rank-three-refused",
        "a window reduction that spells a cumulative sum is refused at rank 3",
        "stablehlo-to-ttir",
        2,
        {"window-to-cumsum": _no_cumsum_of_rank_three},
    ),
)
