"""Writes new keys and values into their caches, from which attention then reads."""

from typing import NamedTuple

import numpy as np

from compiler.dialects.builder import infer_op
from compiler.ir.attributes import Attrs
from compiler.ir.graph import Value
from compiler.ir.types import BF16, F32, I32, TILE, Shape, round_up
from harness.generators.idioms import filled
from harness.generators.layers.layer import Layer
from harness.generators.ops.stablehlo.regions import OVERWRITE, fold_body


class Memory(NamedTuple):
    """What attention reads.

    `start` is the position of the first query, for all users or for each. Without it, the queries are the
    last positions. A `page_table` lists each user's blocks in a paged cache.
    """

    key: Value
    value: Value
    start: Value | None = None
    page_table: Value | None = None


def _positions(layer: Layer, count: int, limit: int) -> Value:
    """Positions below the limit, often at an end of the cache or of a tile."""
    rng = layer.rng
    picks = [
        rng.pick((0, 1, TILE - 1, TILE, limit - 1, *[rng.between(0, limit - 1)] * 5)) for _ in range(count)
    ]
    return layer.given(np.minimum(picks, limit - 1), I32)


def _write(layer: Layer, name: str, cache: Value, new: Value, *indices: Value, **attrs: object) -> Value:
    return layer.kernel(infer_op(f"ttir.{name}", (cache, layer.cast(new, cache.dtype), *indices), attrs))


def _caches(layer: Layer, shape: Shape, like: Value) -> list[Value]:
    dtype = F32 if layer.rng.chance(0.6 if like.dtype is F32 else 0.1) else BF16
    return [layer.input(shape, dtype) for _ in range(2)]


def remember_in_pages(layer: Layer, new: list[Value]) -> Memory:
    """`new` holds the keys and the values, or one tensor that serves as both."""
    rng, (users, heads, positions, size) = layer.rng, new[0].shape
    block = rng.pick((TILE, TILE, TILE, 2 * TILE))
    pages = max(-(-positions // block), rng.pick((1, 2, 2)) if users * heads <= 6 else 1)
    blocks = users * pages + rng.between(0, 1)
    caches = _caches(layer, (blocks, heads, block, size), new[0])
    table = layer.given(np.reshape(rng.shuffled(range(blocks))[: users * pages], (users, pages)), I32)
    if positions == 1:
        name, start = "paged_update_cache", _positions(layer, users, pages * block)
        new, indices = [layer.permute(x, 2, 0, 1, 3) for x in new], [start, table]
    else:
        name, start = "paged_fill_cache", _positions(layer, 1, pages * block - positions + 1)
        owners = [layer.given(np.array(rng.shuffled(range(users))), I32)] if users > 1 or rng.chance() else []
        indices = [table, *owners]
    written = [_write(layer, name, *pair, *indices) for pair in zip(caches, new, strict=False)]
    return Memory(written[0], written[-1], start, table)


def _by_kernel(layer: Layer, new: list[Value], length: int) -> Memory:
    rng, (users, heads, positions, size) = layer.rng, new[0].shape
    if positions == 1:
        start = _positions(layer, rng.pick((1, users)), length)
        caches = _caches(layer, (users, heads, length, size), new[0])
        attrs: Attrs = {"batch_offset": 0}
        name, order = "update_cache", (2, 1, 0, 3)
        if start.shape == (users,) and not layer.is_stablehlo and rng.chance(0.3):
            name, order, attrs = "paged_update_cache", (2, 0, 1, 3), {}
        key, value = (
            _write(layer, name, cache, layer.permute(x, *order), start, **attrs)
            for cache, x in zip(caches, new, strict=True)
        )
        return Memory(key, value, start)
    # The cache may have room for other users, whose rows must stay as they are.
    others = rng.pick((0, 0, 1))
    offset, written = rng.between(0, others), []
    for cache, x in zip(_caches(layer, (users + others, heads, length, size), new[0]), new, strict=True):
        if rng.chance(0.3):
            for user in range(users):
                row = layer.slice(x, 0, user, user + 1)
                cache = _write(layer, "fill_cache", cache, row, batch_offset=offset + user)
        else:
            cache = _write(layer, "fill_cache", cache, x, batch_offset=offset)
        written.append(layer.slice(cache, 0, offset, offset + users) if others else cache)
    if rng.chance(0.3):
        return Memory(new[0], new[1])
    return Memory(written[0], written[1], layer.constant(np.zeros(1), I32))


def _by_plain_ops(layer: Layer, new: list[Value], length: int) -> Memory:
    """JAX updates a slice of the cache, and PyTorch scatters along its positions."""
    rng, program, (users, heads, positions, size) = layer.rng, layer.program, new[0].shape
    caches = _caches(layer, (users, heads, length, size), new[0])
    pairs = [(cache, layer.cast(x, cache.dtype)) for cache, x in zip(caches, new, strict=True)]
    start = _positions(layer, 1, 1 if positions > 1 and rng.chance() else length - positions + 1)
    if rng.chance(0.4):
        zero = filled(program, (), I32, 0)
        corner = zero, zero, layer.reshape(start), zero
        key, value = (program.op("stablehlo.dynamic_update_slice", *pair, *corner) for pair in pairs)
        return Memory(key, value, start)
    places = start
    if positions > 1 and rng.chance():
        places = layer.binary("add", layer.iota((positions,), 0), start)
    elif positions > 1:
        places = layer.given(program.inputs[start] + np.arange(positions), I32)
    places = layer.reshape(places, positions, 1)
    key, value = (
        program.results(
            "stablehlo.scatter",
            cache,
            places,
            x,
            regions=(fold_body((OVERWRITE,), (cache.dtype,)),),
            update_window_dims=(0, 1, 3),
            inserted_window_dims=(2,),
            scatter_dims_to_operand_dims=(2,),
            index_vector_dim=1,
        )[0]
        for cache, x in pairs
    )
    return Memory(key, value, start)


def remember(layer: Layer, key: Value, value: Value) -> Memory:
    """The keys and values with those of earlier steps. The caches are also returned, as a model does."""
    rng, (users, heads, positions, size), roll = layer.rng, key.shape, layer.rng.random()
    length = round_up(positions, TILE) + (rng.pick((0, 0, TILE, 8)) if users * heads <= 6 else 0)
    if roll < 0.2:
        past = users, heads, rng.pick((1, 3, 7, TILE - 1, TILE)), size
        memory = Memory(*(layer.concat([layer.input(past, x.dtype), x], 2) for x in (key, value)))
    elif layer.is_stablehlo and (roll < 0.65 or not layer.has_kernels):
        memory = _by_plain_ops(layer, [key, value], length if rng.chance() else positions + 7)
    elif rng.chance(0.4):
        memory = remember_in_pages(layer, [key, value])
    else:
        memory = _by_kernel(layer, [key, value], length)
    if memory.key is not key and rng.chance(0.7):
        layer.program.extra_returns += [memory.key, memory.value]
    return memory
