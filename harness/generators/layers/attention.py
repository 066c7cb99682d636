"""Attention as a kernel, or spelt out with masks, scales, soft caps and sinks."""

from math import inf, sqrt

import numpy as np

from compiler.dialects import OPS
from compiler.ir.attributes import Attrs
from compiler.ir.graph import Value
from compiler.ir.types import F32, I1, TILE, Array, Shape
from harness.generators.constants import splat
from harness.generators.layers.caches import Memory, remember_in_pages
from harness.generators.layers.heads import for_each_query_head
from harness.generators.layers.layer import Layer
from harness.generators.layers.tokens import soft_capped
from harness.generators.ops.ttir.attention import op_by_roles
from harness.generators.patterns.kernel_composites import named_attention
from harness.generators.values import scalar_attribute

_SDPA = "scaled_dot_product_attention"


def _by_position(layer: Layer, rows: int, keys: int, start: Value | None) -> Value:
    """Which keys each query sees: the earlier ones, or those of them within a sliding window."""
    rng = layer.rng
    shape = (1, 1, rows, keys) if rng.chance() else (1, 1, 1, keys)
    key, query = layer.iota(shape, 3), layer.iota((1, 1, rows, shape[2] if rows == keys else 1), 2)
    if start is not None:
        query = layer.binary("add", query, layer.reshape(start, start.shape[0], 1, 1, 1))
    elif keys > rows:
        query = layer.binary("add", query, keys - rows)
    seen = layer.compare("ge", query, key) if rng.chance() else layer.compare("le", key, query)
    if rng.chance(0.2):
        near = layer.compare("gt", key, layer.binary("subtract", query, rng.pick((2, 3, TILE))))
        return layer.binary("logical_and", seen, near)
    return seen


def _triangle(layer: Layer, rows: int, keys: int) -> Array:
    """A constant causal mask, or one that only looks like it."""
    rng = layer.rng
    seen = np.tri(rows, keys, rng.pick((max(keys - rows, 0),) * 3 + (0, 1)), dtype=bool)
    if rng.chance(0.15):
        seen = rng.pick((seen[::-1, ::-1], seen & ~np.tri(rows, keys, -2, dtype=bool)))
    return seen.reshape((1,) * rng.pick((0, 2, 2)) + seen.shape).copy()


def _mask(layer: Layer, scores: Shape, like: Value, start: Value | None, *, additive: bool) -> Value:
    """A mask that broadcasts to the scores: numbers to add to them, or else which of them count."""
    rng, (batch, heads, rows, keys), roll = layer.rng, scores, layer.rng.random()
    hidden = rng.pick((-inf, -inf, -1024, -(2.0**14) if like.dtype.bits == 16 and rng.chance() else -inf))
    if roll < (0.3 if start is None else 0.7) and keys >= rows:
        seen = _by_position(layer, rows, keys, start)
    elif roll < 0.55:
        triangle = _triangle(layer, rows, keys)
        if additive:
            return layer.constant(np.where(triangle, 0, hidden), like.dtype)
        seen = layer.constant(triangle, I1)
    else:
        outer = rng.pick(((1, 1), (1, 1), (batch, 1), (batch, 1), (batch, heads), (1, heads), (heads,), ()))
        shape = *outer, rng.pick((rows, rows, 1)), keys
        if additive and rng.chance(0.7):
            return layer.factors(shape, like.dtype, weight=False)
        numbers = layer.program.array_rng.random(shape) < 0.6
        numbers[..., rng.between(0, keys - 1)] = True
        seen = layer.given(numbers, I1)
    if not additive:
        return seen
    return layer.where(seen, splat(layer.program, seen.shape, like.dtype, 0), hidden)


def _weights(layer: Layer, scores: Value) -> Value:
    """The softmax of the scores. A sink is one more column, which takes weight and is then dropped."""
    rng, (batch, heads, rows, keys), dtype = layer.rng, scores.shape, scores.dtype
    if layer.departs(0.3):
        shape = rng.pick(((1, heads, 1, 1),) * 4 + ((batch, heads, 1, 1), (1, heads, rows, 1), (1, 1, 1, 1)))
        sink = layer.expand(layer.factors(shape, dtype), batch, heads, rows, 1)
        is_last = rng.chance(0.85)
        weights = layer.softmax(layer.concat([scores, sink][:: 1 if is_last else -1], 3))
        return layer.slice(weights, 3, 1 - is_last, keys + 1 - is_last)
    weights = layer.softmax(layer.widened(scores, 0.4))
    if layer.departs(0.3):
        # PyTorch zeroes the rows in which every key is hidden, and some models those of padding.
        if rng.chance():
            is_dead = layer.compare("eq", layer.reduce("max", scores), -inf)
        else:
            shape = batch, rng.pick((1, heads)), rows, rng.pick((1, 1, keys))
            is_dead = layer.given(layer.program.array_rng.random(shape) < 0.3, I1)
        weights = layer.where(is_dead, 0, weights)
    return layer.cast(weights, dtype)


