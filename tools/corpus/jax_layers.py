"""Layers in JAX, written the way that model libraries write them.

A layer asks `w` for each weight that it needs, by shape.
"""

from collections.abc import Callable
from typing import Any

import jax
import jax.numpy as jnp
from jax import lax

Weights = Callable[..., Any]


def dense(w: Weights, x: Any, width: int, *, bias: bool = True) -> Any:
    y = x @ w(x.shape[-1], width)
    return y + w(width) if bias else y


def rms_norm(w: Weights, x: Any, *, offset: bool = False) -> Any:
    wide, scale = x.astype(jnp.float32), w(x.shape[-1])
    normed = wide * lax.rsqrt(jnp.mean(wide**2, -1, keepdims=True) + 1e-6)
    if offset:
        return (normed * (1 + scale.astype(jnp.float32))).astype(x.dtype)
    return scale * normed.astype(x.dtype)


def layer_norm(w: Weights, x: Any) -> Any:
    centred = x - x.mean(-1, keepdims=True)
    normed = centred * lax.rsqrt(jnp.square(centred).mean(-1, keepdims=True) + 1e-5)
    return normed * w(x.shape[-1]) + w(x.shape[-1])


def group_norm(w: Weights, x: Any, groups: int) -> Any:
    grouped = x.reshape(*x.shape[:-1], groups, -1)
    mean = grouped.mean((1, 2, 4), keepdims=True)
    variance = jnp.maximum(jnp.square(grouped).mean((1, 2, 4), keepdims=True) - jnp.square(mean), 0)
    return ((grouped - mean) * lax.rsqrt(variance + 1e-5)).reshape(x.shape) * w(x.shape[-1]) + w(x.shape[-1])


def batch_norm(w: Weights, x: Any) -> Any:
    mean, variance, scale, bias = (w(x.shape[-1]) for _ in range(4))
    return (x - mean) * (lax.rsqrt(variance + 1e-5) * scale) + bias


def conv(w: Weights, x: Any, width: int, size: int, stride: int = 1, groups: int = 1, **options: Any) -> Any:
    """A convolution with the channels last, in any number of spatial axes."""
    axes = "DHW"[5 - x.ndim :]
    return lax.conv_general_dilated(
        x,
        w(*[size] * len(axes), x.shape[-1] // groups, width),
        [stride] * len(axes),
        dimension_numbers=(f"N{axes}C", f"{axes}IO", f"N{axes}C"),
        feature_group_count=groups,
        **{"padding": "SAME"} | options,
    )


def heads(x: Any, count: int) -> Any:
    return x.reshape(*x.shape[:2], count, -1).transpose(0, 2, 1, 3)


def merged(x: Any) -> Any:
    return x.transpose(0, 2, 1, 3).reshape(x.shape[0], x.shape[2], -1)


def rotary_tables(positions: Any, width: int, dtype: Any) -> tuple[Any, Any]:
    angles = positions[..., None] / 10_000 ** (jnp.arange(0, width, 2) / width)
    angles = jnp.concatenate([angles, angles], -1)[:, None]
    return jnp.cos(angles).astype(dtype), jnp.sin(angles).astype(dtype)


def rotary(x: Any, cos: Any, sin: Any) -> Any:
    first, second = jnp.split(x, 2, -1)
    return x * cos + jnp.concatenate([-second, first], -1) * sin


def interleaved_rotary(x: Any, cos: Any, sin: Any) -> Any:
    pairs = x.reshape(*x.shape[:-1], -1, 2)
    even, odd = pairs[..., 0], pairs[..., 1]
    return jnp.stack([even * cos - odd * sin, odd * cos + even * sin], -1).reshape(x.shape)


def attention(q: Any, k: Any, v: Any, visible: Any = None, cap: float | None = None) -> Any:
    if (copies := q.shape[1] // k.shape[1]) > 1:
        k, v = jnp.repeat(k, copies, 1), jnp.repeat(v, copies, 1)
    scores = jnp.einsum("bhqd,bhkd->bhqk", q, k) * q.shape[-1] ** -0.5
    if cap:
        scores = cap * jnp.tanh(scores / cap)
    if visible is not None:
        scores = jnp.where(visible, scores, jnp.finfo(scores.dtype).min)
    return jax.nn.softmax(scores.astype(jnp.float32)).astype(v.dtype) @ v


def gated_mlp(w: Weights, x: Any, width: int) -> Any:
    hidden = jax.nn.silu(dense(w, x, width, bias=False)) * dense(w, x, width, bias=False)
    return dense(w, hidden, x.shape[-1], bias=False)


def cross_entropy(logits: Any, labels: Any) -> Any:
    """The mean loss of the tokens whose label is not negative."""
    picked = jnp.take_along_axis(jax.nn.log_softmax(logits), labels[..., None], -1, mode="clip")[..., 0]
    return -jnp.sum(picked * (labels >= 0)) / jnp.maximum(jnp.sum(labels >= 0), 1)
