"""The TTIR ops, with tt-mlir's names, operands and attributes."""

from compiler.dialects import shapes, windows
from compiler.dialects.shapes import require
from compiler.ir.attributes import Attr, Kind
from compiler.ir.definition import OpDef, ShapeRule
from compiler.ir.graph import Op

UNARY = (
    *("abs", "neg", "sign", "exp", "expm1", "log", "log1p", "sqrt", "rsqrt", "cbrt", "reciprocal"),
    *("sin", "cos", "tan", "tanh", "erf", "floor", "ceil", "round", "isfinite", "relu", "relu6"),
    *("sigmoid", "hardsigmoid", "gelu", "silu", "mish", "logical_not", "bitwise_not"),
)
COMPARISONS = ("eq", "ne", "lt", "le", "gt", "ge")
SHIFTS = ("logical_left_shift", "logical_right_shift", "right_shift")
BINARY = (
    *("add", "subtract", "multiply", "div", "remainder", "pow", "atan2", "minimum", "maximum"),
    *("logical_and", "logical_or", "logical_xor", "bitwise_and", "bitwise_or", "bitwise_xor"),
    *SHIFTS,
    *COMPARISONS,
)
REDUCTIONS = ("sum", "mean", "max", "min", "prod", "argmax", "reduce_and", "reduce_or")

# The f32 nearest to 1e-5, as an attribute holds it.
DEFAULT_EPSILON = 9.999999747378752e-06

_FLAG = Attr(Kind.BOOL, False)
_DIM = Attr(Kind.SI32)
_SIZES = Attr(Kind.I32_OR_ARRAY)
_AXES = Attr(Kind.I64_ARRAY)
TRANSPOSES = {"transpose_a": _FLAG, "transpose_b": _FLAG}
SLICE_BOUNDS = {name: Attr(Kind.I32_LIST) for name in ("begins", "ends", "step")}
_STEPS = {"stride": _SIZES, "padding": _SIZES, "dilation": _SIZES}
_POOL = {"kernel": _SIZES, **_STEPS, "ceil_mode": Attr(Kind.BOOL)}
_NORM = {
    "normalized_shape": _AXES,
    "epsilon": Attr(Kind.F32, DEFAULT_EPSILON),
    "operandSegmentSizes": Attr(Kind.I32_ARRAY),
}


def check_segments(op: Op) -> None:
    sizes = op.attrs["operandSegmentSizes"]
    names = op.definition.operands
    fits = len(sizes) == len(names) and sum(sizes) == len(op.operands) and sizes[0] == 1
    require(fits and set(sizes) <= {0, 1}, "operandSegmentSizes does not match the operands")


