"""Recipes for StableHLO's gather, scatter and dynamic slices, with every role that an axis can have."""

from math import prod
from typing import NamedTuple

import numpy as np

from compiler.dialects.stablehlo.indexing import GATHER, SCATTER, DimensionNames
from compiler.ir.attributes import Attrs, Dense
from compiler.ir.graph import Op, Value
from compiler.ir.types import I32, Array, DType, Shape
from harness.generators.idioms import dense
from harness.generators.operands import existing, tensor
from harness.generators.ops.extents import (
    refitted_sizes,
)
from harness.generators.ops.mix import Group
from harness.generators.ops.recipe import Recipe
from harness.generators.ops.stablehlo import regions
from harness.generators.ops.stablehlo.folds import with_companions
from harness.generators.program_builder import ProgramBuilder
from harness.generators.rng import Rng
from harness.generators.style import INTEGERS
from harness.generators.values import representable

# How far an index may be out of range. A read is then clamped, and a write is dropped.
_OVERSHOOT = 2
_RANKS = (1, 5)


class Access(NamedTuple):
    """How windows of an operand are addressed. `moved` is the shape of all the windows together."""

    indices: Value
    sizes: Shape
    moved: Shape
    numbers: Attrs
    is_unique: bool


def _index_dtype(program: ProgramBuilder) -> DType:
    return I32 if program.rng.chance(0.7) else program.other_dtype(None, INTEGERS)


def _index_operand(program: ProgramBuilder, indices: Array, dtype: DType) -> Value:
    """The indices as a constant, which compilers fold into the op, or as an argument."""
    data = representable(indices, dtype)
    if program.rng.chance(0.35) and data.size <= 64:
        return dense(program, Dense(data.shape, dtype, data))
    return program.argument_with(data, dtype)


def _starts(program: ProgramBuilder, shape: Shape, lasts: list[int]) -> Array:
    """Index vectors along a last axis, each entry up to its `last`, or now and then out of range."""
    stray = _OVERSHOOT * program.rng.chance(0.3)
    return program.array_rng.integers(-stray, np.array(lasts) + stray, (*shape, len(lasts)), endpoint=True)


def _size(rng: Rng, extent: int, indexed: bool) -> int:
    """Mostly one element of an axis that is indexed, and all of one that is not."""
    usual = 1 if indexed else extent
    return usual if rng.chance(0.7) else rng.pick((1, extent, min(extent, 2), rng.between(1, extent)))


def _access(program: ProgramBuilder, x: Value, names: DimensionNames) -> Access:
    rng, rank = program.rng, x.type.rank
    axes = rng.shuffled(range(rank)) if rng.chance(0.7) else list(range(rank))
    count = min(rng.pick((0, 0, 0, 1, 2)), rank - 1)
    batching, indexed = sorted(axes[:count]), axes[count : count + rng.pick((1, 1, 1, 2, 2, 3))]
    sizes = tuple(1 if axis in batching else _size(rng, n, axis in indexed) for axis, n in enumerate(x.shape))
    free = [axis for axis in range(rank) if axis not in batching]
    collapsed = [axis for axis in free if sizes[axis] == 1 and rng.chance(0.8 if axis in indexed else 0.3)]
    own = [rng.pick((1, 2, 3, 5, min(program.extent(), 40))) for _ in range(rng.pick((0, 1, 1, 1, 2)))]
    extents = [*(x.shape[axis] for axis in batching), *own]
    order = rng.shuffled(range(len(extents))) if rng.chance(0.3) else list(range(len(extents)))
    batch = tuple(extents[place] for place in order)
    vector = len(batch) if rng.chance(0.7) else rng.between(0, len(batch))

    starts = _starts(program, batch, [x.shape[axis] - sizes[axis] for axis in indexed])
    is_unique = sizes[indexed[0]] == 1 and prod(batch) <= min(x.shape[indexed[0]], 127) and rng.chance(0.4)
    if is_unique:
        starts[..., 0] = program.array_rng.permutation(min(x.shape[indexed[0]], 127))[: prod(batch)].reshape(
            batch
        )
    is_sorted = not batching and rng.chance(0.15)
    if is_sorted:
        vectors = np.maximum(starts, 0).reshape(-1, len(indexed))
        starts = vectors[np.lexsort(vectors.T[::-1])].reshape(starts.shape)
    is_implicit = len(indexed) == 1 and vector == len(batch) and rng.chance(0.3)
    starts = starts[..., 0] if is_implicit else np.moveaxis(starts, -1, vector)
    computed = existing(program, lambda value: value.dtype.is_integer and value.shape == starts.shape)
    indices = computed or _index_operand(program, starts, _index_dtype(program))

    window = [sizes[axis] for axis in free if axis not in collapsed]
    places = range(len(batch) + len(window))
    spots = sorted(rng.shuffled(places)[: len(window)]) if rng.chance(0.4) else places[len(batch) :]
    moved = list(batch)
    for spot, size in zip(spots, window, strict=True):
        moved.insert(spot, size)
    paired = [place + (place >= vector) for place in map(order.index, range(count))]
    lists = map(tuple, (spots, collapsed, batching, paired, indexed))
    numbers: Attrs = {**dict(zip(names, lists, strict=True)), "index_vector_dim": vector}
    numbers["indices_are_sorted"] = is_sorted and computed is None
    return Access(indices, sizes, tuple(moved), numbers, is_unique and computed is None)


