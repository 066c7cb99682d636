"""The edits that make tensors smaller."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from compiler.dialects.contract import Contract
from compiler.dialects.shapes import require
from compiler.ir.attributes import Attrs, Dense
from compiler.ir.errors import InvalidError
from compiler.ir.graph import Function, Op, Value
from compiler.ir.loops import CONTROL_FLOW
from compiler.ir.types import TILE, Array, Shape
from harness.generators.case import Case
from harness.generators.rescale import rescale
from harness.generators.thresholds import shorter_extents
from harness.shrinking.edits import inferred_shapes, with_function
from harness.shrinking.order import volume

# Past this volume a run is so slow that smaller tensors are worth a try before any op is cut.
_LARGE = 1 << 18
USUAL_RANK = 4


def shrink_large(case: Case, contract: Contract) -> Iterator[Case]:
    if volume(case.module.entry) > _LARGE:
        extents = _extents(case)
        mappings = [{extent: most for extent in extents if extent > most} for most in (2, TILE + 1)]
        yield from _rescaled(case, [*mappings, {extent: max(extent // 8, 1) for extent in extents[:1]}])


def shrink_extents(case: Case, contract: Contract) -> Iterator[Case]:
    extents = _extents(case)
    mappings = [{extent: 2 for extent in extents if extent > 2}]
    yield from _rescaled(case, mappings + [{old: new} for old in extents for new in shorter_extents(old)])
    if any(array.size and (array != array.flat[0]).any() for array in case.inputs):
        long = [{old: new} for old in extents for new in shorter_extents(old) if new > TILE + 1]
        yield from _rescaled(case, long, keeps_ends=True)


def _extents(case: Case) -> list[int]:
    return sorted({extent for value in case.module.entry.values() for extent in value.shape}, reverse=True)


def _rescaled(case: Case, mappings: list[dict[int, int]], *, keeps_ends: bool = False) -> Iterator[Case]:
    for mapping in filter(None, mappings):
        if (smaller := rescale(case.module.entry, case.inputs, mapping, keeps_ends=keeps_ends)) is not None:
            yield with_function(case, *smaller)


def drop_axes(case: Case, contract: Contract) -> Iterator[Case]:
    ranks = sorted({value.type.rank for value in case.module.entry.values()} - {0, 1}, reverse=True)
    # A rank above the usual one is part of a finding's signature, so it is worth more tries. It may depend on
    # an axis of a tensor of lower rank, as in a broadcast, so all ranks are tried.
    tried = ranks if ranks and ranks[0] > USUAL_RANK else ranks[:1]
    for place in ((rank, axis) for rank in tried for axis in range(rank)):
        try:
            yield with_function(case, *_without_axis(case.module.entry, case.inputs, *place))
        except InvalidError:
            continue


def drop_high_axes(case: Case, contract: Contract) -> Iterator[Case]:
    if any(value.type.rank > USUAL_RANK for value in case.module.entry.values()):
        yield from drop_axes(case, contract)


def _without_axis(
    function: Function, inputs: list[Array], rank: int, axis: int
) -> tuple[Function, list[Array]]:
    """Drop `axis` from the tensors of that rank, and refit the ops. Raises InvalidError if they misfit."""
    inputs = [_first_along(array, axis) if array.ndim == rank else array for array in inputs]
    return _refitted_function(function, rank, axis), inputs


def _refitted_function(function: Function, rank: int, axis: int) -> Function:
    function = function.clone()
    # For each tensor that loses an axis: which, and of how many.
    lost = {value: (axis, rank) for value in function.values() if value.type.rank == rank}
    for arg in filter(lost.__contains__, function.args):
        arg.type = arg.type.with_shape(_without(arg.shape, axis))
    for op in function.ops:
        op.attrs = _refitted(op, lost)
        if op.name in CONTROL_FLOW:
            op.regions = tuple(_refitted_function(region, rank, axis) for region in op.regions)
        declared = [_without(v.shape, lost[v][0]) if v in lost else v.shape for v in op.results]
        for result, shape in zip(op.results, inferred_shapes(op) or declared, strict=True):
            require(shape or "contraction" not in op.definition.traits, "tt-mlir takes no product of rank 0")
            fitting = [gone for gone in range(result.type.rank) if _without(result.shape, gone) == shape]
            lost.pop(result, None)
            if fitting:
                lost[result] = min(fitting, key=lambda gone: abs(gone - axis)), result.type.rank
            result.type = result.type.with_shape(shape)
        if op.dest is not None:
            op.dest.type = op.result.type
    function.result_types = [value.type for value in function.returns]
    return function


def _without(entries: Shape, axis: int, width: int = 1) -> Shape:
    return entries[: axis * width] + entries[(axis + 1) * width :]


def _first_along(array: Array, axis: int) -> Array:
    require(array.shape[axis], "the axis is empty")
    return np.asarray(array.take(0, axis))


def _refitted(op: Op, lost: dict[Value, tuple[int, int]]) -> Attrs:
    attrs, definition = dict(op.attrs), op.definition
    for name, value in op.attrs.items():
        if isinstance(value, Dense) and op.results[0] in lost:
            axis = lost[op.results[0]][0]
            data = value.data if value.is_splat else _first_along(value.data, axis)
            attrs[name] = Dense(_without(value.shape, axis), value.dtype, data)
    for name, owner in definition.per_axis.items():
        if isinstance(attrs[name], tuple) and (tensor := definition.tensor(op, owner)) in lost:
            axis, rank = lost[tensor]
            attrs[name] = _without(attrs[name], axis, len(attrs[name]) // rank)
    for name, owner in definition.axes.items():
        if attrs[name] is not None and (tensor := definition.tensor(op, owner)) in lost:
            attrs[name] = _renumbered(attrs[name], *lost[tensor])
    return attrs


def _renumbered(axes: Any, gone: int, rank: int) -> int | Shape:
    if isinstance(axes, int):
        return axes - (axes > gone) if axes >= 0 else axes + (axes + rank < gone)
    left = tuple(axis % rank - (axis % rank > gone) for axis in axes if axis % rank != gone)
    require(left or not axes, "the op works on that axis alone")
    return left