def _spelt_out(layer: Layer, query: Value, memory: Memory) -> Value:
    rng, (batch, heads, rows, size) = layer.rng, query.shape
    # Instead of repeating keys and values, a model may stack the queries that share them.
    is_stacked = layer.departs(0.25)
    key, value = (
        x if is_stacked else for_each_query_head(layer, x, heads) for x in (memory.key, memory.value)
    )
    scaled = rng.pick(
        (("scores",),) * 5 + (("query",), ("key",), ("query", "key"), ("query", "scores"), ("masked",), ())
    )
    divisor = sqrt(size) if rng.chance(0.7) else 8
    # PyTorch merges batch and heads around each product.
    is_merged = layer.departs(0.3)

    def scale(x: Value, place: str) -> Value:
        return layer.divided(x, divisor ** (1 / len(scaled))) if place in scaled else x

    def product(a: Value, b: Value, transpose_b: bool) -> Value:
        a = layer.reshape(a, batch, b.shape[1], heads // b.shape[1] * rows, a.shape[3])
        if is_merged:
            a, b = (layer.reshape(x, batch * x.shape[1], *x.shape[2:]) for x in (a, b))
        y = layer.matmul(a, b, transpose_b=transpose_b)
        return layer.reshape(y, batch, heads, rows, y.shape[-1])

    is_turned = rng.chance(0.4)
    query, key = scale(layer.widened(query, 0.1), "query"), layer.transposed(key) if is_turned else key
    scores = scale(product(query, scale(key, "key"), not is_turned), "scores")
    if layer.departs(0.15):
        scores = soft_capped(layer, scores)
    for _ in range(layer.usually(int(rng.chance(0.8)), 2, odd=0.25) or memory.start is not None):
        mask = _mask(layer, scores.shape, scores, memory.start, additive=rng.chance(0.65))
        if mask.dtype is not I1:
            scores = layer.binary("add", scores, mask)
        elif not layer.departs(0.3):
            scores = layer.where(mask, scores, layer.usually(-inf, -1e4, -2))
        else:
            scores = layer.where(layer.compare("eq", layer.cast(mask, scores.dtype), 0), -inf, scores)
    return product(_weights(layer, scale(scores, "masked")), value, False)


def _kernel_mask(layer: Layer, scores: Shape, query: Value, start: Value | None) -> Value:
    mask = layer.cast(_mask(layer, scores, query, start, additive=True), query.dtype)
    return layer.cast(layer.reshape(mask, *(1,) * (4 - mask.type.rank), *mask.shape), query.dtype)


def _by_kernel(layer: Layer, query: Value, memory: Memory) -> Value:
    rng, (users, heads, rows, _), (key, value, start, table) = layer.rng, query.shape, memory
    keys, dtype = key.shape[2] * (table.shape[1] if table else 1), key.dtype
    decodes = rows == 1 and start is not None and (table is not None or rng.chance(0.7))
    name = f"{'paged_' * bool(table)}{_SDPA}_decode" if decodes else f"{'chunked_' * bool(table)}{_SDPA}"
    definition = OPS[f"ttir.{name}"]
    # Only decoding from pages takes a query of another type than the cache.
    dtype = query.dtype if decodes and table and rng.chance(0.7) else dtype
    query = layer.cast(layer.permute(query, 2, 0, 1, 3) if decodes else query, dtype)
    given = {"query": query, "key": key, "value": layer.cast(value, key.dtype)}
    attrs: Attrs = {"scale": rng.pick((None, None, 0.125, 0.25, scalar_attribute(0.3, F32)))}
    is_causal = rng.chance(0.7) if decodes else rows == keys and rng.chance()
    if table:
        given["page_table"] = table
        given["output"] = (
            Value(query.type)
            if layer.is_stablehlo
            else layer.program.op("empty", result_shape=query.shape, result_dtype=dtype)
        )
    if start and (decodes or table):
        given["cur_pos_tensor" if decodes else "chunk_start_idx"] = (
            layer.expand(start, users) if decodes else start
        )
    if "is_causal" in definition.attrs:
        attrs["is_causal"] = is_causal
        if not is_causal and (start or rng.chance(0.7)):
            mask = _kernel_mask(layer, (users, heads, rows, keys), query, start)
            given["attention_mask"] = layer.cast(layer.permute(mask, 0, 2, 1, 3), dtype) if decodes else mask
        if name == _SDPA and layer.is_stablehlo and (not layer.has_kernels or rng.chance()):
            return layer.irregular(
                named_attention(layer.program, [*given.values()], is_causal, attrs["scale"])
            )
        if rng.chance(0.25):
            given["attention_sink"] = layer.factors((heads, TILE) if decodes else (1, heads, 1, 1), dtype)
    if "sliding_window_size" in definition.attrs and (is_causal or not decodes) and rng.chance(0.3):
        attrs["sliding_window_size"] = rng.pick((2, 3, 4, TILE))
    result = layer.irregular(layer.kernel(op_by_roles(name, given, attrs)))
    return layer.permute(result, 1, 2, 0, 3) if decodes else result


def attend_to_latents(layer: Layer, query: Value) -> Value:
    """Multi-head latent attention: one paged cache holds the keys, whose first features are the values."""
    users, _, _, size = query.shape
    cache, _, start, table = remember_in_pages(layer, [layer.input((users, 1, 1, size))])
    assert start is not None
    assert table is not None
    query = layer.cast(layer.permute(query, 2, 0, 1, 3), cache.dtype)
    given = {"query": query, "key": cache, "page_table": table, "cur_pos_tensor": start}
    attrs: Attrs = {"head_dim_v": layer.rng.pick((size, size // 2)), "scale": layer.rng.pick((None, 0.125))}
    result = layer.kernel(op_by_roles("paged_flash_multi_latent_attention_decode", given, attrs))
    return layer.permute(layer.irregular(result), 1, 2, 0, 3)


def attend(layer: Layer, query: Value, memory: Memory) -> Value:
    """The query and the result are [batch, head, position, feature]."""
    may_fuse = layer.has_kernels or memory.start is None
    if memory.page_table or (may_fuse and layer.rng.chance(0.5 if memory.start else 0.25)):
        return _by_kernel(layer, query, memory)
    return _spelt_out(layer, query, memory)
