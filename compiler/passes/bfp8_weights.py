"""Stores the weights of matmul and linear as bfp8, where they derive from parameters and constants."""

from compiler.dialects.builder import Builder
from compiler.ir.graph import Module, Value
from compiler.ir.types import BF16, BFP8, F32
from compiler.passes.rewrite import Context, Pass
from compiler.passes.ttnn_building import convert


def is_convertible(weight: Value) -> bool:
    return weight.dtype in (F32, BF16)


def _run(module: Module, context: Context) -> None:
    for function in module.functions:
        fixed = {arg for arg in function.args if arg.is_fixed}
        builder = Builder()
        for op in function.ops:
            if fixed.issuperset(op.operands):
                fixed.update(op.results)
            if op.name in ("ttnn.matmul", "ttnn.linear"):
                value, weight, *bias = op.operands
                if weight in fixed and context.hook(is_convertible)(weight):
                    op.operands = [value, convert(builder, weight, BFP8), *bias]
                    context.fired["weight-to-bfp8"] += 1
            builder.ops.append(op)
        function.ops = builder.ops


PASS = Pass("bfp8-weights", _run, ("weight-to-bfp8",), lambda options: options.bfp8_weights)
