"""Ops that move elements to or from the places that an operand names."""

from collections.abc import Sequence
from typing import NamedTuple

from compiler.dialects.shapes import Shapes, require
from compiler.dialects.stablehlo.constraints import (
    AXIS,
    FLAG,
    INTS,
    OPTIONAL_INTS,
    one_dtype,
    one_shape,
    record,
    require_axes,
    require_fold,
    require_one_each,
)
from compiler.ir.attributes import Attrs
from compiler.ir.definition import RESULT
from compiler.ir.graph import Op, Value
from compiler.ir.types import Shape


class DimensionNames(NamedTuple):
    """What gather and scatter each call the same five lists of axes."""

    window: str
    collapsed: str
    operand_batching: str
    indices_batching: str
    indexed: str


GATHER = DimensionNames(
    "offset_dims",
    "collapsed_slice_dims",
    "operand_batching_dims",
    "start_indices_batching_dims",
    "start_index_map",
)
SCATTER = DimensionNames(
    "update_window_dims",
    "inserted_window_dims",
    "input_batching_dims",
    "scatter_indices_batching_dims",
    "scatter_dims_to_operand_dims",
)


def _split(operand: Shape, indices: Shape, attrs: Attrs, names: DimensionNames) -> tuple[Shape, list[int]]:
    """The extents over which the indices run, and the operand's axes that a window keeps."""
    window, collapsed, batching, indices_batching, indexed = map(attrs.__getitem__, names)
    vector, rank = attrs["index_vector_dim"], len(operand)
    require(0 <= vector <= len(indices), "index_vector_dim is out of range")
    batch = indices[:vector] + indices[vector + 1 :]
    require_one_each(attrs, indices[vector] if vector < len(indices) else 1, names.indexed)
    require_axes(names.window, window, len(batch) + len(window), ordered=True)
    require_axes(names.collapsed, collapsed, rank, ordered=True)
    require_axes(names.operand_batching, batching, rank, ordered=True)
    require_axes(names.indices_batching, indices_batching, len(indices))
    require_axes(f"{names.collapsed} with {names.operand_batching}", (*collapsed, *batching), rank)
    require_axes(f"{names.indexed} with {names.operand_batching}", (*indexed, *batching), rank)
    require(vector not in indices_batching, f"index_vector_dim may not be in {names.indices_batching}")
    require(
        [operand[axis] for axis in batching] == [indices[axis] for axis in indices_batching],
        "the batching extents of the operand and the indices differ",
    )
    kept = [axis for axis in range(rank) if axis not in collapsed and axis not in batching]
    require_one_each(attrs, len(kept), names.window)
    return batch, kept


def _require_within(sizes: Sequence[int], extents: Sequence[int], what: str) -> None:
    fits = len(sizes) == len(extents) and all(0 <= a <= b for a, b in zip(sizes, extents, strict=True))
    require(fits, f"{what} {list(sizes)} does not fit within {list(extents)}")


def _gather(shapes: Shapes, attrs: Attrs) -> Shape:
    (operand, indices), sizes = shapes, attrs["slice_sizes"]
    batch, kept = _split(operand, indices, attrs, GATHER)
    _require_within(sizes, operand, "slice_sizes")
    dropped = (size for axis, size in enumerate(sizes) if axis not in kept)
    require(max(dropped, default=0) <= 1, "a collapsed or batching axis needs a slice size of at most 1")
    shape = list(batch)
    for position, axis in zip(attrs["offset_dims"], kept, strict=True):
        shape.insert(position, sizes[axis])
    return tuple(shape)


def _scatter(shapes: Shapes, attrs: Attrs) -> Shape:
    count, window = len(shapes) // 2, attrs["update_window_dims"]
    require(count and len(shapes) % 2, "takes inputs, the indices, and an update for each input")
    operand, updates = one_shape(shapes[:count], "the inputs"), one_shape(shapes[-count:], "the updates")
    batch, kept = _split(operand, shapes[count], attrs, SCATTER)
    scattered = tuple(extent for axis, extent in enumerate(updates) if axis not in window)
    require(
        len(updates) == len(batch) + len(window) and scattered == batch,
        f"outside its window an update must have the extents {list(batch)}",
    )
    _require_within([updates[axis] for axis in window], [operand[axis] for axis in kept], "the window")
    return operand


