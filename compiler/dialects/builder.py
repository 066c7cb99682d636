"""Makes ops by name, with default attributes filled in and the result type worked out."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from compiler.dialects import OPS
from compiler.ir.attributes import REQUIRED, Attrs
from compiler.ir.definition import OpDef
from compiler.ir.graph import Function, Op, Value
from compiler.ir.types import DType, Layout, Shape, TensorType

# Where the result's dtype is not the first operand's.
_DTYPE_OPERAND = {f"{dialect}.{name}": 1 for dialect in ("ttir", "ttnn") for name in ("where", "embedding")}


@cache
def default_attrs(definition: OpDef) -> Attrs:
    return {name: attr.default for name, attr in definition.attrs.items() if attr.default is not REQUIRED}


def make_op(
    name: str,
    operands: Sequence[Value],
    result_types: Sequence[TensorType],
    /,
    regions: tuple[Function, ...] = (),
    **attrs: Any,
) -> Op:
    """An op whose result types the caller knows."""
    definition = OPS[name]
    return Op(definition, list(operands), default_attrs(definition) | attrs, result_types, regions=regions)


def infer_op(
    name: str,
    operands: Sequence[Value],
    attrs: Attrs,
    dtype: DType | None = None,
    shape: Shape | None = None,
    layout: Layout | None = None,
) -> Op:
    """An op with one result. Raises InvalidError if the operands and attributes do not fit together."""
    definition = OPS[name]
    attrs = default_attrs(definition) | attrs
    if definition.shape is not None:
        shape = definition.shape([value.type.shape for value in operands], attrs)
    assert shape is not None, f"{name} needs a result shape"
    if dtype is None:
        dtype = operands[_DTYPE_OPERAND.get(name, 0)].type.dtype
    return Op(definition, list(operands), attrs, (TensorType(shape, dtype, layout),))


class Builder:
    """Collects ops in order. The `result_` keywords say what cannot be inferred; the rest are attributes."""

    def __init__(self) -> None:
        self.args: list[Value] = []
        self.ops: list[Op] = []

    def argument(self, shape: Shape, dtype: DType, role: str | None = None) -> Value:
        self.args.append(Value(TensorType(shape, dtype), None, role))
        return self.args[-1]

    def insert(self, op: Op) -> Value:
        self.ops.append(op)
        return op.results[0]

    def op(
        self,
        name: str,
        /,
        *operands: Value,
        result_dtype: DType | None = None,
        result_shape: Shape | None = None,
        result_layout: Layout | None = None,
        **attrs: Any,
    ) -> Value:
        return self.insert(infer_op(name, operands, attrs, result_dtype, result_shape, result_layout))

    def function(self, *returns: Value, name: str = "main") -> Function:
        return Function(name, self.args, self.ops, list(returns), [value.type for value in returns])
