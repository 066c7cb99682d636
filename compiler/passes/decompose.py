"""Rewrites the ops, and the forms of ops, that have no TTNN counterpart."""

from math import prod

from compiler.dialects import shapes, ttir, windows
from compiler.ir.attributes import Attrs
from compiler.ir.graph import Op, Value
from compiler.passes import families
from compiler.passes.idioms import (
    IMPLICIT_AXES,
    broadcast,
    broadcasts_implicitly,
    cast,
    fill,
    inverse,
    nonzero,
    padded,
    permute,
    permuted,
    rebuild,
    reshape,
    take,
    take_along,
)
from compiler.passes.matching import contracted_extent, stored
from compiler.passes.rewrite import Rewriter, Rules

RULES = Rules(families.rules("DECOMPOSE"))

BROADCASTING = tuple(op.name for op in ttir.OPS if op.shape is shapes.elementwise)
_LONGEST_DIRECT_REVERSE = 8


@RULES.rule("ttir.squeeze", "ttir.unsqueeze")
def squeeze_to_reshape(op: Op, b: Rewriter) -> Value | None:
    return reshape(b, op.operands[0], op.result.shape)


@RULES.rule("ttir.index")
def index_to_slice(op: Op, b: Rewriter) -> Value | None:
    (x,), axis = op.operands, op.attrs["dim"]
    bounds: Attrs = {"begins": (0,) * x.type.rank, "ends": x.shape, "step": (1,) * x.type.rank}
    for name, own in zip(bounds, ("begin", "end", "step"), strict=True):
        bounds[name] = shapes.with_extent(bounds[name], axis, op.attrs[own])
    return b.op("ttir.slice_static", x, **bounds)


@RULES.rule("ttir.slice_static")
def negative_step_to_reverse(op: Op, b: Rewriter) -> Value | None:
    axes = tuple(axis for axis, step in enumerate(op.attrs["step"]) if step < 0)
    if not axes:
        return None
    ranges = shapes.slice_ranges(op.operands[0].shape, op.attrs)
    ascending = [indices[::-1] if indices.step < 0 else indices for indices in ranges]
    return b.op("ttir.reverse", take(b, op.operands[0], ascending), dimensions=axes)


@RULES.rule("ttir.reverse")
def reverse_to_slices(op: Op, b: Rewriter) -> Value | None:
    x = op.operands[0]
    for axis in op.attrs["dimensions"]:
        if x.shape[axis] > 1:
            x = _reversed(b, x, axis)
    return x


def _reversed(b: Rewriter, x: Value, axis: int) -> Value:
    extent = x.shape[axis]
    if extent <= _LONGEST_DIRECT_REVERSE:
        return _dealt(b, x, axis, extent)
    # Odd places before even ones flips an index's lowest bit and makes it the highest. Do so for each bit.
    bits = (extent - 1).bit_length()
    extra = (1 << bits) - extent
    if extra:
        padding = shapes.with_extent((0, 0) * x.type.rank, 2 * axis + 1, extra)
        x = b.op("ttir.pad", x, padding=padding, value=0.0)
    for _ in range(bits):
        x = _dealt(b, x, axis, 2)
    return take_along(b, x, axis, range(extra, extra + extent))


def _dealt(b: Rewriter, x: Value, axis: int, piles: int) -> Value:
    """The elements dealt into piles, and the piles joined from last to first."""
    parts = [take_along(b, x, axis, range(first, x.shape[axis], piles)) for first in reversed(range(piles))]
    return b.op("ttir.concat", *parts, dim=axis)


@RULES.rule("ttir.pad")
def negative_pad_to_slice(op: Op, b: Rewriter) -> Value | None:
    widths = op.attrs["padding"]
    if min(widths, default=0) >= 0:
        return None
    # Cropping comes first, so that nothing is built that is larger than the input and the result.
    x, kept, margins = op.operands[0], [], []
    for extent, low, size in zip(x.shape, widths[::2], op.result.shape, strict=True):
        kept.append(range(max(-low, 0), min(extent, size - low)))
        margins += [max(low, 0), size - max(low, 0) - len(kept[-1])]
    if not all(kept):
        return fill(b, stored(op.attrs["value"], x.dtype).item(), op.result.shape, x.dtype)
    x = take(b, x, kept)
    return rebuild(b, op, x, padding=tuple(margins)) if any(margins) else x


@RULES.rule("ttir.reduce_and", "ttir.reduce_or")
def logical_reduction_to_extreme(op: Op, b: Rewriter) -> Value | None:
    name = "ttir.min" if op.name == "ttir.reduce_and" else "ttir.max"
    return cast(b, b.op(name, nonzero(b, op.operands[0]), **op.attrs), op.result.dtype)


@RULES.rule(*ttir.having("reduction"))
def reduce_one_axis(op: Op, b: Rewriter) -> Value | None:
    """prod and argmax take one axis or all, and to the device an empty list of axes means all."""
    dims, x = op.attrs["dim_arg"], op.operands[0]
    if dims is None or len(dims) == 1 or (dims and op.name not in ("ttir.prod", "ttir.argmax")):
        return None
    axes = shapes.reduced_axes(op.attrs, x.type.rank)
    kept = shapes.free_axes(x.type.rank, (), axes)
    rows = _grouped(b, x, *((axis,) for axis in kept), axes)
    reduced = rebuild(b, op, rows, dim_arg=(len(kept),), keep_dim=False)
    return reshape(b, reduced, op.result.shape)


