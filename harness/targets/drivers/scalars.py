"""The scalar ops of MLIR's arith and math dialects. An integer is held as its unsigned bits."""

import operator
from collections.abc import Callable
from functools import cache
from typing import Any

import ml_dtypes
import numpy as np
from scipy import special

_FLOAT_TYPES = {"f16": "float16", "f32": "float32", "f64": "float64", "bf16": "bfloat16"}
_ORDERS = (operator.eq, operator.gt, operator.ge, operator.lt, operator.le, operator.ne)
_INTEGER_ORDERS = (operator.eq, operator.ne, *(operator.lt, operator.le, operator.gt, operator.ge) * 2)
_ON_FLOATS: dict[str, Callable[..., Any]] = {
    **{name: getattr(np, name) for name in ("exp", "expm1", "log", "log1p", "sqrt", "cbrt", "floor", "ceil")},
    **{name: getattr(np, name) for name in ("sin", "cos", "tan", "tanh", "copysign")},
    "addf": np.add,
    "subf": np.subtract,
    "mulf": np.multiply,
    "divf": np.divide,
    "remf": np.fmod,
    "negf": np.negative,
    "maximumf": np.maximum,
    "minimumf": np.minimum,
    "maxnumf": np.fmax,
    "minnumf": np.fmin,
    "absf": np.abs,
    "powf": np.power,
    "atan2": np.arctan2,
    "roundeven": np.rint,
    "erf": special.erf,
    "extf": float,
    "truncf": float,
    "rsqrt": lambda x: 1 / np.sqrt(x),
    "round": lambda x: np.trunc(x) + np.copysign(abs(x - np.trunc(x)) >= 0.5, x),
    "uitofp": float,
    "sitofp": float,
}
_ON_INTEGERS: dict[str, Callable[..., Any]] = {
    "addi": operator.add,
    "subi": operator.sub,
    "muli": operator.mul,
    "andi": operator.and_,
    "ori": operator.or_,
    "xori": operator.xor,
    "divui": operator.floordiv,
    "remui": operator.mod,
    "absi": abs,
    "ctpop": int.bit_count,
    "maxsi": max,
    "maxui": max,
    "minsi": min,
    "minui": min,
    "shrui": operator.rshift,
    "shrsi": operator.rshift,
    **dict.fromkeys(("extsi", "extui", "trunci", "index_cast", "index_castui", "fptosi", "fptoui"), int),
    "shli": lambda x, y: x << min(y, 64),
    "divsi": lambda x, y: abs(x) // abs(y) * (1 if (x < 0) == (y < 0) else -1),
    "remsi": lambda x, y: abs(x) % abs(y) * (-1 if x < 0 else 1),
}
_SIGNED = frozenset(("maxsi", "minsi", "divsi", "remsi", "extsi", "index_cast", "sitofp", "absi"))


@cache
def width(type_: str) -> int | None:
    """The bits of an integer type, or None for another type."""
    digits = type_.lstrip("su").removeprefix("i")
    return 64 if type_ == "index" else int(digits) if digits.isdecimal() else None


@cache
def storage(type_: str) -> np.dtype[Any]:
    if bits := width(type_):
        return np.dtype(f"u{max(bits // 8, 1)}")
    name = _FLOAT_TYPES.get(type_) or type_.lower().replace("f8", "float8_", 1)
    if not hasattr(ml_dtypes, name) and not hasattr(np, name):
        raise NotImplementedError(type_)
    return np.dtype(getattr(ml_dtypes, name, name))


def signed(value: int, type_: str) -> int:
    bits = width(type_) or 64
    return value - (value >> (bits - 1) << bits)


def rounded(value: Any, type_: str) -> Any:
    bits = width(type_)
    return int(value) % (1 << bits) if bits else np.float64(storage(type_).type(value))


def compute(name: str, operands: list[Any], source: str, result: str, predicate: int | None) -> Any:
    """`source` is the first operand's type. Raises NotImplementedError, also where the result is poison."""
    if name == "select":
        return operands[1] if operands[0] else operands[2]
    if name == "bitcast":
        return rounded(np.array(operands[0], storage(source)).view(storage(result)).item(), result)
    if predicate is not None and name == "cmpf":
        # The predicates are: false, six ordered ones, ordered, six unordered ones, unordered, true.
        if np.isnan(operands).any():
            return int(predicate >= 8)
        return int(
            predicate in (7, 15) if predicate in (0, 7, 14, 15) else _ORDERS[(predicate - 1) % 7](*operands)
        )
    if name in _SIGNED or (name == "cmpi" and predicate in range(2, 6)):
        operands = [signed(value, source) for value in operands]
    elif name == "shrsi":
        operands = [signed(operands[0], source), operands[1]]
    if predicate is not None and name == "cmpi":
        return int(_INTEGER_ORDERS[predicate](*operands))
    if (function := _ON_FLOATS.get(name) or _ON_INTEGERS.get(name)) is None:
        raise NotImplementedError(name)
    try:
        return rounded(function(*operands), result)
    except (ArithmeticError, ValueError):
        raise NotImplementedError(name) from None
