"""Attention in all its forms, and the splitting and joining of heads.

The decoding ops mirror their kernel, which scales a mask and a sink along with the scores. The others add
theirs to the scaled scores.
"""

from functools import partial
from itertools import accumulate
from math import prod

import numpy as np

from compiler.dialects.families import attention
from compiler.ir.errors import UnsupportedError
from compiler.ir.graph import Op
from compiler.ir.limits import MAX_TENSOR_ELEMENTS
from compiler.ir.types import Array
from harness.oracles import intervals, sums
from harness.oracles.bounds import Bounds, joined
from harness.oracles.formats import has_bits
from harness.oracles.meaning import Arithmetic, Meaning, operand_names
from harness.oracles.softmax import softmax
from harness.oracles.ttir.indexing import sure_indices

Given = dict[str, Bounds]


def _for_each_head(given: Given, cache: Bounds, heads: int) -> Bounds:
    """Keys or values as [user, head of the query, position, feature]."""
    if "page_table" in given:
        blocks, sure = sure_indices(given["page_table"], 0, len(cache.lo))
        pages = cache.moved(lambda end: end[blocks]).undefined_at(~sure[..., None, None, None])
        cache = pages.moved(lambda end: np.concatenate(list(end.swapaxes(0, 1)), 2))
    return cache.moved(lambda end: end[:, np.arange(heads) * end.shape[1] // heads])


def _hidden(op: Op, given: Given, keys: int) -> Array | None:
    """The keys that a query may not see by their position; None if that is not known."""
    causal, window = op.attrs.get("is_causal", True), op.attrs.get("sliding_window_size")
    rows, index = op.result.shape[2], given.get("cur_pos_tensor", given.get("chunk_start_idx"))
    if attention.decodes(op):
        if not causal or index is None:
            return None if window or causal else np.zeros(keys, np.bool_)
        rows = 1
    starts, sure = sure_indices(index or Bounds(np.zeros(1)), 0, keys - rows + 1 if index else 1)
    ahead = np.arange(keys) - np.arange(rows)[:, None] - starts.reshape(-1, 1, 1, 1)
    back, forward = (window - 1, 0) if window and causal else (window // 2,) * 2 if window else (np.inf,) * 2
    return (ahead < -back) | (ahead > (0 if causal else forward)) if sure.all() else None


def _times(x: Bounds, scale: float, error: float) -> Bounds:
    """Unless the scale is a power of two, it and the product each round."""
    scaled = intervals.multiply(x.poisoned(), Bounds(np.array(scale)))
    return scaled.tightened() if has_bits(np.array(scale), 1) else intervals.loosened(scaled, 3 * error)


def _logit(op: Op, x: Bounds, scale: float, arithmetic: Arithmetic) -> Bounds:
    """A mask or a sink. Where it is not to be scaled, it may be divided by the scale and multiplied again."""
    if attention.decodes(op):
        return _times(x, scale, arithmetic.step)
    return _times(x.map(lambda end: end / scale), scale, arithmetic.format.unit) if scale else x


def _attend(op: Op, arithmetic: Arithmetic, *operands: Bounds) -> Bounds:
    given, decodes = dict(zip(operand_names(op), operands, strict=True)), attention.decodes(op)
    query = given["query"].moved(lambda end: end.transpose(1, 2, 0, 3)) if decodes else given["query"]
    (users, heads, rows, size), keys = query.lo.shape, attention.key_count(op)
    if prod((users, heads, max(rows, size), keys)) > MAX_TENSOR_ELEMENTS:
        raise UnsupportedError("its scores are too many for the reference", op.location, op.name)
    if not keys or (hidden := _hidden(op, given, keys)) is None:
        return Bounds.unbounded(op.result.shape)
    key, value = (_for_each_head(given, given.get(name, given["key"]), heads) for name in ("key", "value"))
    steps = arithmetic if arithmetic.contract.spells_out else arithmetic._replace(format=arithmetic.inner)
    scale = size**-0.5 if op.attrs["scale"] is None else op.attrs["scale"]
    scores = sums.products(
        np.matmul, _times(query, scale, steps.format.unit), key.moved(np.matrix_transpose), size, steps
    )
    if mask := given.get("attention_mask"):
        if decodes and scale <= 0 and np.isinf(mask.lo).any():
            # Scaled, what should hide a key is +inf or NaN.
            return Bounds.unbounded(op.result.shape)
        mask = mask.moved(lambda end: end.swapaxes(1, 2)) if decodes else mask
        hidden = hidden | (mask.hi == -np.inf)
        scores = steps.rounded(intervals.add(scores.poisoned(), _logit(op, mask, scale, arithmetic)))
    scores = scores.map(lambda end: np.where(hidden, -np.inf, end))
    if sink := given.get("attention_sink"):
        column = sink.moved(
            lambda end: np.broadcast_to(
                end.reshape(-1, end.shape[-1])[:heads, :1, None], (users, heads, rows, 1)
            )
        )
        scores = joined(lambda *ends: np.concatenate(ends, 3), scores, _logit(op, column, scale, arithmetic))
    weights = softmax(scores, 3, steps).moved(lambda end: end[..., :keys])
    value = value.moved(lambda end: end[..., : op.result.shape[3]])
    result = arithmetic.rounded(sums.products(np.matmul, weights, value, keys, steps))
    return result.moved(lambda end: end.transpose(2, 0, 1, 3)) if decodes else result


def _split(op: Op, arithmetic: Arithmetic, *inputs: Bounds) -> list[Bounds]:
    shapes = [op.results[at].shape for at in (0, 2, 2)]
    ends = list(accumulate(heads * size for _, heads, _, size in shapes))

    def part(at: int, features: Array) -> Array:
        batch, heads, length, size = shapes[at]
        stop = ends[at] - ends[0] * bool(at and len(inputs) > 1)
        by_head = features[..., stop - heads * size : stop].reshape(batch, length, heads, size)
        return by_head.transpose((0, 2, 3, 1) if at == 1 and op.attrs["transpose_key"] else (0, 2, 1, 3))

    return [inputs[-1 if at else 0].moved(partial(part, at)) for at in range(3)]


def _join(op: Op, arithmetic: Arithmetic, x: Bounds) -> Bounds:
    return x.moved(lambda end: np.concatenate(list(end.swapaxes(0, 1)), 2))


_ATTENTION = Meaning(_attend, real_only=True, like=("ttir.matmul", "ttir.softmax"))
MEANINGS = {
    **{op.name.removeprefix("ttir."): _ATTENTION for op in attention.OPS if op.name.startswith("ttir.")},
    "split_query_key_value_and_split_heads": Meaning(_split),
    "concatenate_heads": Meaning(_join),
}
