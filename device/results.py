"""The type that an op really gives: what it makes of its operands, and which parts of a request it heeds."""

from collections.abc import Callable

from compiler.dialects import ttnn
from compiler.ir.types import BF16, F32, I32, TILE, UI8, UI16, UI32, DType, Layout, Memory, TensorType
from device import sharding
from device.attributes import config_field, is_tile
from device.call import Call, ops
from device.tensor import DEFAULT_LAYOUT, layout_of

# A result's dtype, and whether it is tiled.
Form = tuple[DType, bool]

_COMPARISONS = frozenset(ops("eq ne lt le gt ge"))
# The runtime passes these no output dtype.
_KEEP_DTYPE = frozenset(
    ops("maximum minimum remainder pow_tensor atan2 logical_left_shift bitwise_and bitwise_or bitwise_xor")
)


def _like_input(call: Call) -> Form:
    return call.dtype, call.layout.tiled


def _tiled(call: Call) -> Form:
    return call.dtype, True


def _tiled_or(request: bool | None, otherwise: bool) -> bool:
    return otherwise if request is None else request


def _created(call: Call) -> Form:
    return call.request.dtype or call.result.dtype, _tiled_or(call.request.tiled, True)


def _binary(call: Call) -> Form:
    name, dtype = call.op.name, call.dtype
    if call.request.dtype is not None and name not in _KEEP_DTYPE:
        dtype = call.request.dtype
    elif dtype is UI8 and name in _COMPARISONS:
        dtype = UI16
    elif dtype is I32 and name == "ttnn.divide":
        dtype = F32
    return dtype, call.layouts[0].tiled or call.layouts[1].tiled


def _to_layout(call: Call) -> Form:
    tiled = _tiled_or(call.request.tiled, call.layout.tiled)
    dtype = call.request.dtype or call.dtype
    if dtype.is_block_float and not tiled:
        # Rows cannot hold block floats. The device unpacks them, and the host leaves the tiles alone.
        return (BF16, False) if call.memory.on_device else (dtype, True)
    return dtype, tiled


def _typecast(call: Call) -> Form:
    dtype = call.request.dtype or call.result.dtype
    return dtype, call.layout.tiled or (dtype.is_block_float and not call.memory.on_device)


def slices_whole_tiles(call: Call) -> bool:
    """Whether a slice can copy tiles as they are. Any other goes through rows."""
    begins = (
        0,
        0,
        *(begin % (extent or 1) for begin, extent in zip(call.attrs["begins"], call.shape, strict=True)),
    )
    return begins[-1] % TILE == 0 and begins[-2] % TILE == 0 and set(call.attrs["step"]) == {1}


def joins_padded_tiles(call: Call) -> bool:
    """Whether a concat runs along an axis that has tile padding. It then goes through rows."""
    axis = call.attrs["dim"] % len(call.shape) - len(call.shape)
    return call.layout.tiled and axis >= -2 and any(operand.shape[axis] % TILE for operand in call.operands)


def _through_rows(when: Callable[[Call], bool]) -> Callable[[Call], Form]:
    return lambda call: (BF16 if call.dtype.is_block_float and when(call) else call.dtype, call.layout.tiled)


def reduces_in_rows(call: Call) -> bool:
    """Sum and mean have a row-major kernel for interleaved floats, along one of the last two axes."""
    dims, rank = call.attrs["dim_arg"], len(call.shape)
    along_matrix = dims is not None and len(dims) == 1 and dims[0] % rank >= rank - 2
    fits = call.dtype is F32 or (call.dtype is BF16 and along_matrix)
    return fits and not call.layout.tiled and not call.memory.is_sharded


def _matmul(call: Call) -> Form:
    untilize = config_field(call.attrs, "matmul_program_config", "untilize_out")
    return call.request.dtype or call.dtype, not untilize


def _conv(call: Call) -> Form:
    layout = config_field(call.attrs, "conv2d_config", "output_layout")
    return call.request.dtype or call.dtype, layout is None or is_tile(layout)


