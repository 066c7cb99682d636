"""Recipes for TTIR's ops that move data without computing."""

from math import gcd, prod
from string import ascii_lowercase

from compiler.dialects import shapes
from compiler.dialects.shapes import with_extent
from compiler.ir.attributes import Attrs
from compiler.ir.graph import Op, Value
from compiler.ir.types import F32, Shape
from harness.generators.constants import number
from harness.generators.idioms import permuted
from harness.generators.operands import RANKED, fresh, tensor
from harness.generators.ops.extents import (
    refitted_span,
    regrouped,
    reshape_groups,
)
from harness.generators.ops.mix import Group
from harness.generators.ops.recipe import Recipe
from harness.generators.program_builder import MAX_RANK, DoesNotFit, ProgramBuilder
from harness.generators.rng import Rng
from harness.generators.values import DrawDomain, scalar_attribute


def _reshape(program: ProgramBuilder, name: str, x: Value) -> Value:
    return program.op(name, x, shape=regrouped(program.rng, x.shape))


def swap_axes(program: ProgramBuilder, x: Value, first: int, second: int) -> Value:
    """Swap two axes, by a transpose or by a permute."""
    rng, rank = program.rng, x.type.rank
    if not program.is_stablehlo and rng.chance():
        return program.op("transpose", x, dim0=rng.dim(first, rank), dim1=rng.dim(second, rank))
    order = tuple({first: second, second: first}.get(axis, axis) for axis in range(rank))
    return permuted(program, x, order)


def _transpose(program: ProgramBuilder, name: str, x: Value) -> Value:
    rng, rank = program.rng, x.type.rank
    first, second = rng.shuffled(range(rank))[:2] if rng.chance(0.95) else (0, 0)
    return program.op(name, x, dim0=rng.dim(first, rank), dim1=rng.dim(second, rank))


def permute(program: ProgramBuilder, name: str, x: Value) -> Value:
    order = program.rng.shuffled(range(x.type.rank))
    if order == sorted(order) and program.rng.chance(0.8):
        order.reverse()
    return program.op(name, x, permutation=tuple(order))


def with_units(program: ProgramBuilder) -> Value:
    """A new tensor with an axis of extent 1. High ranks are common, as kernels treat them apart."""
    shape = program.shape(program.rng.pick((2, 2, 2, 5)))
    units = program.rng.some(program.rng.pick((range(len(shape)), range(1))))
    return fresh(
        program, tuple(1 if axis in units else extent for axis, extent in enumerate(shape)), program.dtype()
    )


def _unit_axes(x: Value) -> list[int]:
    axes = [axis for axis, extent in enumerate(x.shape) if extent == 1]
    if not axes:
        raise DoesNotFit
    return axes


def _squeeze(program: ProgramBuilder, name: str, x: Value) -> Value:
    return program.op(name, x, dim=program.rng.dim(program.rng.pick(_unit_axes(x)), x.type.rank))


def _unsqueeze(program: ProgramBuilder, name: str, x: Value) -> Value:
    return program.op(name, x, dim=program.rng.between(-x.type.rank - 1, x.type.rank))


def _broadcast(program: ProgramBuilder, name: str, x: Value) -> Value:
    counts = [1] * x.type.rank
    for axis in program.rng.some(_unit_axes(x)):
        counts[axis] = program.extent() if axis >= x.type.rank - 2 else program.rng.between(2, 3)
    return program.op(name, x, broadcast_dimensions=tuple(counts))


def _repeat(program: ProgramBuilder, name: str, x: Value) -> Value:
    axes = program.rng.some(range(x.type.rank))
    counts = tuple(program.count((1, 2, 2, 2, 3)) if axis in axes else 1 for axis in range(x.type.rank))
    return program.op(name, x, repeat_dimensions=counts)


def _repeat_interleave(program: ProgramBuilder, name: str, x: Value) -> Value:
    rng, rank = program.rng, x.type.rank
    return program.op(name, x, repeats=program.count((1, 2, 2, 3, 4)), dim=rng.dim(rng.axis(rank), rank))


