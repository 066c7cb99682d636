"""Each TTNN op as the call of ttnn's Python API that does what tt-mlir's runtime does for it."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from compiler.dialects import OPS, ttnn
from compiler.dialects.windows import pair, window_of
from compiler.ir.attributes import Record
from compiler.ir.errors import UnsupportedError
from compiler.ir.graph import Op
from compiler.ir.types import (
    BF16,
    BFP4,
    BFP8,
    F32,
    I32,
    TILE,
    UI8,
    UI16,
    UI32,
    Array,
    DType,
    Layout,
    Memory,
    TensorType,
)
from device import formats
from device.attributes import check_configs, choose, config_field, dtype_named, is_tile, request_of
from device.kernels.elementwise import activation_op
from device.results import KEEP_DTYPE
from device.tensor import layout_of

DTYPES = {F32: "float32", BF16: "bfloat16", BFP8: "bfloat8_b", BFP4: "bfloat4_b"} | {
    I32: "int32",
    UI32: "uint32",
    UI16: "uint16",
    UI8: "uint8",
}
_UNARY_OP_TYPES = {"reciprocal": "RECIP", "logical_not": "LOGICAL_NOT_UNARY"}
# The parameters with which these activations take their plain form.
_PLAIN_PARAMETERS = {"gelu": (0.0,), "round": (0.0,)}


class Code(str):
    """Python source. Any other value is written as a literal, so no text from a file can become code."""

    def __repr__(self) -> str:
        return str(self)


_DEVICE, _PRECISE, _DRAM = Code("device"), Code("PRECISE"), Code("ttnn.DRAM_MEMORY_CONFIG")


def invoke(function: str, /, *arguments: object, **keywords: object) -> Code:
    """Keywords that are None are left out."""
    named = (f"{name}={value!r}" for name, value in keywords.items() if value is not None)
    return Code(f"{function}({', '.join([*map(repr, arguments), *named])})")


def _dtype(dtype: DType) -> Code:
    if dtype not in DTYPES:
        raise UnsupportedError(f"ttnn's Python API has no {dtype}")
    return Code(f"ttnn.{DTYPES[dtype]}")


def _layout(tiled: bool) -> Code:
    return Code("ttnn.TILE_LAYOUT" if tiled else "ttnn.ROW_MAJOR_LAYOUT")


def _memory(place: Layout | None) -> Code | None:
    if place is None or place.memory is Memory.HOST:
        return None
    if place.shard is None:
        return Code(f"ttnn.{place.memory.name}_MEMORY_CONFIG")
    return invoke("sharded", Code(f"ttnn.TensorMemoryLayout.{place.memory.name}"), place.grid, place.shard)


def elements(array: Array) -> list[Any]:
    """The elements in row-major order, or a single one if they are all equal."""
    flat = np.ravel(array)
    is_splat = flat.tobytes() == flat[:1].tobytes() * flat.size
    listed: list[Any] = (flat[:1] if is_splat else flat).tolist()
    return listed


def tensor(values: Array, type_: TensorType) -> Code:
    """A call of the script's own `tensor`."""
    layout = layout_of(type_)
    listed = elements(formats.convert(values, type_.dtype))
    return invoke("tensor", listed, type_.shape, _dtype(type_.dtype), _layout(layout.tiled), _memory(layout))


def _activation(activation: Record | str | None) -> Code | None:
    if activation is None:
        return None
    name, parameters = activation_op(activation)
    kind = Code(f"ttnn.UnaryOpType.{_UNARY_OP_TYPES.get(name, name.upper())}")
    return invoke("ttnn.UnaryWithParam", kind, *(parameters or _PLAIN_PARAMETERS.get(name, ())))


class _Site(NamedTuple):
    """An op, and the script's names for its operands."""

    op: Op
    operands: Sequence[Code]

    @property
    def name(self) -> str:
        return self.op.name.removeprefix("ttnn.")

    @property
    def dtype(self) -> Code:
        return _dtype(request_of(self.op).dtype or self.op.result.dtype)

    @property
    def layout(self) -> Code:
        return _layout(request_of(self.op).tiled is not False)

    @property
    def memory(self) -> Code | None:
        return _memory(request_of(self.op).place)

    def optional(self, *names: str) -> dict[str, Code]:
        indices = {name: self.op.operand_index(name) for name in names}
        return {name: self.operands[index] for name, index in indices.items() if index is not None}

    def attributes(self, *names: str, **renamed: str) -> dict[str, Any]:
        return {key: self.op.attrs[name] for key, name in ({name: name for name in names} | renamed).items()}

    def call(self, function: str, /, *arguments: object, **keywords: object) -> Code:
        return invoke(f"ttnn.{function}", *arguments, **keywords, memory_config=self.memory)


