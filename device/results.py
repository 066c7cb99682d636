"""The type that an op really gives, from its operands' types and the parts of the request that it heeds."""

from collections.abc import Callable

from compiler.dialects import ttnn
from compiler.dialects.shapes import reduced_axes
from compiler.ir.types import (
    BF16,
    F16,
    F32,
    I32,
    TILE,
    UI8,
    UI16,
    UI32,
    DType,
    Layout,
    Memory,
    TensorType,
    round_up,
)
from device.attributes import config_field, is_tile
from device.call import CONVOLUTIONS, Call, Form, ops
from device.default_places import default_place
from device.kernels import FORMS
from device.tensor import DEFAULT_LAYOUT, layout_of

POOLS = ops("max_pool2d max_pool2d_with_indices avg_pool2d")
_COMPARISONS = frozenset(ops("eq ne lt le gt ge"))
# The runtime passes these no output dtype.
KEEP_DTYPE = frozenset(
    ops(
        "maximum minimum remainder pow_tensor atan2",
        "bitwise_and bitwise_or bitwise_xor logical_left_shift bitwise_right_shift",
    )
)


def _like_input(call: Call) -> Form:
    return call.dtype, call.layout.tiled


def _tiled(call: Call) -> Form:
    return call.dtype, True


def _tiled_or(request: bool | None, otherwise: bool) -> bool:
    return otherwise if request is None else request


def _as_requested(call: Call) -> Form:
    return call.request.dtype or call.result.dtype, _tiled_or(call.request.tiled, True)


def _binary(call: Call) -> Form:
    name, dtype = call.op.name, call.dtype
    if call.request.dtype is not None and name not in KEEP_DTYPE:
        dtype = call.request.dtype
    elif dtype is UI8 and name in _COMPARISONS:
        dtype = UI16
    elif dtype is I32 and name == "ttnn.divide":
        dtype = F32
    return dtype, call.layout.tiled or layout_of(call.operands[1]).tiled


def _to_layout(call: Call) -> Form:
    tiled = _tiled_or(call.request.tiled, call.layout.tiled)
    if tiled == call.layout.tiled and call.attrs["layout"] is None:
        # With nothing to tilize or untilize, ttnn hands the tensor back, whatever dtype is asked for.
        return _like_input(call)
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
    starts = [begin % (extent or 1) for begin, extent in zip(call.attrs["begins"], call.shape, strict=True)]
    return all(start % TILE == 0 for start in starts[-2:]) and set(call.attrs["step"]) == {1}


def joins_padded_tiles(call: Call) -> bool:
    """Whether a concat runs along an axis that has tile padding. It then goes through rows."""
    axis = call.attrs["dim"] % len(call.shape) - len(call.shape)
    return call.layout.tiled and axis >= -2 and any(operand.shape[axis] % TILE for operand in call.operands)


def _through_rows(when: Callable[[Call], bool]) -> Callable[[Call], Form]:
    return lambda call: (BF16 if call.dtype.is_block_float and when(call) else call.dtype, call.layout.tiled)


def _sum_or_mean(call: Call) -> Form:
    """Interleaved row-major floats stay row-major, unless both of the last two axes are reduced."""
    if call.layout.tiled or call.memory.is_sharded or call.dtype not in (F32, BF16):
        return _tiled(call)
    rank = len(call.shape)
    axes = reduced_axes(call.attrs, rank)
    within_matrix = sum(axis >= rank - 2 for axis in axes)
    sums_batches_of_bf16 = call.dtype is BF16 and call.op.name == "ttnn.sum" and within_matrix < len(axes)
    return call.dtype, call.attrs["dim_arg"] is None or within_matrix == 2 or sums_batches_of_bf16


def _clamp_scalar(call: Call) -> Form:
    has_float_bounds = isinstance(call.attrs["min"], float)
    return F32 if call.dtype is I32 and has_float_bounds else call.dtype, call.layout.tiled


def sums_in_own_dtype(call: Call) -> bool:
    """Whether a pool is a sum of f32 or f16. Any other pool works in bf16."""
    return call.attrs.get("divisor_override") == 1 and call.dtype in (F32, F16)


def _matmul(call: Call) -> Form:
    untilize = config_field(call.attrs, "matmul_program_config", "untilize_out")
    return call.request.dtype or call.dtype, not untilize


def _conv(call: Call) -> Form:
    layout = config_field(call.attrs, "conv2d_config", "output_layout")
    return call.request.dtype or call.dtype, layout is None or is_tile(layout)


def _embedding(call: Call) -> Form:
    return call.request.dtype or BF16, _tiled_or(call.request.tiled, call.layouts[1].tiled)


def _upsample(call: Call) -> Form:
    return BF16 if call.attrs["mode"] == "bilinear" or call.dtype.is_block_float else call.dtype, False


