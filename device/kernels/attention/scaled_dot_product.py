"""Scaled dot-product attention in all its forms, on tensors of [user, head, position, feature].

The real kernels apply the scale inside the exponential, and so scale a sink and a mask along with the scores.
Except when decoding, ttnn's wrapper makes up for that by dividing the mask by the scale first.
"""

from itertools import product
from typing import Any

import numpy as np

from compiler.dialects.tt.attention import key_count
from compiler.ir.errors import UnsupportedError
from compiler.ir.limits import MAX_SCORES
from compiler.ir.types import BF16, BFP4, BFP8, I32, TILE, Array, Memory, round_up
from device.attributes import config_field
from device.call import Call, Kernel, Rule, ops
from device.kernels.normalization import softmax
from device.kernels.workspace import workspace
from device.rules.templates import INTERLEAVED, in_rows, in_tiles, placed, takes

_PREFILL = "scaled_dot_product_attention chunked_scaled_dot_product_attention"
_DECODE = (
    "scaled_dot_product_attention_decode paged_scaled_dot_product_attention_decode"
    " paged_flash_multi_latent_attention_decode"
)
_ALL = f"{_PREFILL} {_DECODE}"
# The scores that are held at once.
CHUNK = 2**18


def _scale(call: Call) -> float:
    """ttnn takes the default from the width of the query with its tile padding."""
    width = round_up(call.shape[3], TILE) if call.layout.tiled else call.shape[3]
    return float(width**-0.5 if call.attrs["scale"] is None else call.attrs["scale"])


def _by_user(given: dict[str, Array], name: str, users: Array, heads: Array) -> Any:
    """Keys or values, taken out of their pages if they have any, with a copy for each head of the query."""
    cache = given[name] if name in given else given["key"]
    own = heads // (given["query"].shape[1] // cache.shape[1])
    if "page_table" not in given:
        return cache[users[:, None], own].astype(np.float64)
    table = given["page_table"][users].astype(np.int64).clip(0, len(cache) - 1)
    workspace((table.size, len(own), *cache.shape[2:]))
    pages = cache[table[:, None], own[:, None]]
    return pages.reshape(len(users), len(own), -1, cache.shape[3]).astype(np.float64)


def _chunks(extent: int, length: int) -> list[Array]:
    return np.split(np.arange(extent), range(max(length, 1), extent, max(length, 1)))


