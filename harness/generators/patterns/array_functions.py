"""Indexing as JAX and PyTorch lower it to StableHLO. Importers match these forms, and the indices in them."""

import numpy as np

from compiler.dialects.shapes import with_extent
from compiler.ir.attributes import Attrs, Dense
from compiler.ir.graph import Value
from compiler.ir.types import I32, Array, Shape
from harness.generators.idioms import clamped, converted, dense, reshaped
from harness.generators.operands import existing, fresh, tensor
from harness.generators.ops.indices import index_dtype
from harness.generators.ops.stablehlo.regions import fold_body, scatter_fold
from harness.generators.program_builder import ProgramBuilder
from harness.generators.values import representable

_MOST_EXTENT = 64


def _array(program: ProgramBuilder) -> Value:
    """An operand with short axes. If it holds integers, they are often too large for a narrow float."""
    rng = program.rng
    found = existing(program, lambda x: 1 <= x.type.rank <= 4 and max(x.shape) <= _MOST_EXTENT)
    if found is not None and rng.chance():
        return found
    shape = tuple(rng.pick((1, 2, 2, 3, 4)) for _ in range(rng.between(0, 3)))
    shape += (rng.pick((1, 3, 4, min(program.extent(), _MOST_EXTENT))),)
    dtype = program.dtype()
    if dtype.is_integer and rng.chance():
        numbers = program.array_rng.integers(0, 2 ** rng.pick((10, 17, 26)), shape)
        return program.argument_with(representable(numbers, dtype), dtype)
    return fresh(program, shape, dtype)


def _regular_indices(program: ProgramBuilder, extent: int) -> Array:
    """The indices of a pad, a resize, a roll, a flip or a strided slice, or nearly those."""
    rng, whole = program.rng, np.arange(extent)
    widths = rng.between(0, 3), rng.between(0, 3)
    indices = rng.pick(
        (
            np.pad(whole, widths, "edge"),
            np.pad(whole, widths, "edge"),
            np.pad(whole, widths, "reflect" if rng.chance() else "wrap"),
            whole.repeat(rng.between(2, 3)),
            np.roll(whole, 1) if rng.chance() else whole[::-1],
            whole[rng.between(0, extent - 1) :: rng.between(1, 2)],
        )
    ).copy()
    if rng.chance(0.2) and extent > 1:
        # As of an array whose first or last slice was cut off before.
        kept = indices[indices != rng.pick((0, extent - 1))]
        indices = kept if kept.size else indices
    elif rng.chance(0.2):
        indices[rng.between(0, len(indices) - 1)] = rng.between(0, extent - 1)
    return np.asarray(indices)


def _given(program: ProgramBuilder, numbers: Array, extent: int) -> Value:
    """Indices as an argument, perhaps behind the clamp or the cast that frameworks add."""
    rng, dtype = program.rng, index_dtype(program)
    indices = program.argument_with(representable(numbers, dtype), dtype)
    if rng.chance(0.2):
        indices = clamped(program, indices, 0, extent - 1)
    return converted(program, indices, I32) if dtype is not I32 and rng.chance(0.3) else indices


def _along_axis(program: ProgramBuilder, x: Value, axis: int, *, unique: bool) -> tuple[Value, Shape]:
    """Indices for one axis, mostly with a last axis of extent 1 for the index vector; and their own shape."""
    rng, extent = program.rng, x.shape[axis]
    if unique:
        numbers = program.array_rng.permutation(extent)[: rng.between(1, min(extent, 8))]
    elif rng.chance():
        numbers = _regular_indices(program, extent)
    else:
        numbers = program.array_rng.integers(0, extent, rng.pick(((), (1,), (3,), (5,), (1, 4), (2, 3))))
    shape, roll = numbers.shape, rng.random()
    numbers = numbers[..., None] if roll < 0.6 else numbers
    if len(shape) == 1 and rng.chance(0.6):
        dtype = index_dtype(program)
        indices = dense(program, Dense(numbers.shape, dtype, representable(numbers, dtype)))
    else:
        indices = _given(program, numbers, extent)
    return reshaped(program, indices, (*shape, 1)) if roll > 0.8 else indices, shape


def _window_axes(x: Value, axis: int, batch: Shape) -> tuple[int, ...]:
    return *range(axis), *range(axis + len(batch), x.type.rank - 1 + len(batch))


def _scatter(
    program: ProgramBuilder, x: Value, indices: Value, shape: Shape, unique: bool, **numbers: object
) -> Value:
    body = fold_body((scatter_fold(program, x.dtype, unique),), (x.dtype,))
    updates = tensor(program, shape, x.dtype)
    attrs: Attrs = dict(numbers)
    return program.results("stablehlo.scatter", x, indices, updates, regions=(body,), **attrs)[0]


def take(program: ProgramBuilder) -> Value:
    """`take` and `index_select`: whole slices along one axis."""
    x = _array(program)
    axis = program.rng.between(0, x.type.rank - 1)
    indices, batch = _along_axis(program, x, axis, unique=False)
    return program.op(
        "stablehlo.gather",
        x,
        indices,
        offset_dims=_window_axes(x, axis, batch),
        collapsed_slice_dims=(axis,),
        start_index_map=(axis,),
        index_vector_dim=len(batch),
        slice_sizes=with_extent(x.shape, axis, 1),
    )


def put(program: ProgramBuilder) -> Value:
    """`x.at[:, indices]`, `index_copy` and `index_add`: whole slices along one axis."""
    x, unique = _array(program), program.rng.chance()
    axis = program.rng.between(0, x.type.rank - 1)
    indices, batch = _along_axis(program, x, axis, unique=unique)
    return _scatter(
        program,
        x,
        indices,
        (*x.shape[:axis], *batch, *x.shape[axis + 1 :]),
        unique,
        update_window_dims=_window_axes(x, axis, batch),
        inserted_window_dims=(axis,),
        scatter_dims_to_operand_dims=(axis,),
        index_vector_dim=len(batch),
    )


def by_element(program: ProgramBuilder) -> Value:
    """`take_along_axis` and its inverse, as PyTorch lowers them: an iota indexes each of the other axes."""
    rng, x = program.rng, _array(program)
    rank, axis = x.type.rank, rng.axis(x.type.rank)
    shape = with_extent(x.shape, axis, rng.between(1, min(x.shape[axis], 4)))
    numbers = program.array_rng.random(x.shape).argsort(axis).take(range(shape[axis]), axis)
    chosen = _given(program, numbers[..., None], x.shape[axis])
    # An iota along another axis than its own looks the same to a careless matcher.
    counted = rng.shuffled(range(rank)) if rng.chance(0.15) else list(range(rank))
    columns = [
        chosen
        if other == axis
        else program.op(
            "stablehlo.iota",
            iota_dimension=counted[other],
            result_shape=chosen.shape,
            result_dtype=chosen.dtype,
        )
        for other in range(rank)
    ]
    indices, axes = program.op("stablehlo.concatenate", *columns, dimension=rank), tuple(range(rank))
    if rng.chance():
        return _scatter(
            program,
            x,
            indices,
            shape,
            True,
            inserted_window_dims=axes,
            scatter_dims_to_operand_dims=axes,
            index_vector_dim=rank,
        )
    return program.op(
        "stablehlo.gather",
        x,
        indices,
        collapsed_slice_dims=axes,
        start_index_map=axes,
        index_vector_dim=rank,
        slice_sizes=(1,) * rank,
    )


ARRAY_FUNCTIONS = {take: 5, put: 3, by_element: 2}
