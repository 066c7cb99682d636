"""The ways to read and write part of a tensor: slices, gathers, updates and scatters."""

from collections.abc import Sequence

import numpy as np

from compiler.dialects.shapes import with_extent
from compiler.ir.types import I32, Array, Shape
from harness.targets.stablehlo import ops
from harness.targets.stablehlo.graph import Tensor, argument, trace
from harness.targets.stablehlo.site import Site

# How far out of range an index is put, for StableHLO to clamp it back.
_OVERSHOOT = 2


def take(site: Site, x: Tensor, indices: Tensor, axis: int) -> Tensor:
    """As numpy's `take`."""
    shape = (*x.shape[:axis], *indices.shape, *x.shape[axis + 1 :])
    rank = indices.rank
    if not site.spelled("implicit-index-vector"):
        indices = ops.broadcast(indices, (*indices.shape, 1), range(rank))
    return ops.gather(
        x,
        indices,
        shape,
        with_extent(x.shape, axis, 1),
        offset_dims=(*range(axis), *range(axis + rank, len(shape))),
        collapsed_slice_dims=(axis,),
        start_index_map=(axis,),
        index_vector_dim=rank,
    )


def take_rows(site: Site, x: Tensor, rows: Sequence[Array]) -> Tensor:
    """`rows` has, for each axis, the positions to keep."""
    for axis, positions in enumerate(rows):
        if not np.array_equal(positions, np.arange(x.shape[axis])):
            x = take(site, x, ops.constant(_overshot(site, positions, x.shape[axis] - 1), I32), axis)
    return x


def read_window(site: Site, x: Tensor, ranges: Sequence[range]) -> Tensor:
    """The ranges count upwards, and none is empty."""
    starts, shape = [part.start for part in ranges], tuple(map(len, ranges))
    if all(part.step == 1 for part in ranges):
        if site.spelled("dynamic-slice"):
            operands = x, *_scalars(_clamped_starts(site, starts, x.shape, shape))
            return ops.make("dynamic_slice", operands, shape, ops.integers(slice_sizes=shape))
        if site.spelled("gather-window"):
            corner = ops.constant(_clamped_starts(site, starts, x.shape, shape), I32)
            axes = range(x.rank)
            return ops.gather(
                x, corner, shape, shape, offset_dims=axes, start_index_map=axes, index_vector_dim=0
            )
        if site.spelled("negative-pad"):
            return ops.pad(
                x, 0, [(-part.start, part.stop - n) for part, n in zip(ranges, x.shape, strict=True)]
            )
    return ops.slice_(x, ranges)


def write_window(site: Site, x: Tensor, update: Tensor, starts: Sequence[int]) -> Tensor:
    """For a site that is spelled "update-slice" or "scatter"."""
    if site.spelled("update-slice"):
        corner = _scalars(_clamped_starts(site, starts, x.shape, update.shape))
        return ops.make("dynamic_update_slice", (x, update, *corner), x.shape)
    axes = range(x.rank)
    numbers = ops.record(
        "scatter", update_window_dims=axes, scatter_dims_to_operand_dims=axes, index_vector_dim=0
    )
    overwrite = trace(lambda old, new: new, [argument((), x.dtype)] * 2)
    operands = x, ops.constant(np.array(starts), I32), update
    return Tensor(
        "stablehlo.scatter", operands, x.shape, x.dtype, f"scatter_dimension_numbers = {numbers}", overwrite
    )


def _clamped_starts(site: Site, starts: Sequence[int], whole: Shape, window: Shape) -> Array:
    return _overshot(site, np.array(starts), np.subtract(whole, window))


def _overshot(site: Site, indices: Array, last: Array | int) -> Array:
    moved: Array = np.where(indices == last, last + _OVERSHOOT, np.where(indices == 0, -_OVERSHOOT, indices))
    return moved if (moved != indices).any() and site.spelled("clamped-index") else indices


def _scalars(values: Array) -> list[Tensor]:
    return [ops.constant(value, I32) for value in values]