def _check_arange(op: Op) -> None:
    start, end, step, axis = (op.attrs[name] for name in ("start", "end", "step", "arange_dimension"))
    require(step != 0, "step must not be 0")
    require(0 <= axis < op.result.type.rank, f"arange_dimension {axis} is out of range")
    require(0 < (end - start) // step == op.result.shape[axis], "the range does not fill arange_dimension")


def _check_integers(op: Op) -> None:
    require(not any(value.dtype.is_float for value in (*op.operands, op.result)), "takes integers only")


def _check_keeps_dtype(op: Op) -> None:
    require(op.result.dtype is op.operands[0].dtype, "the result must have the input's element type")


_CHECKS = {
    "arange": _check_arange,
    **dict.fromkeys(("layer_norm", "rms_norm"), check_segments),
    **dict.fromkeys(SHIFTS, _check_integers),
    **dict.fromkeys(("slice_static", "index"), _check_keeps_dtype),
}


def _op(name: str, operands: str, shape: ShapeRule | None, traits: str = "", /, **attrs: Attr) -> OpDef:
    attrs["operand_constraints"] = Attr(Kind.CONSTRAINTS, None)
    return OpDef(
        f"ttir.{name}",
        tuple(operands.split()),
        shape,
        attrs,
        frozenset(traits.split()),
        check=_CHECKS.get(name),
    )


_CLAMP = {"min": Attr(Kind.NUMBER), "max": Attr(Kind.NUMBER)}
_REDUCE = {"keep_dim": Attr(Kind.BOOL), "dim_arg": Attr(Kind.I32_LIST, None)}
_DOT = {f"{role}_dims_{side}": _AXES for role in ("batch", "contract") for side in ("lhs", "rhs")}
_CONV_AXES = {
    f"{name}_dim": Attr(Kind.I64, i) for i, name in enumerate(("batch", "height", "width", "channel"))
}
_RANGE = {name: Attr(Kind.SI64) for name in ("start", "end", "step")}
_SHAPE = Attr(Kind.I32_ARRAY)

OPS = (
    *(_op(name, "input", shapes.same, "elementwise unary") for name in UNARY),
    *(_op(name, "lhs rhs", shapes.elementwise, "elementwise binary") for name in BINARY),
    _op("leaky_relu", "input", shapes.same, "elementwise unary", parameter=Attr(Kind.F32)),
    _op("where", "condition lhs rhs", shapes.elementwise, "elementwise"),
    _op("clamp_scalar", "input", shapes.same, "elementwise", **_CLAMP),
    _op("clamp_tensor", "input min max", shapes.elementwise, "elementwise"),
    _op("typecast", "input", shapes.same, "elementwise", conservative_folding=_FLAG),
    _op("transpose", "input", shapes.transpose, "movement", dim0=_DIM, dim1=_DIM),
    _op("permute", "input", shapes.permute, "movement", permutation=_AXES),
    _op("reshape", "input", shapes.reshape, "movement", shape=Attr(Kind.I32_LIST)),
    _op("squeeze", "input", shapes.squeeze, "movement", dim=_DIM),
    _op("unsqueeze", "input", shapes.unsqueeze, "movement", dim=_DIM),
    _op("broadcast", "input", shapes.broadcast, "movement", broadcast_dimensions=_AXES),
    _op(
        "repeat",
        "input",
        lambda inputs, attrs: shapes.repeated(inputs[0], attrs["repeat_dimensions"]),
        "movement",
        repeat_dimensions=_AXES,
    ),
    _op(
        "repeat_interleave", "input", shapes.repeat_interleave, "movement", repeats=Attr(Kind.UI32), dim=_DIM
    ),
    _op("slice_static", "input", shapes.slice_static, "movement", **SLICE_BOUNDS),
    _op(
        "index",
        "input",
        shapes.index,
        "movement",
        **dict.fromkeys(("dim", "begin", "end", "step"), Attr(Kind.I32)),
    ),
    _op("concat", "inputs*", shapes.concat, "movement", dim=_DIM),
    _op("pad", "input", shapes.pad, "movement", padding=Attr(Kind.I32_ARRAY), value=Attr(Kind.F32)),
    _op("reverse", "input", shapes.reverse, "movement", dimensions=_AXES),
    *(_op(name, "input", shapes.reduction, "reduction", **_REDUCE) for name in REDUCTIONS),
    _op("cumsum", "input", shapes.along_dim, dim=Attr(Kind.I64)),
    _op("softmax", "input", shapes.softmax, dimension=_DIM, numericStable=_FLAG),
    _op("matmul", "a b", shapes.matmul, **TRANSPOSES),
    _op("linear", "a b bias?", shapes.linear, **TRANSPOSES),
    _op("dot_general", "lhs rhs", shapes.dot_general, **_DOT),
    _op("embedding", "input weight", shapes.embedding),
    _op(
        "upsample2d",
        "input",
        windows.upsample2d,
        scale_factor=Attr(Kind.SI32_OR_ARRAY),
        mode=Attr(Kind.STRING, "nearest"),
    ),
    _op("conv2d", "input weight bias?", windows.conv2d, **_STEPS, groups=Attr(Kind.I32), **_CONV_AXES),
    _op("max_pool2d", "input", windows.pool2d, "pool", **_POOL),
    _op(
        "avg_pool2d",
        "input",
        windows.pool2d,
        "pool",
        **_POOL,
        count_include_pad=Attr(Kind.BOOL, True),
        divisor_override=Attr(Kind.I32, None),
    ),
    _op("layer_norm", "input weight? bias?", shapes.normalisation, "norm", **_NORM),
    _op("rms_norm", "input weight? bias?", shapes.normalisation, "norm", **_NORM),
    _op(
        "batch_norm_inference",
        "operand scale offset mean variance",
        shapes.batch_norm,
        "norm",
        epsilon=Attr(Kind.F32),
        dimension=Attr(Kind.I32),
    ),
    _op("constant", "", shapes.constant, "creation", value=Attr(Kind.DENSE)),
    _op("full", "", shapes.from_attribute, "creation", shape=_SHAPE, fill_value=Attr(Kind.NUMBER)),
    _op("zeros", "", shapes.from_attribute, "creation", shape=_SHAPE),
    _op("ones", "", shapes.from_attribute, "creation", shape=_SHAPE),
    _op("arange", "", None, "creation", **_RANGE, arange_dimension=Attr(Kind.I64)),
    _op("empty", "", None, "empty"),
    _op("to_layout", "input", shapes.same, "layout"),
)