def _embedding(call: Call) -> Form:
    return call.request.dtype or BF16, _tiled_or(call.request.tiled, call.layouts[1].tiled)


def _upsample(call: Call) -> Form:
    return BF16 if call.attrs["mode"] == "bilinear" else call.dtype, False


_FORMS: dict[str, Callable[[Call], Form]] = {
    **dict.fromkeys(ops(*ttnn.BINARY), _binary),
    **dict.fromkeys(ops("constant full zeros ones arange empty to_tensor_spec"), _created),
    **dict.fromkeys(ops("prepare_conv2d_weights prepare_conv2d_bias"), _created),
    **dict.fromkeys(ops("max min prod softmax"), _tiled),
    **dict.fromkeys(ops("sum mean"), lambda call: (call.dtype, not reduces_in_rows(call))),
    **dict.fromkeys(ops("cumsum cumprod"), lambda call: (call.request.dtype or call.dtype, True)),
    **dict.fromkeys(ops("matmul linear"), _matmul),
    **dict.fromkeys(ops("conv1d conv2d"), _conv),
    **dict.fromkeys(ops("max_pool2d avg_pool2d"), lambda call: (BF16, False)),
    # Nothing records how these choose a layout.
    **dict.fromkeys(
        ops("rows_gather rows_scatter"), lambda call: (call.dtype, _tiled_or(call.request.tiled, False))
    ),
    "ttnn.to_layout": _to_layout,
    "ttnn.typecast": _typecast,
    "ttnn.bitcast_convert": lambda call: (call.result.dtype, call.layout.tiled),
    "ttnn.where": lambda call: (call.operands[1].dtype, call.layout.tiled),
    "ttnn.slice_static": _through_rows(lambda call: not slices_whole_tiles(call)),
    "ttnn.concat": _through_rows(joins_padded_tiles),
    "ttnn.argmax": lambda call: (UI32, False),
    "ttnn.embedding": _embedding,
    "ttnn.upsample": _upsample,
}
_MOVE_ANYWHERE = frozenset(ops("to_device to_memory_config to_tensor_spec"))


def _place(call: Call, tiled: bool) -> Layout:
    name, place = call.op.name, call.request.place
    if name == "ttnn.from_device":
        return Layout(tiled, Memory.HOST)
    if name in _MOVE_ANYWHERE or not call.operands or name.startswith("ttnn.prepare_"):
        place = place or DEFAULT_LAYOUT
    elif place is None:
        return sharding.inherited(call, tiled)
    elif place.memory.on_device != call.memory.on_device and call.attrs["layout"] is None:
        # Of the other ops, only the older `to_layout` carries a tensor between host and device.
        return sharding.inherited(call, tiled)
    return place if place.tiled == tiled else place._replace(tiled=tiled)


def result_types(call: Call) -> list[TensorType]:
    dtype, tiled = _FORMS.get(call.op.name, _like_input)(call)
    first = TensorType(call.result.shape, dtype, _place(call, tiled))
    if len(call.op.results) == 1:
        return [first]
    # The indices of a sort are as wide as the compiler asks.
    indices = call.op.results[1].type
    return [first, indices.with_layout(layout_of(indices)._replace(tiled=tiled))]


def is_view(call: Call) -> bool:
    """Whether the result is the operand's own buffer under another name."""
    if call.op.name != "ttnn.reshape" and "layout" not in call.op.definition.traits:
        return False
    same_form = call.result.dtype is call.dtype and call.result_layout == call.layout
    return same_form and keeps_pages(call)


def keeps_pages(call: Call) -> bool:
    """Whether a reshape leaves every row, or every tile, as it is."""
    (*_, height, width), (*_, new_height, new_width) = (1, 1, *call.shape), (1, 1, *call.result.shape)
    whole_tiles = height % TILE == 0 and new_height % TILE == 0
    return width == new_width and (not call.layout.tiled or height == new_height or whole_tiles)
