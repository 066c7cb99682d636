"""What ttnn 0.81 refuses of sharded operands."""

from math import prod

from compiler.dialects import ttnn
from compiler.ir.types import TILE, Layout, Memory
from device.call import Call, Rule, ops
from device.tiling import is_padded

_HEIGHT, _WIDTH, _BLOCK = Memory.HEIGHT_SHARDED, Memory.WIDTH_SHARDED, Memory.BLOCK_SHARDED


def _is_ragged(layout: Layout) -> bool:
    return layout.shard is not None and (layout.shard[0] % TILE != 0 or layout.shard[1] % TILE != 0)


def _is_batched(call: Call) -> bool:
    return prod(call.shape[:-2]) > 1


RULES = (
    Rule(
        "sharded-operand",
        ops("prod argmax cumsum cumprod embedding"),
        "takes no sharded operand",
        lambda call: any(layout.memory.is_sharded for layout in call.layouts),
    ),
    Rule(
        "sharded-norm",
        ops("layer_norm rms_norm"),
        "takes a sharded input only in tiles, by width or in blocks",
        lambda call: call.memory is _HEIGHT or (call.memory.is_sharded and not call.layout.tiled),
    ),
    Rule(
        "sharded-rows",
        ops("softmax"),
        "takes a sharded input only in tiles",
        lambda call: call.memory.is_sharded and not call.layout.tiled,
    ),
    Rule(
        "ragged-shards",
        ops("sum mean max min", *ttnn.BINARY),
        "would tilize shards that are not a whole number of tiles",
        lambda call: any(map(_is_ragged, call.layouts)),
    ),
    Rule(
        "batched-shard-padding",
        ops("sum mean max min pad"),
        "cannot fill the tile padding of a sharded tensor that has a batch",
        lambda call: (
            call.memory.is_sharded and call.layout.tiled and is_padded(call.shape) and _is_batched(call)
        ),
    ),
    Rule(
        "batched-block-untilize",
        ops("to_layout"),
        "cannot remove the padding of a block-sharded tensor that has a batch",
        lambda call: (
            call.memory is _BLOCK
            and call.result_layout.memory is _BLOCK
            and call.layout.tiled
            and not call.result_layout.tiled
            and is_padded(call.shape)
            and _is_batched(call)
        ),
    ),
    Rule(
        "bilinear-sharding",
        ops("upsample"),
        "interpolates a sharded input only if it is sharded by height",
        lambda call: call.attrs["mode"] == "bilinear" and call.memory in (_WIDTH, _BLOCK),
    ),
)
