"""The TTNN ops, with tt-mlir's names, operands and attributes."""

from collections.abc import Callable
from dataclasses import replace
from math import prod

from compiler.dialects import shapes, ttir, windows
from compiler.ir.attributes import Attr, Attrs, Kind
from compiler.ir.definition import OpDef, ShapeRule
from compiler.ir.errors import UnsupportedError
from compiler.ir.graph import Op
from compiler.ir.types import Shape

# TTIR's name for an op that TTNN calls something else.
RENAMED = {
    "div": "divide",
    "pow": "pow_tensor",
    "right_shift": "bitwise_right_shift",
    "upsample2d": "upsample",
}
UNARY = ttir.UNARY
UPSTREAM_UNARY = ("erfc", "asin", "asinh", "acos", "atan")
BINARY = tuple(RENAMED.get(name, name) for name in ttir.BINARY)

_RECORD = Attr(Kind.RECORD, None)
_DIM = Attr(Kind.SI32)
_PAIR = Attr(Kind.I32_ARRAY)
_SHAPE = Attr(Kind.SHAPE)
_DIMS = Attr(Kind.I32_LIST, None)
_OFF, _ON = Attr(Kind.BOOL, False), Attr(Kind.BOOL, True)
# Older modules spell out the result that they request; today's leave it to the result type.
_REQUEST = {"dtype": _RECORD, "layout": _RECORD, "memory_config": _RECORD}
_COMPUTE = {"compute_config": _RECORD}
ACTIVATION_LISTS = ("activations", "input_tensor_a_activations", "input_tensor_b_activations")
_ACTIVATIONS = dict.fromkeys(ACTIVATION_LISTS, Attr(Kind.RECORD_LIST, ()))
_MATMUL = {
    **ttir.TRANSPOSES,
    **_COMPUTE,
    "activation": Attr(Kind.STRING, None),
    "matmul_program_config": _RECORD,
}
_WINDOW = dict.fromkeys(("kernel_size", "stride", "padding", "dilation"), _PAIR)
_GEOMETRY = ("batch_size", "input_height", "input_width")
_CONV = {
    **dict.fromkeys((*_GEOMETRY, "in_channels", "out_channels", "groups"), Attr(Kind.I32)),
    **_WINDOW,
    **_COMPUTE,
    "conv2d_config": _RECORD,
    "conv2d_slice_config": _RECORD,
}
_POOL = {
    **dict.fromkeys((*_GEOMETRY, "channels"), _DIM),
    **_WINDOW,
    "ceil_mode": Attr(Kind.BOOL),
    "applied_shard_scheme": _RECORD,
    "config_tensors_in_dram": Attr(Kind.BOOL, None),
    "reallocate_halo_output": Attr(Kind.BOOL, None),
}
_NORM = {**_COMPUTE, "epsilon": Attr(Kind.F32, ttir.DEFAULT_EPSILON), "operandSegmentSizes": _PAIR}
_PREPARE = {
    **_CONV,
    **dict.fromkeys(("input_dtype", "output_dtype", "input_memory_config", "input_tensor_layout"), _RECORD),
}
_ROWS = {"column": Attr(Kind.BOOL), "sizes": Attr(Kind.I64_ARRAY), "windows": Attr(Kind.I64_ARRAY)}


def _op(name: str, operands: str, shape: ShapeRule | None, traits: str = "", /, **attrs: Attr) -> OpDef:
    return OpDef(
        f"ttnn.{name}",
        tuple(operands.split()),
        shape,
        _REQUEST | attrs,
        frozenset(traits.split()),
        check=ttir.check_segments if "operandSegmentSizes" in attrs else None,
        takes_device=name == "to_device" or "groups" in attrs or not operands,
    )


def _reduction(name: str, **attrs: Attr) -> OpDef:
    return _op(
        name, "input", shapes.reduction, "reduction", **{"keep_dim": Attr(Kind.BOOL)} | attrs, **_COMPUTE
    )


def _with_results(count: int, definition: OpDef) -> OpDef:
    return replace(definition, results=count)


def _checked(check: Callable[[Op], None], definition: OpDef) -> OpDef:
    return replace(definition, check=check)


def _top_k(inputs: shapes.Shapes, attrs: Attrs) -> Shape:
    return shapes.with_extent(inputs[0], shapes.axis_of(attrs["dim"], len(inputs[0])), attrs["k"])


def _gathered(inputs: shapes.Shapes, attrs: Attrs) -> Shape:
    shapes.require(
        len(shapes.along_dim(inputs, attrs)) == len(inputs[1]), "input and index must have one rank"
    )
    return inputs[1]


def _normalised(inputs: shapes.Shapes, attrs: Attrs) -> Shape:
    width = prod(inputs[0][-1:])
    shapes.require(
        all(prod(shape) == width for shape in inputs[1:]), "weight and bias need one value a column"
    )
    return inputs[0]


def _check_same_size(op: Op) -> None:
    shapes.require(op.result.type.size == op.operands[0].type.size, "the result must have the input's size")