_FORMS: dict[str, Callable[[Call], Form]] = {
    **dict.fromkeys(ops(*ttnn.BINARY), _binary),
    **dict.fromkeys(ops("constant full zeros ones arange empty to_tensor_spec"), _as_requested),
    **dict.fromkeys(ops(*ttnn.PREPARING), _as_requested),
    **dict.fromkeys(ops("max min prod softmax"), _tiled),
    **dict.fromkeys(ops("sum mean"), _sum_or_mean),
    **dict.fromkeys(ops("cumsum cumprod"), lambda call: (call.request.dtype or call.dtype, True)),
    **dict.fromkeys(ops("matmul linear"), _matmul),
    **dict.fromkeys(CONVOLUTIONS, _conv),
    **dict.fromkeys(POOLS, lambda call: (call.dtype if sums_in_own_dtype(call) else BF16, False)),
    # Nothing records how these choose their dtype and layout, so the declared ones stand.
    **dict.fromkeys(ops("rows_gather rows_scatter conv3d global_avg_pool2d cumulative"), _as_requested),
    **dict.fromkeys(ops("reduce_bitwise_and reduce_bitwise_or reduce_bitwise_xor"), _as_requested),
    "ttnn.clamp_scalar": _clamp_scalar,
    "ttnn.to_layout": _to_layout,
    "ttnn.typecast": _typecast,
    "ttnn.bitcast_convert": lambda call: (call.result.dtype, call.layout.tiled),
    "ttnn.where": lambda call: (call.operands[1].dtype, call.layout.tiled),
    "ttnn.slice_static": _through_rows(lambda call: not slices_whole_tiles(call)),
    "ttnn.concat": _through_rows(joins_padded_tiles),
    "ttnn.argmax": lambda call: (UI32, False),
    "ttnn.embedding": _embedding,
    "ttnn.upsample": _upsample,
    **FORMS,
}
_ON_HOST = {tiled: Layout(tiled, Memory.HOST) for tiled in (False, True)}
_PLACE_AT_WILL = frozenset(ops("to_device to_memory_config to_tensor_spec", *ttnn.PREPARING))


def _place(call: Call, tiled: bool) -> Layout:
    name, place = call.op.name, call.request.place
    if name in ("ttnn.from_device", "ttnn.aggregate_tensor"):
        return _ON_HOST[tiled]
    if name in _PLACE_AT_WILL or not call.operands or (name in CONVOLUTIONS and not call.memory.on_device):
        place = place or DEFAULT_LAYOUT
    elif place is None:
        place = default_place(call, tiled)
    elif place.memory.on_device != call.memory.on_device and call.attrs["layout"] is None:
        # Of the other ops, only the older `to_layout` carries a tensor between host and device.
        place = default_place(call, tiled)
    return place if place.tiled == tiled else place._replace(tiled=tiled)


def _positions(call: Call) -> int:
    """How many positions an op's indices choose from."""
    if call.op.name in POOLS:
        return int(call.attrs["input_height"] * call.attrs["input_width"])
    return (call.shape or (1,))[int(call.attrs["dim"])]


def _sort_indices(call: Call) -> DType:
    """A sort pads its axis to a power of two, and the padding's indices must fit too."""
    if _positions(call) > 2**15:
        return UI32
    # For these keys ttnn 0.81.1 gives ui32. tt-mlir declares ui16, which holds the same values, and its
    # programs run correctly, so either declaration stands.
    return call.op.results[1].dtype if call.dtype in (F32, UI16) else UI16


def _top_k_indices(call: Call) -> DType:
    width = round_up(_positions(call), TILE)
    if width > 2**16 or call.dtype is F32:
        return UI32
    # At exactly this width ttnn 0.81.1 gives ui16, and tt-mlir expects ui32 of the ttnn that it pins.
    return call.op.results[1].dtype if width == 2**16 else UI16


def _pool_indices(call: Call) -> DType:
    """For smaller images ttnn 0.81.1 gives ui16. A wider declaration holds the same values, and stands."""
    return UI32 if _positions(call) >= 2**16 else call.op.results[1].dtype


# The dtype of the second result, for the ops that choose it themselves.
_INDICES = {
    "ttnn.sort": _sort_indices,
    "ttnn.topk": _top_k_indices,
    "ttnn.max_pool2d_with_indices": _pool_indices,
}


def result_types(call: Call) -> list[TensorType]:
    op, declared = call.op, call.result
    if (written := op.definition.writes) is not None:
        return [call.operands[written]]
    dtype, tiled = _FORMS.get(op.name, _like_input)(call)
    place = _place(call, tiled)
    is_as_declared = dtype is declared.dtype and place is declared.layout
    types = [declared if is_as_declared else TensorType(declared.shape, dtype, place)]
    # Further results have the place that the compiler asks for.
    for result in op.results[1:]:
        further = _INDICES[op.name](call) if op.name in _INDICES else result.dtype
        types.append(TensorType(result.shape, further, layout_of(result.type)._replace(tiled=tiled)))
    return types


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


def believed_types(call: Call, types: list[TensorType]) -> list[TensorType]:
    """The types with the dtypes that the op declares.

    Indices keep their own dtype if the declared one cannot count the axis. The kernel is not told that dtype,
    so it does not wrap them.
    """
    op = call.op
    believed = [real.with_dtype(result.dtype) for real, result in zip(types, op.results, strict=True)]
    if op.name in _INDICES and (declared := believed[1].dtype).is_integer:
        believed[1] = types[1] if _positions(call) - 1 > declared.limits[1] else believed[1]
    return believed
