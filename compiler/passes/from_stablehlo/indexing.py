"""Gathers, scatters and dynamic slices. The operand is seen as a table, whose rows are read or written."""

from collections.abc import Sequence
from functools import reduce
from math import prod
from typing import NamedTuple

import numpy as np

from compiler.dialects.shapes import free_axes
from compiler.dialects.stablehlo.indexing import GATHER, SCATTER, DimensionNames
from compiler.dialects.tt.indexing import reduce_type
from compiler.ir.attributes import Attrs, Dense
from compiler.ir.graph import Op, Value
from compiler.ir.types import BF16, I32, Shape
from compiler.passes.from_stablehlo.bodies import combiners, on_each_element
from compiler.passes.from_stablehlo.building import compared, joined, like, positions, refuse, widened
from compiler.passes.idioms import (
    broadcast,
    cast,
    fill,
    inverse,
    permute,
    permuted,
    reshape,
    take_along,
    with_scalar,
)
from compiler.passes.rewrite import Rewriter, Rules

IMPORT = Rules()

# A scatter whose body is no plain combiner is unrolled over its windows, at several ops for each.
_MOST_TURNS = 256


class RowTable(NamedTuple):
    """An operand's axes: `rows` choose a row, and `columns` are those that every window spans in full."""

    shape: Shape
    rows: tuple[int, ...]
    columns: tuple[int, ...]

    def flattened(self, b: Rewriter, x: Value) -> Value:
        extents = (prod(permuted(self.shape, axes)) for axes in (self.rows, self.columns))
        return reshape(b, permute(b, x, self.rows + self.columns), tuple(extents))

    def restored(self, b: Rewriter, table: Value) -> Value:
        order = self.rows + self.columns
        return permute(b, reshape(b, table, permuted(self.shape, order)), inverse(order))


def _table(shape: Shape, sizes: Sequence[int], moving: Sequence[int]) -> RowTable:
    rows = tuple(axis for axis, extent in enumerate(shape) if axis in moving or sizes[axis] != extent)
    return RowTable(shape, rows, free_axes(len(shape), (), rows))


def clamped_index(b: Rewriter, index: Value, low: int, high: int) -> Value:
    """The index, clamped to the limits, as an i32."""
    if index.dtype.kind == "unsigned" and index.dtype.bits >= 32:
        index = with_scalar(b, "ttir.minimum", index, high)
    return b.op("ttir.clamp_scalar", cast(b, index, I32), min=low, max=high)


def _starts(b: Rewriter, indices: Value, attrs: Attrs, names: DimensionNames) -> dict[int, Value]:
    """For each axis of the operand along which windows move, a column with the start of each window."""
    vector = attrs["index_vector_dim"]
    if vector == indices.type.rank:
        indices = reshape(b, indices, (*indices.shape, 1))
    order = free_axes(indices.type.rank, (), (vector,))
    batch = permuted(indices.shape, order)
    vectors = reshape(b, permute(b, indices, (*order, vector)), (prod(batch), indices.shape[vector]))
    starts = {axis: take_along(b, vectors, 1, range(i, i + 1)) for i, axis in enumerate(attrs[names.indexed])}
    for axis, own in zip(attrs[names.operand_batching], attrs[names.indices_batching], strict=True):
        starts[axis] = reshape(
            b, broadcast(b, positions(b, batch, order.index(own)), batch), (prod(batch), 1)
        )
    return starts


def _rows(
    b: Rewriter, table: RowTable, sizes: Sequence[int], starts: dict[int, Value], count: int, *, clamps: bool
) -> Value:
    """The row of each of the `count` windows' elements, in a column.

    A window is moved inside if it `clamps`. Otherwise what lies outside gets the row after the last.
    """
    window = permuted(sizes, table.rows)
    row, inside = fill(b, 0, (count, prod(window)), I32), []
    for position, axis in enumerate(table.rows):
        extent, size = table.shape[axis], sizes[axis]
        place = reshape(b, broadcast(b, positions(b, window, position), window), (1, prod(window)))
        if axis in starts:
            limits = (0, extent - size) if clamps else (-size, extent)
            start = b.context.hook(clamped_index)(b, starts[axis], *limits)
            place = b.op("ttir.add", start, place) if size > 1 else start
            if not clamps:
                inside += [compared(b, "ge", place, 0), compared(b, "lt", place, extent)]
        row = b.op("ttir.add", with_scalar(b, "ttir.multiply", row, extent), place)
    if inside:
        spare = like(b, row, prod(permuted(table.shape, table.rows)))
        row = b.op("ttir.where", reduce(lambda x, y: b.op("ttir.logical_and", x, y), inside), row, spare)
    return reshape(b, row, (row.type.size, 1))


def _read(b: Rewriter, table: Value, rows: Value) -> Value:
    if table.dtype is BF16:
        return b.op("ttir.embedding", reshape(b, rows, rows.shape[:1]), table)
    return b.op("ttir.gather", table, broadcast(b, rows, (rows.shape[0], table.shape[1])), dim=0)


def _write(b: Rewriter, table: Value, rows: Value, updates: Value, combiner: str = "invalid") -> Value:
    index = broadcast(b, rows, updates.shape)
    return b.op("ttir.scatter", table, index, updates, dim=0, scatter_reduce_type=reduce_type(combiner))


