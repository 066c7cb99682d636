"""Scaled dot-product attention: over a whole sequence, for one new token of each user, and over pages.

Keys and values are [user, head, position, feature], or paged as in `cache.py`. A query has the same axes,
or for decoding as [1, user, head, feature]. Consecutive heads of the query share one of the keys.
"""

from math import prod

from compiler.dialects.shapes import Shapes, require
from compiler.dialects.tt.cache import require_pages
from compiler.dialects.tt.declaring import ON, RECORD, SEGMENTS, Declared, ttir_op, ttnn_op, with_facts
from compiler.ir.attributes import Attr, Attrs, Kind
from compiler.ir.definition import OpDef
from compiler.ir.errors import UnsupportedError
from compiler.ir.graph import Op, Value
from compiler.ir.types import TILE, Shape

_SELECTORS = ("page_table", "cur_pos_tensor", "chunk_start_idx", "output")


def operands_of(op: Op) -> dict[str, Value]:
    names = op.definition.operand_names(len(op.operands), op.attrs)
    return dict(zip(names, op.operands, strict=True))


def decodes(op: Op) -> bool:
    return op.name.endswith("_decode")


def key_count(op: Op, position: int = 0) -> int:
    """How many positions each user has room for."""
    given = operands_of(op)
    return given["key"].shape[2] * (given["page_table"].shape[1] if "page_table" in given else 1)


def _attended(inputs: Shapes, attrs: Attrs) -> Shape:
    require(len(inputs[0]) == 4, "the query must have rank 4")
    return *inputs[0][:3], attrs.get("head_dim_v", inputs[0][3])


def _check_keys(op: Op, users: int, heads: int) -> None:
    given = operands_of(op)
    query, key = given["query"], given["key"]
    value = given.get("value", key)
    require(key.shape[3] == query.shape[3], "query and key must have the same head size")
    require(key.shape[1] and heads % key.shape[1] == 0, "the key's heads must divide the query's")
    if "head_dim_v" in op.attrs:
        require(key.shape[1] == 1 and key.shape[:3] == value.shape[:3], "key and value must have one head")
        require(0 < op.attrs["head_dim_v"] <= value.shape[3], "head_dim_v must be at most the head size")
    else:
        require(key.type[:2] == value.type[:2], "key and value must have one type")
    if "page_table" in given:
        require_pages(key.shape, given["page_table"].shape, users)
    else:
        require(key.shape[0] == users, "query and key must have the same batch")


def _check(op: Op) -> None:
    given = operands_of(op)
    query, mask = given["query"].shape, given.get("attention_mask")
    tensors = [given[name] for name in ("query", "key", "value", "attention_mask") if name in given]
    require(all(each.type.rank == 4 for each in tensors), "query, key, value and mask must have rank 4")
    require(not decodes(op) or query[0] == 1, "the query's first extent must be 1")
    users, heads = query[1:3] if decodes(op) else query[:2]
    _check_keys(op, users, heads)
    for name, shape in (("cur_pos_tensor", (users,)), ("chunk_start_idx", (1,))):
        require(name not in given or given[name].shape == shape, f"{name} must have shape {list(shape)}")
    if mask is not None:
        require(not op.attrs["is_causal"], "causal attention takes no mask")
        whole = (users, 1, heads) if decodes(op) else query[:3]
        fits = all(part in (1, extent) for part, extent in zip(mask.shape, whole, strict=False))
        if fits and op.name.startswith("ttnn.paged_") and mask.shape[3] != key_count(op):
            # Neither tt-mlir's verifier nor ttnn compares a paged op's mask with its keys.
            raise UnsupportedError("a mask of another length than the pages is not supported")
        require(fits and mask.shape[3] == key_count(op), "the mask does not broadcast to the scores")
    if op.attrs.get("is_causal") and not decodes(op):
        require(query[2] == key_count(op), "causal attention needs as many queries as keys")
    if (sink := given.get("attention_sink")) is not None:
        is_column = prod(sink.shape[:-1]) == sink.type.size == heads
        require(sink.type.size >= heads if decodes(op) else is_column, "the sink needs a value for each head")
        is_table = sink.type.rank == 2 and sink.shape[0] == heads and sink.shape[1] <= TILE
        if op.name.startswith("ttir.") and decodes(op) and not (is_table or sink.shape[1:] == (heads, 1, 1)):
            # tt-mlir's verifier accepts any shape, but its kernel and its workaround handle only these two.
            raise UnsupportedError("a sink other than [heads, a tile] or [N, heads, 1, 1] is not supported")
        if op.name.startswith("ttir.") and not decodes(op) and sink.shape != (1, heads, 1, 1):
            # This is the only shape that TTIR documents, though its verifier accepts any.
            raise UnsupportedError("a sink other than [1, heads, 1, 1] is not supported")


