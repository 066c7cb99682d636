"""Tells what a body of comparisons does, by trying it on every order that its arguments can have."""

import operator
from collections.abc import Callable, Sequence
from math import isnan
from typing import Any

from compiler.ir.graph import Function, Op, Value
from compiler.passes.matching import made_by

_STEPS: dict[str, Callable[..., Any]] = {
    "and": operator.and_,
    "or": operator.or_,
    "not": operator.not_,
    "maximum": max,
    "minimum": min,
    "select": lambda condition, if_true, if_false: if_true if condition else if_false,
}


def _number(value: Value) -> float | None:
    op = made_by(value, "stablehlo.constant")
    return op.attrs["value"].data.item() if op is not None and not value.shape else None


def _canonicalised(value: Value) -> Value:
    """x for JAX's select(x == 0, 0, x) and select(x != x, NaN, x), which move nothing in an order."""
    select = made_by(value, "stablehlo.select")
    check = None if select is None else made_by(select.operands[0], "stablehlo.compare")
    if select is None or check is None:
        return value
    (x, other), direction = check.operands, check.attrs["comparison_direction"]
    number = _number(select.operands[1])
    is_zero = direction == "EQ" and number == _number(other) == 0
    is_nan = direction == "NE" and other is x and number is not None and isnan(number)
    return x if (is_zero or is_nan) and _canonicalised(select.operands[2]) is x else value


def _step(op: Op, operands: list[Any]) -> Any:
    """None if `op` does more than order."""
    name = op.name.removeprefix("stablehlo.")
    kinds = [value[0] if isinstance(value, tuple) else "truth" for value in operands]
    if None in operands or len(set(kinds[-2:])) != 1:
        return None
    if name == "compare":
        return getattr(operator, op.attrs["comparison_direction"].lower())(*operands)
    takes_truth = name not in ("maximum", "minimum")
    return _STEPS[name](*operands) if name in _STEPS and (kinds[0] == "truth" or not takes_truth) else None


def outcome(body: Function, arguments: Sequence[tuple[int, int]]) -> list[Any]:
    """Each argument is (the operand that it is from, its rank there). A result that is not known is None."""
    known: dict[Value, Any] = dict(zip(body.args, arguments, strict=True))
    for op in body.ops:
        for result in op.results:
            source = _canonicalised(result)
            known[result] = _step(op, [known[x] for x in op.operands]) if source is result else known[source]
    return [known[value] for value in body.returns]
