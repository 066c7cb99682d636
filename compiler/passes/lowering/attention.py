"""Scaled dot-product attention in all its forms, and the splitting and joining of heads."""

from math import copysign, inf

import numpy as np

from compiler.dialects import OPS
from compiler.dialects.shapes import with_extent
from compiler.dialects.tt.attention import decodes, operands_of, scaled_dot_product
from compiler.ir.attributes import Dense
from compiler.ir.errors import UnsupportedError
from compiler.ir.graph import Op, Value
from compiler.ir.types import BF16, F32, I32, TILE, DType, TensorType, round_up
from compiler.passes import idioms, ttnn_building
from compiler.passes.idioms import permute, reshape, take_along
from compiler.passes.operand_workarounds import enforce
from compiler.passes.rewrite import Replacement, Rewriter, Rules
from compiler.passes.ttnn_building import ROW_MAJOR, TILED, convert, emit, lower_as, pad_axis, slice_axis

DECOMPOSE, LOWER, WORKAROUNDS = Rules(), Rules(), Rules()

_SOURCES, _LOWERED = (
    [op.name for op in scaled_dot_product.OPS if op.name.startswith(d)] for d in ("ttir", "ttnn")
)
PINNED = {
    name: ("attention_mask", "attention_sink", *(("key", "value") if name.endswith("_decode") else ()))
    for name in _LOWERED
}


def _scale(op: Op) -> float:
    scale: float | None = op.attrs["scale"]
    return float(np.float32(op.operands[0].shape[3] ** -0.5)) if scale is None else scale


@DECOMPOSE.rule("ttir.scaled_dot_product_attention")
def window_into_mask(op: Op, b: Rewriter) -> Value | None:
    """The kernel takes a mask or a window, but not both."""
    window, given = op.attrs["sliding_window_size"], operands_of(op)
    if not window or "attention_mask" not in given:
        return None
    mask, size = given["attention_mask"], (op.result.shape[2], given["key"].shape[2])
    outside = abs(np.subtract.outer(*map(np.arange, size))) > window // 2
    band = Dense(size, mask.dtype, np.where(outside, -np.inf, 0).astype(mask.dtype.carrier))
    given["attention_mask"] = b.op(
        "ttir.add", mask, b.op("ttir.constant", value=band, result_dtype=mask.dtype)
    )
    return idioms.rebuild(b, op, *given.values(), sliding_window_size=None)


def kernel_takes(dtype: DType, head_size: int) -> bool:
    return dtype in (F32, BF16) and head_size % TILE == 0


@DECOMPOSE.rule("ttir.concatenate_heads")
def join_heads_by_permute(op: Op, b: Rewriter) -> Value | None:
    (x,) = op.operands
    if kernel_takes(x.dtype, x.shape[3]):
        return None
    return reshape(b, permute(b, x, (0, 2, 1, 3)), op.result.shape)


@DECOMPOSE.rule("ttir.split_query_key_value_and_split_heads")
def split_heads_by_slices(op: Op, b: Rewriter) -> list[Value] | None:
    query, _, value = (result.shape for result in op.results)
    if kernel_takes(op.operands[0].dtype, query[3]) and (query[0], *query[2:]) == (value[0], *value[2:]):
        return None
    parts, start = [], 0
    for position, (batch, heads, length, size) in enumerate((query, value, value)):
        source = op.operands[-1 if position else 0]
        if position == 1 and len(op.operands) == 2:
            start = 0
        features = take_along(b, source, 2, range(start, start := start + heads * size))
        order = (0, 2, 3, 1) if position == 1 and op.attrs["transpose_key"] else (0, 2, 1, 3)
        parts.append(permute(b, reshape(b, features, (batch, length, heads, size)), order))
    return parts


def unscaled_sink(op: Op, rewriter: Rewriter, sink: Value) -> Value:
    """The kernel scales the sink along with the scores."""
    if _scale(op) == 0:
        raise UnsupportedError("the device takes no sink with a scale of 0", op.location, op.name)
    wide = convert(rewriter, ttnn_building.reshape(rewriter, sink, (1, sink.type.size, 1, 1)), F32)
    scale = rewriter.op(
        "ttnn.full", shape=(1,) * 4, fill_value=_scale(op), result_dtype=F32, result_layout=TILED
    )
    return convert(rewriter, emit(rewriter, "divide", wide, scale), sink.dtype)


@LOWER.rule(*_SOURCES)
def lower_attention(op: Op, rewriter: Rewriter) -> Value:
    lowered, given = OPS[op.name.replace("ttir", "ttnn")], operands_of(op)
    if (sink := given.get("attention_sink")) is not None:
        if not decodes(op):
            given["attention_sink"] = rewriter.context.hook(unscaled_sink)(op, rewriter, sink)
        elif sink.type.rank == 4:
            given["attention_sink"] = ttnn_building.reshape(rewriter, sink, (sink.type.size, 1))
    names = [name.rstrip("?") for name in lowered.operands]
    attrs = {name: value for name, value in op.attrs.items() if name in lowered.attrs}
    if "operandSegmentSizes" in attrs:
        attrs["operandSegmentSizes"] = tuple(int(name in given) for name in names)
    operands = [given[name] for name in names if name in given]
    return lower_as(op, rewriter, lowered.name, operands, op.result.type, **attrs)


