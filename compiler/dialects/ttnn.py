"""The TTNN ops, with tt-mlir's names, operands and attributes. Many take their facts from TTIR's."""

from math import prod

from compiler.dialects import families, shapes, ttir, windows
from compiler.dialects.families import convolutions
from compiler.dialects.records import (
    COMPUTE,
    DIM,
    OFF,
    ON,
    RECORD,
    SEGMENTS,
    Declared,
    axis,
    counterpart,
    per_axis,
    stating,
    ttnn_op,
)
from compiler.dialects.window_attrs import CONV, POOL
from compiler.ir.attributes import Attr, Attrs, Kind
from compiler.ir.definition import POSITIVE, RESULT, OpDef
from compiler.ir.types import UI32, Shape

# TTIR's name for an op that TTNN calls something else.
RENAMED = {
    "div": "divide",
    "pow": "pow_tensor",
    "right_shift": "bitwise_right_shift",
    "upsample2d": "upsample",
}
UNARY = ttir.UNARY
BINARY = tuple(RENAMED.get(name, name) for name in ttir.BINARY)
PREPARING = convolutions.PREPARING

ACTIVATION_LISTS = ("activations", "input_tensor_a_activations", "input_tensor_b_activations")
_ACTIVATIONS = dict.fromkeys(ACTIVATION_LISTS, Attr(Kind.RECORD_LIST, ()))
_MATMUL = {**COMPUTE, "activation": Attr(Kind.STRING, None), "matmul_program_config": RECORD}
# The f32 nearest to 1e-12.
_NORM = {**COMPUTE, "epsilon": Attr(Kind.F32, 9.999999960041972e-13), **SEGMENTS}
_SHAPE = per_axis(Kind.SHAPE, of=RESULT)


def _like(name: str, /, **attrs: Declared) -> OpDef:
    return counterpart(ttir.CORE[name], RENAMED.get(name), **attrs)


def _normalised(inputs: shapes.Shapes, attrs: Attrs) -> Shape:
    width = prod(inputs[0][-1:])
    shapes.require(
        all(prod(shape) == width for shape in inputs[1:]), "weight and bias need one value a column"
    )
    return inputs[0]


OPS = (
    *families.records("ttnn"),
    *map(_like, ttir.UNARY),
    *(_like(name, **_ACTIVATIONS) for name in ttir.BINARY),
    *map(_like, ("leaky_relu", "where", "clamp_scalar", "clamp_tensor")),
    ttnn_op("pow_scalar", "lhs", shapes.same, "elementwise", rhs=Attr(Kind.NUMBER)),
    *map(_like, ("transpose", "reshape", "repeat_interleave", "slice_static", "concat")),
    _like("permute", pad_value=Attr(Kind.F32, None)),
    ttnn_op(
        "repeat",
        "input",
        lambda inputs, attrs: shapes.repeated(inputs[0], attrs["repeat_dims"]),
        "movement closed",
        repeat_dims=per_axis(Kind.SHAPE),
    ),
    _like("pad", use_multicore=ON),
    *(_like(name, **COMPUTE) for name in ("sum", "mean", "max", "min", "softmax")),
    _like("prod", dim_arg=axis(Kind.SI64, None), **COMPUTE),
    stating(
        ttnn_op(
            "argmax",
            "input",
            shapes.reduction,
            "reduction positions",
            keep_dim=OFF,
            dim=axis(Kind.SI32, None),
            **COMPUTE,
        ),
        dtypes=(UI32,),
    ),
    _like("cumsum", dim=DIM),
    _like("matmul", **_MATMUL),
    stating(_like("linear", **_MATMUL), drops_leading_ones=True),
    *map(_like, ("embedding", "upsample2d")),
    stating(
        ttnn_op("conv2d", "input weight bias?", windows.flattened_conv2d, "contraction window", **CONV),
        windows.check_conv2d_weights,
        terms=lambda op: op.attrs["in_channels"] // op.attrs["groups"] * prod(op.attrs["kernel_size"]),
    ),
    ttnn_op("max_pool2d", "input", windows.flattened_pool2d, "pool window closed", **POOL),
    ttnn_op(
        "avg_pool2d",
        "input",
        windows.flattened_pool2d,
        "pool window",
        **POOL,
        count_include_pad=ON,
        divisor_override=Attr(Kind.I32, None),
    ),
    # The norms work on the last axis, and batch norm on axis 1 of a rank-4 tensor.
    ttnn_op("layer_norm", "input weight? bias?", _normalised, "norm real", **_NORM),
    ttnn_op("rms_norm", "input weight? bias?", _normalised, "norm real", **_NORM),
    stating(
        ttnn_op(
            "batch_norm_inference",
            "input running_mean? running_var? weight? bias?",
            shapes.same,
            "norm real",
            **_NORM | {"epsilon": Attr(Kind.F32, ttir.DEFAULT_EPSILON)},
        ),
        domains={"running_var": POSITIVE},
    ),
    _like("constant"),
    *(_like(name, shape=_SHAPE) for name in ("full", "zeros", "ones")),
    ttnn_op("arange", "", None, "creation", **dict.fromkeys(("start", "end", "step"), Attr(Kind.SI64))),
    ttnn_op("empty", "", shapes.from_attribute, "empty closed", shape=_SHAPE),
    # `to_tensor_spec` is any change of layout, dtype and place at once; the other five each do one step.
    *(
        ttnn_op(name, "input", shapes.same, "layout")
        for name in ("to_tensor_spec", "to_layout", "to_device", "from_device", "to_memory_config")
    ),
    ttnn_op("typecast", "input", shapes.same, "layout cast"),
    stating(ttnn_op("deallocate", "input", None, force=OFF), results=0, frees=True),
    OpDef("ttcore.load_cached", ("inputs*",), None, {"callee": Attr(Kind.SYMBOL)}, results=None),
)
