"""One block of each kind of model, in JAX and at a small model's real sizes."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
from jax import lax

from tools.corpus import jax_layers as nn
from tools.corpus.jax_layers import Weights


def decoder_prefill(w: Weights, tokens: Any, positions: Any, cache: Any) -> Any:
    x = w(32_000, 512)[tokens]
    normed, tables = nn.rms_norm(w, x), nn.rotary_tables(positions, 64, x.dtype)
    q, k, v = (nn.heads(nn.dense(w, normed, 64 * count, bias=False), count) for count in (8, 2, 2))
    q, k = nn.rotary(q, *tables), nn.rotary(k, *tables)
    mixed = nn.attention(q, k, v, jnp.tri(tokens.shape[1], dtype=bool))
    x += nn.dense(w, nn.merged(mixed), 512, bias=False)
    return (x + nn.gated_mlp(w, x, 1408))[:, -1], lax.dynamic_update_slice(cache, k, (0, 0, 0, 0))


def decoder_step(w: Weights, x: Any, position: Any, keys: Any, values: Any, cos: Any, sin: Any) -> Any:
    """One token, with a fused projection, normed queries, capped scores and a sliding window."""
    q, k, v = jnp.split(nn.dense(w, x, 768), (512, 640), -1)
    q = nn.interleaved_rotary(nn.rms_norm(w, nn.heads(q, 8), offset=True), cos[position], sin[position])
    keys = lax.dynamic_update_slice_in_dim(keys, nn.heads(k, 2), position, 2)
    values = lax.dynamic_update_slice_in_dim(values, nn.heads(v, 2), position, 2)
    age = position - jnp.arange(keys.shape[2])
    return nn.merged(nn.attention(q, keys, values, (age >= 0) & (age < 256), cap=50)), keys, values


def paged_step(w: Weights, q: Any, k: Any, pages: Any, table: Any, lengths: Any) -> Any:
    """Each user has a length of its own, and a table of the pages that hold its keys."""
    page = table[jnp.arange(len(lengths)), lengths // 32]
    pages = pages.at[page, :, lengths % 32].set(k)
    keys = pages[table].transpose(0, 2, 1, 3, 4).reshape(len(q), 2, -1, 64)
    scores = jnp.einsum(
        "bgrd,bgkd->bgrk", q.reshape(len(q), 2, -1, 64), keys, preferred_element_type="float32"
    )
    return scores + jnp.where(jnp.arange(keys.shape[2]) <= lengths[:, None, None, None], 0, -1e9), pages


def experts(w: Weights, x: Any) -> Any:
    gates, chosen = lax.top_k(jax.nn.softmax(nn.dense(w, x, 8).astype(jnp.float32)), 2)
    routes = jax.nn.one_hot(chosen, 8)
    shares = jnp.einsum("tk,tke->te", gates / gates.sum(-1, keepdims=True), routes).astype(x.dtype)
    both = jnp.einsum("td,edf->etf", x, w(8, 512, 1536))
    gate, up = jnp.minimum(both[..., ::2], 7), jnp.clip(both[..., 1::2], -7, 7)
    hidden = (up + 1) * gate * jax.nn.sigmoid(1.702 * gate)
    order = jnp.argsort(chosen.ravel())
    places = jnp.cumsum(routes.sum(1), 0)
    summed = jnp.zeros_like(x).at[order // 2].add(x[order // 2])
    return jnp.einsum("etd,te->td", hidden @ w(8, 768, 512), shares), places, summed


def vision_transformer(w: Weights, image: Any) -> Any:
    patches = (nn.conv(w, image, 384, 16, 16, padding="VALID") + w(384)).reshape(len(image), -1, 384)
    x = jnp.concatenate([jnp.tile(w(1, 1, 384), (len(image), 1, 1)), patches], 1) + w(1, 197, 384)
    q, k, v = nn.dense(w, nn.layer_norm(w, x), 1152).reshape(*x.shape[:2], 3, 6, 64).transpose(2, 0, 3, 1, 4)
    x += nn.merged(nn.attention(q, k, v))
    return jax.nn.gelu(nn.dense(w, x, 1536))[:, 0]


def convolutional(w: Weights, image: Any) -> Any:
    """ResNet's stem, and MobileNet's inverted residual with squeeze and excitation."""
    x = jax.nn.relu(nn.batch_norm(w, nn.conv(w, image, 64, 7, 2)))
    x = lax.reduce_window(x, -jnp.inf, lax.max, (1, 3, 3, 1), (1, 2, 2, 1), "SAME")
    wide = jax.nn.hard_swish(nn.conv(w, jax.nn.relu6(nn.conv(w, x, 192, 1) + w(192)), 192, 5, groups=192))
    wide *= jax.nn.hard_sigmoid(nn.dense(w, wide.mean((1, 2)), 192))[:, None, None]
    x += nn.conv(w, wide, 64, 3, rhs_dilation=(2, 2)) * w(64)
    return lax.reduce_window(x, 0.0, lax.add, (1, 2, 2, 1), (1, 2, 2, 1), "VALID") / 4


def unet(w: Weights, x: Any, skip: Any, time: Any) -> Any:
    angles = time[:, None] * jnp.exp(-9.21 * jnp.arange(80) / 80)
    embedded = jax.nn.silu(jnp.concatenate([jnp.cos(angles), jnp.sin(angles)], -1))
    scale, shift = jnp.split(nn.dense(w, embedded, 640)[:, None, None], 2, -1)
    x = nn.conv(w, jax.nn.silu(nn.group_norm(w, x, 32) * (1 + scale) + shift), 320, 3)
    doubled = jnp.repeat(jnp.repeat(x, 2, 1), 2, 2)
    return jnp.concatenate([doubled, skip], -1), lax.conv_transpose(x, w(4, 4, 320, 96), (2, 2), "SAME")


def speech_front(w: Weights, power: Any) -> Any:
    """Whisper's log-mel spectrogram and the two convolutions after it."""
    mel = jnp.log10(jnp.maximum(power @ w(201, 80), 1e-10))
    mel = (jnp.maximum(mel, mel.max() - 8) + 4) / 4
    x = jax.nn.gelu(
        nn.conv(w, jnp.pad(mel, ((0, 0), (1, 1), (0, 0)), "reflect"), 384, 3, padding="VALID"), False
    )
    return nn.conv(w, x, 384, 3, 2) + w(1500, 384)