def _grouped(b: Rewriter, x: Value, *groups: tuple[int, ...]) -> Value:
    """`x` with one axis for each group of its axes."""
    shape = tuple(prod(permuted(x.shape, group)) for group in groups)
    return reshape(b, permute(b, x, sum(groups, ())), shape)


def _dot_operands(op: Op, b: Rewriter) -> tuple[Value, Value]:
    """The operands of a dot_general as matrices, with one batch axis if it has any."""
    sides = []
    for x, side in zip(op.operands, ("lhs", "rhs"), strict=True):
        batch, contracted = op.attrs[f"batch_dims_{side}"], op.attrs[f"contract_dims_{side}"]
        free = shapes.free_axes(x.type.rank, batch, contracted)
        matrix = (free, contracted) if side == "lhs" else (contracted, free)
        sides.append(_grouped(b, x, batch, *matrix) if batch else _grouped(b, x, *matrix))
    return sides[0], sides[1]


@RULES.rule("ttir.dot_general")
def outer_product_to_multiply(op: Op, b: Rewriter) -> Value | None:
    """The matmul unit keeps fewer bits than a multiply."""
    if contracted_extent(op) != 1:
        return None
    return reshape(b, b.op("ttir.multiply", *_dot_operands(op, b)), op.result.shape)


@RULES.rule("ttir.dot_general")
def dot_general_to_matmul(op: Op, b: Rewriter) -> Value | None:
    return reshape(b, b.op("ttir.matmul", *_dot_operands(op, b)), op.result.shape)


@RULES.rule("ttir.matmul", "ttir.linear")
def match_batch_ranks(op: Op, b: Rewriter) -> Value | None:
    least, most = sorted(x.type.rank for x in op.operands[:2])
    if least <= 2 or least == most:
        return None
    return rebuild(b, op, *(reshape(b, x, padded(x.shape, most)) for x in op.operands[:2]), *op.operands[2:])


@RULES.rule("ttir.arange")
def arange_to_one_axis(op: Op, b: Rewriter) -> Value | None:
    shape, axis = op.result.shape, op.attrs["arange_dimension"]
    if len(shape) == 1:
        return None
    line = rebuild(b, op, arange_dimension=0, result_shape=(shape[axis],))
    return broadcast(
        b, reshape(b, line, shapes.with_extent(padded((), len(shape)), axis, shape[axis])), shape
    )


@RULES.rule("ttir.conv2d")
def conv_to_channel_last(op: Op, b: Rewriter) -> Value | None:
    order = windows.conv_axes(op.attrs)
    if order == (0, 1, 2, 3):
        return None
    x, weight, *bias = op.operands
    operands = (
        permute(b, x, order),
        weight,
        *(reshape(b, value, (1, 1, 1, value.type.size)) for value in bias),
    )
    conv = rebuild(b, op, *operands, batch_dim=0, height_dim=1, width_dim=2, channel_dim=3)
    return permute(b, conv, inverse(order))


@RULES.rule("ttir.layer_norm", "ttir.rms_norm")
def norm_over_last_axis(op: Op, b: Rewriter) -> Value | None:
    normalised = op.attrs["normalized_shape"]
    if len(normalised) == 1:
        return None
    row = (prod(normalised),)
    operands = [reshape(b, value, value.shape[: -len(normalised)] + row) for value in op.operands]
    return reshape(b, rebuild(b, op, *operands, normalized_shape=row), op.result.shape)


@RULES.rule("ttir.batch_norm_inference")
def batch_norm_to_channel_second(op: Op, b: Rewriter) -> Value | None:
    x, *statistics = op.operands
    axis = shapes.axis_of(op.attrs["dimension"], x.type.rank)
    per_channel = (1, x.shape[axis], 1, 1)
    fits = x.type.rank == 4 and axis == 1
    if fits and all(value.shape == per_channel for value in statistics):
        return None
    statistics = [reshape(b, value, per_channel) for value in statistics]
    if fits:
        return rebuild(b, op, x, *statistics, dimension=1)
    rest = shapes.free_axes(x.type.rank, (), (axis,))
    normalised = rebuild(b, op, _grouped(b, x, (), (axis,), rest[:-1], rest[-1:]), *statistics, dimension=1)
    order = (axis, *rest)
    return permute(b, reshape(b, normalised, permuted(x.shape, order)), inverse(order))


@RULES.rule(*BROADCASTING)
def broadcast_high_axes(op: Op, b: Rewriter) -> Value | None:
    shape = op.result.shape
    if len(shape) <= IMPLICIT_AXES or all(broadcasts_implicitly(x.shape, shape) for x in op.operands):
        return None
    operands = [x if broadcasts_implicitly(x.shape, shape) else broadcast(b, x, shape) for x in op.operands]
    return rebuild(b, op, *operands)
