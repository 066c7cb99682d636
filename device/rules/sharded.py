"""What ttnn 0.81 refuses of sharded operands."""

from math import prod

from compiler.dialects import ttnn
from compiler.dialects.shapes import reduced_axes
from compiler.ir.types import Memory
from device.call import Call, Rule, ops
from device.results import slices_whole_tiles
from device.sharding import has_unaligned_rows, is_aligned, is_ragged
from device.tiling import is_padded

_HEIGHT, _WIDTH, _BLOCK = Memory.HEIGHT_SHARDED, Memory.WIDTH_SHARDED, Memory.BLOCK_SHARDED


def _is_batched(call: Call) -> bool:
    return prod(call.shape[:-2]) > 1


def _is_bare(call: Call) -> bool:
    """Whether a sharded operand comes with no memory config for the result."""
    return call.request.place is None and call.memory.is_sharded


def _reduces_batches(call: Call) -> bool:
    return any(axis < len(call.shape) - 2 for axis in reduced_axes(call.attrs, len(call.shape)))


def _joins_ragged_columns(call: Call) -> bool:
    along_rows = call.attrs["dim"] % len(call.shape) == len(call.shape) - 1
    return along_rows and not is_aligned(call.shape[-1], call.dtype)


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
        lambda call: any(map(is_ragged, call.layouts)),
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
        "unaligned-shard-rows",
        ops("pad reshape"),
        "would cut shards whose rows are not aligned in L1",
        lambda call: (
            _is_bare(call)
            and call.result.shape != call.shape
            and has_unaligned_rows(call.result_layout, call.dtype)
        ),
    ),
    Rule(
        "reduce-sharded-batches",
        ops("sum mean max min"),
        "needs a memory config to reduce a sharded tensor along a batch axis",
        lambda call: _is_bare(call) and _reduces_batches(call),
    ),
    Rule(
        "pad-split-rows",
        ops("pad"),
        "needs a memory config to pad rows that are sharded by width or in blocks",
        lambda call: _is_bare(call) and not call.layout.tiled and call.memory is not _HEIGHT,
    ),
    Rule(
        "slice-sharded-tiles",
        ops("slice_static"),
        "needs a memory config to cut through sharded tiles",
        lambda call: _is_bare(call) and call.layout.tiled and not slices_whole_tiles(call),
    ),
    Rule(
        "concat-ragged-columns",
        ops("concat"),
        "cannot join rows that are split over cores and not aligned in L1",
        lambda call: call.memory in (_WIDTH, _BLOCK) and _joins_ragged_columns(call),
    ),
    Rule(
        "upsample-sharded-tiles",
        ops("upsample"),
        "takes a sharded input only in rows",
        lambda call: call.memory.is_sharded and call.layout.tiled,
    ),
    Rule(
        "bilinear-sharding",
        ops("upsample"),
        "interpolates a sharded input only if it is sharded by height",
        lambda call: call.attrs["mode"] == "bilinear" and call.memory in (_WIDTH, _BLOCK),
    ),
)