def sampling(w: Weights, logits: Any, seen: Any, temperature: Any, uniform: Any) -> Any:
    """A repetition penalty, then top-k and top-p filters, then a draw by the Gumbel trick."""
    counts = jnp.zeros(logits.shape, jnp.int32).at[jnp.arange(len(seen))[:, None], seen].add(1)
    logits = jnp.where(counts > 0, jnp.where(logits > 0, logits / 1.2, logits * 1.2), logits) / temperature
    best, tokens = lax.top_k(logits, 50)
    kept = jnp.where(jnp.cumsum(jax.nn.softmax(best), -1) < 0.9, best, -jnp.inf)
    drawn = jnp.argmax(kept - jnp.log(-jnp.log(uniform)), -1, keepdims=True)
    return jnp.take_along_axis(tokens, drawn, -1, mode="clip"), -jnp.sort(-logits), jnp.argmax(logits, -1)


def quantised(w: Weights, x: Any, int8: Any, packed: Any, zeros: Any) -> Any:
    """Products with int8 weights, with int8 on both sides, and with two 4-bit weights in each byte."""
    weight_only = (x @ int8.astype(x.dtype)) * w(1408)
    scale = jnp.abs(x).max(-1, keepdims=True) / 127
    rounded = jnp.clip(jnp.round(x / scale), -128, 127).astype(jnp.int8)
    both = jnp.matmul(rounded, int8, preferred_element_type=jnp.int32).astype(x.dtype) * scale * w(1408)
    nibbles = jnp.stack([packed & 15, packed >> 4], 1).reshape(4, 128, 1408)
    grouped = (nibbles.astype(x.dtype) - zeros.astype(x.dtype)) * w(4, 1, 1408)
    return weight_only, both, x @ grouped.reshape(512, 1408)


def state_space(w: Weights, x: Any, state: Any) -> Any:
    """Mamba's causal convolution, the decay within a chunk, a parallel scan, and one step of the state."""
    x = jax.nn.silu(nn.conv(w, x, 768, 4, groups=768, padding=[(3, 0)]))
    step = jax.nn.softplus(nn.dense(w, x, 768))
    rates = -jnp.exp(w(768))
    sums = jnp.cumsum(step * rates, 1)
    decay = jnp.exp(jnp.where(jnp.tri(4, dtype=bool)[..., None], sums[:, :, None] - sums[:, None], -jnp.inf))
    _, scanned = lax.associative_scan(lambda a, b: (a[0] * b[0], b[0] * a[1] + b[1]), (step, x), axis=1)
    state = state * jnp.exp(step[:, -1] * rates)[..., None] + x[:, -1, :, None] * w(16)
    return jnp.einsum("bqkd,bkd->bqd", decay, x), scanned, state


def language_loss(w: Weights, tokens: Any, labels: Any) -> Any:
    table = w(8000, 256)
    x = nn.rms_norm(w, table[tokens])
    q = nn.heads(nn.dense(w, x, 256), 4)
    x += nn.merged(nn.attention(q, nn.heads(x, 4), q))
    return nn.cross_entropy((jax.nn.silu(x) @ table.T).astype(jnp.float32), labels)


