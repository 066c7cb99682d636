"""Moves values into the dtypes that the device has. Booleans stay 0 or 1, and narrow integers still wrap."""

from collections.abc import Callable

import numpy as np

from compiler.dialects import ttir
from compiler.dialects.builder import Builder
from compiler.ir.attributes import Dense
from compiler.ir.graph import Function, Module, Op, Value
from compiler.ir.types import BF16, F32, F64, I1, I8, I16, I32, I64, UI32, UI64, DType, TensorType
from compiler.passes.idioms import cast, nonzero, with_scalar
from compiler.passes.rewrite import Context

STORED_AS = {I1: BF16, I8: I32, I16: I32, I64: I32, UI64: UI32, F64: F32}

# Their results are among their operands' values, or are 0 or 1, so they fit whatever dtype those had.
_CLOSED = frozenset(ttir.having("closed", "predicate"))
_ON_BOOLEANS = {
    "ttir.add": "ttir.logical_or",
    "ttir.multiply": "ttir.logical_and",
    # A one-bit value is kept by a shift of 0, and lost by any other.
    **{f"ttir.{name}_shift": "ttir.gt" for name in ("logical_left", "logical_right", "right")},
    **{f"ttir.bitwise_{name}": f"ttir.logical_{name}" for name in ("and", "or", "xor", "not")},
}


def _boolean_as_logical(op: Op, b: Builder, declared: DType) -> Value | None:
    if declared is not I1 or op.name not in _ON_BOOLEANS:
        return None
    return b.op(_ON_BOOLEANS[op.name], *op.operands)


def _keep_boolean(op: Op, b: Builder, declared: DType) -> Value | None:
    if declared is not I1:
        return None
    # A cast is tested in its source's dtype, in which no value has been rounded to 0.
    return cast(b, nonzero(b, op.operands[0] if op.name == "ttir.typecast" else b.insert(op)), BF16)


def _keep_wrapping(op: Op, b: Builder, declared: DType) -> Value | None:
    if declared not in (I8, I16):
        return None
    if op.name == "ttir.logical_right_shift":
        # The bits that extend the sign must not be shifted in.
        op.operands[0] = with_scalar(b, "ttir.bitwise_and", op.operands[0], (1 << declared.bits) - 1)
    spare = I32.bits - declared.bits
    return with_scalar(
        b, "ttir.right_shift", with_scalar(b, "ttir.logical_left_shift", b.insert(op), spare), spare
    )


# Each repair gets an op that is already retyped, and the dtype that its result had before.
_REPAIRS: dict[str, Callable[[Op, Builder, DType], Value | None]] = {
    "boolean-as-logical": _boolean_as_logical,
    "keep-boolean": _keep_boolean,
    "keep-wrapping": _keep_wrapping,
}
RULE_NAMES = ("retype", *_REPAIRS)


def run(module: Module, context: Context) -> None:
    for function in module.functions:
        declared = _retype(function)
        if declared:
            context.fired["retype"] += 1
            _repair(function, declared, context)


def _retype(function: Function) -> dict[Value, DType]:
    """Changes types in place, and gives the old dtypes. Layouts go too: a later pass assigns them."""
    declared = {}
    for value in function.values():
        shape, dtype, layout = value.type
        if dtype in STORED_AS or layout is not None:
            declared[value] = dtype
            value.type = TensorType(shape, STORED_AS.get(dtype, dtype))
    function.result_types = [value.type for value in function.returns]
    return declared


def _repair(function: Function, declared: dict[Value, DType], context: Context) -> None:
    b = Builder()
    replaced: dict[Value, Value] = {}
    for op in function.ops:
        op.operands = [replaced.get(value, value) for value in op.operands]
        if op.name == "ttir.constant":
            op.attrs = op.attrs | {"value": context.hook(stored_constant)(op.attrs["value"], op.result.dtype)}
        may_stray = len(op.results) == 1 and op.result in declared and op.name not in _CLOSED
        for name, repair in _REPAIRS.items() if may_stray else ():
            if (value := repair(op, b, declared[op.result])) is not None:
                replaced[op.result] = value
                context.fired[name] += 1
                break
        else:
            b.append(op)
    function.ops = b.ops
    function.returns = [replaced.get(value, value) for value in function.returns]


def stored_constant(dense: Dense, dtype: DType) -> Dense:
    """Integers saturate: front ends spell "no limit" as the end of i64."""
    if dtype is dense.dtype:
        return dense
    data = np.asarray(dense.data.clip(*dtype.limits)) if dense.dtype in (I64, UI64) else dense.data
    with np.errstate(all="ignore"):
        return Dense(dense.shape, dtype, data.astype(dtype.carrier, copy=False))