def _dynamic_slice(shapes: Shapes, attrs: Attrs) -> Shape:
    _require_starts(shapes[0], shapes[1:])
    _require_within(attrs["slice_sizes"], shapes[0], "slice_sizes")
    return tuple(attrs["slice_sizes"])


def _dynamic_update_slice(shapes: Shapes, attrs: Attrs) -> Shape:
    _require_starts(shapes[0], shapes[2:])
    _require_within(shapes[1], shapes[0], "the update")
    return shapes[0]


def _require_starts(operand: Shape, starts: Shapes) -> None:
    require(list(starts) == [()] * len(operand), "needs one scalar start index for each axis")


def _require_indices(indices: Sequence[Value]) -> None:
    require(not indices or one_dtype(indices).is_integer, "the indices must be integers")


def _check_read(op: Op) -> None:
    one_dtype((op.operands[0], op.result))
    _require_indices(op.operands[1:])


def _check_update(op: Op) -> None:
    one_dtype((*op.operands[:2], op.result))
    _require_indices(op.operands[2:])


def _check_scatter(op: Op) -> None:
    count = len(op.operands) // 2
    inputs, updates = op.operands[:count], op.operands[-count:]
    _require_indices([op.operands[count]])
    for pair in zip(inputs, updates, strict=True):
        one_dtype(pair)
    require_fold(op.regions[0], inputs, op.results)


def _window_starts(operand: Shape, window: Sequence[int], axes: Sequence[int]) -> int:
    """How many starts keep the window inside on every one of `axes`."""
    return max(1, min((operand[axis] - window[axis] + 1 for axis in axes), default=1))


def _gather_limit(op: Op, position: int) -> int:
    return _window_starts(op.operands[0].shape, op.attrs["slice_sizes"], op.attrs[GATHER.indexed])


def _scatter_limit(op: Op, position: int) -> int:
    operand, updates = op.operands[0].shape, op.operands[-1].shape
    _, kept = _split(operand, op.operands[position].shape, op.attrs, SCATTER)
    sizes = {axis: updates[at] for axis, at in zip(kept, op.attrs[SCATTER.window], strict=True)}
    return _window_starts(
        operand, [sizes.get(axis, 1) for axis in range(len(operand))], op.attrs[SCATTER.indexed]
    )


def _start_limit(op: Op, position: int) -> int:
    operand, window = op.operands[0].shape, op.attrs.get("slice_sizes") or op.operands[1].shape
    return _window_starts(operand, window, [position - len(op.operands) + len(operand)])


def _axes(names: DimensionNames, operand: str, indices: str, windowed: str) -> dict[str, str]:
    of_operand = dict.fromkeys((names.collapsed, names.operand_batching, names.indexed), operand)
    return {
        **of_operand,
        names.window: windowed,
        names.indices_batching: indices,
        "index_vector_dim": indices,
    }


_SHARED = {"index_vector_dim": AXIS, "indices_are_sorted": FLAG}

OPS = (
    record(
        "gather",
        "operand start_indices",
        _gather,
        _check_read,
        "closed",
        {**dict.fromkeys(GATHER, OPTIONAL_INTS), **_SHARED, "slice_sizes": INTS},
        axes=_axes(GATHER, "operand", "start_indices", RESULT),
        per_axis={"slice_sizes": "operand"},
        selectors=("start_indices",),
        limits={"start_indices": _gather_limit},
    ),
    record(
        "scatter",
        "inputs* scatter_indices updates*",
        _scatter,
        _check_scatter,
        attrs={**dict.fromkeys(SCATTER, OPTIONAL_INTS), **_SHARED, "unique_indices": FLAG},
        results=None,
        regions=1,
        axes=_axes(SCATTER, "inputs", "scatter_indices", "updates"),
        selectors=("scatter_indices",),
        limits={"scatter_indices": _scatter_limit},
    ),
    record(
        "dynamic_slice",
        "operand start_indices*",
        _dynamic_slice,
        _check_read,
        "closed",
        {"slice_sizes": INTS},
        per_axis={"slice_sizes": "operand"},
        selectors=("start_indices",),
        limits={"start_indices": _start_limit},
    ),
    record(
        "dynamic_update_slice",
        "operand update start_indices*",
        _dynamic_update_slice,
        _check_update,
        "closed",
        selectors=("start_indices",),
        limits={"start_indices": _start_limit},
    ),
)
