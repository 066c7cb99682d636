"""Gives each op one dtype for operands and result, and makes every conversion a typecast."""

from collections.abc import Collection

from compiler.dialects import ttir
from compiler.ir.graph import Op, Value
from compiler.ir.types import F32, F64, I1, I64, DType
from compiler.passes.idioms import cast, rebuild
from compiler.passes.matching import PREDICATES
from compiler.passes.rewrite import Rewriter, Rules

RULES = Rules()

_FLOAT_ONLY = frozenset(
    f"ttir.{name}"
    for name in (
        *("exp", "expm1", "log", "log1p", "sqrt", "rsqrt", "cbrt", "reciprocal", "sin", "cos", "tan", "tanh"),
        *("erf", "sigmoid", "hardsigmoid", "gelu", "silu", "mish", "leaky_relu", "atan2", "softmax"),
        *("layer_norm", "rms_norm", "batch_norm_inference"),
    )
)
_CONVERTING = ("ttir.typecast", "ttir.to_layout", "ttir.argmax")
# Their first operand selects, and may have any dtype.
_SELECTING = ("ttir.where", "ttir.embedding")


def _common(dtypes: Collection[DType]) -> DType:
    """A dtype that holds the values of all, as far as there is one."""
    numeric = set(dtypes) - {I1}
    if len(numeric) <= 1:
        return next(iter(numeric), I1)
    if any(dtype.is_float for dtype in numeric):
        return F64 if F64 in numeric else F32
    if len({dtype.kind for dtype in numeric}) > 1:
        return I64
    return max(numeric, key=lambda dtype: dtype.bits)


def _working_dtype(op: Op, data: list[Value]) -> DType:
    operands, result = _common([value.dtype for value in data]), op.result.dtype
    if op.name in PREDICATES:
        return operands
    if op.name in _FLOAT_ONLY and not operands.is_float:
        return F32
    # Integer operands mean integer arithmetic, and float ones float arithmetic, whatever the result is.
    same_kind = operands is I1 or operands.is_float == result.is_float
    return _common((operands, result)) if same_kind else operands


@RULES.rule(*(op.name for op in ttir.OPS if op.operands and op.name not in _CONVERTING))
def cast_to_one_dtype(op: Op, b: Rewriter) -> Value | None:
    first = int(op.name in _SELECTING)
    data, result = op.operands[first:], op.result.dtype
    if all(value.dtype is result for value in data) and (result.is_float or op.name not in _FLOAT_ONLY):
        return None
    dtype = _working_dtype(op, data)
    operands = *op.operands[:first], *(cast(b, value, dtype) for value in data)
    return cast(b, rebuild(b, op, *operands, result_dtype=dtype), result)
