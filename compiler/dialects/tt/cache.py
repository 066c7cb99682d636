"""Ops that write keys or values into a cache, in place.

A cache is [user, head, position, feature]. A paged one is [block, head, position in the block, feature], and
its `page_table` lists each user's blocks.
"""

from compiler.dialects.shapes import Shapes, require
from compiler.dialects.tt.declaring import OFF, Declared, as_ttnn, ttir_op, with_facts
from compiler.ir.attributes import Attr, Attrs, Kind
from compiler.ir.definition import OpDef, ShapeRule
from compiler.ir.errors import UnsupportedError
from compiler.ir.graph import Op
from compiler.ir.types import TILE, Shape


def _cache_and_input(inputs: Shapes, head_axis: int | None = 1) -> tuple[Shape, Shape]:
    cache, new = inputs[:2]
    require(len(cache) == len(new) == 4, "cache and input must have rank 4")
    require(cache[3] == new[3], "cache and input must have the same head size")
    require(head_axis is None or cache[1] == new[head_axis], "cache and input must have the same heads")
    return cache, new


def require_pages(cache: Shape, table: Shape, users: int | None = None) -> None:
    require(cache[2] % TILE == 0, f"a block must hold a multiple of {TILE} positions")
    require(len(table) == 2 and users in (None, table[0]), "the page table must be [users, blocks of a user]")


def _updated(inputs: Shapes, attrs: Attrs) -> Shape:
    """The input is [1, head, user, feature]."""
    cache, new = _cache_and_input(inputs)
    require(new[0] == 1, "the input's first extent must be 1")
    return cache


def _updated_in_pages(inputs: Shapes, attrs: Attrs) -> Shape:
    """The input is [1, user, head, feature], and may have spare heads."""
    cache, new = _cache_and_input(inputs, None)
    require(new[0] == 1 and inputs[2] == (new[1],), "there must be one input and one update index a user")
    for table in inputs[3:]:
        require_pages(cache, table, new[1])
    return cache


def _filled(inputs: Shapes, attrs: Attrs) -> Shape:
    cache, new = _cache_and_input(inputs)
    require(new[2] <= cache[2], "the input has more positions than the cache")
    return cache


def _filled_in_pages(inputs: Shapes, attrs: Attrs) -> Shape:
    cache, new = _cache_and_input(inputs)
    require_pages(cache, inputs[2])
    require([*inputs[3:], (1,)][0] == new[:1], "batch_idx_tensor must name a user for each of the input's")
    return cache


def _check_dtypes(op: Op) -> None:
    require(op.operands[0].dtype is op.operands[1].dtype, "cache and input must have one element type")
    if op.name.endswith("paged_fill_cache"):
        floats = [value.dtype.is_float for value in op.operands[1:]]
        require(floats[0] and not any(floats[1:]), "the cache must hold floats, and the indices integers")


def _check_defined(op: Op) -> None:
    """Refuses forms that tt-mlir verifies, but on whose meaning its passes, runtime and tests disagree."""
    (users, heads, _, _), new = op.result.shape, op.operands[1].shape
    if op.name == "ttir.update_cache":
        is_list = op.operands[2].shape in ((1,), (users,))
        fits = new[2] == users and is_list and not op.attrs["batch_offset"]
    elif op.name == "ttir.fill_cache":
        fits = 0 <= op.attrs["batch_offset"] <= users - new[0]
    elif op.name == "ttir.paged_update_cache":
        fits = new[2] >= heads and (
            len(op.operands) > 3 or users == (1 if op.attrs["share_cache"] else new[1])
        )
    else:
        fits = new[2] <= op.result.shape[2] * op.operands[2].shape[1]
    if not fits:
        raise UnsupportedError(
            "an input or a batch_offset that does not line up with the cache is not supported"
        )


def _positions(op: Op, position: int) -> int:
    return op.operands[0].shape[2] * (op.operands[3].shape[1] if len(op.operands) > 3 else 1)


_LIMITS = {
    "update_index": _positions,
    "page_table": lambda op, position: op.operands[0].shape[0],
    "batch_idx_tensor": lambda op, position: op.operands[2].shape[0],
}


def _write(name: str, indices: str, shape: ShapeRule, /, **attrs: Declared) -> OpDef:
    selectors = tuple(indices.replace("?", "").split())
    return with_facts(
        ttir_op(name, f"cache input {indices}", shape, "closed", **attrs),
        writes=0,
        selectors=selectors,
        limits={selector: _LIMITS[selector] for selector in selectors},
    )


_OFFSET = Attr(Kind.I32)
_UPDATE = _write("update_cache", "update_index", _updated, batch_offset=_OFFSET)
_FILL = _write("fill_cache", "", _filled, batch_offset=_OFFSET)
_PAGED_UPDATE = _write("paged_update_cache", "update_index page_table?", _updated_in_pages, share_cache=OFF)
_PAGED_FILL = _write("paged_fill_cache", "page_table batch_idx_tensor?", _filled_in_pages)

_ALIKE = [
    with_facts(each, _check_dtypes) for op in (_UPDATE, _FILL, _PAGED_FILL) for each in (op, as_ttnn(op))
]

OPS = tuple(
    with_facts(op, _check_defined) if op.name.startswith("ttir.") else op
    for op in (*_ALIKE, _PAGED_UPDATE, as_ttnn(_PAGED_UPDATE))
)
