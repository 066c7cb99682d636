"""Frees each tensor after its last use, arguments included."""

from compiler.dialects import OPS
from compiler.dialects.builder import default_attrs
from compiler.ir.analysis import last_uses
from compiler.ir.graph import Function, Module, Op, Value
from compiler.passes.rewrite import Context, Pass

_DEALLOCATE = OPS["ttnn.deallocate"]
_ATTRS = default_attrs(_DEALLOCATE)


def freed_by(op: Op) -> Value | None:
    """The operand that an op frees itself."""
    config = op.attrs.get("conv2d_config")
    if op.definition.frees or (config is not None and config.get("deallocate_activation")):
        return op.operands[0]
    return None


def _deallocate(function: Function, context: Context) -> None:
    last = last_uses(function)
    if function.const_eval:
        # A cached function only borrows its arguments.
        last.update(dict.fromkeys(function.args, len(function.ops)))
    frees_itself = context.hook(freed_by)
    ops: list[Op] = []
    for index, op in enumerate(function.ops):
        ops.append(op)
        freed, writes = frees_itself(op), op.definition.writes
        # The memory of an overwritten operand lives on as the result.
        overwritten = None if writes is None else op.operands[writes]
        values = op.inputs + op.results
        if len(values) > 2 or not op.results:
            # A value that stands twice among the operands is freed once, in the place of the second.
            values = [*reversed(dict.fromkeys(reversed(values)))]
        for value in values:
            if last[value] == index and value is not freed and value is not overwritten:
                ops.append(Op(_DEALLOCATE, [value], _ATTRS, ()))
    if after_use := len(ops) - len(function.ops):
        context.fired["free-after-last-use"] += after_use
    unused = [Op(_DEALLOCATE, [arg], _ATTRS, ()) for arg in function.args if arg not in last]
    if unused:
        context.fired["free-unused-argument"] += len(unused)
    function.ops = unused + ops


def _run(module: Module, context: Context) -> None:
    for function in module.functions:
        _deallocate(function, context)


PASS = Pass("deallocate", _run, ("free-after-last-use", "free-unused-argument"))
