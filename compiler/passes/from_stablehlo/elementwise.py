"""Arithmetic, comparisons and the functions of real numbers."""

from math import inf, log

from compiler.ir.graph import Op, Value
from compiler.ir.types import I1
from compiler.passes.from_stablehlo.bits import total_order_key
from compiler.passes.from_stablehlo.building import compared, like, widened
from compiler.passes.idioms import cast, with_scalar
from compiler.passes.rewrite import Rewriter, Rules

RULES = Rules()

_COUNTERPARTS = {
    **{
        f"stablehlo.{name}": name
        for name in (
            *("abs", "sign", "log", "sqrt", "rsqrt", "cbrt", "tan", "tanh", "ceil", "floor"),
            *("add", "subtract", "multiply", "maximum", "minimum", "atan2", "reduce_precision"),
        )
    },
    **{f"chlo.{name}": name for name in ("acos", "asin", "asinh", "atan", "tan", "erf", "erfc")},
    "stablehlo.negate": "neg",
    "stablehlo.exponential": "exp",
    "stablehlo.exponential_minus_one": "expm1",
    "stablehlo.log_plus_one": "log1p",
    "stablehlo.logistic": "sigmoid",
    "stablehlo.sine": "sin",
    "stablehlo.cosine": "cos",
    "stablehlo.round_nearest_even": "round",
    "stablehlo.is_finite": "isfinite",
    "stablehlo.divide": "div",
    "stablehlo.power": "pow",
    "stablehlo.select": "where",
    "stablehlo.convert": "typecast",
}


@RULES.rule(*_COUNTERPARTS)
def import_one_to_one(op: Op, b: Rewriter) -> Value:
    return b.op(f"ttir.{_COUNTERPARTS[op.name]}", *op.operands, result_dtype=op.result.dtype, **op.attrs)


@RULES.rule("stablehlo.clamp")
def import_clamp(op: Op, b: Rewriter) -> Value:
    low, x, high = op.operands
    return b.op("ttir.clamp_tensor", x, low, high)


@RULES.rule("stablehlo.compare")
def import_compare(op: Op, b: Rewriter) -> Value:
    x, y = op.operands
    if op.attrs["compare_type"] == "TOTALORDER":
        x, y = total_order_key(b, x), total_order_key(b, y)
    return compared(b, op.attrs["comparison_direction"].lower(), x, y)


@RULES.rule("chlo.is_inf", "chlo.is_pos_inf", "chlo.is_neg_inf")
def infinity_test_to_comparison(op: Op, b: Rewriter) -> Value:
    x = b.op("ttir.abs", *op.operands) if op.name == "chlo.is_inf" else op.operands[0]
    return compared(b, "eq", x, -inf if op.name == "chlo.is_neg_inf" else inf)


@RULES.rule("chlo.square")
def square_to_multiply(op: Op, b: Rewriter) -> Value:
    return b.op("ttir.multiply", *op.operands * 2)


def _with_sign_of(b: Rewriter, x: Value, magnitude: Value) -> Value:
    return b.op("ttir.where", compared(b, "lt", x, 0), b.op("ttir.neg", magnitude), magnitude)


@RULES.rule("stablehlo.remainder")
def remainder_with_dividends_sign(op: Op, b: Rewriter) -> Value:
    """TTIR's has the divisor's sign. Floats go by magnitudes, which is exact; the least integer has none."""
    x, y = op.operands
    if x.dtype.is_float:
        return _with_sign_of(b, x, b.op("ttir.remainder", b.op("ttir.abs", x), b.op("ttir.abs", y)))
    floored = b.op("ttir.remainder", x, y)
    if x.dtype.kind == "unsigned":
        return floored
    signs_differ = b.op("ttir.logical_xor", compared(b, "lt", x, 0), compared(b, "lt", y, 0))
    is_off = b.op("ttir.logical_and", signs_differ, compared(b, "ne", floored, 0), result_dtype=I1)
    return b.op("ttir.where", is_off, b.op("ttir.subtract", floored, y), floored)


@RULES.rule("stablehlo.round_nearest_afz")
def round_halves_away(op: Op, b: Rewriter) -> Value:
    """Adding a half first would round too."""
    size = b.op("ttir.abs", *op.operands)
    whole = b.op("ttir.floor", size)
    goes_up = compared(b, "ge", b.op("ttir.subtract", size, whole), 0.5)
    return _with_sign_of(b, op.operands[0], b.op("ttir.add", whole, cast(b, goes_up, whole.dtype)))


# From here on, the square of a number swallows a 1 beside it in f32.
_LARGE = 2.0**12


@RULES.rule("chlo.cosh", "chlo.sinh")
def hyperbolic_to_exponentials(op: Op, b: Rewriter) -> Value:
    x = widened(b, op.operands[0])
    size = b.op("ttir.abs", x)
    # The result is finite a little further than exp is.
    root = b.op("ttir.exp", with_scalar(b, "ttir.multiply", size, 0.5))
    far = b.op("ttir.multiply", with_scalar(b, "ttir.multiply", root, 0.5), root)
    if op.name == "chlo.cosh":
        twice = b.op("ttir.add", b.op("ttir.exp", size), b.op("ttir.exp", b.op("ttir.neg", size)))
    else:
        twice = b.op("ttir.subtract", b.op("ttir.expm1", size), b.op("ttir.expm1", b.op("ttir.neg", size)))
    result = b.op("ttir.where", compared(b, "gt", size, 80), far, with_scalar(b, "ttir.multiply", twice, 0.5))
    return cast(b, result if op.name == "chlo.cosh" else _with_sign_of(b, x, result), op.result.dtype)


@RULES.rule("chlo.atanh")
def atanh_to_logarithms(op: Op, b: Rewriter) -> Value:
    x = widened(b, op.operands[0])
    twice = b.op("ttir.subtract", b.op("ttir.log1p", x), b.op("ttir.log1p", b.op("ttir.neg", x)))
    return cast(b, with_scalar(b, "ttir.multiply", twice, 0.5), op.result.dtype)


@RULES.rule("chlo.acosh")
def acosh_to_logarithm(op: Op, b: Rewriter) -> Value:
    x = widened(b, op.operands[0])
    above = with_scalar(b, "ttir.subtract", x, 1)
    root = b.op("ttir.sqrt", b.op("ttir.multiply", above, with_scalar(b, "ttir.add", x, 1)))
    near = b.op("ttir.log1p", b.op("ttir.add", above, root))
    far = b.op("ttir.add", b.op("ttir.log", x), like(b, x, log(2)))
    return cast(b, b.op("ttir.where", compared(b, "gt", x, _LARGE), far, near), op.result.dtype)
