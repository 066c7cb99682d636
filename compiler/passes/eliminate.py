"""Removes the ops whose results nothing needs, and those that repeat an earlier one."""

from compiler.ir.graph import Module, Op, Value
from compiler.passes.rewrite import Context, Pass


def _dead_code(module: Module, context: Context) -> None:
    for function in module.functions:
        if removed := function.remove_dead_ops():
            context.fired["dead-op"] += removed


def _key(op: Op) -> tuple[object, ...]:
    # 0.0 and -0.0 are equal, but are not the same fill.
    attrs = [value.hex() if isinstance(value, float) else value for value in op.attrs.values()]
    return op.name, *(result.type for result in op.results), *op.operands, *op.regions, *op.attrs, *attrs


def _common_subexpressions(module: Module, context: Context) -> None:
    for function in module.functions:
        seen: dict[tuple[object, ...], Op] = {}
        replaced: dict[Value, Value] = {}
        for op in function.ops:
            if replaced:
                op.operands = [replaced.get(value, value) for value in op.operands]
            # Each destination is a buffer of its own.
            if "empty" in op.definition.traits or op.definition.has_effects:
                continue
            if (first := seen.setdefault(_key(op), op)) is not op:
                replaced.update(zip(op.results, first.results, strict=True))
        if replaced:
            context.fired["repeated-op"] += len(replaced)
            function.returns = [replaced.get(value, value) for value in function.returns]
            function.remove_dead_ops()


DCE = Pass("dce", _dead_code, ("dead-op",))
CSE = Pass("cse", _common_subexpressions, ("repeated-op",))
