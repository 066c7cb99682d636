"""How the attributes of an op follow when its operands get other extents."""

from math import gcd, prod

import numpy as np

from compiler.dialects import shapes, windows
from compiler.ir.attributes import Attrs, Dense
from compiler.ir.graph import Op
from compiler.ir.types import Array, Shape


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


def resized(array: Array, shape: Shape) -> Array:
    """The leading corner of the array, repeated where it is too short."""
    if array.shape == shape:
        return array
    return array[np.ix_(*(np.arange(new) % old for old, new in zip(array.shape, shape, strict=True)))]


def reshape(op: Op, operands: list[Shape], aim: Shape) -> Attrs:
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


def span(taken: range, old: int, new: int, aim: int) -> tuple[int, int, int]:
    """A slice of a new extent that starts at about the same place, with up to `aim` elements."""
    if taken == range(old):
        return 0, new, 1
    if taken.step < 0:
        begin = min(taken.start, new - 1)
        return begin, max(begin + aim * taken.step, 0), taken.step
    span = min((aim - 1) * taken.step + 1, new) if aim else 0
    begin = min(taken.start, new - span)
    return begin, begin + span, taken.step


def slice_(op: Op, operands: list[Shape], aim: Shape) -> Attrs:
    old = op.operands[0].shape
    if old == operands[0] and aim == op.result.shape:
        return {}
    spans = map(span, shapes.slice_ranges(old, op.attrs), old, operands[0], aim)
    return dict(zip(("begins", "ends", "step"), zip(*spans, strict=True), strict=True))


def index(op: Op, operands: list[Shape], aim: Shape) -> Attrs:
    axis, names = op.attrs["dim"], ("begin", "end", "step")
    old, new = op.operands[0].shape[axis], operands[0][axis]
    if old == new and aim[axis] == op.result.shape[axis]:
        return {}
    taken = shapes.slice_range(old, *(op.attrs[name] for name in names))
    return dict(zip(names, span(taken, old, new, aim[axis]), strict=True))


def broadcast(op: Op, operands: list[Shape], aim: Shape) -> Attrs:
    counts = op.attrs["broadcast_dimensions"]
    return {
        "broadcast_dimensions": tuple(1 if old == 1 else new for old, new in zip(counts, aim, strict=True))
    }


def constant(op: Op, operands: list[Shape], aim: Shape) -> Attrs:
    dense = op.attrs["value"]
    return {"value": Dense(aim, dense.dtype, dense.data if dense.is_splat else resized(dense.data, aim))}


def arange(op: Op, operands: list[Shape], aim: Shape) -> Attrs:
    return {"end": op.attrs["start"] + op.attrs["step"] * aim[op.attrs["arange_dimension"]]}


def norm(op: Op, operands: list[Shape], aim: Shape) -> Attrs:
    return {"normalized_shape": operands[0][-len(op.attrs["normalized_shape"]) :]}


def conv(op: Op, operands: list[Shape], aim: Shape) -> Attrs:
    return {"groups": max(operands[0][op.attrs["channel_dim"]] // operands[1][1], 1)}


def pool(op: Op, operands: list[Shape], aim: Shape) -> Attrs:
    kernel = windows.pair(op.attrs["kernel"])
    fitted = tuple(map(min, kernel, operands[0][1:3]))
    return {} if fitted == kernel else {"kernel": fitted, "padding": 0}


def filled(op: Op, operands: list[Shape], aim: Shape) -> Attrs:
    return {"shape": aim}