def _gather(program: ProgramBuilder, name: str, x: Value) -> Value:
    access = _access(program, x, GATHER)
    return program.op(name, x, access.indices, slice_sizes=access.sizes, **access.numbers)


def _scatter(program: ProgramBuilder, name: str, x: Value) -> Value:
    rng, access = program.rng, _access(program, x, SCATTER)
    inputs = with_companions(program, x, (0,) * 7 + (1,))
    updates = [tensor(program, access.moved, value.dtype) for value in inputs]
    dtypes = tuple(value.dtype for value in inputs)
    first = regions.scatter_fold(program, x.dtype, access.is_unique)
    folds = (
        first,
        *(first if first == regions.OVERWRITE else regions.any_fold(program, dtype) for dtype in dtypes[1:]),
    )
    return program.results(
        name,
        *inputs,
        access.indices,
        *updates,
        result_dtypes=dtypes,
        regions=(regions.fold_body(folds, dtypes, rng.chance(0.2)),),
        unique_indices=access.is_unique and rng.chance(),
        **access.numbers,
    )[0]


def _window(program: ProgramBuilder, x: Value) -> tuple[Shape, list[Value]]:
    """The sizes of a part of `x`, and a scalar for where it starts on each axis."""
    rng, dtype = program.rng, _index_dtype(program)
    moving = rng.some(range(x.type.rank))
    sizes = tuple(rng.between(1, extent) if axis in moving else extent for axis, extent in enumerate(x.shape))
    starts = _starts(program, (), [extent - size for extent, size in zip(x.shape, sizes, strict=True)])
    # Frontends give all whole axes the same zero.
    zero = (
        _index_operand(program, np.array(0), dtype) if len(moving) < x.type.rank and rng.chance(0.8) else None
    )
    return sizes, [
        zero if zero and axis not in moving else _index_operand(program, np.array(start), dtype)
        for axis, start in enumerate(starts)
    ]


def _dynamic_slice(program: ProgramBuilder, name: str, x: Value) -> Value:
    sizes, starts = _window(program, x)
    return program.op(name, x, *starts, slice_sizes=sizes)


def _dynamic_update_slice(program: ProgramBuilder, name: str, x: Value) -> Value:
    sizes, starts = _window(program, x)
    return program.op(name, x, tensor(program, sizes, x.dtype), *starts)


def _refit_index_vector(op: Op, indices: Shape, name: str) -> Attrs:
    """Drop the indexed axes that a shorter index vector no longer covers.

    Resized indices may not be sorted, so that flag is cleared.
    """
    vector = op.attrs["index_vector_dim"]
    return {name: op.attrs[name][: (*indices, 1)[vector]], "indices_are_sorted": False}


def _refit_gather(op: Op, operands: list[Shape], wanted: Shape) -> Attrs:
    sizes = refitted_sizes(op.attrs["slice_sizes"], op.operands[0].shape, operands[0])
    return {"slice_sizes": sizes, **_refit_index_vector(op, operands[1], GATHER.indexed)}


def _refit_scatter(op: Op, operands: list[Shape], wanted: Shape) -> Attrs:
    return {"unique_indices": False, **_refit_index_vector(op, operands[len(operands) // 2], SCATTER.indexed)}


def _refit_dynamic_slice(op: Op, operands: list[Shape], wanted: Shape) -> Attrs:
    return {"slice_sizes": tuple(map(min, wanted, operands[0]))}


RECIPES = {
    "stablehlo.gather": Recipe(Group.INDEXING, _gather, ranks=_RANKS, refit=_refit_gather),
    "stablehlo.scatter": Recipe(Group.INDEXING, _scatter, ranks=_RANKS, refit=_refit_scatter),
    "stablehlo.dynamic_slice": Recipe(
        Group.INDEXING, _dynamic_slice, ranks=_RANKS, refit=_refit_dynamic_slice
    ),
    "stablehlo.dynamic_update_slice": Recipe(Group.INDEXING, _dynamic_update_slice, ranks=_RANKS),
}
