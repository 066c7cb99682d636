"""Gives every TTIR value a layout. Ops work on tiles in DRAM; a signature keeps the layouts that it declares.

What goes to L1, by policy or by `operand_constraints`, is left to the planner, which knows what fits.
"""

from compiler.dialects import ttir
from compiler.dialects.builder import make_op
from compiler.ir.graph import Function, Module, Op, Value
from compiler.ir.types import DType, Layout
from compiler.passes.in_place import overwritten
from compiler.passes.rewrite import Context, Pass
from compiler.passes.ttnn_building import HOST, ROW_MAJOR, TILED

# These become conversions, which read any layout.
CONVERTING = ttir.having("layout", "cast")
_CONVOLUTIONS = frozenset(ttir.having("contraction")).intersection(ttir.having("window"))


def result_layout(op: Op) -> Layout:
    return TILED


def operand_layout(op: Op, index: int) -> Layout:
    """The layout that an op wants for an operand.

    A convolution's weight stays on the host, where it is prepared: tiled, each of its small filters would be
    padded to a whole tile.
    """
    return HOST if index == 1 and op.name in _CONVOLUTIONS else TILED


def state_layout(cache: Value) -> Layout:
    """The layout of an argument that is written in place.

    A write to a converted copy would not reach the caller.
    """
    return TILED


def _host_weights(function: Function) -> set[Value]:
    """The values that are read on the host and nowhere else."""
    weights = {op.operands[1] for op in function.ops if op.name in _CONVOLUTIONS}
    for op in function.ops if weights else ():
        weights.difference_update(x for i, x in enumerate(op.operands) if operand_layout(op, i) != HOST)
    return weights


def retype_result(op: Op, layout: Layout) -> None:
    """A destination holds its op's result, so the two have one type."""
    for result in op.results:
        result.type = result.type.with_layout(layout)
    if op.dest is not None:
        op.dest.type = op.result.type


def _boundary_layout(dtype: DType, role: str | None, context: Context) -> Layout:
    """Block floats exist in tiles only."""
    needs_tiles = dtype.is_block_float
    if context.options.profile == "ttnn-2025.01":
        return HOST._replace(tiled=True) if needs_tiles else HOST
    return ROW_MAJOR if role == "input" and not needs_tiles else TILED


def argument_layout(arg: Value, context: Context) -> Layout:
    return _boundary_layout(arg.dtype, arg.role, context)


def _assign(function: Function, context: Context) -> None:
    ops: list[Op] = []
    copies: dict[tuple[Value, Layout], Value] = {}

    def in_layout(value: Value, layout: Layout, rule: str) -> Value:
        if value.type.layout == layout:
            return value
        if (value, layout) not in copies:
            context.fired[rule] += 1
            ops.append(make_op("ttir.to_layout", (value,), (value.type.with_layout(layout),)))
            copies[value, layout] = ops[-1].result
        return copies[value, layout]

    declared, on_host, state = (
        context.signatures[function.name],
        _host_weights(function),
        overwritten(function),
    )
    for arg, type_ in zip(function.args, declared.args, strict=True):
        usual = HOST if arg in on_host else context.hook(argument_layout)(arg, context)
        if arg in state:
            usual = context.hook(state_layout)(arg)
        arg.type = arg.type.with_layout(type_.layout or usual)
    layout_for, retype = context.hook(result_layout), context.hook(retype_result)
    for op in function.ops:
        if op.name not in CONVERTING:
            op.operands = [
                in_layout(value, operand_layout(op, index), "convert-operand")
                for index, value in enumerate(op.operands)
            ]
        if "empty" in op.definition.traits:
            op.result.type = op.result.type.with_layout(TILED)
        else:
            retype(op, layout_for(op))
        ops.append(op)
    context.fired["tile-results"] += 1
    function.returns = [
        in_layout(
            value, type_.layout or _boundary_layout(value.dtype, None, context), "convert-returned-value"
        )
        for value, type_ in zip(function.returns, declared.results, strict=True)
    ]
    function.result_types = [value.type for value in function.returns]
    function.ops = ops


def _run(module: Module, context: Context) -> None:
    for function in module.functions:
        _assign(function, context)


PASS = Pass("assign-layouts", _run, ("convert-operand", "tile-results", "convert-returned-value"))