def _window_order(table: RowTable, rank: int, attrs: Attrs, names: DimensionNames) -> tuple[int, ...]:
    """The axes of a gather's result or a scatter's update, in the table's order: windows, rows, columns."""
    kept = free_axes(len(table.shape), attrs[names.collapsed], attrs[names.operand_batching])
    own = dict(zip(kept, attrs[names.window], strict=True))
    within = (own[axis] for axis in table.rows + table.columns if axis in own)
    return (*free_axes(rank, (), attrs[names.window]), *within)


@IMPORT.rule("stablehlo.gather")
def gather_rows(op: Op, b: Rewriter) -> Value:
    (x, indices), attrs, shape = op.operands, op.attrs, op.result.shape
    sizes = attrs["slice_sizes"]
    if not all(sizes):
        refuse(op, "a slice without elements")
    starts = _starts(b, indices, attrs, GATHER)
    table = _table(x.shape, sizes, list(starts))
    rows = _rows(b, table, sizes, starts, op.result.type.size // prod(sizes), clamps=True)
    order = _window_order(table, len(shape), attrs, GATHER)
    return permute(
        b, reshape(b, _read(b, table.flattened(b, x), rows), permuted(shape, order)), inverse(order)
    )


def _scatter_body(
    op: Op, b: Rewriter, tables: list[Value], rows: Value, updates: list[Value], count: int
) -> list[Value]:
    """A scatter with any body. The elements of one window never collide, so each window is one write."""
    turns = 1 if op.attrs["unique_indices"] else count
    if turns > _MOST_TURNS:
        refuse(op, f"this body on more than {_MOST_TURNS} windows that may overlap")
    each = rows.shape[0] // turns
    for first in range(0, rows.shape[0], each):
        at, *parts = (take_along(b, x, 0, range(first, first + each)) for x in (rows, *updates))
        values = on_each_element(
            b, op.regions[0], [*(_read(b, x, at) for x in tables), *parts], parts[0].shape
        )
        tables = [_write(b, x, at, value) for x, value in zip(tables, values, strict=True)]
    return tables


@IMPORT.rule("stablehlo.scatter")
def scatter_rows(op: Op, b: Rewriter) -> list[Value]:
    attrs, (body,), many = op.attrs, op.regions, len(op.results)
    inputs, updates = (
        [cast(b, x, result.dtype) for x, result in zip(group, op.results, strict=True)]
        for group in (op.operands[:many], op.operands[-many:])
    )
    shape, spread = inputs[0].shape, updates[0].shape
    if not prod(spread) or body.returns == body.args[:many]:
        return inputs
    kept = free_axes(len(shape), attrs[SCATTER.collapsed], attrs[SCATTER.operand_batching])
    extents = dict(zip(kept, permuted(spread, attrs[SCATTER.window]), strict=True))
    sizes = [extents.get(axis, 1) for axis in range(len(shape))]
    starts, count = _starts(b, op.operands[many], attrs, SCATTER), prod(spread) // prod(sizes)
    table = _table(shape, sizes, list(starts))
    rows = _rows(b, table, sizes, starts, count, clamps=False)
    tables = [b.op("ttir.pad", table.flattened(b, x), padding=(0, 1, 0, 0), value=0.0) for x in inputs]
    order, (height, width) = _window_order(table, len(spread), attrs, SCATTER), tables[0].shape
    updates = [reshape(b, permute(b, x, order), (rows.shape[0], width)) for x in updates]
    if words := ["invalid"] * many if body.returns == body.args[many:] else combiners(body):
        tables = [
            cast(b, _write(b, widened(b, x), rows, widened(b, update), word), x.dtype)
            for x, update, word in zip(tables, updates, words, strict=True)
        ]
    else:
        tables = _scatter_body(op, b, tables, rows, updates, count)
    return [table.restored(b, take_along(b, x, 0, range(height - 1))) for x in tables]


@IMPORT.rule("stablehlo.dynamic_slice")
def import_dynamic_slice(op: Op, b: Rewriter) -> Value:
    (x, *starts), sizes = op.operands, op.result.shape
    if sizes == x.shape:
        return x
    axes = zip(starts, x.shape, sizes, strict=True)
    clamped = b.context.hook(clamped_index)
    begins = joined(
        b, [clamped(b, reshape(b, start, (1,)), 0, whole - size) for start, whole, size in axes], 0
    )
    lengths = b.op(
        "ttir.constant", value=Dense(begins.shape, I32, np.array(sizes, np.int32)), result_dtype=I32
    )
    return b.op("ttir.slice_dynamic", x, begins, b.op("ttir.add", begins, lengths), result_shape=sizes)


@IMPORT.rule("stablehlo.dynamic_update_slice")
def update_slice_to_scatter(op: Op, b: Rewriter) -> Value:
    x, update, *starts = op.operands
    if not update.type.size or update.shape == x.shape:
        return update if update.type.size else x
    table = _table(x.shape, update.shape, ())
    moving = {axis: reshape(b, starts[axis], (1, 1)) for axis in table.rows}
    rows = _rows(b, table, update.shape, moving, 1, clamps=True)
    written = _write(b, table.flattened(b, x), rows, table._replace(shape=update.shape).flattened(b, update))
    return table.restored(b, written)
