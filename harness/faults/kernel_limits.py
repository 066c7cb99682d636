"""tt-mlir's past bugs in what it assumed that a kernel takes and gives."""

from compiler.dialects.shapes import with_extent
from compiler.dialects.tt.indexing import reduce_type
from compiler.ir.graph import Op, Value
from compiler.ir.types import I32, TILE, UI32, Shape
from compiler.passes import idioms
from compiler.passes.align_dtypes import cast_to_one_dtype
from compiler.passes.from_stablehlo.indexing import scatter_rows
from compiler.passes.lower_to_ttnn import lower_one_to_one
from compiler.passes.lowering.matmul import repeat_batches
from compiler.passes.matching import input_of, made_by
from compiler.passes.rewrite import Rewriter
from compiler.passes.ttnn_building import emit, reshape
from device.call import Call, Rule, ops
from harness.faults.fault import Fault, never

_MOST_GROUPED_CHANNELS = 4096


def _is_too_wide(call: Call) -> bool:
    """A group that is too wide by itself is left out, since the fix cannot split it."""
    channels = max(call.attrs["in_channels"], call.attrs["out_channels"])
    return bool(channels // call.attrs["groups"] <= _MOST_GROUPED_CHANNELS < channels)


def _shares_matrix_within_each_batch(lhs: Shape, rhs: Shape) -> bool:
    return len(lhs) == len(rhs) == 4 and rhs[0] > 1 and rhs[1] == 1 < lhs[1]


_WIDE_GROUPED_CONV = Rule(
    "grouped-channels",
    ops("conv1d conv2d"),
    f"cannot fit groups of more than {_MOST_GROUPED_CHANNELS} channels in all into L1",
    _is_too_wide,
)
_RAGGED_GROUP_NORM = Rule(
    "group-norm-height",
    ops("group_norm"),
    "needs a flattened height of whole tiles",
    lambda call: len(call.shape) == 4 and call.shape[0] * call.shape[2] % TILE,
)


def _drop_broadcast_of_heads(op: Op, b: Rewriter) -> list[Value]:
    if op.name in ("ttir.matmul", "ttir.linear"):
        lhs, rhs = op.operands[:2]
        small = input_of(rhs, "ttnn.repeat")
        if _shares_matrix_within_each_batch(lhs.shape, rhs.shape):
            # A source that broadcasts by itself is no part of this bug, so it is kept from the kernel.
            op.operands[1] = emit(b, "repeat", rhs, repeat_dims=(1, lhs.shape[1], 1, 1))
        elif (
            small is not None
            and _shares_matrix_within_each_batch(lhs.shape, small.shape)
            and rhs.shape == with_extent(small.shape, 1, lhs.shape[1])
        ):
            op.operands[1] = small
    return lower_one_to_one(op, b)


def _leave_heads_to_the_kernel(op: Op, b: Rewriter) -> Value | None:
    lhs, rhs = op.operands[:2]
    return None if _shares_matrix_within_each_batch(lhs.shape, rhs.shape) else repeat_batches(op, b)


def _holds_table_gradient(value: Value) -> bool:
    """Whether `value` is an embedding's gradient, or was computed from one element by element."""
    pending, seen = [value], set()
    while pending:
        op = pending.pop().producer
        if op is None or op in seen:
            continue
        seen.add(op)
        if op.name == "ttnn.reshape" and made_by(op.operands[0], "ttnn.embedding_bw"):
            return True
        if "elementwise" in op.definition.traits:
            pending += op.operands
    return False


def _gradient_keeps_rank_four(op: Op, b: Rewriter) -> list[Value]:
    """The extra axes do harm only to an op that has an attribute with an entry for each axis."""
    if op.name in ("ttir.slice_static", "ttir.permute"):
        (x,) = op.operands
        if x.type.rank == 2 and _holds_table_gradient(x):
            op.operands = [reshape(b, x, (1, 1, *x.shape))]
    return lower_one_to_one(op, b)


def _sample_signed_indices(op: Op, b: Rewriter) -> list[Value]:
    values = lower_one_to_one(op, b)
    if op.name == "ttir.sampling" and op.result.dtype is UI32:
        values[0].type = op.result.type.with_dtype(I32)
    return values


def _insist_on_one_dtype(op: Op, b: Rewriter) -> list[Value] | None:
    if op.name == "ttir.paged_scaled_dot_product_attention_decode":
        assert op.operands[0].dtype is op.operands[1].dtype, "query and cache must have one element type"
    return cast_to_one_dtype(op, b)


_ARGMAX_OF_INNER_AXIS = Rule(
    "argmax-axis",
    ops("argmax"),
    "reduces only the last axis, or all",
    lambda call: call.attrs["dim"] not in (None, -1, len(call.shape) - 1),
)


_DEPTH_PADDING = Rule(
    "conv3d-depth-padding",
    ops("conv3d"),
    "cannot pad the depth",
    lambda call: call.attrs["padding"][0] and call.attrs["padding_mode"] == "zeros",
)
_RAGGED_FILTERS = Rule(
    "conv3d-out-channels",
    ops("conv3d"),
    "needs whole tiles of output channels",
    lambda call: call.attrs["out_channels"] % TILE,
)
_EMPTY_SCATTER = Rule(
    "scatter-volume",
    ops("scatter"),
    "needs an index and a source that have elements",
    lambda call: not all(operand.size for operand in call.operands[1:]),
)


def _import_empty_scatter(op: Op, b: Rewriter) -> list[Value]:
    x, updates = op.operands[0], op.operands[-1]
    if len(op.results) > 1 or updates.type.size or x.dtype is not op.result.dtype:
        return scatter_rows(op, b)
    flat = idioms.reshape(b, x, (x.type.size,))
    nothing = (idioms.fill(b, 0, (0,), dtype) for dtype in (I32, x.dtype))
    kept = b.op("ttir.scatter", flat, *nothing, dim=0, scatter_reduce_type=reduce_type("invalid"))
    return [idioms.reshape(b, kept, x.shape)]


FAULTS = (
    Fault(
        "wide-grouped-conv-not-split",
        "a grouped convolution of more than 4,096 channels goes to the kernel whole, and does not fit L1",
        "apply-workarounds",
        1,
        quirk=lambda profile: profile.with_rule(_WIDE_GROUPED_CONV),
    ),
    Fault(
        "ragged-group-norm-not-decomposed",
        "a group norm whose pixels do not fill whole tiles goes to a kernel that needs them to",
        "apply-workarounds",
        1,
        quirk=lambda profile: profile.with_rule(_RAGGED_GROUP_NORM),
    ),
    # The mistake comes earlier, but operand rules are first checked after the workarounds, so that pass gets
    # the blame.
    Fault(
        "matmul-absorbs-broadcast-of-heads",
        "a matmul absorbs a broadcast along axis 1, which the kernel lacks for a batch above 1",
        "apply-workarounds",
        2,
        {"lower-one-to-one": _drop_broadcast_of_heads, "repeat-batches": _leave_heads_to_the_kernel},
    ),
    Fault(
        "embedding-gradient-keeps-rank-four",
        "the kernel gives an embedding's gradient in rank 4, and a slice or permute takes it for rank 2",
        "lower-to-ttnn",
        2,
        {"lower-one-to-one": _gradient_keeps_rank_four},
    ),
    Fault(
        "sampling-result-always-signed",
        "sampling gives i32, also where its result is declared ui32",
        "lower-to-ttnn",
        1,
        {"lower-one-to-one": _sample_signed_indices},
    ),
    Fault(
        "paged-decode-refuses-wider-query",
        "paged decode attention is refused if the query's element type is not the cache's",
        "align-dtypes",
        1,
        {"cast-to-one-dtype": _insist_on_one_dtype},
    ),
    Fault(
        "argmax-axis-not-moved-last",
        "an argmax along any axis goes to a kernel that reduces only the last",
        "apply-workarounds",
        1,
        {"integer-argmax-on-last-axis": never},
        lambda profile: profile.with_rule(_ARGMAX_OF_INNER_AXIS),
    ),
    Fault(
        "conv3d-depth-padding-not-split-off",
        "a conv3d that pads its depth with zeros goes to a kernel that pads only height and width",
        "apply-workarounds",
        1,
        quirk=lambda profile: profile.with_rule(_DEPTH_PADDING),
    ),
    Fault(
        "conv3d-output-channels-not-padded",
        "a conv3d whose output channels fill no whole tiles goes to a kernel that needs them to",
        "apply-workarounds",
        1,
        quirk=lambda profile: profile.with_rule(_RAGGED_FILTERS),
    ),
    Fault(
        "empty-scatter-not-folded",
        "a scatter without updates goes to a kernel that needs some",
        "apply-workarounds",
        1,
        {"scatter-rows": _import_empty_scatter},
        quirk=lambda profile: profile.with_rule(_EMPTY_SCATTER),
    ),
)
