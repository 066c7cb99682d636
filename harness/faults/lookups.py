"""tt-mlir's past bugs in ops that read at indices: gathers, dynamic slices and top-k."""

import numpy as np

from compiler.dialects.builder import make_op
from compiler.dialects.shapes import with_extent
from compiler.dialects.stablehlo.indexing import GATHER
from compiler.ir.graph import Op, Value
from compiler.ir.types import I32, TILE, UI16, UI32, round_up
from compiler.passes.from_stablehlo import control_flow, indexing, sorting
from compiler.passes.idioms import cast, take_along
from compiler.passes.lowering.indexing import integer_embedding_to_gather, unsigned_gather_index
from compiler.passes.lowering.sorting import integer_sort_by_halves
from compiler.passes.matching import known
from compiler.passes.rewrite import Replacement, Rewrite, Rewriter, name_of
from device.call import Call, Rule, ops
from harness.faults.fault import Fault, never


def _edge_counts(op: Op) -> tuple[int, int, int] | None:
    """For constant indices that rise by 1 and repeat only at the edges: the axis, and each edge's count."""
    (x, indices), axes = op.operands, op.attrs[GATHER.indexed]
    numbers = known(indices)
    if len(axes) != 1 or op.attrs[GATHER.operand_batching] or numbers is None or not op.result.type.size:
        return None
    (axis,), sizes = axes, tuple(op.attrs["slice_sizes"])
    if sizes != with_extent(x.shape, axis, 1) or x.shape[axis] == 1:
        return None
    flat, last = np.broadcast_to(numbers, indices.shape).ravel().astype(np.int64), x.shape[axis] - 1
    steps = np.diff(flat, prepend=0)
    if flat[-1] != last or not np.all((steps == 1) | ((steps == 0) & np.isin(flat, (0, last)))):
        return None
    return axis, int(np.sum(flat == 0)), int(np.sum(flat == last))


def _padded_with_first_slice(op: Op, b: Rewriter, axis: int, front: int, back: int) -> Value:
    x = op.operands[0]

    def margin(width: int) -> list[Value]:
        if width < 1:
            return []
        counts = with_extent((1,) * x.type.rank, axis, width)
        return [b.op("ttir.repeat", take_along(b, x, axis, range(1)), repeat_dimensions=counts)]

    parts = [*margin(front - 1), x, *margin(back - 1)]
    return b.insert(make_op("ttir.concat", parts, [op.result.type], dim=axis))


def _repeat_first_slice_at_the_back(op: Op, b: Rewriter) -> Value:
    if found := _edge_counts(op):
        axis, front, back = found
        padded = with_extent(op.operands[0].shape, axis, op.operands[1].type.size)
        if front and back > 1 and op.result.shape == padded:
            return _padded_with_first_slice(op, b, *found)
    return indexing.gather_rows(op, b)


def _pad_without_index_zero(op: Op, b: Rewriter) -> Value:
    found = _edge_counts(op)
    if found and not found[1]:
        return _padded_with_first_slice(op, b, *found)
    return indexing.gather_rows(op, b)


def _with_unsigned_indices(rule: Rewrite) -> Rewrite:
    """tt-mlir cast the indices of the gathers that it built, so only those of the source were affected."""

    def apply(op: Op, b: Rewriter) -> Replacement:
        start = len(b.ops)
        replacement = rule(op, b)
        built, b.ops[start:] = b.ops[start:], []
        for new in built:
            if new.name == "ttir.gather":
                new.operands[1] = cast(b, new.operands[1], UI32)
            b.ops.append(new)
        return replacement

    return apply


_BUILDING_GATHERS: tuple[Rewrite, ...] = (
    indexing.gather_rows,
    indexing.scatter_rows,
    sorting.sort_by_first_operand,
    control_flow.composite_to_kernel,
    integer_embedding_to_gather,
    integer_sort_by_halves,
)


def _leave_signed_index(op: Op, b: Rewriter) -> Replacement:
    return None if op.operands[1].dtype is I32 else unsigned_gather_index(op, b)


def _expects_wide_indices(call: Call) -> bool:
    """The compiler padded the axis to a power of two, and the kernel pads it to whole tiles."""
    extent = call.shape[call.attrs["dim"]]
    return bool(extent > 2**15 and round_up(extent, TILE) <= UI16.limits[1])


_NARROW_TOP_K_INDICES = Rule(
    "topk-indices",
    ops("topk"),
    "gives ui16 indices while its axis, padded to tiles, is shorter than 65,536",
    _expects_wide_indices,
)

FAULTS = (
    Fault(
        "edge-pad-gather-repeats-first-row-at-back",
        "a gather that repeats the last slice of an axis is padded with the first slice",
        "stablehlo-to-ttir",
        2,
        {"gather-rows": _repeat_first_slice_at_the_back},
    ),
    Fault(
        "edge-pad-gather-matches-without-row-zero",
        "a gather whose constant indices run from 1 to the last is taken for padding, and comes out too long",
        "stablehlo-to-ttir",
        2,
        {"gather-rows": _pad_without_index_zero},
    ),
    Fault(
        "signed-gather-index-not-cast",
        "the signed index of a TTIR gather goes to a kernel that takes only unsigned ones",
        "apply-workarounds",
        1,
        {
            "unsigned-gather-index": _leave_signed_index,
            **{name_of(rule): _with_unsigned_indices(rule) for rule in _BUILDING_GATHERS},
        },
    ),
    Fault(
        "dynamic-slice-left-tiled",
        "a dynamic slice gets a tiled input, which its kernel does not take",
        "apply-workarounds",
        1,
        {"dynamic-slice-in-row-major": never},
    ),
    Fault(
        "topk-indices-sized-by-power-of-two",
        "a top-k of 32,769 to 65,504 elements is asked for ui32 indices, where the kernel gives ui16",
        "apply-workarounds",
        1,
        quirk=lambda profile: profile.with_rule(_NARROW_TOP_K_INDICES),
    ),
)
