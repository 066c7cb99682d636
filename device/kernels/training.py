"""Gradients, and attention that keeps what its gradient needs."""

from math import pi, sqrt

import numpy as np

from compiler.ir.attributes import word_of
from compiler.ir.types import BF16, TILE, UI32, Array
from device.call import Call, Kernel
from device.rules.makers import in_rows, in_tiles, takes

_CUBIC = 0.044715


def _gelu_gradient(call: Call, gradient: Array, x: Array) -> Array:
    from scipy.special import ndtr  # Slow to import, and most programs do without.

    x = x.astype(np.float64)
    if call.attrs["approximate"] == "none":
        return np.asarray(gradient * (ndtr(x) + x * np.exp(-x * x / 2) / sqrt(2 * pi)))
    curve = np.tanh(sqrt(2 / pi) * (x + _CUBIC * x**3))
    return np.asarray(
        gradient * (1 + curve + x * (1 - curve**2) * sqrt(2 / pi) * (1 + 3 * _CUBIC * x * x)) / 2
    )


def _table_gradient(call: Call, indices: Array, weight: Array, gradient: Array) -> Array:
    table = np.zeros(call.result.shape[-2:])
    rows, taken = gradient.reshape(indices.size, table.shape[1]), indices.ravel().astype(np.int64)
    inside = (taken >= 0) & (taken < len(table))
    np.add.at(table, taken[inside], rows[inside])
    return table.reshape(call.result.shape)


def _scores(call: Call, query: Array, key: Array, mask: Array | None) -> Array:
    shared = key.repeat(query.shape[1] // key.shape[1], 1)
    scores = query.astype(np.float64) @ shared.swapaxes(2, 3) / sqrt(query.shape[3])
    if word_of(call.attrs["mask_type"]) == "causal":
        return np.where(np.tri(query.shape[2], dtype=bool), scores, -np.inf)
    return np.asarray(scores if mask is None else scores + mask)


def _forward(
    call: Call, query: Array, key: Array, value: Array, mask: Array | None = None
) -> Array | tuple[Array, ...]:
    scores = _scores(call, query, key, mask)
    sums = np.logaddexp.reduce(scores, 3, keepdims=True)
    output: Array = np.exp(scores - sums) @ value.repeat(query.shape[1] // key.shape[1], 1)
    return (output, sums.repeat(TILE, 3)) if call.attrs["return_intermediates"] else output


def _backward(call: Call, *operands: Array) -> tuple[Array, ...]:
    gradient, output, query, key, value, sums, *masks = (x.astype(np.float64) for x in operands)
    batch, heads, length, _ = key.shape
    sharing = query.shape[1] // heads
    weights = np.exp(_scores(call, query, key, masks[0] if masks else None) - sums[..., :1])
    of_weights = gradient @ value.repeat(sharing, 1).swapaxes(2, 3)
    of_scores = weights * (of_weights - (gradient * output).sum(3, keepdims=True)) / sqrt(query.shape[3])

    def over_sharing(each: Array) -> Array:
        return np.asarray(each.reshape(batch, heads, sharing, length, -1).sum(2))

    return (
        of_scores @ key.repeat(sharing, 1),
        over_sharing(of_scores.swapaxes(2, 3) @ query),
        over_sharing(weights.swapaxes(2, 3) @ gradient),
    )


KERNELS: dict[str, Kernel] = {
    "gelu_bw": _gelu_gradient,
    "embedding_bw": _table_gradient,
    "sdpa_fw": _forward,
    "sdpa_bw": _backward,
}
FORMS = {"ttnn.embedding_bw": lambda call: (call.result.dtype, True)}
RULES = (
    takes("embedding_bw", {UI32, BF16}),
    takes("embedding_bw", {BF16}, "in_gradient"),
    in_rows("embedding_bw"),
    in_tiles("sdpa_fw sdpa_bw", "query key value"),
)
