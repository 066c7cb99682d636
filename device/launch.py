"""Finds what runs an op, and runs it on values."""

from collections.abc import Mapping, Sequence

import numpy as np

from compiler.ir.analysis import last_uses
from compiler.ir.errors import UnsupportedError
from compiler.ir.graph import Function, Module, Op, Value
from compiler.ir.types import Array
from device.attributes import CONFIGURED, check_configs
from device.call import Call, Kernel

DEALLOCATE, LOAD_CACHED = "ttnn.deallocate", "ttcore.load_cached"
# What numpy raises for operands and attributes that do not fit together, if no verifier has caught that.
MISFITS = (ValueError, IndexError, TypeError, ArithmeticError)


def kernel_of(op: Op, kernels: Mapping[str, Kernel]) -> Kernel:
    kernel = kernels.get(op.name)
    if kernel is None:
        raise UnsupportedError("the device has no kernel for this op")
    if op.name in CONFIGURED:
        check_configs(op)
    return kernel


def functions_of(module: Module) -> dict[str, Function]:
    return {function.name: function for function in module.functions}


def callee_of(op: Op, functions: Mapping[str, Function]) -> Function:
    callee = functions[op.attrs["callee"]]
    if any(inner.name == LOAD_CACHED for inner in callee.ops):
        raise UnsupportedError("a const-eval function that calls another is not supported")
    return callee


def expiring(function: Function) -> dict[Op, list[Value]]:
    """The results that nothing needs once an op has run. A write only hands its operand on."""
    table: dict[Op, list[Value]] = {}
    for value, index in last_uses(function).items():
        if index == len(function.ops):
            continue
        op = function.ops[index]
        written = op.definition.writes
        if (written is None or op.operands[written] is not value) and value.storage.producer is not None:
            table.setdefault(op, []).append(value)
    return table


def launch(kernel: Kernel, call: Call, operands: Sequence[Array]) -> list[Array]:
    """The results, not yet rounded. Raises one of MISFITS."""
    computed, results = kernel(call, *operands), call.op.results
    arrays = list(map(np.asarray, computed)) if type(computed) is tuple else [np.asarray(computed)]
    if len(arrays) != len(results):
        raise ValueError(f"there are {len(arrays)} results, not {len(results)}")
    for index, array in enumerate(arrays):
        if array.shape != results[index].type.shape:
            raise ValueError(f"the result has shape {list(array.shape)}, not {list(results[index].shape)}")
    return arrays