def _span(rng: Rng, extent: int) -> tuple[int, int, int]:
    """Begin, end and step of a part of an axis."""
    begin = rng.pick((0, rng.between(0, extent - 1), rng.between(0, extent // 2), 32 * (extent > 32)))
    begin = min(begin, extent - 1)
    end = rng.pick((extent, rng.between(begin + 1, extent)))
    step = rng.pick((1, 1, 1, 1, 2, 2, 3))
    if rng.chance(0.1) and end - 1 > begin:
        begin, end, step = end - 1, begin, -step
    return rng.dim(begin, extent), rng.dim(end, extent) if end < extent else end, step


def slice_spans(program: ProgramBuilder, x: Value, spans: dict[int, tuple[int, int, int]]) -> Value:
    """A slice that takes begin, end and step from `spans`, and all of each other axis."""
    begins, ends, step = zip(*(spans.get(axis, (0, n, 1)) for axis, n in enumerate(x.shape)), strict=True)
    if program.is_stablehlo:
        return program.op("stablehlo.slice", x, start_indices=begins, limit_indices=ends, strides=step)
    return program.op("slice_static", x, begins=begins, ends=ends, step=step)


def _slice(program: ProgramBuilder, name: str, x: Value) -> Value:
    axes = program.rng.some(range(x.type.rank))
    return slice_spans(program, x, {axis: _span(program.rng, x.shape[axis]) for axis in axes})


def _index(program: ProgramBuilder, name: str, x: Value) -> Value:
    axis = program.rng.axis(x.type.rank)
    begin, end, step = _span(program.rng, x.shape[axis])
    return program.op(name, x, dim=axis, begin=begin, end=end, step=step)


def many_parts(program: ProgramBuilder, parts: list[Value]) -> list[Value]:
    """In a broad move, the parts of a concatenation come again and again. Kernels take only so many."""
    return [*parts, *(program.rng.pick(parts) for _ in range(program.count((0,))))]


def _concat(program: ProgramBuilder, name: str, x: Value) -> Value:
    rng, rank = program.rng, x.type.rank
    axis = rng.axis(rank)
    parts = [x]
    for _ in range(rng.pick((0, 1, 1, 1, 1, 1, 2, 2, 3))):
        extent = rng.pick((x.shape[axis], x.shape[axis], 1, 2, 3))
        parts.append(tensor(program, with_extent(x.shape, axis, extent), x.dtype))
    parts = many_parts(program, parts)
    return program.op(name, *rng.shuffled(parts), dim=rng.dim(axis, rank))


def pad_value(program: ProgramBuilder, x: Value) -> float:
    """A value to pad with.

    The attribute is an f32, so the value stays in a range where integers are exact.
    """
    return scalar_attribute(number(program, x.dtype, DrawDomain(-(2**15), 2**15)), F32)


def _pad(program: ProgramBuilder, name: str, x: Value) -> Value:
    rng = program.rng
    widths = [0] * (2 * x.type.rank)
    for axis in rng.some(range(x.type.rank)):
        low = program.count((0, 0, 1, 1, 2, 3, -1, -2))
        high = program.count((0, 1, 1, 2, 3, -1, -x.shape[axis] % 32))
        if x.shape[axis] + min(low, 0) + min(high, 0) > 0:
            widths[2 * axis : 2 * axis + 2] = low, high if axis >= x.type.rank - 2 else min(high, 2)
    return program.op(name, x, padding=tuple(widths), value=pad_value(program, x))


def reverse(program: ProgramBuilder, name: str, x: Value) -> Value:
    axes = program.rng.shuffled(program.rng.some(range(x.type.rank)))
    return program.op(name, x, dimensions=() if program.rng.chance(0.05) else tuple(axes))


def _index_select(program: ProgramBuilder, name: str, x: Value) -> Value:
    rng = program.rng
    axis = rng.axis(x.type.rank)
    extent = x.shape[axis]
    stride = rng.pick((0, rng.between(-(-extent // 6), extent)))
    length = rng.pick((1, rng.between(1, stride or extent)))
    begin = rng.between(0, extent - length)
    return program.op(name, x, dim=rng.dim(axis, x.type.rank), begin=begin, length=length, stride=stride)


def _refit_select(op: Op, operands: list[Shape], wanted: Shape) -> Attrs:
    extent = operands[0][op.attrs["dim"]]
    stride = min(op.attrs["stride"], extent)
    length = min(op.attrs["length"], stride or extent)
    return {"stride": stride, "length": length, "begin": min(op.attrs["begin"], extent - length)}


def _rearrange(program: ProgramBuilder, name: str, x: Value) -> Value:
    names, groups = ascii_lowercase[: x.type.rank], [""]
    for letter in program.rng.shuffled(names):
        if groups[-1] and program.rng.chance(0.6):
            groups.append("")
        groups[-1] += letter
    after = " ".join(group if len(group) == 1 else f"({' '.join(group)})" for group in groups)
    return program.op(name, x, pattern=f"{' '.join(names)} -> {after}")


def refit_reshape(op: Op, operands: list[Shape], wanted: Shape) -> Attrs:
    shapes.require(op.result.type.size, "an empty tensor has no runs of axes")
    shape: list[int] = []
    start = 0
    for old, new in reshape_groups(op.operands[0].shape, op.result.shape):
        size = prod(operands[0][start : start + len(old)])
        start += len(old)
        for position in range(len(new)):
            shape.append(size if position == len(new) - 1 else gcd(size, wanted[len(shape)]))
            size //= shape[-1]
    return {"shape": tuple(shape)}


def _refit_slice(op: Op, operands: list[Shape], wanted: Shape) -> Attrs:
    old = op.operands[0].shape
    if old == operands[0] and wanted == op.result.shape:
        return {}
    spans = map(refitted_span, shapes.slice_ranges(old, op.attrs), old, operands[0], wanted)
    return dict(zip(("begins", "ends", "step"), zip(*spans, strict=True), strict=True))


def _refit_index(op: Op, operands: list[Shape], wanted: Shape) -> Attrs:
    axis, names = op.attrs["dim"], ("begin", "end", "step")
    old, new = op.operands[0].shape[axis], operands[0][axis]
    if old == new and wanted[axis] == op.result.shape[axis]:
        return {}
    taken = shapes.slice_range(old, *(op.attrs[name] for name in names))
    return dict(zip(names, refitted_span(taken, old, new, wanted[axis]), strict=True))


def _refit_broadcast(op: Op, operands: list[Shape], wanted: Shape) -> Attrs:
    counts = op.attrs["broadcast_dimensions"]
    return {
        "broadcast_dimensions": tuple(1 if old == 1 else new for old, new in zip(counts, wanted, strict=True))
    }


RECIPES = {
    "reshape": Recipe(Group.RESHAPING, _reshape, refit=refit_reshape),
    "permute": Recipe(Group.RESHAPING, permute),
    "transpose": Recipe(Group.RESHAPING, _transpose, ranks=(2, MAX_RANK)),
    "squeeze": Recipe(Group.RESHAPING, _squeeze, ranks=(2, MAX_RANK), start=with_units),
    "unsqueeze": Recipe(Group.RESHAPING, _unsqueeze, ranks=(0, MAX_RANK - 1)),
    "broadcast": Recipe(Group.GROWING, _broadcast, ranks=RANKED, start=with_units, refit=_refit_broadcast),
    "repeat": Recipe(Group.GROWING, _repeat, ranks=RANKED),
    "repeat_interleave": Recipe(Group.GROWING, _repeat_interleave, ranks=RANKED),
    "concat": Recipe(Group.GROWING, _concat, ranks=RANKED),
    "slice_static": Recipe(Group.SLICING, _slice, ranks=RANKED, refit=_refit_slice),
    "index": Recipe(Group.SLICING, _index, ranks=RANKED, refit=_refit_index),
    "pad": Recipe(Group.SLICING, _pad, ranks=RANKED),
    "reverse": Recipe(Group.SLICING, reverse, ranks=RANKED),
    "index_select": Recipe(Group.INDEXING, _index_select, ranks=RANKED, refit=_refit_select),
    "rearrange": Recipe(Group.AXES, _rearrange, ranks=RANKED),
}
