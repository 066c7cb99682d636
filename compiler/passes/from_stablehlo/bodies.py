"""The regions of StableHLO ops: what a body is known to do, and its ops applied to whole tensors."""

from collections.abc import Sequence

from compiler.dialects.builder import Builder
from compiler.ir.graph import Function, Op, Value
from compiler.ir.types import I1, Shape
from compiler.passes.from_stablehlo.building import refuse
from compiler.passes.idioms import broadcast

CALLS = ("stablehlo.composite", "stablehlo.outlined")
_COMBINERS = {"add": "sum", "multiply": "prod", "maximum": "max", "minimum": "min"}
_ON_BOOLEANS = {
    "add": "max",
    "maximum": "max",
    "or": "max",
    "multiply": "min",
    "minimum": "min",
    "and": "min",
}


def inline(b: Builder, body: Function, arguments: Sequence[Value]) -> list[Value]:
    values = dict(zip(body.args, arguments, strict=True))
    for op in body.ops:
        b.append(op.clone(values))
    return [values[value] for value in body.returns]


def on_each_element(b: Builder, body: Function, arguments: Sequence[Value], shape: Shape) -> list[Value]:
    """A body that takes scalars, on tensors that broadcast to `shape`."""
    values = {arg: broadcast(b, value, shape) for arg, value in zip(body.args, arguments, strict=True)}
    for op in body.ops:
        operands, traits = [values[value] for value in op.operands], op.definition.traits
        if any(value.shape for value in (*op.operands, *op.results)):
            refuse(op, "a tensor inside a body that works on scalars")
        if op.name in CALLS:
            results = on_each_element(b, op.regions[0], operands, shape)
        elif "creation" in traits:
            results = [broadcast(b, b.insert(op.clone({})), shape)]
        elif "movement" in traits:
            results = operands[:1]
        elif "elementwise" in traits or op.name == "stablehlo.bitcast_convert":
            types = [op.result.type.with_shape(shape)]
            results = b.append(Op(op.definition, operands, op.attrs, types, location=op.location))
        else:
            refuse(op, "it inside a body that works on scalars")
        values.update(zip(op.results, results, strict=True))
    return [values[value] for value in body.returns]


def combiners(body: Function) -> list[str] | None:
    """For each result "sum", "prod", "max" or "min", if it is just that of its own two arguments."""
    found = []
    for index, value in enumerate(body.returns):
        op, table = value.producer, _ON_BOOLEANS if value.dtype is I1 else _COMBINERS
        word = None if op is None else table.get(op.name.removeprefix("stablehlo."))
        if op is None or word is None or set(op.operands) != set(body.args[index :: len(body.returns)]):
            return None
        found.append(word)
    return found