_Spelling = Callable[[_Site], Code]


def _plain(*attributes: str, named: str | None = None, **keywords: str) -> _Spelling:
    """The operands, then `attributes` by position. `keywords` name an attribute each."""

    def spell(site: _Site) -> Code:
        by_position = site.attributes(*attributes).values()
        return site.call(named or site.name, *site.operands, *by_position, **site.attributes(**keywords))

    return spell


def _precise(**keywords: str) -> _Spelling:
    return lambda site: site.call(
        site.name, *site.operands, **site.attributes(**keywords), compute_kernel_config=_PRECISE
    )


def _binary(site: _Site) -> Code:
    fused = {
        name: list(map(_activation, records)) or None
        for name, records in site.attributes(*ttnn.ACTIVATION_LISTS).items()
    }
    dtype = None if site.op.name in KEEP_DTYPE else site.dtype
    return site.call(site.name.removesuffix("_tensor"), *site.operands, dtype=dtype, **fused)


def _matmul(site: _Site) -> Code:
    """With no program config, ttnn takes few sharded operands and results, so these pass through DRAM."""
    attrs = site.op.attrs
    a, b, *bias = (
        invoke("ttnn.to_memory_config", name, _DRAM) if layout_of(value.type).shard else name
        for name, value in zip(site.operands, site.op.operands, strict=True)
    )
    fused = config_field(attrs, "matmul_program_config", "fused_activation") or attrs["activation"]
    is_sharded = layout_of(site.op.result.type).shard is not None
    product = invoke(
        site.op.name,
        a,
        b,
        bias=bias[0] if bias else None,
        **site.attributes("transpose_a", "transpose_b"),
        activation=_activation(fused),
        dtype=site.dtype,
        compute_kernel_config=_PRECISE,
        memory_config=_DRAM if is_sharded else site.memory,
    )
    if config_field(attrs, "matmul_program_config", "untilize_out"):
        product = invoke("ttnn.to_layout", product, _layout(tiled=False))
    return site.call("to_memory_config", product) if is_sharded else product


def _norm(function: str, epsilon: str, *operands: str) -> _Spelling:
    return lambda site: site.call(
        function,
        site.operands[0],
        **site.optional(*operands, "weight", "bias"),
        **site.attributes(**{epsilon: "epsilon"}),
        compute_kernel_config=_PRECISE,
    )


def _convolution(*geometry: str) -> _Spelling:
    def spell(site: _Site) -> Code:
        attrs = site.op.attrs
        weights, activation, layout = (
            config_field(attrs, "conv2d_config", field)
            for field in ("weights_dtype", "activation", "output_layout")
        )
        config = invoke(
            "ttnn.Conv2dConfig",
            weights_dtype=_dtype(site.op.operands[1].dtype if weights is None else dtype_named(weights)),
            activation=_activation(activation),
            output_layout=_layout(layout is None or is_tile(layout)),
            config_tensors_in_dram=True,
        )
        return site.call(
            site.name,
            **dict(zip(("input_tensor", "weight_tensor", "bias_tensor"), site.operands, strict=False)),
            **site.attributes("in_channels", "out_channels", "batch_size", *geometry),
            **site.attributes("kernel_size", "stride", "dilation", "groups"),
            padding=_padding_by_axis(site) if site.name == "conv_transpose2d" else attrs["padding"],
            device=_DEVICE,
            dtype=site.dtype,
            conv_config=config,
            compute_config=_PRECISE,
        )

    return spell


def _padding_by_axis(site: _Site) -> tuple[int, ...]:
    window = window_of(site.op.attrs, site.op.attrs["kernel_size"])
    return window.before[0], window.after[0], window.before[1], window.after[1]


