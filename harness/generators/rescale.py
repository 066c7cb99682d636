"""Gives a function other extents, and refits its attributes, constants and inputs to them."""

from collections.abc import Callable, Sequence
from math import gcd, prod

import numpy as np

from compiler.dialects import shapes, windows
from compiler.dialects.builder import infer_op
from compiler.ir.attributes import Attrs, Dense
from compiler.ir.errors import InvalidError
from compiler.ir.graph import Function, Op, Value
from compiler.ir.types import Array, Shape
from compiler.ir.verifier import verify_op

# Gives the attributes to change, from the old op, its new operand shapes and the result shape to aim for.
Refit = Callable[[Op, list[Shape], Shape], Attrs]


def rescale(
    function: Function, inputs: Sequence[Array], extents: dict[int, int]
) -> tuple[Function, list[Array]] | None:
    """A copy with each extent mapped as far as the ops allow, or None if they then do not fit together."""
    scaled = rescale_function(function, extents)
    if scaled is None:
        return None
    arrays = {arg: _resized(array, arg.shape) for arg, array in zip(scaled.args, inputs, strict=True)}
    for op in scaled.ops:
        if op.name == "ttir.embedding" and (source := index_source(op)) in arrays:
            array = arrays[source]
            arrays[source] = np.asarray(array.astype(np.int64) % op.operands[1].shape[-2], array.dtype)
    return scaled, list(arrays.values())


def rescale_function(function: Function, extents: dict[int, int]) -> Function | None:
    def mapped(shape: Shape) -> Shape:
        return tuple(extents.get(extent, extent) for extent in shape)

    values = {arg: Value(arg.type.with_shape(mapped(arg.shape)), None, arg.role) for arg in function.args}
    args, ops = list(values.values()), []
    for op in function.ops:
        if len(op.results) != 1:
            return None
        operands, aim = [values[value] for value in op.operands], mapped(op.result.shape)
        refit = _REFITS.get(op.name.removeprefix("ttir."))
        try:
            attrs = op.attrs | refit(op, [value.shape for value in operands], aim) if refit else op.attrs
            new = infer_op(op.name, operands, attrs, op.result.dtype, aim, op.result.type.layout)
            verify_op(new)
        except InvalidError:
            return None
        if op.dest is not None:
            new.dest = values[op.dest]
            new.dest.type = new.result.type
        values[op.result] = new.result
        ops.append(new)
    returns = [values[value] for value in function.returns]
    return Function(function.name, args, ops, returns, [value.type for value in returns])


def index_source(embedding: Op) -> Value:
    """An embedding's indices, before any cast or move."""
    value = embedding.operands[0]
    while (op := value.producer) and (op.name == "ttir.typecast" or "movement" in op.definition.traits):
        value = op.operands[0]
    return value


def reshape_groups(old: Shape, new: Shape) -> list[tuple[Shape, Shape]]:
    """The shortest runs of axes that a reshape turns into each other."""
    groups, i, j = [], 0, 0
    while i < len(old) and j < len(new):
        end_i, end_j = i + 1, j + 1
        if (old[i] == 1) != (new[j] == 1):
            end_i, end_j = i + (old[i] == 1), j + (new[j] == 1)
        while (left := prod(old[i:end_i])) != (right := prod(new[j:end_j])):
            end_i, end_j = end_i + (left < right), end_j + (left > right)
        groups.append((old[i:end_i], new[j:end_j]))
        i, j = end_i, end_j
    return [*groups, (old[i:], new[j:])]


def _resized(array: Array, shape: Shape) -> Array:
    """The leading corner of the array, repeated where it is too short."""
    if array.shape == shape:
        return array
    return array[np.ix_(*(np.arange(new) % old for old, new in zip(array.shape, shape, strict=True)))]


def _reshape(op: Op, operands: list[Shape], aim: Shape) -> Attrs:
    shapes.require(op.result.type.size, "an empty tensor has no runs of axes")
    shape: list[int] = []
    start = 0
    for old, new in reshape_groups(op.operands[0].shape, op.result.shape):
        size = prod(operands[0][start : start + len(old)])
        start += len(old)
        for position in range(len(new)):
            shape.append(size if position == len(new) - 1 else gcd(size, aim[len(shape)]))
            size //= shape[-1]
    return {"shape": tuple(shape)}


def _span(taken: range, old: int, new: int, aim: int) -> tuple[int, int, int]:
    """A slice of a new extent that starts at about the same place, with up to `aim` elements."""
    if taken == range(old):
        return 0, new, 1
    if taken.step < 0:
        begin = min(taken.start, new - 1)
        return begin, max(begin + aim * taken.step, 0), taken.step
    span = min((aim - 1) * taken.step + 1, new) if aim else 0
    begin = min(taken.start, new - span)
    return begin, begin + span, taken.step


def _slice(op: Op, operands: list[Shape], aim: Shape) -> Attrs:
    old = op.operands[0].shape
    if old == operands[0] and aim == op.result.shape:
        return {}
    spans = map(_span, shapes.slice_ranges(old, op.attrs), old, operands[0], aim)
    return dict(zip(("begins", "ends", "step"), zip(*spans, strict=True), strict=True))


def _index(op: Op, operands: list[Shape], aim: Shape) -> Attrs:
    axis, names = op.attrs["dim"], ("begin", "end", "step")
    old, new = op.operands[0].shape[axis], operands[0][axis]
    if old == new and aim[axis] == op.result.shape[axis]:
        return {}
    taken = shapes.slice_range(old, *(op.attrs[name] for name in names))
    return dict(zip(names, _span(taken, old, new, aim[axis]), strict=True))


def _broadcast(op: Op, operands: list[Shape], aim: Shape) -> Attrs:
    counts = op.attrs["broadcast_dimensions"]
    return {
        "broadcast_dimensions": tuple(1 if old == 1 else new for old, new in zip(counts, aim, strict=True))
    }


def _constant(op: Op, operands: list[Shape], aim: Shape) -> Attrs:
    dense = op.attrs["value"]
    return {"value": Dense(aim, dense.dtype, dense.data if dense.is_splat else _resized(dense.data, aim))}


def _arange(op: Op, operands: list[Shape], aim: Shape) -> Attrs:
    return {"end": op.attrs["start"] + op.attrs["step"] * aim[op.attrs["arange_dimension"]]}


def _norm(op: Op, operands: list[Shape], aim: Shape) -> Attrs:
    return {"normalized_shape": operands[0][-len(op.attrs["normalized_shape"]) :]}


def _conv(op: Op, operands: list[Shape], aim: Shape) -> Attrs:
    return {"groups": max(operands[0][op.attrs["channel_dim"]] // operands[1][1], 1)}


def _pool(op: Op, operands: list[Shape], aim: Shape) -> Attrs:
    kernel = windows.pair(op.attrs["kernel"])
    fitted = tuple(map(min, kernel, operands[0][1:3]))
    return {} if fitted == kernel else {"kernel": fitted, "padding": 0}


_REFITS: dict[str, Refit] = {
    "reshape": _reshape,
    "slice_static": _slice,
    "index": _index,
    "broadcast": _broadcast,
    "constant": _constant,
    "arange": _arange,
    "conv2d": _conv,
    **dict.fromkeys(("max_pool2d", "avg_pool2d"), _pool),
    **dict.fromkeys(("layer_norm", "rms_norm"), _norm),
    **dict.fromkeys(("full", "zeros", "ones"), lambda op, operands, aim: {"shape": aim}),
}
