"""The TTNN ops that the real tt-mlir emits, and the built-in compiler never does."""

from compiler.dialects import shapes, windows
from compiler.dialects.records import (
    COMPUTE,
    DIM,
    OFF,
    ON,
    RECORD,
    SEGMENTS,
    Declared,
    axis,
    stating,
    ttnn_op,
)
from compiler.dialects.window_attrs import CONV, POOL, WINDOW
from compiler.ir.attributes import Attr, Attrs, Kind
from compiler.ir.errors import UnsupportedError
from compiler.ir.graph import Op
from compiler.ir.types import Shape

UNARY = ("erfc", "asin", "asinh", "acos", "atan")

_PAIR = Attr(Kind.I32_ARRAY)
_PREPARE = {
    **CONV,
    **dict.fromkeys(("input_dtype", "output_dtype", "input_memory_config", "input_tensor_layout"), RECORD),
}
_REDUCE: dict[str, Declared] = {"keep_dim": Attr(Kind.BOOL), "dim_arg": axis(Kind.I32_LIST, None), **COMPUTE}
_ROWS = {"column": Attr(Kind.BOOL), "sizes": Attr(Kind.I64_ARRAY), "windows": Attr(Kind.I64_ARRAY)}


def _top_k(inputs: shapes.Shapes, attrs: Attrs) -> Shape:
    return shapes.with_extent(inputs[0], shapes.axis_of(attrs["dim"], len(inputs[0])), attrs["k"])


def _gathered(inputs: shapes.Shapes, attrs: Attrs) -> Shape:
    shapes.require(
        len(shapes.along_dim(inputs, attrs)) == len(inputs[1]), "input and index must have one rank"
    )
    return inputs[1]


def _check_same_size(op: Op) -> None:
    shapes.require(op.result.type.size == op.operands[0].type.size, "the result must have the input's size")


def _check_attention(op: Op) -> None:
    if op.attrs["operandSegmentSizes"] != (1, 1, 1, len(op.operands) - 3, 0):
        raise UnsupportedError("an attention sink is not supported")


def _integers(names: str) -> dict[str, Declared]:
    return dict.fromkeys(names.split(), Attr(Kind.I32))


_FORMAT = {"has_bias": Attr(Kind.BOOL), "weights_format": Attr(Kind.STRING)}
_PREPARING = (
    ttnn_op("prepare_conv2d_weights", "weight", None, **_PREPARE, **_FORMAT),
    ttnn_op("prepare_conv2d_bias", "bias", None, **_PREPARE),
    ttnn_op(
        "prepare_conv_transpose2d_weights",
        "weight",
        None,
        **_PREPARE,
        **_FORMAT,
        output_padding=Attr(Kind.I32_ARRAY, (0, 0)),
        mirror_kernel=ON,
    ),
    ttnn_op("prepare_conv_transpose2d_bias", "bias", None, **_PREPARE),
    ttnn_op("prepare_conv3d_weights", "weight", None, **_integers("groups c_in_block alignment")),
)
PREPARING = tuple(op.name.removeprefix("ttnn.") for op in _PREPARING)

OPS = (
    *_PREPARING,
    *(ttnn_op(name, "input", shapes.same, "elementwise unary real") for name in UNARY),
    ttnn_op("assign", "input", shapes.same),
    ttnn_op("bitcast_convert", "input", shapes.same),
    ttnn_op(
        "reduce_precision", "input", shapes.same, exponent_bits=Attr(Kind.SI32), mantissa_bits=Attr(Kind.SI32)
    ),
    *(
        ttnn_op(f"reduce_bitwise_{name}", "input", shapes.reduction, "reduction bitwise", **_REDUCE)
        for name in ("and", "or", "xor")
    ),
    ttnn_op("cumprod", "input", shapes.along_dim, dim=DIM),
    ttnn_op("cumulative", "input", shapes.along_dim, dim=DIM, reduction=Attr(Kind.RECORD), reverse=OFF),
    stating(
        ttnn_op("sort", "input", shapes.along_dim, dim=axis(Kind.SI8, -1), descending=OFF, stable=OFF),
        results=2,
    ),
    stating(
        ttnn_op("topk", "input", _top_k, k=Attr(Kind.I32), dim=axis(Kind.SI32, -1), largest=ON, sorted=OFF),
        results=2,
    ),
    ttnn_op("slice_dynamic", "input begins ends", None, step=Attr(Kind.I32_LIST, None)),
    ttnn_op("gather", "input index", _gathered, dim=DIM),
    ttnn_op(
        "scatter", "input index source", shapes.along_dim, dim=DIM, scatter_reduce_type=Attr(Kind.RECORD)
    ),
    ttnn_op("rows_gather", "table starts", None, **_ROWS, fill_out_of_bounds=OFF),
    ttnn_op("rows_scatter", "table starts updates", shapes.same, **_ROWS, reduce=Attr(Kind.RECORD)),
    stating(
        ttnn_op(
            "split_query_key_value_and_split_heads",
            "input kv_input?",
            None,
            num_heads=Attr(Kind.UI32),
            num_kv_heads=Attr(Kind.UI32, None),
            transpose_key=Attr(Kind.BOOL),
        ),
        results=3,
    ),
    stating(ttnn_op("concatenate_heads", "input", None), _check_same_size),
    stating(ttnn_op("nlp_concat_heads", "input", None), _check_same_size),
    ttnn_op("rotary_embedding", "input cos sin", shapes.same, **COMPUTE),
    stating(
        ttnn_op(
            "scaled_dot_product_attention",
            "query key value attention_mask? attention_sink?",
            None,
            is_causal=ON,
            scale=Attr(Kind.F32, None),
            operandSegmentSizes=_PAIR,
        ),
        _check_attention,
    ),
    ttnn_op(
        "dit_rms_norm_unary_fused",
        "input weight? bias? residual_input?",
        shapes.same,
        **COMPUTE,
        epsilon=Attr(Kind.F32, 1e-5),
        **SEGMENTS,
        activation=Attr(Kind.STRING, None),
    ),
    ttnn_op("global_avg_pool2d", "input", None),
    stating(ttnn_op("max_pool2d_with_indices", "input", windows.flattened_pool2d, **POOL), results=2),
    stating(
        ttnn_op(
            "conv1d",
            "input weight bias?",
            None,
            **_integers(
                "batch_size input_length in_channels out_channels groups kernel_size stride dilation"
            ),
            **dict.fromkeys(("compute_config", "conv2d_config", "conv2d_slice_config"), RECORD),
            padding=_PAIR,
        ),
        windows.check_conv1d,
    ),
    stating(
        ttnn_op(
            "conv3d",
            "input weight bias?",
            None,
            **_integers("batch_size input_depth input_height input_width in_channels out_channels groups"),
            **WINDOW | {"dilation": Attr(Kind.I32_ARRAY, (1, 1, 1))},
            **COMPUTE,
            padding_mode=Attr(Kind.STRING, "zeros"),
            conv3d_config=RECORD,
        ),
        windows.check_conv3d,
    ),
    stating(
        ttnn_op("conv_transpose2d", "input weight bias?", None, **CONV, output_padding=_PAIR),
        windows.check_conv_transpose2d,
    ),
)
