"""Frees each tensor after its last use, arguments included."""

from compiler.dialects import OPS
from compiler.dialects.builder import default_attrs
from compiler.ir.graph import Function, Module, Op, Value
from compiler.passes.rewrite import Context, Pass

_DEALLOCATE = OPS["ttnn.deallocate"]
_ATTRS = default_attrs(_DEALLOCATE)


def freed_by(op: Op) -> Value | None:
    """The operand that an op frees itself."""
    config = op.attrs.get("conv2d_config")
    if op.name == "ttnn.deallocate" or (config is not None and config.get("deallocate_activation")):
        return op.operands[0]
    return None


def _deallocate(function: Function, context: Context) -> None:
    # Walking backwards, the first sight of a value is its last use. A cached function borrows its arguments.
    seen = {*function.returns, *(function.args if function.const_eval else ())}
    frees_itself = context.hook(freed_by)
    backwards: list[Op] = []

    def free_unseen(values: list[Value], rule: str) -> None:
        for value in reversed(values):
            if value not in seen:
                seen.add(value)
                backwards.append(Op(_DEALLOCATE, [value], _ATTRS, ()))
                context.fired[rule] += 1

    for op in reversed(function.ops):
        if (freed := frees_itself(op)) is not None:
            seen.add(freed)
        free_unseen(op.inputs + op.results, "free-after-last-use")
        backwards.append(op)
    free_unseen(function.args, "free-unused-argument")
    function.ops = backwards[::-1]


def _run(module: Module, context: Context) -> None:
    for function in module.functions:
        _deallocate(function, context)


PASS = Pass("deallocate", _run, ("free-after-last-use", "free-unused-argument"))
