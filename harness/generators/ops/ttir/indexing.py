"""Recipes for TTIR's gathers, scatters, embeddings and dynamic slices."""

from math import prod

import numpy as np

from compiler.dialects.shapes import with_extent
from compiler.dialects.tt.indexing import reduce_type
from compiler.ir.attributes import Attrs, Dense, Record
from compiler.ir.graph import Value
from compiler.ir.types import I32, UI32
from harness.generators.operands import RANKED, confined, fresh, tensor
from harness.generators.ops.indices import below, index_dtype
from harness.generators.ops.mix import Group
from harness.generators.ops.recipe import Recipe
from harness.generators.program_builder import ProgramBuilder
from harness.generators.style import FLOATS, INTEGERS, NUMBERS
from harness.generators.values import DrawDomain


def _integers(program: ProgramBuilder, numbers: list[int]) -> Value:
    array = np.array(numbers, np.int32)
    return program.op("constant", value=Dense(array.shape, I32, array), result_dtype=I32)


def _reduction(program: ProgramBuilder) -> Record:
    return reduce_type(program.rng.pick(("invalid", "invalid", "sum", "sum", "max", "min", "prod")))


def _along_dim(program: ProgramBuilder, name: str, x: Value) -> Value:
    rng, rank = program.rng, x.type.rank
    axis = rng.axis(rank)
    shape = tuple(rng.between(1, extent) for extent in x.shape) if rng.chance(0.3) else x.shape
    shape = with_extent(shape, axis, rng.pick((1, 1, 2, 3, x.shape[axis] + 1)))
    index = tensor(program, shape, index_dtype(program), DrawDomain(0, x.shape[axis] - 1))
    if name == "gather":
        return program.op(name, x, index, dim=rng.dim(axis, rank))
    source = tensor(program, shape, x.dtype)
    return program.op(
        name, x, index, source, dim=rng.dim(axis, rank), scatter_reduce_type=_reduction(program)
    )


def _slice_dynamic(program: ProgramBuilder, name: str, x: Value) -> Value:
    """The begins are clamped, as they are in a lowered `dynamic_slice`."""
    rng = program.rng
    spans = [rng.pick((extent, rng.between(1, extent))) for extent in x.shape]
    steps = tuple(rng.pick((1, 1, 2, 3)) for _ in spans) if rng.chance(0.3) else None
    room = [extent - span for extent, span in zip(x.shape, spans, strict=True)]
    begins = program.op("minimum", below(program, (len(room),), max(room) + 1), _integers(program, room))
    ends = program.op("add", begins, _integers(program, spans))
    shape = tuple(-(-span // step) for span, step in zip(spans, steps or [1] * len(spans), strict=True))
    return program.op(name, x, begins, ends, step=steps, result_shape=shape)


def _rows(program: ProgramBuilder, name: str, table: Value) -> Value:
    """A `rows_gather` or `rows_scatter`.

    Starts may lie outside the table, because these ops define that case.
    """
    rng, (batch, rows, *rest) = program.rng, table.shape
    sizes = (2, rows // 2) if rows % 2 == 0 and rng.chance() else (rows,)
    window, count = tuple(rng.pick((1, rng.between(1, size))) for size in sizes), rng.between(1, 3)
    starts = tensor(program, (rng.pick((1, batch)), len(sizes), count), I32, DrawDomain(-1, max(sizes)))
    attrs: Attrs = {"column": False, "sizes": sizes, "windows": window}
    shape = (batch, count * prod(window), *rest)
    if name == "rows_gather":
        return program.op(name, table, starts, fill_out_of_bounds=rng.chance(), result_shape=shape, **attrs)
    return program.op(
        name, table, starts, tensor(program, shape, table.dtype), reduce=_reduction(program), **attrs
    )


def _token_ids(program: ProgramBuilder) -> Value:
    rng = program.rng
    dtype = rng.pick((I32, I32, UI32, program.other_dtype(None, INTEGERS)))
    shape = rng.pick(((), (1,), (1,), (2,), (3,))) + (program.extent(),) * rng.chance(0.97)
    return fresh(program, shape, dtype, DrawDomain(0, rng.pick((1, 8, 32, 70, 300))))


def _embedding(program: ProgramBuilder, name: str, x: Value) -> Value:
    rng = program.rng
    if not program.within(x, DrawDomain(0, 400)):
        x = confined(program, x, DrawDomain(0, program.extent()))
    rows = int(program.bounds(x).hi.max()) + rng.pick((1, 1, 2, 9))
    shape = (1,) * rng.pick((0, 0, 0, 0, 1, 2, 3)) + (rows, rng.pick((program.extent(), 4, 32)))
    return program.op(name, x, tensor(program, shape, program.dtype(NUMBERS), weight=True))


def _table_gradient(program: ProgramBuilder, name: str, x: Value) -> Value:
    rows = program.rng.pick((2, 7, 32, 33, 70))
    indices = fresh(program, x.shape[:-1], index_dtype(program), DrawDomain(0, rows - 1))
    return program.op(name, indices, tensor(program, (rows, x.shape[-1]), x.dtype, weight=True), x)


RECIPES = {
    "embedding": Recipe(Group.EMBEDDING, _embedding, INTEGERS, (0, 2), start=_token_ids),
    "gather": Recipe(Group.INDEXING, _along_dim, ranks=RANKED),
    "scatter": Recipe(Group.INDEXING, _along_dim, NUMBERS, RANKED),
    "slice_dynamic": Recipe(Group.INDEXING, _slice_dynamic, ranks=RANKED),
    "rows_gather": Recipe(Group.INDEXING, _rows, ranks=(3, 5)),
    "rows_scatter": Recipe(Group.INDEXING, _rows, NUMBERS, (3, 5)),
    "embedding_backward": Recipe(Group.TRAINING, _table_gradient, FLOATS, (2, 4)),
}
