"""The TTIR ops, with tt-mlir's names, operands and attributes."""

from math import prod

from compiler.dialects import families, shapes, windows
from compiler.dialects.records import (
    DIM,
    OFF,
    ON,
    SEGMENTS,
    Declared,
    axis,
    check_keeps_dtype,
    per_axis,
    stating,
    ttir_op,
)
from compiler.dialects.shapes import require
from compiler.ir.attributes import Attr, Kind
from compiler.ir.definition import NONZERO, NOT_NEGATIVE, POSITIVE, RESULT, Domain, OpDef
from compiler.ir.graph import Op
from compiler.ir.types import I32

# The f32 nearest to 1e-5, as an attribute holds it.
DEFAULT_EPSILON = 9.999999747378752e-06


def _unary(names: str, traits: str, domain: Domain | None = None, /, **attrs: Declared) -> list[OpDef]:
    return [
        stating(
            ttir_op(name, "input", shapes.same, f"elementwise unary {traits}", **attrs),
            domains={"input": domain} if domain else {},
        )
        for name in names.split()
    ]


def _binary(names: str, traits: str = "", /, **domains: Domain) -> list[OpDef]:
    return [
        stating(ttir_op(name, "lhs rhs", shapes.elementwise, f"elementwise binary {traits}"), domains=domains)
        for name in names.split()
    ]


def _reductions(names: str, traits: str = "") -> list[OpDef]:
    attrs: dict[str, Declared] = {"keep_dim": Attr(Kind.BOOL), "dim_arg": axis(Kind.I32_LIST, None)}
    return [
        ttir_op(name, "input", shapes.reduction, f"reduction {traits}", **attrs) for name in names.split()
    ]


