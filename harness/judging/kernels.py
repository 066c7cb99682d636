"""Names the kernel that goes wrong where every pass is right."""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from compiler.ir.errors import IRError
from compiler.ir.graph import Function, Module, Op
from compiler.ir.types import Array
from harness.generators.case import Case
from harness.judging.stepwise import steps, without_calls
from harness.targets.toolchain import Toolchain

# The ops of each of these classes run on one kernel.
_SHARED_KERNELS = ("binary", "unary", "reduction")


def guilty_kernel(target: Toolchain, compiled: Module, case: Case) -> str | None:
    """Of the first op that gives, alone on the device, other values than it stands for."""
    function = without_calls(compiled)
    arrays = dict(zip(function.args, case.inputs, strict=True))

    def interpret(alone: Function, inputs: list[Array]) -> list[Array]:
        return target.executor.interpret(replace(compiled, functions=[alone]), inputs)

    with suppress(IRError):
        for op, alone, inputs in steps(function, arrays, interpret):
            got = target.executor.execute(replace(compiled, functions=[alone]), inputs, case.options).outputs
            pairs = zip(got or (), op.results, strict=False)
            if not all(np.array_equal(array, arrays[value], equal_nan=True) for array, value in pairs):
                return _kernel_of(op)
    return None


def _kernel_of(op: Op) -> str:
    name = next((kind for kind in _SHARED_KERNELS if kind in op.definition.traits), op.name.partition(".")[2])
    layouts = (value.type.layout for value in op.operands)
    return name + "-sharded" * any(layout is not None and layout.memory.is_sharded for layout in layouts)
