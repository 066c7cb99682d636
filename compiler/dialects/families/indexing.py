"""Ops that read or write at chosen indices."""

from compiler.dialects import shapes
from compiler.dialects.records import DIM, axis, check_keeps_dtype, counterpart, per_axis, stating, ttir_op
from compiler.dialects.shapes import Shapes, require
from compiler.ir.attributes import Attr, Attrs, Kind, Record
from compiler.ir.errors import UnsupportedError
from compiler.ir.graph import Op
from compiler.ir.types import Shape


def reduce_type(word: str) -> Record:
    """How a scatter combines: "sum", "prod", "max", "min", or "invalid", which overwrites."""
    return Record("ttcore.reduce_type", (("", word),))


def _gathered(inputs: Shapes, attrs: Attrs) -> Shape:
    require(len(shapes.along_dim(inputs, attrs)) == len(inputs[1]), "input and index must have one rank")
    return inputs[1]


def _scattered(inputs: Shapes, attrs: Attrs) -> Shape:
    require(_gathered(inputs, attrs) == inputs[2], "index and source must have one shape")
    return inputs[0]


def selected_runs(extent: int, attrs: Attrs) -> list[range]:
    """What an `index_select` takes: `length` elements from `begin`, and again after each `stride`."""
    begin, length, stride = attrs["begin"], attrs["length"], attrs["stride"] or extent
    require(
        0 < length <= stride <= extent, "length must be from 1 to the stride, and that at most the extent"
    )
    require(0 <= begin <= extent - length, "the first run must lie inside the input")
    return [range(start, min(start + length, extent)) for start in range(begin, extent, stride)]


def _selected(inputs: Shapes, attrs: Attrs) -> Shape:
    dim = shapes.axis_of(attrs["dim"], len(inputs[0]))
    return shapes.with_extent(inputs[0], dim, sum(map(len, selected_runs(inputs[0][dim], attrs))))


def _check_index(op: Op) -> None:
    require(not op.operands[1].dtype.is_float, "the index must hold integers")


def _check_defined(op: Op) -> None:
    """tt-mlir's verifier lets this pass, but gives it no meaning."""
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


_INDEXED = {
    "selectors": ("index",),
    "limits": {"index": lambda op, at: op.operands[0].shape[op.attrs["dim"]]},
}
_GATHER = stating(ttir_op("gather", "input index", _gathered, "closed", dim=axis(Kind.I32)), None, **_INDEXED)
_SCATTER = stating(
    ttir_op(
        "scatter", "input index source", _scattered, dim=axis(Kind.I32), scatter_reduce_type=Attr(Kind.RECORD)
    ),
    None,
    **_INDEXED,
)
_SLICE = stating(
    ttir_op("slice_dynamic", "input begins ends", None, "closed", step=per_axis(Kind.I32_LIST, None)),
    selectors=("begins", "ends"),
)
_RUN = {"begin": Attr(Kind.SI32), "length": Attr(Kind.SI32), "stride": Attr(Kind.SI32, 0)}

OPS = (
    stating(stating(_GATHER, _check_index), _check_defined),
    counterpart(_GATHER),
    stating(_SCATTER, _check_defined),
    counterpart(_SCATTER),
    stating(_SLICE, _check_slice),
    stating(counterpart(_SLICE), _check_slice),
    stating(ttir_op("index_select", "input", _selected, "closed", dim=DIM, **_RUN), check_keeps_dtype),
)
