"""Blocks of models as rows of slots. A program holds a few adjacent slots, which start from new arguments.

Compilers go wrong where two or three slots meet, and a whole block would cost more and have wider bounds.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from compiler.ir.graph import Value
from compiler.ir.types import TILE
from harness.generators.layers import dense, experts, norms, tokens, training
from harness.generators.layers.attention import attend, attend_to_latents
from harness.generators.layers.caches import Memory, remember
from harness.generators.layers.convolutions import mix_tokens
from harness.generators.layers.heads import join_heads, split_heads
from harness.generators.layers.layer import Layer
from harness.generators.layers.rotary import rotate
from harness.generators.layers.sizes import draw_sizes
from harness.generators.layers.vision import Images
from harness.generators.ops import follow
from harness.generators.program_builder import Move, ProgramBuilder
from harness.generators.size_budget import admit

# So many programs end in a random op, which stands for whatever else a model does with a result.
_SHARE_FOLLOWED = 0.15


class Slot(NamedTuple):
    """`build` takes the layer and what the slot before gave.

    `starts` is the weight of starting a program here, on what `inputs` gives. Later in a program, the slot is
    there with the probability `present`.
    """

    build: Callable[..., Value | list[Value]]
    inputs: Callable[[Layer], list[Value]]
    starts: int
    present: float = 1


def _nothing(layer: Layer) -> list[Value]:
    return []


def _stream(layer: Layer) -> list[Value]:
    batch, positions, *_, hidden = layer.sizes
    return [layer.input((batch, positions, hidden) if layer.rng.chance(0.7) else (batch * positions, hidden))]


def _query(layer: Layer) -> list[Value]:
    batch, positions, heads, _, size, _ = layer.sizes
    return [layer.input((batch, heads, positions, size))]


def _heads(layer: Layer) -> list[Value]:
    batch, positions, _, kv_heads, size, _ = layer.sizes
    return [*_query(layer), *(layer.input((batch, kv_heads, positions, size)) for _ in range(2))]


def _router_weights(layer: Layer) -> list[Value]:
    return [layer.input((layer.sizes.batch * layer.sizes.positions, layer.rng.pick((2, 4))))]


def _on_query_and_key(
    change: Callable[[Layer, list[Value]], list[Value]], layer: Layer, *heads: Value
) -> list[Value]:
    """Half of the time only one of the two changes, which tests as much with half of the ops."""
    chosen = layer.rng.pick(((0, 1), (0, 1), (0,), (1,)))
    changed = dict(zip(chosen, change(layer, [heads[role] for role in chosen]), strict=True))
    return [changed.get(role, x) for role, x in enumerate(heads)]


def _normed(layer: Layer, tensors: list[Value]) -> list[Value]:
    return [norms.norm(layer, x) for x in tensors]


def _causal_attention(layer: Layer, query: Value, key: Value, value: Value) -> Value:
    is_cached = layer.sizes.decodes or layer.rng.chance(0.4)
    return attend(layer, query, remember(layer, key, value) if is_cached else Memory(key, value))


def _full_attention(layer: Layer, query: Value, key: Value, value: Value) -> Value:
    return attend(layer, query, Memory(key, value))


def _cross_heads(layer: Layer) -> list[Value]:
    """Keys and values may come from another sequence."""
    rng, (batch, positions, _, kv_heads, size, _) = layer.rng, layer.sizes
    keys = positions if layer.program.square else rng.pick((positions, positions, 4, 7, 32, 40))
    return [*_query(layer), *(layer.input((batch, kv_heads, max(keys, 2), size)) for _ in range(2))]


_NORM = Slot(norms.norm, _stream, 2)
_SPLIT = Slot(split_heads, _stream, 7)
_QK_NORM = Slot(partial(_on_query_and_key, _normed), _heads, 1, present=0.1)
_ROTARY = Slot(partial(_on_query_and_key, rotate), _heads, 7, present=0.45)
_CAUSAL_ATTENTION = Slot(_causal_attention, _heads, 12)
_FULL_ATTENTION = Slot(_full_attention, _cross_heads, 12)
_JOIN = Slot(join_heads, _query, 1)
_AFTER_ATTENTION = (_JOIN, Slot(dense.add_to_residual, _stream, 1))
_FEED_FORWARD = (_NORM, Slot(dense.expand_features, _stream, 2), Slot(dense.add_to_residual, _stream, 0))

DECODER = (
    Slot(tokens.look_up, _nothing, 1),
    *(_NORM, _SPLIT, _QK_NORM, _ROTARY, _CAUSAL_ATTENTION, *_AFTER_ATTENTION),
    *(*_FEED_FORWARD, _NORM._replace(starts=1), Slot(tokens.logits, _stream, 0)),
)
ENCODER = (
    Slot(norms.modulated, _stream, 1),
    *(_SPLIT, _QK_NORM, _ROTARY._replace(starts=1, present=0.2), _FULL_ATTENTION),
    *(*_AFTER_ATTENTION, *_FEED_FORWARD),
)
LATENT_DECODER = (Slot(attend_to_latents, _query, 1), *_AFTER_ATTENTION)
STATE_SPACE = (
    _NORM._replace(starts=1),
    Slot(mix_tokens, _stream, 3),
    Slot(dense.add_to_residual, _stream, 0),
)
EXPERTS = (
    Slot(experts.route, _nothing, 3),
    Slot(experts.mix_experts, _router_weights, 1),
    Slot(dense.add_to_residual, _stream, 0),
)
SAMPLING = (Slot(tokens.choose_token, _nothing, 1),)
BACKWARD = (
    Slot(training.through_loss, _stream, 2),
    Slot(training.through_norm, _stream, 1, present=0.2),
    Slot(training.through_activation, _stream, 3, present=0.5),
    Slot(training.of_weight, _stream, 3),
    Slot(training.rearranged, _stream, 0, present=0.5),
    Slot(training.step, _stream, 1),
)
ATTENTION_BACKWARD = (_ROTARY._replace(starts=1), Slot(training.through_attention, _heads, 3))


def _length(layer: Layer) -> int:
    return layer.rng.pick((1, 1, 2, 2, 2, 3, 3, 4))


def adjacent_slots(program: ProgramBuilder, block: Sequence[Slot], *, decodes: bool = False) -> None:
    rng = program.rng
    layer = Layer(program, draw_sizes(rng, decodes=decodes, square=program.square))
    if layer.sizes.batch == TILE:
        admit(program, [(TILE, layer.sizes.heads, 2 * TILE, TILE)])
    first = rng.pick([at for at, slot in enumerate(block) for _ in range(slot.starts)])
    slots = [block[first], *(slot for slot in block[first + 1 :] if rng.chance(slot.present))]
    known = len(program.args)
    values = block[first].inputs(layer)
    for slot in slots[: _length(layer)]:
        results = slot.build(layer, *values)
        values = [results] if isinstance(results, Value) else results
    if rng.chance(_SHARE_FOLLOWED):
        follow(program, rng.pick(values))
    program.drop_unread_arguments(known)


# One slot fits into an ordinary program, and leaves room to make one of its axes large.
SINGLE_SLOTS: dict[Move, int] = {
    partial(adjacent_slots, block=(slot,), decodes=decodes): weight
    for slot, decodes, weight in (
        (_FULL_ATTENTION, False, 4),
        (_CAUSAL_ATTENTION, False, 2),
        (_CAUSAL_ATTENTION, True, 4),
        (_ROTARY, False, 3),
        (_ROTARY, True, 1),
        (_SPLIT, False, 2),
        (_SPLIT, True, 1),
        (_JOIN, False, 1),
        (_JOIN, True, 1),
    )
}

# The slots of each block in order, each with the probability that it is there.
CONVOLUTIONAL = (
    *((Images.conv, 1), (Images.batch_norm, 0.6), (Images.activation, 0.7), (Images.excite, 0.15)),
    *((Images.shortcut, 0.3), (Images.pool, 0.6), (Images.conv, 0.5), (Images.head, 1)),
)
DIFFUSION = (
    *((Images.group_norm, 1), (Images.activation, 0.8), (Images.conv, 0.8), (Images.add_time, 0.5)),
    *((Images.group_norm, 0.4), (Images.attend_to_pixels, 0.2), (Images.shortcut, 0.6)),
    *((Images.upsample, 0.8), (Images.conv, 1)),
)


def adjacent_image_slots(
    program: ProgramBuilder, block: Sequence[tuple[Callable[[Images, Value], Value], float]]
) -> None:
    rng = program.rng
    images = Images(Layer(program, draw_sizes(rng, decodes=False, square=False)))
    slots = [slot for slot, present in block if rng.chance(present)]
    x = images.input()
    for slot in slots[rng.pick((0, rng.between(0, len(slots) - 2))) :][: _length(images.layer) + 1]:
        x = slot(images, x)
    if rng.chance(_SHARE_FOLLOWED):
        follow(program, x)
