"""The fused ops of attention. Heads are [batch, head, position, feature]."""

from typing import Any

import numpy as np

from compiler.ir.types import Array
from device.call import Call, Kernel
from device.kernels.neural import softmax


def _split_heads(call: Call, x: Array, keys_and_values: Array | None = None) -> tuple[Array, ...]:
    """The features hold all heads of the query, then the key's, then the value's."""
    if keys_and_values is not None:
        x = np.concatenate([x, keys_and_values], -1)
    queries = call.attrs["num_heads"]
    keys = call.attrs["num_kv_heads"] or queries
    heads = x.reshape(*x.shape[:2], queries + 2 * keys, -1).swapaxes(1, 2)
    query, key, value = np.split(heads, [queries, queries + keys], 1)
    return query, key.swapaxes(2, 3) if call.attrs["transpose_key"] else key, value


def _join_heads(call: Call, x: Array) -> Array:
    return x.swapaxes(1, 2).reshape(call.result.shape)


def _rotary_embedding(call: Call, x: Array, cos: Array, sin: Array) -> Any:
    first, second = np.split(x.astype(np.float64), 2, -1)
    rows = slice(x.shape[-2])
    return x * cos[..., rows, :] + np.concatenate([-second, first], -1) * sin[..., rows, :]


def _attend(call: Call, query: Array, key: Array, value: Array, mask: Array | None = None) -> Any:
    """Consecutive heads of the query share one of the key and the value."""
    key, value = (x.repeat(query.shape[1] // max(x.shape[1], 1), 1) for x in (key, value))
    scale = query.shape[-1] ** -0.5 if call.attrs["scale"] is None else call.attrs["scale"]
    scores = query.astype(np.float64) @ key.swapaxes(-1, -2) * scale
    if mask is not None:
        scores += mask
    if call.attrs["is_causal"]:
        scores = np.where(np.tri(*scores.shape[-2:], dtype=np.bool_), scores, -np.inf)
    return softmax(scores, -1) @ value


KERNELS: dict[str, Kernel] = {
    "split_query_key_value_and_split_heads": _split_heads,
    "concatenate_heads": _join_heads,
    "nlp_concat_heads": _join_heads,
    "rotary_embedding": _rotary_embedding,
    "scaled_dot_product_attention": _attend,
}