def _check_source(op: Op) -> None:
    """The constraints that TTIR has and TTNN does not."""
    given = operands_of(op)
    require(op.result.dtype is given["query"].dtype, "the result must have the query's element type")
    indices = [value for name, value in given.items() if name in _LIMITS]
    require(not any(value.dtype.is_float for value in indices), "pages and positions must be integers")
    if "page_table" in given:
        dtypes = {given[name].dtype for name in ("query", "key", "value") if name in given}
        require(all(dtype.is_float for dtype in dtypes), "query, key and value must be floats")
        may_mix = op.name == "ttir.paged_scaled_dot_product_attention_decode"
        require(may_mix or len(dtypes) == 1, "query, key and value must have one element type")
    if op.name == "ttir.paged_scaled_dot_product_attention_decode":
        require(op.attrs["is_causal"] or "attention_mask" in given, "what is not causal needs a mask")


_LIMITS = {
    "page_table": lambda op, position: op.operands[1].shape[0],
    "cur_pos_tensor": key_count,
    "chunk_start_idx": lambda op, position: max(key_count(op) - op.operands[0].shape[2], 0) + 1,
}


def _attention(definition: OpDef) -> OpDef:
    selectors = tuple(name.rstrip("?") for name in definition.operands if name.rstrip("?") in _SELECTORS)
    limits = {name: _LIMITS[name] for name in selectors if name in _LIMITS}
    checked = with_facts(definition, _check, selectors=selectors, limits=limits)
    return with_facts(checked, _check_source) if definition.name.startswith("ttir.") else checked


_SCALE: dict[str, Declared] = {"scale": Attr(Kind.F32, None)}
_MASKED: dict[str, Declared] = {"is_causal": ON, **_SCALE, **SEGMENTS}
_WINDOWED: dict[str, Declared] = {**_MASKED, "sliding_window_size": Attr(Kind.UI32, None)}
_LATENT: dict[str, Declared] = {**_MASKED, "head_dim_v": Attr(Kind.UI32)}
_CONFIG: dict[str, Declared] = {"program_config": RECORD}
_NAME = "scaled_dot_product_attention"
_PAGED, _EXTRAS = "query key value page_table", "attention_mask? cur_pos_tensor? attention_sink?"
_ALIKE = (
    (_NAME, "query key value attention_mask? attention_sink?", _WINDOWED),
    ("paged_flash_multi_latent_attention_decode", f"query key value? page_table {_EXTRAS}", _LATENT),
)

# `output` is a destination that these ops still take in TTIR. Nothing reads it.
OPS = tuple(
    map(
        _attention,
        (
            *(
                make(name, operands, _attended, "real", **attrs)
                for name, operands, attrs in _ALIKE
                for make in (ttir_op, ttnn_op)
            ),
            ttir_op(
                f"{_NAME}_decode",
                "query key value attention_mask? cur_pos_tensor attention_sink?",
                _attended,
                "real",
                **_MASKED,
            ),
            ttnn_op(
                f"{_NAME}_decode", f"query key value {_EXTRAS}", _attended, "real", **_WINDOWED, **_CONFIG
            ),
            ttir_op(f"paged_{_NAME}_decode", f"{_PAGED} output {_EXTRAS}", _attended, "real", **_WINDOWED),
            ttnn_op(
                f"paged_{_NAME}_decode", f"{_PAGED} {_EXTRAS}", _attended, "real", **_WINDOWED, **_CONFIG
            ),
            ttir_op(f"chunked_{_NAME}", f"{_PAGED} chunk_start_idx output", _attended, "real", **_SCALE),
            ttnn_op(f"chunked_{_NAME}", f"{_PAGED} chunk_start_idx", _attended, "real", **_SCALE, **_CONFIG),
        ),
    )
)
