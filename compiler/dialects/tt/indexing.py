"""Ops that read or write at the indices that an operand holds."""

from math import prod

from compiler.dialects import shapes
from compiler.dialects.shapes import Shapes, require
from compiler.dialects.tt.declaring import (
    OFF,
    Declared,
    as_ttnn,
    axis,
    check_keeps_dtype,
    per_axis,
    ttir_op,
    ttnn_op,
    with_facts,
)
from compiler.ir.attributes import Attr, Attrs, Kind, Record
from compiler.ir.errors import UnsupportedError
from compiler.ir.graph import Op
from compiler.ir.types import Shape


def _embedding_shape(inputs: Shapes, attrs: Attrs) -> Shape:
    indices, weight = inputs
    require(len(indices) <= 2, "the indices must have rank 2 or less")
    require(len(weight) >= 2 and prod(weight[:-2]) == 1, "the weight must be a matrix, after leading 1s")
    return (*indices, weight[-1])


def reduce_type(word: str) -> Record:
    """How a scatter combines: "sum", "prod", "max", "min", or "invalid", which overwrites."""
    return Record("ttcore.reduce_type", (("", word),))


def _gathered(inputs: Shapes, attrs: Attrs) -> Shape:
    require(len(shapes.along_dim(inputs, attrs)) == len(inputs[1]), "input and index must have one rank")
    return inputs[1]


def _scattered(inputs: Shapes, attrs: Attrs) -> Shape:
    require(_gathered(inputs, attrs) == inputs[2], "index and source must have one shape")
    return inputs[0]


def _check_index(op: Op) -> None:
    require(not op.operands[1].dtype.is_float, "the index must hold integers")


def _check_defined(op: Op) -> None:
    """Refuses an oversized index, which tt-mlir's verifier accepts but gives no meaning."""
    x, index = (value.shape for value in op.operands[:2])
    if any(index[dim] > x[dim] for dim in range(len(x)) if dim != op.attrs["dim"] % len(x)):
        raise UnsupportedError("an index that is larger than the input outside dim is not supported")


def _check_slice(op: Op) -> None:
    x, begins, ends = op.operands
    rank, steps = x.type.rank, op.attrs["step"]
    require(rank and rank == op.result.type.rank, "input and result must have one rank, of 1 or more")
    require(begins.shape == ends.shape == (rank,), "begins and ends need one entry an axis")
    require(steps is None or (len(steps) == rank and all(steps)), "each axis needs a step, which is not 0")
    check_keeps_dtype(op)


def _check_slice_fits(op: Op) -> None:
    """Refuses a result that no begins and ends could give, which tt-mlir's verifier accepts."""
    extents = op.operands[0].shape
    for extent, count, step in zip(
        extents, op.result.shape, op.attrs["step"] or [1] * len(extents), strict=True
    ):
        if (count - 1) * abs(step) >= extent:
            raise UnsupportedError("a slice that spans more than its input is not supported")


def _table_gradient(inputs: Shapes, attrs: Attrs) -> Shape:
    indices, weight, gradient = inputs
    require(len(weight) == 2, "the weight must have rank 2")
    require(
        gradient[-1:] == weight[1:] and prod(gradient[:-1]) == prod(indices),
        "the gradient needs one row of the weight's width for each index",
    )
    return weight


def _check_embedding(op: Op) -> None:
    require(op.result.dtype is op.operands[2].dtype, "the result must have the gradient's element type")


def _check_rows(op: Op) -> None:
    """A table is [batch, *sizes, rest] in any grouping. `starts` is [1 or batch, axis of sizes, window]."""
    table, starts, *updates = op.operands
    sizes, window = op.attrs["sizes"], op.attrs["windows"]
    require(sizes and len(sizes) == len(window), "sizes and windows need one entry for each indexed axis")
    require(
        all(0 < part <= whole for part, whole in zip(window, sizes, strict=True)), "a window does not fit"
    )
    require(table.shape and prod(table.shape[1:]) % prod(sizes) == 0, "the table does not have these sizes")
    fits = starts.type.rank == 3 and starts.shape[0] in (1, table.shape[0]) and starts.shape[1] == len(sizes)
    require(fits, "starts must be [1 or batch, indexed axes, windows]")
    moved = table.type.size // prod(sizes) * prod(window) * starts.shape[2]
    require((updates or op.results)[0].type.size == moved, f"the windows hold {moved} elements")


_INDEXED = {
    "selectors": ("index",),
    "limits": {"index": lambda op, at: op.operands[0].shape[op.attrs["dim"]]},
}
_GATHER = with_facts(
    ttir_op("gather", "input index", _gathered, "closed", dim=axis(Kind.I32)), None, **_INDEXED
)
_SCATTER = with_facts(
    ttir_op(
        "scatter", "input index source", _scattered, dim=axis(Kind.I32), scatter_reduce_type=Attr(Kind.RECORD)
    ),
    None,
    **_INDEXED,
)
_SLICE = with_facts(
    ttir_op("slice_dynamic", "input begins ends", None, "closed", step=per_axis(Kind.I32_LIST, None)),
    selectors=("begins", "ends"),
)
_EMBEDDING = with_facts(
    ttir_op("embedding", "input weight", _embedding_shape, "closed"),
    selectors=("input",),
    limits={"input": lambda op, position: op.operands[1].shape[-2]},
)
_LOOKED_UP = "input weight in_gradient"
_ROWS: dict[str, Declared] = {
    "column": Attr(Kind.BOOL),
    **dict.fromkeys(("sizes", "windows"), Attr(Kind.I64_ARRAY)),
}
_BY_ROWS = [
    with_facts(definition, selectors=("starts",))
    for definition in (
        ttir_op("rows_gather", "table starts", None, "closed patched", **_ROWS, fill_out_of_bounds=OFF),
        ttir_op(
            "rows_scatter", "table starts updates", shapes.same, "patched", **_ROWS, reduce=Attr(Kind.RECORD)
        ),
    )
]


OPS = (
    with_facts(with_facts(_GATHER, _check_index), _check_defined),
    as_ttnn(_GATHER),
    with_facts(_SCATTER, _check_defined),
    as_ttnn(_SCATTER),
    with_facts(with_facts(_SLICE, _check_slice), _check_slice_fits),
    with_facts(as_ttnn(_SLICE), _check_slice),
    _EMBEDDING,
    as_ttnn(_EMBEDDING),
    with_facts(
        ttir_op("embedding_backward", _LOOKED_UP, _table_gradient, "real"),
        _check_embedding,
        selectors=("input", "weight"),
        limits={"input": lambda op, position: op.operands[1].shape[0]},
    ),
    with_facts(
        ttnn_op("embedding_bw", _LOOKED_UP, lambda inputs, attrs: (1, 1, *inputs[1][-2:])),
        selectors=("input", "weight"),
    ),
    *(with_facts(each, _check_rows) for op in _BY_ROWS for each in (op, as_ttnn(op))),
)
