"""What ttnn 0.81 refuses wherever its operands lie: places, dtypes, layouts and attributes."""

from compiler.dialects import ttnn
from compiler.ir.types import BF16, F16, F32, I32, TILE, UI8, UI16, UI32, DType
from device.call import CONVOLUTIONS, Call, Rule, ops
from device.formats import FLOATS, storage_of
from device.results import POOLS, joins_padded_tiles, keeps_pages, slices_whole_tiles, sums_in_own_dtype
from device.rules.templates import takes
from device.tiling import is_padded

_TAKE_HOST_TENSORS = {
    *CONVOLUTIONS,
    *ops("conv3d write_tensor distribute_tensor aggregate_tensor external_call", *ttnn.PREPARING),
}
_COMPUTE = {op.name for op in ttnn.OPS if op.operands and "layout" not in op.traits} - _TAKE_HOST_TENSORS
_ALL_BUT_UI8 = FLOATS | {I32, UI32, UI16}


def _on_host(call: Call) -> bool:
    return False in [layout.memory.on_device for layout in call.layouts]


def _any_row_major(call: Call) -> bool:
    return not all(layout.tiled for layout in call.layouts)


def _mixes_dtypes(call: Call) -> bool:
    first, second = call.operands[0].dtype, call.operands[1].dtype
    return first is not second and not (first.is_float and second.is_float)


def _pads_tiles_of_ui8(call: Call) -> bool:
    return call.result.dtype is UI8 and call.result_layout.tiled and is_padded(call.result.shape)


def _broadcasts_high_axis(call: Call) -> bool:
    outer = call.result.shape[:-6]
    return bool(outer) and any(
        (1,) * (call.result.rank - operand.rank) + operand.shape[:-6] != outer
        for operand in call.operands
        if operand.rank > 6
    )


def _along_last_axis(call: Call, dim: int | None) -> bool:
    return dim is None or dim % len(call.shape) == len(call.shape) - 1


def _joins_long_rows(call: Call) -> bool:
    """An interleaved `concat` of rows passes each whole row of its result through L1.

    Rows of unaligned widths are transposed before they are joined end to end, so they are not judged.
    """
    if call.chip is None or call.layout.tiled or call.memory.is_sharded:
        return False
    itemsize, alignment = storage_of(call.dtype).itemsize, call.chip.noc_dram_address_align_bytes
    is_aligned = all(operand.shape[-1] * itemsize % alignment == 0 for operand in call.operands)
    keeps_rows = is_aligned or not _along_last_axis(call, call.attrs["dim"])
    return keeps_rows and call.result.shape[-1] * itemsize > call.chip.usable_l1


def _refuses_argmax(call: Call) -> bool:
    if call.dtype in (F32, BF16, F16):
        return False
    return call.layout.tiled or call.dtype is UI8 or not _along_last_axis(call, call.attrs["dim"])