def image_loss(w: Weights, image: Any, target: Any) -> Any:
    x = nn.conv(w, nn.conv(w, image, 32, 3), 32, 3, 2, groups=32)
    x = jax.nn.relu((x - x.mean((0, 1, 2))) * lax.rsqrt(x.var((0, 1, 2)) + 1e-5) * w(32))
    x = lax.reduce_window(x, -jnp.inf, lax.max, (1, 2, 2, 1), (1, 2, 2, 1), "VALID")
    x = lax.reduce_window(x, 0.0, lax.add, (1, 3, 3, 1), (1, 1, 1, 1), "SAME")[:, 1:-1, ::2]
    return jnp.mean(jnp.square(nn.dense(w, x.mean((1, 2)), 10) - target))


def optimisers(w: Weights, gradient: Any, mean: Any, variance: Any, count: Any) -> Any:
    """Clipping by the norm, and then a step of AdamW and one of Lion."""
    weight = w(*gradient.shape)
    gradient *= jnp.minimum(1, 1 / (jnp.linalg.norm(gradient) + 1e-6))
    mean, variance = 0.9 * mean + 0.1 * gradient, 0.999 * variance + 0.001 * gradient**2
    update = mean / (1 - 0.9**count) / (jnp.sqrt(variance / (1 - 0.999**count)) + 1e-8)
    adamw = weight - (1e-3 * (update + 0.01 * weight)).astype(weight.dtype)
    return adamw, weight - 1e-4 * jnp.sign(mean), mean, variance, count + 1


class Model(NamedTuple):
    """`inputs` are tensor types, as in `2x128xint32`. The export of a loss also gives its gradients."""

    function: Callable[..., Any]
    weights: str
    inputs: str
    is_loss: bool = False


_CACHE = "4x2x1024x64xbfloat16"
_MODELS = (
    Model(decoder_prefill, "bfloat16", "1x160xint32 1x160xint32 1x2x1024x64xbfloat16"),
    Model(decoder_step, "bfloat16", f"4x1x512xbfloat16 int32 {_CACHE} {_CACHE}" + " 1024x32xbfloat16" * 2),
    Model(paged_step, "bfloat16", "6x8x64xbfloat16 6x2x64xbfloat16 96x2x32x64xbfloat16 6x16xint32 6xint32"),
    Model(experts, "bfloat16", "128x512xbfloat16"),
    Model(vision_transformer, "float32", "2x224x224x3xfloat32"),
    Model(convolutional, "float32", "2x224x224x3xfloat32"),
    Model(unet, "float32", "2x24x24x320xfloat32 2x48x48x160xfloat32 2xfloat32"),
    Model(speech_front, "float32", "1x3000x201xfloat32"),
    Model(sampling, "float32", "8x32000xfloat32 8x128xint32 8x1xfloat32 8x50xfloat32"),
    Model(quantised, "bfloat16", "2x96x512xbfloat16 512x1408xint8 256x1408xuint8 4x1x1408xuint8"),
    Model(state_space, "float32", "2x4x768xfloat32 2x768x16xfloat32"),
    Model(language_loss, "bfloat16", "2x128xint32 2x128xint32", is_loss=True),
    Model(image_loss, "float32", "8x56x56x3xfloat32 8x10xfloat32", is_loss=True),
    Model(optimisers, "bfloat16", "512x1408xfloat32 " * 3 + "int32"),
)


def _lowered(model: Model) -> tuple[str, range]:
    types = (word.split("x") for word in model.inputs.split())
    inputs = [jax.ShapeDtypeStruct(tuple(map(int, shape)), dtype) for *shape, dtype in types]
    weights = []

    def declare(*shape: int) -> Any:
        weights.append(jax.ShapeDtypeStruct(shape, model.weights))
        return jnp.zeros(shape, model.weights)

    def apply(arrays: list[Any], *data: Any) -> Any:
        remaining = iter(arrays)
        return model.function(lambda *_: next(remaining), *data)

    jax.eval_shape(lambda *data: model.function(declare, *data), *inputs)
    function = jax.value_and_grad(apply) if model.is_loss else apply
    return jax.jit(function, keep_unused=True).lower(weights, *inputs).as_text(), range(len(weights))


def exported() -> Iterator[tuple[str, str, range]]:
    """Each model's name, its StableHLO, and the positions of its weights."""
    # Otherwise JAX starts every installed plugin, and some of those need a card.
    jax.config.update("jax_platforms", "cpu")
    for model in _MODELS:
        yield model.function.__name__, *_lowered(model)