def _check_attention(op: Op) -> None:
    if op.attrs["operandSegmentSizes"] != (1, 1, 1, len(op.operands) - 3, 0):
        raise UnsupportedError("an attention sink is not supported")


def _integers(names: str) -> dict[str, Attr]:
    return dict.fromkeys(names.split(), Attr(Kind.I32))


_FORMAT = {"has_bias": Attr(Kind.BOOL), "weights_format": Attr(Kind.STRING)}
_PREPARING = (
    _op("prepare_conv2d_weights", "weight", None, **_PREPARE, **_FORMAT),
    _op("prepare_conv2d_bias", "bias", None, **_PREPARE),
    _op(
        "prepare_conv_transpose2d_weights",
        "weight",
        None,
        **_PREPARE,
        **_FORMAT,
        output_padding=Attr(Kind.I32_ARRAY, (0, 0)),
        mirror_kernel=_ON,
    ),
    _op("prepare_conv_transpose2d_bias", "bias", None, **_PREPARE),
    _op("prepare_conv3d_weights", "weight", None, **_integers("groups c_in_block alignment")),
)
PREPARING = tuple(op.name.removeprefix("ttnn.") for op in _PREPARING)

# The real tt-mlir emits these too; the built-in compiler never does.
UPSTREAM_ONLY = (
    *_PREPARING,
    *(_op(name, "input", shapes.same, "elementwise unary") for name in UPSTREAM_UNARY),
    _op("assign", "input", shapes.same),
    _op("bitcast_convert", "input", shapes.same),
    _op("reduce_precision", "input", shapes.same, exponent_bits=_DIM, mantissa_bits=_DIM),
    *(_reduction(f"reduce_bitwise_{name}", dim_arg=_DIMS) for name in ("and", "or", "xor")),
    _op("cumprod", "input", shapes.along_dim, dim=_DIM),
    _op("cumulative", "input", shapes.along_dim, dim=_DIM, reduction=Attr(Kind.RECORD), reverse=_OFF),
    _with_results(
        2, _op("sort", "input", shapes.along_dim, dim=Attr(Kind.SI8, -1), descending=_OFF, stable=_OFF)
    ),
    _with_results(
        2, _op("topk", "input", _top_k, k=Attr(Kind.I32), dim=Attr(Kind.SI32, -1), largest=_ON, sorted=_OFF)
    ),
    _op("slice_dynamic", "input begins ends", None, step=_DIMS),
    _op("gather", "input index", _gathered, dim=_DIM),
    _op("scatter", "input index source", shapes.along_dim, dim=_DIM, scatter_reduce_type=Attr(Kind.RECORD)),
    _op("rows_gather", "table starts", None, **_ROWS, fill_out_of_bounds=_OFF),
    _op("rows_scatter", "table starts updates", shapes.same, **_ROWS, reduce=Attr(Kind.RECORD)),
    _with_results(
        3,
        _op(
            "split_query_key_value_and_split_heads",
            "input kv_input?",
            None,
            num_heads=Attr(Kind.UI32),
            num_kv_heads=Attr(Kind.UI32, None),
            transpose_key=Attr(Kind.BOOL),
        ),
    ),
    _checked(_check_same_size, _op("concatenate_heads", "input", None)),
    _checked(_check_same_size, _op("nlp_concat_heads", "input", None)),
    _op("rotary_embedding", "input cos sin", shapes.same, **_COMPUTE),
    _checked(
        _check_attention,
        _op(
            "scaled_dot_product_attention",
            "query key value attention_mask? attention_sink?",
            None,
            is_causal=_ON,
            scale=Attr(Kind.F32, None),
            operandSegmentSizes=_PAIR,
        ),
    ),
    _op(
        "dit_rms_norm_unary_fused",
        "input weight? bias? residual_input?",
        shapes.same,
        **_NORM | {"epsilon": Attr(Kind.F32, 1e-5)},
        activation=Attr(Kind.STRING, None),
    ),
    _op("global_avg_pool2d", "input", None),
    _with_results(2, _op("max_pool2d_with_indices", "input", windows.flattened_pool2d, **_POOL)),
    _checked(
        windows.check_conv1d,
        _op(
            "conv1d",
            "input weight bias?",
            None,
            **_integers(
                "batch_size input_length in_channels out_channels groups kernel_size stride dilation"
            ),
            **dict.fromkeys(("compute_config", "conv2d_config", "conv2d_slice_config"), _RECORD),
            padding=_PAIR,
        ),
    ),
    _checked(
        windows.check_conv3d,
        _op(
            "conv3d",
            "input weight bias?",
            None,
            **_integers("batch_size input_depth input_height input_width in_channels out_channels groups"),
            **_WINDOW | {"dilation": Attr(Kind.I32_ARRAY, (1, 1, 1))},
            **_COMPUTE,
            padding_mode=Attr(Kind.STRING, "zeros"),
            conv3d_config=_RECORD,
        ),
    ),
    _checked(
        windows.check_conv_transpose2d,
        _op("conv_transpose2d", "input weight bias?", None, **_CONV, output_padding=_PAIR),
    ),
)

