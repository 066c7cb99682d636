"""Blocks in PyTorch, whose StableHLO differs from JAX's.

It has channels first, 64-bit indices, products flattened to three axes, and scalars that are cast from f64.
"""

from collections.abc import Callable, Iterator
from typing import Any

import torch
from torch._decomp import core_aten_decompositions
from torch.fx.experimental.proxy_tensor import make_fx
from torch.nn import functional as fn

from harness.checking.pytorch import lowered


def _rotary(x: Any, cos: Any, sin: Any) -> Any:
    first, second = x.chunk(2, -1)
    return x * cos + torch.cat([-second, first], -1) * sin


def _heads(x: Any) -> Any:
    return x.unflatten(-1, (-1, 64)).transpose(1, 2)


def _repeated(x: Any) -> Any:
    return x[:, :, None].expand(-1, -1, 4, -1, -1).flatten(1, 2)


def decoder_step(w: list[Any], x: Any, cos: Any, sin: Any, keys: Any, values: Any, mask: Any) -> Any:
    """One cache grows by concatenation, as the dynamic caches of model libraries do."""
    wide = x.float()
    normed = w[0] * (wide * torch.rsqrt(wide.pow(2).mean(-1, keepdim=True) + 1e-6)).to(x.dtype)
    q, k = (_rotary(_heads(fn.linear(normed, weight)), cos, sin) for weight in w[1:3])
    keys = torch.cat([keys, k], 2)
    scores = q @ _repeated(keys).transpose(2, 3) * 0.125 + mask
    mixed = fn.softmax(scores, -1, dtype=torch.float32).to(x.dtype) @ _repeated(values)
    gate, up = fn.linear(x + mixed.transpose(1, 2).flatten(2), w[3]).chunk(2, -1)
    return fn.silu(gate) * up, keys


def static_cache(w: list[Any], cache: Any, new: Any, positions: Any, logits: Any) -> Any:
    visible = torch.arange(cache.shape[2]) <= positions[:, None]
    mask = torch.zeros(visible.shape, dtype=cache.dtype).masked_fill(~visible, torch.finfo(cache.dtype).min)
    return cache.index_copy(2, positions, new), mask, w[0][positions], logits[:, -1].argmax(-1)


def encoder(w: list[Any], tokens: Any, mask: Any) -> Any:
    """BERT's embeddings and attention, and the pooling of a sentence encoder."""
    x = fn.embedding(tokens, w[0]) + fn.embedding(mask.cumsum(1) * mask, w[1])
    x = fn.layer_norm(x, (384,), w[2], w[3])
    q, k, v = map(_heads, fn.linear(x, w[4], w[5]).chunk(3, -1))
    mixed = fn.scaled_dot_product_attention(q, k, v, mask[:, None, None].bool())
    x = fn.gelu(mixed.transpose(1, 2).flatten(2))
    return fn.normalize((x * mask[..., None]).sum(1) / mask.sum(1, keepdim=True).clamp(min=1))


def relative_positions(w: list[Any], scores: Any) -> Any:
    """T5's buckets of distance."""
    places = torch.arange(scores.shape[-1])
    distance = places[None] - places[:, None]
    far = (8 + torch.log(distance.abs().float() / 8) / 2.77 * 8).long().clamp(max=15)
    buckets = (distance > 0).long() * 16 + torch.where(distance.abs() < 8, distance.abs(), far)
    return scores + fn.embedding(buckets, w[0]).permute(2, 0, 1)


def convolutional(w: list[Any], image: Any) -> Any:
    x = fn.max_pool2d(fn.relu(fn.batch_norm(fn.conv2d(image, w[0], None, 2, 3), *w[1:5])), 3, 2, 1)
    x = fn.hardswish(x + fn.conv2d(fn.relu6(x), w[5], w[6], padding=1, groups=64))
    pooled = fn.avg_pool2d(x, 3, 2, 1, count_include_pad=False), fn.max_pool2d(x, 3, 2, ceil_mode=True)
    return *pooled, fn.linear(fn.adaptive_avg_pool2d(x, 1).flatten(1), w[7], w[8])


def upsampling(w: list[Any], x: Any) -> Any:
    x = fn.silu(fn.group_norm(x, 32) * w[0] + w[1])
    shuffled = fn.pixel_shuffle(fn.leaky_relu(fn.conv_transpose2d(x, w[2], None, 2, 1), 0.2), 2)
    return shuffled, fn.pad(x, (0, 1, 0, 1))


def shifted_windows(w: list[Any], x: Any) -> Any:
    """Swin's windows, and its merging of patches."""
    windows = x.roll((-3, -3), (1, 2)).view(2, 8, 7, 8, 7, 96).permute(0, 1, 3, 2, 4, 5).reshape(-1, 49, 96)
    corners = [x[:, row::2, column::2] for column in (0, 1) for row in (0, 1)]
    return fn.gelu(fn.linear(windows, w[0]), approximate="tanh"), fn.linear(torch.cat(corners, -1), w[1])


def classifier_gradients(w: list[Any], x: Any, targets: Any) -> Any:
    def loss(weights: list[Any]) -> Any:
        hidden = fn.gelu(fn.linear(fn.layer_norm(x, (384,), *weights[:2]), weights[2]))
        return -(fn.log_softmax(fn.linear(hidden, *weights[3:]), -1) * targets).sum(-1).mean()

    return torch.func.grad(loss)(w)


# Each model with the type of its floats, the shapes of its weights, and those of its inputs. An `i` marks a
# tensor of indices.
_MODELS: tuple[tuple[Callable[..., Any], Any, str, str], ...] = (
    (
        decoder_step,
        torch.bfloat16,
        "512 512x512 128x512 2816x512",
        "1x1x512 1x1x1x64 1x1x1x64 1x2x159x64 1x2x160x64 1x1x1x160",
    ),
    (static_cache, torch.bfloat16, "1024x64", "1x8x1024x64 1x8x12x64 i12 1x12x32000"),
    (encoder, torch.float32, "30522x384 512x384 384 384 1152x384 1152", "i2x128 i2x128"),
    (relative_positions, torch.float32, "32x6", "2x6x128x128"),
    (convolutional, torch.bfloat16, "64x3x7x7 64 64 64 64 64x1x3x3 64 1000x64 1000", "2x3x224x224"),
    (upsampling, torch.float32, "320x1x1 320x1x1 320x96x4x4", "2x320x28x28"),
    (shifted_windows, torch.float32, "288x96 192x384", "2x56x56x96"),
    (classifier_gradients, torch.float32, "384 384 1536x384 10x1536 10", "32x384 32x10"),
)


def _tensors(shapes: str, dtype: Any) -> list[Any]:
    return [
        torch.ones(*map(int, word.lstrip("i").split("x")), dtype=torch.int64 if word[0] == "i" else dtype)
        for word in shapes.split()
    ]


def exported() -> Iterator[tuple[str, str, range]]:
    """Each model's name, its StableHLO, and the positions of its weights."""
    for function, dtype, weight_shapes, input_shapes in _MODELS:
        weights = _tensors(weight_shapes, dtype)
        args = weights, *_tensors(input_shapes, dtype)
        # torch-mlir lacks the backward ops, so those are traced as the simpler ops that they stand for.
        simpler = {op: rule for op, rule in core_aten_decompositions().items() if "backward" in str(op)}
        module = make_fx(function, simpler, "fake")(*args)
        yield function.__name__, lowered(module, args)[0], range(len(weights))