def _pool(site: _Site) -> Code:
    attrs = site.op.attrs
    function = site.name.removesuffix("_with_indices")
    if function == "max_pool2d":
        options = site.attributes("dilation") | {"return_indices": function != site.name or None}
    elif pair(attrs["dilation"]) == (1, 1) and site.op.result.dtype is BF16:
        options = site.attributes("count_include_pad")
        options |= {"divisor_override": attrs["divisor_override"] or None, "compute_kernel_config": _PRECISE}
    else:
        raise UnsupportedError("ttnn's average pool has no dilation, and works in bf16 only")
    return site.call(
        function,
        *site.operands,
        **site.attributes("batch_size", "channels", input_h="input_height", input_w="input_width"),
        **site.attributes("kernel_size", "stride", "ceil_mode"),
        padding=_padding_by_axis(site),
        **options,
        config_tensor_in_dram=True,
    )


def _creation(*attributes: str) -> _Spelling:
    return lambda site: site.call(
        site.name,
        *site.attributes(*attributes).values(),
        dtype=site.dtype,
        layout=site.layout,
        device=site.memory and _DEVICE,
    )


def _pad(site: _Site) -> Code:
    widths = site.op.attrs["padding"]
    return site.call(
        "pad", *site.operands, list(zip(widths[::2], widths[1::2], strict=True)), site.op.attrs["value"]
    )


def _to_layout(site: _Site) -> Code:
    changes_dtype = site.op.result.dtype is not site.op.operands[0].dtype
    return site.call("to_layout", *site.operands, site.layout, dtype=site.dtype if changes_dtype else None)


def _attention(function: str, **operands: str) -> _Spelling:
    """`operands` gives ttnn's keyword for each optional operand. The others go by position."""

    def spell(site: _Site) -> Code:
        optional = site.optional(*operands.values())
        return site.call(
            f"transformer.{function}",
            *site.operands[:3],
            **{keyword: optional.get(name) for keyword, name in operands.items()},
            **site.attributes("is_causal", "scale", "sliding_window_size"),
            compute_kernel_config=_PRECISE,
        )

    return spell


def _latent_decode(site: _Site) -> Code:
    """The op has no program config, and tt-mlir's runtime always gives it this one."""
    names = site.op.definition.operand_names(len(site.operands), site.op.attrs)
    named = dict(zip(names, site.operands, strict=True))
    grid = Code("device.compute_with_storage_grid_size()")
    return site.call(
        "transformer.paged_flash_multi_latent_attention_decode",
        *map(named.get, ("query", "key", "value")),
        page_table_tensor=named["page_table"],
        attn_mask=named.get("attention_mask"),
        cur_pos_tensor=named.get("cur_pos_tensor"),
        attention_sink=named.get("attention_sink"),
        **site.attributes("head_dim_v", "is_causal", "scale"),
        program_config=invoke(
            "ttnn.SDPAProgramConfig", compute_with_storage_grid_size=grid, q_chunk_size=0, k_chunk_size=TILE
        ),
    )


def _scatter(site: _Site) -> Code:
    x, index, source = site.operands
    reductions = {"invalid": None, "sum": "add", "prod": "multiply", "max": "amax", "min": "amin"}
    reduction = choose(site.op.attrs["scatter_reduce_type"], reductions, "reduction")
    return site.call("scatter", x, site.op.attrs["dim"], index, source, reduce=reduction)


def _gelu_gradient(site: _Site) -> Code:
    variant = "Accurate" if site.op.attrs["approximate"] == "none" else "Tanh"
    return Code(site.call("gelu_bw", *site.operands, variant=Code(f"ttnn.GeluVariant.{variant}")) + "[0]")


def _in_place(spell: _Spelling) -> _Spelling:
    return lambda site: invoke("overwritten", site.operands[site.op.definition.writes or 0], spell(site))


def _paged_update(site: _Site) -> Code:
    cache, update, index = site.operands[:3]
    options = site.optional("page_table") | site.attributes("share_cache")
    return invoke("ttnn.experimental.paged_update_cache", cache, update, update_idxs_tensor=index, **options)


def _having(trait: str) -> list[str]:
    """The ops with this trait, except those with extra attributes, which need their own entry
    in the table.
    """
    usual = OPS["ttnn.add"].attrs.keys()
    return [
        op.name.removeprefix("ttnn.") for op in ttnn.OPS if trait in op.traits and op.attrs.keys() <= usual
    ]