def _weight_misfits(call: Call) -> bool:
    attrs, shape = call.attrs, call.operands[1].shape
    plain = (attrs["out_channels"], attrs["in_channels"] // max(attrs["groups"], 1), *attrs["kernel_size"])
    is_prepared = shape[:2] == (1, 1)
    return shape != plain and not is_prepared


_PLACES = (
    Rule("host-operand", _COMPUTE, "cannot compute on a host tensor", _on_host),
    Rule(
        "to-device-on-device",
        ops("to_device"),
        "was called on a tensor that is already on the device",
        lambda call: call.memory.on_device,
    ),
    Rule(
        "not-on-device",
        ops("from_device to_memory_config"),
        "was called on a host tensor",
        lambda call: not call.memory.on_device,
    ),
    Rule(
        "host-memory-config",
        ops("to_device to_memory_config"),
        "cannot put its result on the host",
        lambda call: not call.result_layout.memory.on_device,
    ),
)

_DTYPES = (
    takes("exp expm1 log log1p sqrt rsqrt cbrt reciprocal sin cos tan tanh erf floor ceil sign", FLOATS),
    takes("round isfinite sigmoid hardsigmoid gelu silu mish pow_tensor atan2", FLOATS),
    takes("erfc asin asinh acos atan", FLOATS),
    takes("leaky_relu", FLOATS | {UI32, UI16, UI8}),
    takes("mean prod softmax layer_norm rms_norm batch_norm_inference matmul linear", FLOATS),
    takes("conv1d conv2d conv_transpose2d", FLOATS),
    takes("matmul linear", FLOATS, "b"),
    takes("neg clamp_scalar divide", FLOATS | {I32}),
    takes("bitwise_not maximum minimum remainder clamp_tensor sum max min", FLOATS | {I32, UI32}),
    takes(
        "logical_not add subtract multiply logical_and logical_or logical_xor pow_scalar pad", _ALL_BUT_UI8
    ),
    takes("bitwise_and bitwise_or bitwise_xor logical_left_shift bitwise_right_shift", {I32, UI32, UI16}),
    takes("logical_right_shift", {I32, UI32}),
    Rule(
        "dtype",
        POOLS,
        "takes only bf16 and bfp_bf8, and for a sum f32 and f16",
        lambda call: call.dtype not in (BF16, DType.BFP8) and not sums_in_own_dtype(call),
    ),
    Rule(
        "integer-quotient",
        ops("divide"),
        "gives a quotient of integers only in f32",
        lambda call: call.dtype is I32 and call.result.dtype is not F32,
    ),
    takes("embedding", {UI32, BF16}),
    takes("embedding", {BF16, DType.BFP8}, "weight"),
    Rule("mixed-dtypes", ops(*ttnn.BINARY), "cannot mix an integer type with another type", _mixes_dtypes),
    Rule(
        "mixed-inputs",
        ops("concat"),
        "needs inputs of one dtype and one layout",
        lambda call: (
            len({operand.dtype for operand in call.operands}) > 1
            or len({layout.tiled for layout in call.layouts}) > 1
        ),
    ),
    Rule(
        "narrow-reshape",
        ops("reshape"),
        "cannot move ui8 or ui16 elements",
        lambda call: call.dtype in (UI8, UI16) and not keeps_pages(call),
    ),
    Rule(
        "argmax-integers",
        ops("argmax"),
        "takes no block floats or ui8, and other integers only in row-major layout, along the last axis",
        _refuses_argmax,
    ),
    Rule(
        "bilinear-dtype",
        ops("upsample"),
        "interpolates only bf16",
        lambda call: call.attrs["mode"] == "bilinear" and call.dtype not in (BF16, I32, UI32),
    ),
)

_TILIZES_UI8 = "would have to pad tiles of ui8, which the device cannot"
_LAYOUTS = (
    Rule(
        "needs-tiles",
        ops("matmul linear rms_norm batch_norm_inference cumsum cumprod"),
        "needs tile layout",
        _any_row_major,
        only_tiled=True,
    ),
    Rule(
        "needs-rows",
        ops("argmax"),
        "needs row-major layout to reduce all axes",
        lambda call: call.layout.tiled and call.attrs["dim"] is None,
    ),
    Rule(
        "bilinear-rows",
        ops("upsample"),
        "interpolates only rows of a multiple of 32 channels",
        lambda call: call.attrs["mode"] == "bilinear" and (call.layout.tiled or call.shape[-1] % TILE),
    ),
    Rule(
        "untilize-and-cast",
        ops("to_layout"),
        "cannot change the dtype while it untilizes on the device",
        lambda call: (
            call.memory.on_device
            and call.layout.tiled
            and not call.result_layout.tiled
            and call.op.result.dtype is not call.op.operands[0].dtype
            and not (call.dtype.is_block_float and call.result.dtype is BF16)
        ),
    ),
    Rule(
        "needs-tiles",
        ops("where"),
        "needs tile layout for an unsharded tensor",
        lambda call: any(not layout.tiled and not layout.memory.is_sharded for layout in call.layouts),
    ),
    Rule(
        "needs-tiles",
        ops("softmax"),
        "needs tile layout, except along the last axis of a rank-4 tensor",
        lambda call: (
            not call.layout.tiled
            and not (len(call.shape) == 4 and _along_last_axis(call, call.attrs["dimension"]))
        ),
    ),
    Rule(
        "ragged-rows",
        ops("layer_norm"),
        "needs row-major rows to be a whole number of tiles wide",
        lambda call: not call.layout.tiled and (1, *call.shape)[-1] % TILE,
    ),
    Rule(
        "padded-tiles",
        ops("upsample"),
        "takes no tiles with padding",
        lambda call: call.layout.tiled and is_padded(call.shape),
    ),
    Rule(
        "block-float-rows",
        ops("typecast"),
        "cannot make block floats from rows; on the host, only from rows that fill whole tiles",
        lambda call: (
            call.result.dtype.is_block_float
            and not call.layout.tiled
            and (call.memory.on_device or is_padded(call.shape))
        ),
    ),
    Rule(
        "block-float-rows",
        ops("to_layout"),
        "cannot remove the padding of block floats on the host",
        lambda call: (
            call.dtype.is_block_float
            and call.request.tiled is False
            and not call.memory.on_device
            and is_padded(call.shape)
        ),
    ),
    Rule(
        "tilize-ui8",
        ops("to_layout"),
        _TILIZES_UI8,
        lambda call: _pads_tiles_of_ui8(call) and call.memory.on_device and not call.layout.tiled,
    ),
    Rule(
        "tilize-ui8",
        ops("slice_static"),
        _TILIZES_UI8,
        lambda call: _pads_tiles_of_ui8(call) and not slices_whole_tiles(call),
    ),
    Rule(
        "tilize-ui8",
        ops("concat"),
        _TILIZES_UI8,
        lambda call: _pads_tiles_of_ui8(call) and joins_padded_tiles(call),
    ),
    Rule("tilize-ui8", ops("repeat"), _TILIZES_UI8, _pads_tiles_of_ui8),
    Rule("long-rows", ops("concat"), "needs a row of its result to fit one core's L1", _joins_long_rows),
    Rule(
        "front-padding",
        ops("pad"),
        "cannot pad a tiled tensor in front",
        lambda call: call.layout.tiled and any(call.attrs["padding"][::2]),
    ),
    Rule(
        "strided-block-floats",
        ops("slice_static"),
        "cannot stride over block floats",
        lambda call: call.dtype.is_block_float and set(call.attrs["step"]) != {1},
    ),
)

_ATTRIBUTES = (
    Rule(
        "negative-padding",
        ops("pad"),
        "takes no negative widths",
        lambda call: min(call.attrs["padding"], default=0) < 0,
    ),
    Rule(
        "negative-step",
        ops("slice_static"),
        "cannot step backwards",
        lambda call: min(call.attrs["step"]) < 0,
    ),
    Rule(
        # ttnn itself takes one for floats, but tt-mlir's verifier does not.
        "negative-exponent",
        ops("pow_scalar"),
        "takes no negative exponent",
        lambda call: call.attrs["rhs"] < 0,
    ),
    Rule(
        "broadcast-high-axis",
        ops(*ttnn.BINARY),
        "broadcasts only along the last six axes",
        _broadcasts_high_axis,
    ),
    Rule("weight-shape", ops("conv2d"), "needs OIHW weights, or prepared ones", _weight_misfits),
)

RULES = (*_PLACES, *_DTYPES, *_LAYOUTS, *_ATTRIBUTES)