OPS = (
    *UPSTREAM_ONLY,
    *(_op(name, "input", shapes.same, "elementwise unary") for name in UNARY),
    *(_op(name, "lhs rhs", shapes.elementwise, "elementwise binary", **_ACTIVATIONS) for name in BINARY),
    _op("leaky_relu", "input", shapes.same, "elementwise unary", parameter=Attr(Kind.F32)),
    _op("pow_scalar", "lhs", shapes.same, "elementwise", rhs=Attr(Kind.NUMBER)),
    _op("where", "condition lhs rhs", shapes.elementwise, "elementwise"),
    _op("clamp_scalar", "input", shapes.same, "elementwise", min=Attr(Kind.NUMBER), max=Attr(Kind.NUMBER)),
    _op("clamp_tensor", "input min max", shapes.elementwise, "elementwise"),
    _op("transpose", "input", shapes.transpose, "movement", dim0=_DIM, dim1=_DIM),
    _op(
        "permute",
        "input",
        shapes.permute,
        "movement",
        permutation=Attr(Kind.I64_ARRAY),
        pad_value=Attr(Kind.F32, None),
    ),
    _op("reshape", "input", shapes.reshape, "movement", shape=Attr(Kind.I32_LIST)),
    _op(
        "repeat",
        "input",
        lambda inputs, attrs: shapes.repeated(inputs[0], attrs["repeat_dims"]),
        "movement",
        repeat_dims=_SHAPE,
    ),
    _op(
        "repeat_interleave", "input", shapes.repeat_interleave, "movement", repeats=Attr(Kind.UI32), dim=_DIM
    ),
    _op("slice_static", "input", shapes.slice_static, "movement", **ttir.SLICE_BOUNDS),
    _op("concat", "inputs*", shapes.concat, "movement", dim=_DIM),
    _op(
        "pad",
        "input",
        shapes.pad,
        "movement",
        padding=_PAIR,
        value=Attr(Kind.F32),
        use_multicore=_ON,
    ),
    *(_reduction(name, dim_arg=_DIMS) for name in ("sum", "mean", "max", "min")),
    _reduction("prod", dim_arg=Attr(Kind.SI64, None)),
    _reduction("argmax", dim=Attr(Kind.SI32, None), keep_dim=_OFF),
    _op("cumsum", "input", shapes.along_dim, dim=_DIM),
    _op("softmax", "input", shapes.softmax, dimension=_DIM, numericStable=_OFF, **_COMPUTE),
    _op("matmul", "a b", shapes.matmul, **_MATMUL),
    _op("linear", "a b bias?", shapes.linear, **_MATMUL),
    _op("embedding", "input weight", shapes.embedding),
    _op(
        "upsample",
        "input",
        windows.upsample2d,
        scale_factor=Attr(Kind.SI32_OR_ARRAY),
        mode=Attr(Kind.STRING, "nearest"),
    ),
    _op("conv2d", "input weight bias?", windows.flattened_conv2d, **_CONV),
    _op("max_pool2d", "input", windows.flattened_pool2d, "pool", **_POOL),
    _op(
        "avg_pool2d",
        "input",
        windows.flattened_pool2d,
        "pool",
        **_POOL,
        count_include_pad=_ON,
        divisor_override=Attr(Kind.I32, None),
    ),
    # The norms work on the last axis, and batch norm on axis 1 of a rank-4 tensor.
    _op("layer_norm", "input weight? bias?", _normalised, "norm", **_NORM),
    _op("rms_norm", "input weight? bias?", _normalised, "norm", **_NORM),
    _op(
        "batch_norm_inference", "input running_mean? running_var? weight? bias?", shapes.same, "norm", **_NORM
    ),
    _op("constant", "", shapes.constant, "creation", value=Attr(Kind.DENSE)),
    _op("full", "", shapes.from_attribute, "creation", shape=_SHAPE, fill_value=Attr(Kind.NUMBER)),
    _op("zeros", "", shapes.from_attribute, "creation", shape=_SHAPE),
    _op("ones", "", shapes.from_attribute, "creation", shape=_SHAPE),
    _op("arange", "", None, "creation", **dict.fromkeys(("start", "end", "step"), Attr(Kind.SI64))),
    _op("empty", "", shapes.from_attribute, "empty", shape=_SHAPE),
    # `to_tensor_spec` is any change of layout, dtype and place at once; the other five each do one step.
    *(
        _op(name, "input", shapes.same, "layout")
        for name in (
            "to_tensor_spec",
            "to_layout",
            "typecast",
            "to_device",
            "from_device",
            "to_memory_config",
        )
    ),
    _with_results(0, _op("deallocate", "input", None, force=_OFF)),
    OpDef("ttcore.load_cached", ("inputs*",), None, {"callee": Attr(Kind.SYMBOL)}, results=None),
)
