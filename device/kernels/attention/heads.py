"""Kernels that split features into heads, join them again, and rotate them by their position."""

from typing import Any

import numpy as np

from compiler.ir.types import BF16, BFP8, F32, TILE, Array, Memory, round_up
from device.call import Call, Kernel, Rule, ops
from device.rules.templates import in_tiles, placed, takes

_SPLIT = "split_query_key_value_and_split_heads"
_JOINS = "concatenate_heads nlp_concat_heads"


def _three_ways(call: Call, x: Array) -> list[Array]:
    """[..., feature] as the [..., head, feature] of query, key and value."""
    queries = call.attrs["num_heads"]
    keys = call.attrs["num_kv_heads"] or queries
    return np.split(x.reshape(*x.shape[:-1], queries + 2 * keys, -1), [queries, queries + keys], -2)


def _split_heads(call: Call, *parts: Array) -> tuple[Array, ...]:
    query, key, value = (heads.swapaxes(1, 2) for heads in _three_ways(call, np.concatenate(parts, -1)))
    return query, key.swapaxes(2, 3) if call.attrs["transpose_key"] else key, value


def _split_heads_of_users(call: Call, x: Array, offset: Array | None = None) -> tuple[Array, ...]:
    users = np.arange(call.result.shape[1]) + (0 if offset is None else int(offset.item()))
    return tuple(_three_ways(call, x[0].take(users, 1, mode="clip")))


def _join_heads(call: Call, x: Array) -> Array:
    return x.swapaxes(1, 2).reshape(call.result.shape)


def _grown(x: Array, call: Call) -> Array:
    """With the rows of zeros that the result declares beyond those of `x`."""
    return np.pad(x, ((0, 0), (0, 0), (0, call.result.shape[2] - x.shape[2]), (0, 0)))


def _join_heads_of_users(call: Call, x: Array) -> Array:
    return _grown(x[:, :, : call.attrs["num_heads"]].reshape(len(x), 1, x.shape[1], -1), call)


def _rotate_halves(call: Call, x: Array, cos: Array, sin: Array) -> Array:
    first, second = np.split(x.astype(np.float64), 2, -1)
    token = call.attrs["token_index"]
    rows = slice(x.shape[2]) if token is None else slice(token, token + 1)
    return _grown(x * cos[:, :, rows] + np.concatenate([-second, first], -1) * sin[:, :, rows], call)


def _rotate_by_matrix(call: Call, x: Array, cos: Array, sin: Array, matrix: Array) -> Any:
    """The matrix turns each tile's width of features by itself. In decoding, a user's heads share one row."""
    rows = 1 if call.attrs["is_decode_mode"] else x.shape[2]
    turned = (x.reshape(-1, TILE).astype(np.float64) @ matrix[0, 0]).reshape(x.shape)
    return x * cos[:, :, :rows] + turned * sin[:, :, :rows]


def _tables_misfit(call: Call) -> bool:
    """A table has a row for each position; or one for each user, if the input is [1, user, head, feature]."""
    (batch, users, length, size), table, token = call.shape, call.operands[1].shape, call.attrs["token_index"]
    if token is None and table[1] > 1:
        return batch != 1 or table != (1, users, 1, size)
    return table[:2] != (1, 1) or table[3] != size or table[2] < (length if token is None else token + 1)


def _llama_tables_misfit(call: Call) -> bool:
    (batch, users, _, size), table = call.shape, call.operands[1].shape
    if call.attrs["is_decode_mode"]:
        return batch != 1 or table[1] != users or size % TILE != 0
    return table[0] != 1 or table[1] not in (1, users) or table[3] != size


def _llama_is_misplaced(call: Call) -> bool:
    memories = [layout.memory for layout in call.layouts]
    if call.attrs["is_decode_mode"]:
        return {*memories, call.result_layout.memory} != {Memory.HEIGHT_SHARDED}
    return (
        call.memory.is_sharded
        or call.result_layout.memory.is_sharded
        or any(memory.is_sharded and memory is not Memory.HEIGHT_SHARDED for memory in memories)
    )


def _lacks_a_shard_for_each_user(call: Call) -> bool:
    heads = tuple(round_up(extent, TILE) for extent in call.shape[2:])
    return call.memory is not Memory.HEIGHT_SHARDED or call.layout.shard != heads


KERNELS: dict[str, Kernel] = {
    _SPLIT: _split_heads,
    "concatenate_heads": _join_heads,
    "nlp_concat_heads": _join_heads,
    "nlp_create_qkv_heads_decode": _split_heads_of_users,
    "nlp_concat_heads_decode": _join_heads_of_users,
    "rotary_embedding": _rotate_halves,
    "rotary_embedding_llama": _rotate_by_matrix,
}
RULES = (
    takes(f"{_SPLIT} {_JOINS}", {F32, BF16, BFP8}),
    takes("nlp_create_qkv_heads_decode nlp_concat_heads_decode", {F32, BF16}),
    takes("rotary_embedding_llama", {BF16}, "input cos sin trans_mat"),
    in_tiles(f"{_SPLIT} {_JOINS} nlp_create_qkv_heads_decode nlp_concat_heads_decode"),
    in_tiles("rotary_embedding_llama", "input cos sin trans_mat"),
    placed(f"{_JOINS} rotary_embedding", set(Memory) - {Memory.WIDTH_SHARDED, Memory.HOST}),
    Rule(
        "ragged-heads",
        ops(_SPLIT, "concatenate_heads"),
        "needs heads that are a whole number of tiles wide",
        lambda call: (call.shape if len(call.shape) == 4 else call.result.shape)[3] % TILE,
    ),
    Rule(
        "ragged-heads",
        ops("rotary_embedding"),
        "needs heads of one tile, or halves that are whole tiles",
        lambda call: call.shape[3] != TILE and call.shape[3] % (2 * TILE),
    ),
    Rule("rotary-tables", ops("rotary_embedding"), "has tables that do not cover its input", _tables_misfit),
    Rule(
        "rotary-tables",
        ops("rotary_embedding_llama"),
        "has tables that do not match its input",
        _llama_tables_misfit,
    ),
    Rule(
        "operand-memory",
        ops("rotary_embedding_llama"),
        "needs all tensors sharded by height to decode, and otherwise an unsharded input and result",
        _llama_is_misplaced,
    ),
    Rule(
        "operand-memory",
        ops("nlp_concat_heads_decode"),
        "needs its input sharded by height, with the heads of one user in each shard",
        _lacks_a_shard_for_each_user,
    ),
    Rule(
        "too-many-users",
        ops("nlp_concat_heads_decode"),
        f"joins the heads of one token for at most {TILE} users",
        lambda call: call.shape[0] != 1 or call.shape[1] > TILE,
    ),
)