def _attend(call: Call, given: dict[str, Array], now: Array | None) -> Any:
    """`now` is each query's own position, as [user, 1, query, 1]; by default the last.

    Like the real kernel, this holds only a chunk of the scores at a time.
    """
    query, scale, sink = given["query"], _scale(call), given.get("attention_sink")
    (users, heads, queries, size), keys = query.shape, key_count(call.op)
    if users * heads * queries * keys > MAX_SCORES:
        raise UnsupportedError("its scores would take hours to simulate")
    positions = np.broadcast_to(keys - 1 if now is None else now, (users, heads, queries, 1))
    mask = np.broadcast_to(given.get("attention_mask", 0), (users, heads, queries, keys))
    result = np.empty((users, heads, queries, call.result.shape[3]))
    whole_heads = CHUNK // max(keys * max(queries, size), 1)
    for us, hs in product(_chunks(users, whole_heads // max(heads, 1)), _chunks(heads, whole_heads)):
        key, value = (_by_user(given, name, us, hs) for name in ("key", "value"))
        for rows in _chunks(queries, max(CHUNK // max(keys, 1), TILE)):
            at = np.ix_(us, hs, rows)
            scores = query[at].astype(np.float64) @ key.swapaxes(2, 3) * scale + mask[at]
            scores = np.where(_hidden(call, positions[at] - np.arange(keys)), -np.inf, scores)
            if sink is not None:
                logits = (
                    sink.reshape(-1, sink.shape[-1])[hs % (sink.size // sink.shape[-1]), :1, None] * scale
                )
                scores = np.concatenate([scores, np.broadcast_to(logits, (*scores.shape[:3], 1))], 3)
            result[at] = softmax(scores, 3)[..., :keys] @ value[..., : result.shape[3]]
    return result


def _hidden(call: Call, age: Array) -> Any:
    """`age` is how far each key lies behind the query."""
    causal, window = call.attrs.get("is_causal", True), call.attrs.get("sliding_window_size")
    hidden = (age < 0) & causal
    if window:
        hidden = hidden | (age >= window if causal or call.op.name in _DECODING else abs(age) > window // 2)
    return hidden


def _prefill(call: Call, *operands: Array) -> Any:
    given = call.named(operands)
    start = int(given["chunk_start_idx"].item()) if "chunk_start_idx" in given else 0
    return _attend(call, given, start + np.arange(call.shape[2])[:, None])


def _decode(call: Call, *operands: Array) -> Any:
    """Only causal attention reads the current positions."""
    given = call.named(operands)
    given["query"] = given["query"].transpose(1, 2, 0, 3)
    if "attention_mask" in given:
        given["attention_mask"] = given["attention_mask"].swapaxes(1, 2).astype(np.float64) * _scale(call)
    now = given.get("cur_pos_tensor") if call.attrs["is_causal"] else None
    return _attend(call, given, None if now is None else now.astype(np.int64).reshape(-1, 1, 1, 1)).transpose(
        2, 0, 1, 3
    )


def _mask_broadcasts_rows(call: Call) -> bool:
    mask = call.named(call.operands).get("attention_mask")
    return mask is not None and mask.shape[2] != call.shape[2]


def _sink_misfits(call: Call) -> bool:
    sink = call.named(call.operands).get("attention_sink")
    if sink is None or call.op.name not in _DECODING:
        return sink is not None and sink.shape != (1, call.shape[1], 1, 1)
    return sink.rank != 2 or sink.shape[1] > TILE


def _keys_misfit_chunks(call: Call) -> bool:
    """Without a program config, ttnn picks a power of two that divides the keys, and it must fill a tile."""
    keys, chunk = call.operands[1].shape[2], config_field(call.attrs, "program_config", "k_chunk_size")
    return bool(round_up(keys, TILE) % chunk if chunk else keys % TILE)


def _has_several_key_heads(call: Call) -> bool:
    return call.operands[1].shape[1] > 1


def _latent_values_misfit(call: Call) -> bool:
    """The kernel rounds `head_dim_v` down to whole tiles, and ttnn checks it only against separate values.

    Without those, ttnn divides by zero below one tile, and above that leaves a part of the result unwritten.
    """
    value, wanted = call.named(call.operands).get("value"), call.attrs["head_dim_v"]
    return bool(wanted != round_up(wanted if value is None else value.shape[3], TILE))


_DECODING = ops(_DECODE)
_LATENT = ops("paged_flash_multi_latent_attention_decode")

KERNELS: dict[str, Kernel] = dict.fromkeys(_PREFILL.split(), _prefill) | dict.fromkeys(
    _DECODE.split(), _decode
)
RULES = (
    takes(_ALL, {BF16, BFP8, BFP4}, "query key value attention_mask attention_sink"),
    takes(_ALL, {I32}, "page_table cur_pos_tensor chunk_start_idx"),
    in_tiles(_PREFILL, "query"),
    in_tiles(_ALL, "key value attention_mask attention_sink"),
    in_rows(_ALL, "page_table cur_pos_tensor"),
    placed(_PREFILL, INTERLEAVED, "query key value"),
    placed(_PREFILL, {Memory.DRAM}, "attention_mask attention_sink"),
    placed(_DECODE, (*INTERLEAVED, Memory.HEIGHT_SHARDED)),
    placed(_DECODE, {Memory.DRAM}, "key value attention_sink"),
    Rule(
        "ragged-heads",
        ops(_PREFILL),
        "needs heads that are a whole number of tiles wide",
        lambda call: call.shape[3] % TILE,
    ),
    takes(_DECODE, {BF16}, "attention_sink"),
    Rule(
        "key-chunks",
        ops("scaled_dot_product_attention_decode"),
        f"needs keys that fill whole chunks, of a multiple of {TILE} positions",
        _keys_misfit_chunks,
    ),
    Rule(
        "grouped-query-dtype",
        _DECODING,
        "needs a bf16 query if the keys have several heads",
        lambda call: _has_several_key_heads(call) and call.dtype is not BF16,
    ),
    Rule(
        "sharded-result",
        _DECODING,
        "shards its result only by height, and only if the keys have one head",
        lambda call: (
            (memory := call.result_layout.memory).is_sharded
            and (_has_several_key_heads(call) or memory is not Memory.HEIGHT_SHARDED)
        ),
    ),
    Rule(
        "row-major-query",
        _DECODING,
        "takes a row-major query only if it and the result are sharded",
        lambda call: (
            not call.layout.tiled and not (call.memory.is_sharded and call.result_layout.memory.is_sharded)
        ),
    ),
    Rule("latent-not-causal", _LATENT, "is only causal", lambda call: not call.attrs["is_causal"]),
    Rule("latent-values", _LATENT, "needs values whose tiles are head_dim_v wide", _latent_values_misfit),
    Rule("mask-rows", ops(_ALL), "needs a row of the mask for each row of the query", _mask_broadcasts_rows),
    Rule(
        "sink-shape",
        ops(_ALL),
        "needs a sink of [1, heads, 1, 1], or to decode [heads, a tile]",
        _sink_misfits,
    ),
    Rule(
        "mask-and-window",
        ops("scaled_dot_product_attention"),
        "takes a mask or a sliding window, not both",
        lambda call: call.attrs["sliding_window_size"] and "attention_mask" in call.named(call.operands),
    ),
)
