"""Rotary embeddings, in the forms that models write."""

import numpy as np

from compiler.ir.graph import Value
from compiler.ir.types import F32, Shape
from harness.generators.layers.layer import Layer
from harness.generators.layers.tokens import rows_of


def _tables(layer: Layer, shape: Shape, like: Value) -> list[Value]:
    """Cosines and sines: given, looked up by position, or computed from positions and frequencies."""
    rng, random, roll = layer.rng, layer.program.array_rng, layer.rng.random()
    if roll < 0.08:
        positions = layer.cast(layer.indices((*shape[:-1], 1), 9), F32)
        frequencies = layer.given(0.5 ** (np.arange(shape[-1]) % 5), F32, weight=True)
        angles = layer.binary("multiply", positions, frequencies)
        return [layer.cast(layer.unary(name, angles), like.dtype) for name in ("cos", "sin")]
    looked_up, is_fixed = roll < 0.18, rng.chance(0.3)
    # Models keep the tables without the axes along which they broadcast.
    stored = tuple(extent for extent in shape if extent > 1) if rng.chance(0.3) else shape
    turns = random.random((9, shape[-1]) if looked_up else stored) * 2 * np.pi
    tables = [
        layer.given(np.round(wave(turns) * 16) / 16, like.dtype, weight=looked_up or is_fixed)
        for wave in (np.cos, np.sin)
    ]
    if looked_up:
        positions = layer.indices((shape[0], shape[1] * shape[2]), 9)
        tables = [rows_of(layer, table, positions) for table in tables]
    return [layer.reshape(table, *shape) for table in tables]


def rotate(layer: Layer, tensors: list[Value]) -> list[Value]:
    """Rotates each of the tensors, such as query and key, by the same tables."""
    rng, (batch, heads, positions, features) = layer.rng, tensors[0].shape
    width = features // 2 if features % 4 == 0 and layer.departs(0.2) else features
    form = layer.usually("halves" if rng.chance(0.8) else "complex", "pairs", "complex pairs", odd=0.3)
    is_complex, is_doubled = form.startswith("complex"), form == "halves" and rng.chance(0.3)
    # JAX models rotate while the positions still come before the heads.
    by_position, is_wide = layer.departs(0.2), rng.chance(0.25)
    shares_heads = any(x.shape[1] != heads for x in tensors) or not layer.departs(0.3)
    middle = 1 if shares_heads else heads, layer.usually(positions, 1)
    shape = (
        layer.usually(1, batch, odd=0.8),
        *middle[:: -1 if by_position else 1],
        width // (1 + (is_complex or is_doubled)),
    )
    tables = _tables(layer, shape, tensors[0])
    cos, sin = (layer.concat([table, table], 3) for table in tables) if is_doubled else tables

    def joined(first: Value, second: Value) -> Value:
        if not form.endswith("pairs"):
            return layer.concat([first, second], 3)
        columns = [layer.reshape(x, *x.shape[:2], x.shape[2] * x.shape[3], 1) for x in (first, second)]
        return layer.reshape(layer.concat(columns, 3), *first.shape[:3], width)

    def turned(name: str, a: Value, b: Value) -> Value:
        return layer.binary(name, layer.binary("multiply", a, cos), layer.binary("multiply", b, sin))

    def rotated(whole: Value) -> Value:
        x = layer.widened(whole if width == features else layer.slice(whole, 3, 0, width), is_wide)
        half = width // 2
        spans = ((0, width, 2), (1, width, 2)) if form.endswith("pairs") else ((0, half), (half, width))
        first, second = (layer.slice(x, 3, *span) for span in spans)
        if is_complex:
            y = joined(turned("subtract", first, second), turned("add", second, first))
        elif not layer.departs(0.15):
            y = turned("add", x, joined(layer.unary("neg", second), first))
        else:
            # The gradient of a rotation turns the other way.
            y = turned("add", x, joined(second, layer.unary("neg", first)))
        y = layer.cast(y, whole.dtype)
        return y if width == features else layer.concat([y, layer.slice(whole, 3, width, features)], 3)

    if by_position:
        return [layer.permute(rotated(layer.permute(x, 0, 2, 1, 3)), 0, 2, 1, 3) for x in tensors]
    return list(map(rotated, tensors))
