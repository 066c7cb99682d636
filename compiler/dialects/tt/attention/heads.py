"""Ops that split features into heads, join them again, and rotate them by their position."""

from math import prod

from compiler.dialects.shapes import Shapes, require, with_extent
from compiler.dialects.tt.declaring import COMPUTE, OFF, Declared, as_ttnn, ttir_op, ttnn_op, with_facts
from compiler.ir.attributes import Attr, Attrs, Kind
from compiler.ir.graph import Op
from compiler.ir.types import TILE, Shape, round_up


def head_counts(attrs: Attrs) -> tuple[int, int]:
    """The number of query heads, and the number of heads that key and value each have."""
    queries, keys = attrs["num_heads"], attrs["num_kv_heads"]
    require(queries and keys != 0, "there must be a head")
    return queries, keys or queries


def _head_size(features: int, heads: int) -> int:
    require(features % heads == 0, f"{features} features do not make {heads} heads")
    return features // heads


def _split(inputs: Shapes, attrs: Attrs) -> list[Shape]:
    """The features hold all heads of the query, then the key's, then the value's."""
    require(all(len(shape) == 3 for shape in inputs), "the inputs must have rank 3")
    (queries, keys), joint = head_counts(attrs), len(inputs) == 1
    (batch, length, features), (kv_batch, kv_length, kv_features) = inputs[0], inputs[-1]
    size = _head_size(features, queries + 2 * keys * joint)
    kv_size = size if joint else _head_size(kv_features, 2 * keys)
    value = kv_batch, keys, kv_length, kv_size
    key = (kv_batch, keys, kv_size, kv_length) if attrs["transpose_key"] else value
    return [(batch, queries, length, size), key, value]


def _split_for_decoding(inputs: Shapes, attrs: Attrs) -> list[Shape]:
    require(len(inputs[0]) == 4 and inputs[0][:2] == (1, 1), "the input must be [1, 1, users, features]")
    sliced = attrs["slice_size"] is not None
    require([prod(shape) for shape in inputs[1:]] == [1] * sliced, "slice_size goes with one batch_offset")
    queries, keys = head_counts(attrs)
    users, size = attrs["slice_size"] or inputs[0][2], _head_size(inputs[0][3], queries + 2 * keys)
    return [(1, users, heads, size) for heads in (queries, keys, keys)]


def _joined(inputs: Shapes, attrs: Attrs) -> Shape:
    require(len(inputs[0]) == 4, "the input must have rank 4")
    batch, heads, length, size = inputs[0]
    return batch, length, heads * size


def _joined_in_rank_4(inputs: Shapes, attrs: Attrs) -> Shape:
    batch, length, features = _joined(inputs, attrs)
    return batch, 1, length, features


def _check_joined_for_decoding(op: Op) -> None:
    """The input may have spare heads, and the result spare users."""
    require(op.operands[0].type.rank == op.result.type.rank == 4, "input and result must have rank 4")
    (length, users, heads, size), wanted = op.operands[0].shape, op.attrs["num_heads"]
    expected = (length, 1, max(users, op.result.shape[2]), wanted * size)
    require(wanted <= heads and op.result.shape == expected, f"the result must have shape {list(expected)}")


def _check_rotary(op: Op) -> None:
    """The result may have rows up to the end of a tile, as ttnn gives them."""
    shape = _rotated([value.shape for value in op.operands], op.attrs)
    allowed = shape, with_extent(shape, 2, round_up(shape[2], TILE))
    require(op.result.shape in allowed, f"the result has shape {list(shape)}, not {list(op.result.shape)}")


def _rotated(inputs: Shapes, attrs: Attrs) -> Shape:
    require(all(len(shape) == 4 for shape in inputs), "the operands must have rank 4")
    require(inputs[1] == inputs[2], "cos and sin must have one shape")
    require(all(shape == (1, 1, TILE, TILE) for shape in inputs[3:]), "trans_mat must be one tile")
    return inputs[0]


def _check_llama(op: Op) -> None:
    size = op.operands[0].shape[-1]
    require(size <= _WIDEST_LLAMA_HEAD, f"the head size must be at most {_WIDEST_LLAMA_HEAD}, not {size}")


_WIDEST_LLAMA_HEAD = 256
_HEADS: dict[str, Declared] = {"num_heads": Attr(Kind.UI32), "num_kv_heads": Attr(Kind.UI32, None)}
_SPLIT = with_facts(
    ttir_op(
        "split_query_key_value_and_split_heads",
        "input kv_input?",
        None,
        "closed",
        **_HEADS,
        transpose_key=Attr(Kind.BOOL),
    ),
    results=3,
    shapes=_split,
)
_JOIN = ttir_op("concatenate_heads", "input", _joined, "closed")

OPS = (
    _SPLIT,
    as_ttnn(_SPLIT),
    _JOIN,
    as_ttnn(_JOIN),
    ttnn_op("nlp_concat_heads", "input", _joined_in_rank_4, "closed"),
    with_facts(
        ttnn_op("nlp_concat_heads_decode", "input", None, "closed", num_heads=Attr(Kind.UI32)),
        _check_joined_for_decoding,
    ),
    with_facts(
        ttnn_op(
            "nlp_create_qkv_heads_decode",
            "input batch_offset?",
            None,
            "closed",
            **_HEADS,
            overlap_qk_coregrid=Attr(Kind.BOOL, None),
            slice_size=Attr(Kind.UI32, None),
        ),
        results=3,
        shapes=_split_for_decoding,
        selectors=("batch_offset",),
    ),
    with_facts(
        ttnn_op("rotary_embedding", "input cos sin", None, token_index=Attr(Kind.UI32, None), **COMPUTE),
        _check_rotary,
    ),
    with_facts(
        ttnn_op("rotary_embedding_llama", "input cos sin trans_mat", _rotated, is_decode_mode=OFF, **COMPUTE),
        _check_llama,
    ),
)
