"""tt-mlir's past bugs in propagating layouts, and in splitting their changes into steps."""

import numpy as np

from compiler.ir.graph import Op, Value
from compiler.ir.types import F32, TILE, UI16, Array, Layout, Memory, round_up
from compiler.passes import assign_layouts, decompose_layouts, propagate_row_major
from compiler.passes.decompose_layouts import Change, Form, Step
from compiler.passes.rewrite import Context, Rewriter
from device.call import Call, Kernel, Rule, ops
from device.formats import bytes_per_tile, keep_bits
from device.tiling import is_padded
from harness.faults.fault import Fault


def _no_tilize_before_return(op: Op, rewriter: Rewriter) -> Value | None:
    tiled = propagate_row_major.keep_integers_row_major(op, rewriter)
    if tiled is None or tiled.producer is None or op.result not in rewriter.parent.returns:
        return tiled
    return tiled.producer.operands[0]


def _tilize_f32_on_device(change: Change) -> Step | None:
    if change.now.dtype is F32 and not change.now.layout.tiled:
        change = change._replace(profile="ttnn-0.81")
    return decompose_layouts.tile_on_device(change)


def _tilizes_on_device(call: Call) -> bool:
    return call.memory.on_device and call.result_layout.tiled and not call.layout.tiled


def _tilize_drops_f32_bits(stock: Kernel) -> Kernel:
    return lambda call, x: stock(
        call, keep_bits(x, 10) if call.dtype is F32 and _tilizes_on_device(call) else x
    )


def _tilize_height_shards_in_place(change: Change) -> Step | None:
    dtype, layout = change.now
    if layout.memory is Memory.HEIGHT_SHARDED and layout.shard and change.needs_tiling and not layout.tiled:
        shard = round_up(layout.shard[0], TILE), layout.shard[1]
        return "ttnn.to_layout", Form(dtype, layout._replace(tiled=True, shard=shard))
    return decompose_layouts.leave_l1_first(change)


def _tilize_misreads_unaligned_shards(stock: Kernel) -> Kernel:
    def kernel(call: Call, x: Array) -> Array | tuple[Array, ...]:
        if call.memory is Memory.HEIGHT_SHARDED and _tilizes_on_device(call) and is_padded(call.shape):
            x = np.roll(x, 1)
        return stock(call, x)

    return kernel


def _cast_while_sharded(change: Change) -> Step | None:
    layout = change.now.layout
    if layout.memory.is_sharded and layout.tiled and change.needs_cast:
        return change.cast()
    return decompose_layouts.leave_l1_first(change)


_SHARDED_CAST = Rule(
    "sharded-cast-changes-tile-size",
    ops("typecast"),
    "cannot cast a sharded tensor to a dtype of another tile size",
    lambda call: call.memory.is_sharded and bytes_per_tile(call.dtype) != bytes_per_tile(call.result.dtype),
)


def _cast_and_untilize_while_sharded(change: Change) -> Step | None:
    layout = change.now.layout
    both = change.start.dtype is not change.goal.dtype and not change.goal.layout.tiled
    if both and layout.memory.is_sharded and layout.tiled:
        return change.cast() if change.needs_cast else change.retile()
    return decompose_layouts.leave_l1_first(change)


_RAGGED_UNTILIZE = Rule(
    "ragged-sharded-untilize",
    ops("to_layout"),
    "cannot untilize into shards whose width is not a whole number of tiles",
    lambda call: call.memory.is_sharded and not call.result_layout.tiled and (1, *call.shape)[-1] % TILE,
)


def _untilize_before_leaving_l1(change: Change) -> Step | None:
    way = change.now.layout.memory, change.goal.layout.memory
    untilizes = change.now.layout.tiled and not change.goal.layout.tiled
    if way == (Memory.L1, Memory.DRAM) and change.start.dtype is change.goal.dtype and untilizes:
        return decompose_layouts.tile_on_device(change) or decompose_layouts.leave_l1_first(change)
    return decompose_layouts.leave_l1_first(change)


_COPIED_UI16 = Rule(
    "copy-dtype",
    ops("to_memory_config"),
    "cannot copy ui16 between interleaved memories",
    lambda call: call.dtype is UI16 and not (call.memory.is_sharded or call.result_layout.memory.is_sharded),
)