_IMAGE = "input_height", "input_width"
_SPELLINGS: dict[str, _Spelling] = {
    **dict.fromkeys((*_having("unary"), "where"), _plain()),
    **dict.fromkeys(_having("binary"), _binary),
    "leaky_relu": _plain("parameter"),
    "pow_scalar": _plain("rhs", named="pow"),
    "clamp_scalar": _plain("min", "max", named="clamp"),
    "clamp_tensor": _plain(named="clamp"),
    "transpose": _plain("dim0", "dim1"),
    "permute": _plain("permutation"),
    "reshape": lambda site: site.call("reshape", *site.operands, site.op.result.shape),
    "repeat": _plain("repeat_dims"),
    "repeat_interleave": _plain("repeats", "dim"),
    "slice_static": _plain("begins", "ends", "step", named="slice"),
    "slice_dynamic": _plain(named="slice", slice_step="step"),
    "concat": lambda site: site.call("concat", list(site.operands), site.op.attrs["dim"]),
    "pad": _pad,
    **dict.fromkeys(("sum", "mean", "max", "min"), _precise(dim="dim_arg", keepdim="keep_dim")),
    "prod": _plain(dim="dim_arg", keepdim="keep_dim"),
    "argmax": _plain(dim="dim", keepdim="keep_dim"),
    **dict.fromkeys(("cumsum", "cumprod"), _plain("dim")),
    "sort": _plain("dim", "descending", "stable"),
    "topk": _plain("k", "dim", "largest", "sorted"),
    "softmax": _precise(dim="dimension", numeric_stable="numericStable"),
    **dict.fromkeys(("matmul", "linear"), _matmul),
    "layer_norm": _norm("layer_norm", "epsilon"),
    "rms_norm": _norm("rms_norm", "epsilon"),
    "batch_norm_inference": _norm("batch_norm", "eps", "running_mean", "running_var"),
    "embedding": lambda site: site.call("embedding", *site.operands, layout=site.layout, dtype=site.dtype),
    "upsample": _plain("scale_factor", mode="mode"),
    "conv1d": _convolution("input_length"),
    "conv2d": _convolution(*_IMAGE),
    "conv_transpose2d": _convolution(*_IMAGE, "output_padding"),
    **dict.fromkeys(("max_pool2d", "max_pool2d_with_indices", "avg_pool2d"), _pool),
    "concatenate_heads": _plain(named="transformer.concatenate_heads"),
    "rotary_embedding": _plain(named="experimental.rotary_embedding"),
    "constant": lambda site: tensor(site.op.attrs["value"].array(), site.op.result.type),
    "full": _creation("shape", "fill_value"),
    **dict.fromkeys(("zeros", "ones", "empty"), _creation("shape")),
    "arange": _creation("start", "end", "step"),
    "to_layout": _to_layout,
    "typecast": lambda site: site.call("typecast", *site.operands, site.dtype),
    "bitcast_convert": lambda site: site.call("bitcast", *site.operands, site.dtype),
    "to_device": lambda site: site.call("to_device", *site.operands, _DEVICE),
    "from_device": lambda site: invoke("ttnn.from_device", *site.operands),
    "to_memory_config": _plain(),
    "gather": lambda site: site.call("gather", site.operands[0], site.op.attrs["dim"], site.operands[1]),
    "scatter": _scatter,
    "gelu_bw": _gelu_gradient,
    "global_avg_pool2d": _plain(),
    "nlp_concat_heads": _plain(named="experimental.nlp_concat_heads"),
    "split_query_key_value_and_split_heads": _plain(
        named="transformer.split_query_key_value_and_split_heads",
        num_heads="num_heads",
        num_kv_heads="num_kv_heads",
        transpose_key="transpose_key",
    ),
    "scaled_dot_product_attention": _attention(
        "scaled_dot_product_attention", attn_mask="attention_mask", attention_sink="attention_sink"
    ),
    "scaled_dot_product_attention_decode": _attention(
        "scaled_dot_product_attention_decode",
        attn_mask="attention_mask",
        cur_pos_tensor="cur_pos_tensor",
        attention_sink="attention_sink",
    ),
    "paged_flash_multi_latent_attention_decode": _latent_decode,
    "fill_cache": _in_place(
        lambda site: invoke("ttnn.fill_cache", *site.operands, site.op.attrs["batch_offset"])
    ),
    "paged_update_cache": _in_place(_paged_update),
    "copy": _in_place(lambda site: invoke("ttnn.copy", *site.operands)),
}


def call_of(op: Op, operands: Sequence[Code]) -> Code:
    """Raises UnsupportedError for what the Python API cannot say. Scheduling fields are left out."""
    site = _Site(op, operands)
    if site.name not in _SPELLINGS:
        raise UnsupportedError("this op has no Python call", op.location, op.name)
    check_configs(op)
    return _SPELLINGS[site.name](site)
