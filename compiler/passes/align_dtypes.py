"""Gives each op one dtype for operands and result, and makes every conversion a typecast."""

from compiler.dialects import ttir
from compiler.ir.graph import Op, Value
from compiler.ir.types import F32, F64, I1, I64, DType
from compiler.passes.idioms import cast, rebuild
from compiler.passes.matching import contracted_extent
from compiler.passes.rewrite import Rewriter, Rules

RULES = Rules()

FLOAT_ONLY = frozenset(
    f"ttir.{name}"
    for name in (
        *("exp", "expm1", "log", "log1p", "sqrt", "rsqrt", "cbrt", "reciprocal", "sin", "cos", "tan", "tanh"),
        *("erf", "sigmoid", "hardsigmoid", "gelu", "silu", "mish", "leaky_relu", "atan2", "softmax"),
        *("layer_norm", "rms_norm", "batch_norm_inference"),
    )
)
# These take integers too, but work in floats: a result of another dtype must not pass through the operands'.
_IN_FLOATS = frozenset(
    f"ttir.{name}" for name in ("mean", "avg_pool2d", "upsample2d", "matmul", "linear", "conv2d")
)
_CONVERTING = ("ttir.typecast", "ttir.to_layout")
# Their first operand selects, and may have any dtype.
_SELECTING = ("ttir.where", "ttir.embedding")


def _works_in_floats(op: Op) -> bool:
    if op.name == "ttir.dot_general":
        return contracted_extent(op) != 1
    return op.name in FLOAT_ONLY or op.name in _IN_FLOATS


def _working_dtype(op: Op, data: list[Value]) -> DType:
    """The operands decide how an op computes; its result is converted afterwards. Block floats only store."""
    dtypes = {value.dtype for value in data}
    floats = {dtype for dtype in dtypes if dtype.is_float}
    if not floats and _works_in_floats(op):
        return F32
    if floats:
        floats = {F32 if dtype.is_block_float else dtype for dtype in floats}
        return F64 if F64 in floats else floats.pop() if len(dtypes - {I1}) == 1 else F32
    widest = [dtype for dtype in dtypes if dtype.bits == max(other.bits for other in dtypes)]
    return widest[0] if len(widest) == 1 else I64


@RULES.rule(*(op.name for op in ttir.OPS if op.operands and op.name not in _CONVERTING))
def cast_to_one_dtype(op: Op, b: Rewriter) -> Value | None:
    if op.name == "ttir.argmax":
        (x,) = op.operands
        return rebuild(b, op, cast(b, x, F32)) if x.dtype.is_block_float else None
    first = int(op.name in _SELECTING)
    data, result = op.operands[first:], op.results[0].type.dtype
    works_in_result = not result.is_block_float if result.is_float else op.name not in FLOAT_ONLY
    if works_in_result and {value.type.dtype for value in data} == {result}:
        return None
    dtype = _working_dtype(op, data)
    operands = *op.operands[:first], *(cast(b, value, dtype) for value in data)
    return cast(b, rebuild(b, op, *operands, result_dtype=dtype), result)