@WORKAROUNDS.rule(*_LOWERED)
def repeat_mask_rows(op: Op, rewriter: Rewriter) -> Value | None:
    given, rows = operands_of(op), op.result.shape[2]
    if "attention_mask" not in given or given["attention_mask"].shape[2] == rows:
        return None
    given["attention_mask"] = emit(rewriter, "repeat", given["attention_mask"], repeat_dims=(1, 1, rows, 1))
    return ttnn_building.rebuild(rewriter, op, list(given.values()), op.result.type)


@WORKAROUNDS.rule(*(name for name in _LOWERED if not name.endswith("_decode")))
def pad_attention_heads(op: Op, rewriter: Rewriter) -> Value | None:
    """Features of zeros change no score, but would change the default scale."""
    size = op.result.shape[3]
    if size % TILE == 0:
        return None
    wide = round_up(size, TILE)
    padded = [pad_axis(rewriter, x, 3, wide) for x in op.operands[:3]]
    result = op.result.type.with_shape(with_extent(op.result.shape, 3, wide))
    attended = ttnn_building.rebuild(rewriter, op, [*padded, *op.operands[3:]], result, scale=_scale(op))
    return slice_axis(rewriter, attended, 3, 0, size)


def _with_operands(op: Op, rewriter: Rewriter, name: str, given: dict[str, Value], width: int) -> Value:
    """The TTNN op `name` with the attributes of `op`, the operands `given`, and results `width` wide."""
    names = [operand.rstrip("?") for operand in OPS[name].operands]
    attrs = {key: value for key, value in op.attrs.items() if key in OPS[name].attrs}
    attrs |= {"scale": _scale(op), "operandSegmentSizes": tuple(int(each in given) for each in names)}
    result = op.result.type.with_shape(with_extent(op.result.shape, 3, width))
    return lower_as(op, rewriter, name, [given[each] for each in names if each in given], result, **attrs)


@WORKAROUNDS.rule(*(name for name in _LOWERED if name.endswith("_decode")))
def state_scale_of_ragged_heads(op: Op, rewriter: Rewriter) -> Value | None:
    """The kernel would take its default scale from the head size with its tile padding."""
    if op.attrs["scale"] is not None or op.operands[0].shape[3] % TILE == 0:
        return None
    return ttnn_building.rebuild(rewriter, op, op.operands, op.result.type, scale=_scale(op))


@WORKAROUNDS.rule("ttnn.scaled_dot_product_attention_decode")
def pad_keys_to_whole_chunks(op: Op, rewriter: Rewriter) -> Value | None:
    """Causal attention never reaches the added keys. Otherwise a mask hides them."""
    given = operands_of(op)
    keys = given["key"].shape[2]
    if keys % TILE == 0:
        return None
    more = round_up(keys, TILE)
    for name in ("key", "value"):
        given[name] = pad_axis(rewriter, given[name], 2, more)
    if not op.attrs["is_causal"]:
        if _scale(op) == 0:
            raise UnsupportedError("the device cannot mask keys with a scale of 0", op.location, op.name)
        mask = given.get("attention_mask") or ttnn_building.fill(
            rewriter, TensorType((1, 1, op.result.shape[2], keys), BF16, TILED), 0
        )
        # The kernel multiplies the mask by the scale, which may be negative.
        hidden = -copysign(inf, _scale(op))
        given["attention_mask"] = pad_axis(rewriter, convert(rewriter, mask, BF16), 3, more, hidden)
    return _with_operands(op, rewriter, op.name, given, op.result.shape[3])


@WORKAROUNDS.rule("ttnn.paged_flash_multi_latent_attention_decode")
def latent_as_paged_decode(op: Op, rewriter: Rewriter) -> Value | None:
    """The latent kernel is only causal, and its result and any separate values are the same whole tiles."""
    given, size = operands_of(op), op.result.shape[3]
    fits = "value" not in given or size == round_up(given["value"].shape[3], TILE) <= given["key"].shape[3]
    if fits and size % TILE == 0 and op.attrs["is_causal"]:
        return None
    given.setdefault("value", given["key"])
    width = max(given["key"].shape[3], given["value"].shape[3])
    for name in ("query", "key", "value"):
        given[name] = pad_axis(rewriter, given[name], 3, width)
    attended = _with_operands(op, rewriter, "ttnn.paged_scaled_dot_product_attention_decode", given, width)
    return attended if width == size else slice_axis(rewriter, attended, 3, 0, size)


@WORKAROUNDS.rule(*_LOWERED)
def attention_in_bf16(op: Op, rewriter: Rewriter) -> Replacement:
    demands = [
        (I32, ROW_MAJOR) if name in op.definition.selectors else (BF16, None) for name in operands_of(op)
    ]
    return enforce(op, rewriter, demands, (BF16, None))