def _check_arange(op: Op) -> None:
    start, end, step, dim = (op.attrs[name] for name in ("start", "end", "step", "arange_dimension"))
    require(step != 0, "step must not be 0")
    require(0 <= dim < op.result.type.rank, f"arange_dimension {dim} is out of range")
    require(0 < (end - start) // step == op.result.shape[dim], "the range does not fill arange_dimension")


def _check_integers(op: Op) -> None:
    require(not any(value.dtype.is_float for value in (*op.operands, op.result)), "takes integers only")


def _matmul_terms(op: Op) -> int:
    return op.operands[1].shape[-2:][-1 if op.attrs["transpose_b"] else 0]


def _dot_terms(op: Op) -> int:
    return prod(op.operands[0].shape[dim] for dim in op.attrs["contract_dims_lhs"])


_ELEMENTWISE = (
    *_unary("abs", "idempotent"),
    *_unary("neg", "involution"),
    *_unary("sign", "idempotent closed"),
    *_unary("exp expm1", "real"),
    *_unary("log", "real", POSITIVE),
    *_unary("log1p", "real", Domain(low=-1, is_open=True)),
    *_unary("sqrt", "real", NOT_NEGATIVE),
    *_unary("rsqrt", "real", POSITIVE),
    *_unary("cbrt", "real"),
    *_unary("reciprocal", "real involution", NONZERO),
    *_unary("sin cos tan", "real"),
    *_unary("tanh", "real activation"),
    *_unary("erf", "real"),
    *_unary("floor ceil", "rounding idempotent closed"),
    *_unary("round", "rounding idempotent closed patched"),
    *_unary("isfinite", "predicate"),
    *_unary("relu relu6", "activation idempotent closed"),
    *_unary("sigmoid hardsigmoid gelu silu mish", "real activation"),
    *_unary("logical_not", "predicate logical"),
    *_unary("bitwise_not", "bitwise involution"),
    *_binary("add", "commutative"),
    *_binary("subtract"),
    *_binary("multiply", "commutative product"),
    *_binary("div remainder", rhs=NONZERO),
    *_binary("pow", lhs=POSITIVE),
    *_binary("atan2", "real"),
    *_binary("minimum maximum", "commutative closed"),
    *_binary("logical_and logical_or logical_xor", "commutative predicate logical"),
    *_binary("bitwise_and bitwise_or bitwise_xor", "commutative bitwise"),
    *(
        stating(shift, _check_integers, limits={"rhs": lambda op, position: op.result.dtype.bits})
        for shift in _binary("logical_left_shift logical_right_shift right_shift", "bitwise shift")
    ),
    *_binary("eq ne", "commutative predicate comparison"),
    *_binary("lt le gt ge", "predicate comparison"),
    *_unary("leaky_relu", "real", parameter=Attr(Kind.F32)),
    stating(
        ttir_op("where", "condition lhs rhs", shapes.elementwise, "elementwise closed"),
        selectors=("condition",),
    ),
    stating(
        ttir_op(
            "clamp_scalar", "input", shapes.same, "elementwise", min=Attr(Kind.NUMBER), max=Attr(Kind.NUMBER)
        ),
        elements=("min", "max"),
    ),
    ttir_op("clamp_tensor", "input min max", shapes.elementwise, "elementwise closed"),
    ttir_op("typecast", "input", shapes.same, "elementwise cast", conservative_folding=OFF),
)

_COPY, _FLAT = "movement closed", "movement closed flat"
_AXES, _COUNTS = axis(Kind.I64_ARRAY), per_axis(Kind.I64_ARRAY)
_BOUNDS = dict.fromkeys(("begins", "ends", "step"), per_axis(Kind.I32_LIST))
_SPAN = dict.fromkeys(("begin", "end", "step"), Attr(Kind.I32))
_MOVEMENT = (
    ttir_op("transpose", "input", shapes.transpose, _COPY, dim0=DIM, dim1=DIM),
    ttir_op("permute", "input", shapes.permute, _COPY, permutation=_AXES),
    ttir_op("reshape", "input", shapes.reshape, _FLAT, shape=per_axis(Kind.I32_LIST, of=RESULT)),
    ttir_op("squeeze", "input", shapes.squeeze, _FLAT, dim=DIM),
    ttir_op("unsqueeze", "input", shapes.unsqueeze, _FLAT, dim=axis(Kind.SI32, of=RESULT)),
    ttir_op("broadcast", "input", shapes.broadcast, _COPY, broadcast_dimensions=_COUNTS),
    ttir_op(
        "repeat",
        "input",
        lambda inputs, attrs: shapes.repeated(inputs[0], attrs["repeat_dimensions"]),
        _COPY,
        repeat_dimensions=_COUNTS,
    ),
    ttir_op("repeat_interleave", "input", shapes.repeat_interleave, _COPY, repeats=Attr(Kind.UI32), dim=DIM),
    stating(ttir_op("slice_static", "input", shapes.slice_static, _COPY, **_BOUNDS), check_keeps_dtype),
    stating(ttir_op("index", "input", shapes.index, _COPY, dim=axis(Kind.I32), **_SPAN), check_keeps_dtype),
    ttir_op("concat", "inputs*", shapes.concat, _COPY, dim=DIM),
    stating(
        ttir_op(
            "pad", "input", shapes.pad, "movement", padding=per_axis(Kind.I32_ARRAY), value=Attr(Kind.F32)
        ),
        elements=("value",),
    ),
    ttir_op("reverse", "input", shapes.reverse, _COPY, dimensions=_AXES),
)

_TRANSPOSES = {"transpose_a": OFF, "transpose_b": OFF}
_DOT = {
    f"{role}_dims_{side}": axis(Kind.I64_ARRAY, of=side)
    for role in ("batch", "contract")
    for side in ("lhs", "rhs")
}
_SIZES = Attr(Kind.I32_OR_ARRAY)
_STEPS = {"stride": _SIZES, "padding": _SIZES, "dilation": _SIZES}
_POOL = {"kernel": _SIZES, **_STEPS, "ceil_mode": Attr(Kind.BOOL)}
_CONV = {
    **_STEPS,
    "groups": Attr(Kind.I32),
    **{f"{name}_dim": Attr(Kind.I64, i) for i, name in enumerate(("batch", "height", "width", "channel"))},
}
_NORM = {"normalized_shape": Attr(Kind.I64_ARRAY), "epsilon": Attr(Kind.F32, DEFAULT_EPSILON), **SEGMENTS}
_LAYERS = (
    *_reductions("sum mean"),
    *_reductions("max min", "closed"),
    *_reductions("prod"),
    *(stating(argmax, dtypes=(I32,)) for argmax in _reductions("argmax", "positions")),
    *_reductions("reduce_and reduce_or", "predicate logical"),
    ttir_op("cumsum", "input", shapes.along_dim, "scan", dim=axis(Kind.I64)),
    ttir_op("softmax", "input", shapes.softmax, "real", dimension=DIM, numericStable=OFF),
    stating(ttir_op("matmul", "a b", shapes.matmul, "contraction", **_TRANSPOSES), terms=_matmul_terms),
    stating(ttir_op("linear", "a b bias?", shapes.linear, "contraction", **_TRANSPOSES), terms=_matmul_terms),
    stating(ttir_op("dot_general", "lhs rhs", shapes.dot_general, "contraction", **_DOT), terms=_dot_terms),
    stating(
        ttir_op("embedding", "input weight", shapes.embedding, "closed"),
        selectors=("input",),
        limits={"input": lambda op, position: op.operands[1].shape[-2]},
    ),
    ttir_op(
        "upsample2d",
        "input",
        windows.upsample2d,
        scale_factor=Attr(Kind.SI32_OR_ARRAY),
        mode=Attr(Kind.STRING, "nearest"),
    ),
    stating(
        ttir_op("conv2d", "input weight bias?", windows.conv2d, "contraction window", **_CONV),
        terms=lambda op: prod(op.operands[1].shape[1:]),
    ),
    ttir_op("max_pool2d", "input", windows.pool2d, "pool window closed", **_POOL),
    ttir_op(
        "avg_pool2d",
        "input",
        windows.pool2d,
        "pool window",
        **_POOL,
        count_include_pad=ON,
        divisor_override=Attr(Kind.I32, None),
    ),
    ttir_op("layer_norm", "input weight? bias?", shapes.normalisation, "norm real", **_NORM),
    ttir_op("rms_norm", "input weight? bias?", shapes.normalisation, "norm real", **_NORM),
    stating(
        ttir_op(
            "batch_norm_inference",
            "operand scale offset mean variance",
            shapes.batch_norm,
            "norm real",
            epsilon=Attr(Kind.F32),
            dimension=axis(Kind.I32),
        ),
        domains={"variance": POSITIVE},
    ),
)

_SHAPE = per_axis(Kind.I32_ARRAY, of=RESULT)
_RANGE = dict.fromkeys(("start", "end", "step"), Attr(Kind.SI64))
_CREATION = (
    ttir_op("constant", "", shapes.constant, "creation closed", value=Attr(Kind.DENSE)),
    stating(
        ttir_op("full", "", shapes.from_attribute, "creation", shape=_SHAPE, fill_value=Attr(Kind.NUMBER)),
        elements=("fill_value",),
    ),
    ttir_op("zeros", "", shapes.from_attribute, "creation closed", shape=_SHAPE),
    ttir_op("ones", "", shapes.from_attribute, "creation closed", shape=_SHAPE),
    stating(
        ttir_op("arange", "", None, "creation", **_RANGE, arange_dimension=axis(Kind.I64, of=RESULT)),
        _check_arange,
    ),
    ttir_op("empty", "", None, "empty closed"),
    ttir_op("to_layout", "input", shapes.same, "layout closed"),
)

CORE = {op.name.removeprefix("ttir."): op for op in (*_ELEMENTWISE, *_MOVEMENT, *_LAYERS, *_CREATION)}
OPS = (*CORE.values(), *families.records("ttir"))


def having(*traits: str) -> tuple[str, ...]:
    """The full names of the ops that have one of the traits."""
    return tuple(op.name for op in OPS if not op.traits.isdisjoint(traits))


def _short_names(trait: str) -> tuple[str, ...]:
    return tuple(name for name, op in CORE.items() if trait in op.traits and name != "leaky_relu")


UNARY, BINARY, COMPARISONS, SHIFTS, REDUCTIONS = map(
    _short_names, ("unary", "binary", "comparison", "shift", "reduction")
)
