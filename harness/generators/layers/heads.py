"""Splits features into the heads of query, key and value, and joins heads again."""

from itertools import accumulate

from compiler.ir.graph import Value
from harness.generators.layers.dense import project
from harness.generators.layers.layer import Layer

# Other orders than (0, 2, 1, 3) that keep the features last. With equal extents they pass for that one.
_OTHER_ORDERS = ((2, 0, 1, 3), (1, 2, 0, 3), (2, 1, 0, 3), (1, 0, 2, 3), (0, 1, 2, 3))


def _into_heads(layer: Layer, x: Value, count: int) -> Value:
    batch, positions, _, _, size, _ = layer.sizes
    shape = batch, count, positions, size
    order = (
        layer.rng.pick((*_OTHER_ORDERS, (0, 3, 1, 2), (0, 2, 3, 1))) if layer.departs(0.15) else (0, 2, 1, 3)
    )
    return layer.permute(layer.reshape(x, *(shape[order.index(axis)] for axis in range(4))), *order)


def _cut_from_one(layer: Layer, x: Value, counts: tuple[int, ...], order: list[int]) -> list[Value]:
    """One projection, in which the three lie in `order`. Features for another user may lie beside them."""
    size = layer.sizes.head_size
    before, after = layer.usually((0, 0), (0, size), (size, 0))
    edges = list(accumulate((counts[role] * size for role in order), initial=before))
    joint = project(layer, x, edges[-1] + after)
    if before or after:
        layer.slice(joint, -1, *((0, before) if before else (edges[-1], edges[-1] + after)))
    parts = {role: layer.slice(joint, -1, *edges[at : at + 2]) for at, role in enumerate(order)}
    return [_into_heads(layer, parts[role], count) for role, count in enumerate(counts)]


def _cut_by_heads(layer: Layer, x: Value, counts: tuple[int, ...]) -> list[Value]:
    """One projection that is split into heads first, as in vision transformers and GPT-NeoX."""
    batch, positions, heads, kv_heads, size, _ = layer.sizes
    joint = project(layer, x, sum(counts) * size)
    if heads == kv_heads and layer.rng.chance():
        joint = layer.reshape(joint, batch, positions, heads, 3 * size)
        return [
            layer.permute(layer.slice(joint, 3, at * size, (at + 1) * size), 0, 2, 1, 3) for at in range(3)
        ]
    if heads == kv_heads:
        joint = layer.permute(layer.reshape(joint, batch, positions, 3, heads, size), 2, 0, 3, 1, 4)
        return [layer.reshape(layer.slice(joint, 0, at, at + 1), *joint.shape[1:]) for at in range(3)]
    joint, edges = _into_heads(layer, joint, sum(counts)), list(accumulate(counts, initial=0))
    return [layer.slice(joint, 1, *edges[at : at + 2]) for at in range(3)]


def split_heads(layer: Layer, x: Value) -> list[Value]:
    """Query, key and value, each as [batch, head, position, feature]."""
    rng, (batch, positions, heads, kv_heads, size, _) = layer.rng, layer.sizes
    counts, roll = (heads, kv_heads, kv_heads), rng.random()
    order = rng.shuffled(range(3)) if rng.chance(0.4) else [0, 1, 2]
    if roll < 0.5:
        return _cut_from_one(layer, x, counts, order)
    if roll < 0.58:
        return _cut_by_heads(layer, x, counts)
    if roll < 0.65 and not layer.is_stablehlo:
        joint = layer.reshape(project(layer, x, sum(counts) * size), batch, positions, sum(counts) * size)
        return layer.program.results(
            "split_query_key_value_and_split_heads",
            joint,
            num_heads=heads,
            num_kv_heads=None if heads == kv_heads and rng.chance() else kv_heads,
            transpose_key=False,
        )
    # Some models, such as Whisper, have a bias on only some of the three.
    biased = layer.usually(False, True, None, odd=0.7)
    parts = {role: project(layer, x, counts[role] * size, biased=biased) for role in order}
    return [_into_heads(layer, parts[role], count) for role, count in enumerate(counts)]


def join_heads(layer: Layer, x: Value) -> Value:
    rng, (batch, heads, positions, size) = layer.rng, x.shape
    if not layer.is_stablehlo and rng.chance(0.15):
        return layer.irregular(layer.program.op("concatenate_heads", x))
    rows = rng.pick(((batch, positions),) * 3 + ((batch * positions,),) * 2 + ((batch, 1, positions),))
    order = rng.pick((*_OTHER_ORDERS, (0, 2, 3, 1))) if layer.departs(0.5) else (0, 2, 1, 3)
    return layer.reshape(layer.permute(x, *order), *rows, heads * size)


def for_each_query_head(layer: Layer, x: Value, heads: int) -> Value:
    """Keys or values, with a copy for each head of the query that shares them."""
    rng, (batch, shared, *matrix) = layer.rng, x.shape
    group, roll = heads // shared, rng.random()
    if group == 1:
        return x
    if shared == 1 and rng.chance(0.4):
        return layer.expand(x, batch, heads, *matrix)
    if roll < 0.45 and not layer.is_stablehlo:
        return layer.irregular(layer.program.op("repeat_interleave", x, repeats=group, dim=rng.dim(1, 4)))
    # Copies of all heads in a row pair them differently, so they only look like grouped-query attention.
    if roll < 0.55:
        if layer.is_stablehlo or rng.chance():
            return layer.concat([x] * group, 1)
        return layer.irregular(layer.program.op("repeat", x, repeat_dimensions=(1, group, 1, 1)))
    axis = 1 if rng.chance(0.15) else 2
    outer = [batch, shared]
    apart = layer.reshape(x, *outer[:axis], 1, *outer[axis:], *matrix)
    copies = (
        layer.concat([apart] * group, axis)
        if rng.chance(0.2)
        else layer.expand(apart, *outer[:axis], group, *outer[axis:], *matrix)
    )
    return layer.reshape(copies, batch, heads, *matrix)