def _untilize_while_sharded(change: Change) -> Step | None:
    layout = change.now.layout
    untilizes = layout.tiled and not change.goal.layout.tiled
    if layout.memory.is_sharded and untilizes and change.start.dtype is change.goal.dtype:
        return decompose_layouts.tile_on_device(change) or decompose_layouts.leave_l1_first(change)
    return decompose_layouts.leave_l1_first(change)


_UNPADDED_SHARDS = Rule(
    "sharded-unpadding",
    ops("to_layout"),
    "cannot remove tile padding into a sharded result",
    lambda call: (
        call.result_layout.memory.is_sharded and not call.result_layout.tiled and is_padded(call.shape)
    ),
)


def _collapse_leading_axes(value: Value) -> None:
    """A layout folds all axes but the last into one. An extent of 0 multiplies those before it away."""
    assert 0 not in value.shape[1:-1], "an axis takes no part in the layout's map"


def _collapsed_argument_layout(arg: Value, context: Context) -> Layout:
    _collapse_leading_axes(arg)
    return assign_layouts.argument_layout(arg, context)


def _collapsed_result_layout(op: Op) -> Layout:
    for result in op.results:
        _collapse_leading_axes(result)
    return assign_layouts.result_layout(op)


FAULTS = (
    Fault(
        "row-major-propagation-reaches-return",
        "from level 1, row-major layout spreads from an integer input to the return, and stays",
        "propagate-row-major",
        1,
        {"keep-integers-row-major": _no_tilize_before_return},
    ),
    Fault(
        "f32-tilized-on-device",
        "f32 is tilized on the device, which drops mantissa bits",
        "device",
        1,
        {"tile-on-device": _tilize_f32_on_device},
        lambda profile: profile.with_kernel("ttnn.to_layout", _tilize_drops_f32_bits),
    ),
    Fault(
        "unaligned-height-shard-tilized-in-place",
        "row-major height shards are tilized where they lie, which goes wrong unless they fill whole tiles",
        "device",
        2,
        {"leave-l1-first": _tilize_height_shards_in_place},
        lambda profile: profile.with_kernel("ttnn.to_layout", _tilize_misreads_unaligned_shards),
    ),
    Fault(
        "typecast-before-unshard",
        "a sharded tensor is cast before it is moved, which fails where the tile size changes",
        "decompose-layouts",
        2,
        {"leave-l1-first": _cast_while_sharded},
        lambda profile: profile.with_rule(_SHARDED_CAST),
    ),
    Fault(
        "cast-and-untilize-path-skips-unshard",
        "a sharded tensor that needs both a cast and untilizing is untilized in its shards",
        "decompose-layouts",
        2,
        {"leave-l1-first": _cast_and_untilize_while_sharded},
        lambda profile: profile.with_rule(_RAGGED_UNTILIZE),
    ),
    Fault(
        "untilized-in-l1-on-the-way-to-dram",
        "an interleaved tensor is untilized before it leaves L1, in space that the plan does not count",
        "decompose-layouts",
        2,
        {"leave-l1-first": _untilize_before_leaving_l1},
    ),
    # The check after the workarounds already plans and splits conversions, so that pass gets the blame.
    Fault(
        "ui16-copied-between-memories",
        "a ui16 tensor moves between L1 and DRAM by a copy that takes no ui16",
        "apply-workarounds",
        1,
        quirk=lambda profile: profile.with_rule(_COPIED_UI16),
    ),
    Fault(
        "untilized-before-unshard",
        "a sharded tensor that needs no cast is untilized in its shards, which fails if its tiles are padded",
        "decompose-layouts",
        2,
        {"leave-l1-first": _untilize_while_sharded},
        quirk=lambda profile: profile.with_rule(_UNPADDED_SHARDS),
    ),
    Fault(
        "empty-inner-axis-breaks-layout",
        "layout assignment crashes on an extent of 0 on any axis but the first and the last",
        "assign-layouts",
        1,
        {"argument-layout": _collapsed_argument_layout, "result-layout": _collapsed_result_layout},
    ),
)
