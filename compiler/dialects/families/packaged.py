"""The ops that jax-tt-plugin adds to both dialects. Upstream's tt-mlir has none of them."""

from math import prod

from compiler.dialects import shapes
from compiler.dialects.records import COMPUTE, DIM, OFF, Declared, axis, counterpart, stating, ttir_op
from compiler.dialects.shapes import require
from compiler.ir.attributes import Attr, Kind
from compiler.ir.graph import Op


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


_ROWS: dict[str, Declared] = {
    "column": Attr(Kind.BOOL),
    **dict.fromkeys(("sizes", "windows"), Attr(Kind.I64_ARRAY)),
}
_INDEXED = [
    stating(definition, selectors=("starts",))
    for definition in (
        ttir_op("rows_gather", "table starts", None, "closed patched", **_ROWS, fill_out_of_bounds=OFF),
        ttir_op(
            "rows_scatter", "table starts updates", shapes.same, "patched", **_ROWS, reduce=Attr(Kind.RECORD)
        ),
    )
]
_REDUCE: dict[str, Declared] = {"keep_dim": Attr(Kind.BOOL), "dim_arg": axis(Kind.I32_LIST, None)}
_BITWISE = [
    ttir_op(f"reduce_bitwise_{name}", "input", shapes.reduction, "reduction bitwise patched", **_REDUCE)
    for name in ("and", "or", "xor")
]
_BITS: dict[str, Declared] = dict.fromkeys(("exponent_bits", "mantissa_bits"), Attr(Kind.SI32))
_PRECISION = ttir_op("reduce_precision", "input", shapes.same, "elementwise patched", **_BITS)
_CUMULATIVE = ttir_op(
    "cumulative",
    "input",
    shapes.along_dim,
    "scan patched",
    dim=axis(Kind.I64),
    reduction=Attr(Kind.RECORD),
    reverse=OFF,
)

OPS = (
    *(stating(each, _check_rows) for op in _INDEXED for each in (op, counterpart(op))),
    *_BITWISE,
    *(counterpart(op, **COMPUTE) for op in _BITWISE),
    _PRECISION,
    counterpart(_PRECISION),
    _CUMULATIVE,
    counterpart(_CUMULATIVE, dim=DIM),
)
