"""The two ways to run a TTNN module: on the device, or for its values alone."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from compiler.ir.chip import Chip
from compiler.ir.errors import InvalidError, UnsupportedError
from compiler.ir.graph import Function, Module
from compiler.ir.types import Array, TensorType
from device.attributes import request_of
from device.call import Call
from device.formats import convert
from device.kernels import KERNELS
from device.launch import DEALLOCATE, LOAD_CACHED, MISFITS, callee_of, functions_of, kernel_of, launch
from device.machine import Machine, Violation
from device.profiles import Profile

__all__ = ["Run", "Violation", "execute", "interpret"]


class Run(NamedTuple):
    """`outputs` is None after a dry run, or if a real run would have stopped. `executed` has real types."""

    outputs: list[Array] | None
    violations: list[Violation]
    executed: list[tuple[str, TensorType]]


def execute(
    module: Module,
    inputs: Sequence[Array] | None,
    profile: Profile,
    chip: Chip,
    function: Function | None = None,
) -> Run:
    """Run `function`, by default the entry. With no inputs, follow only types, rules and memory.

    Raises UnsupportedError for an op or attribute that the device lacks.
    """
    function = function or module.entry
    machine = Machine(module, profile, chip, computing=inputs is not None)
    with np.errstate(all="ignore"):
        values = [None] * len(function.args) if inputs is None else _checked(function, inputs)
        arguments = [
            machine.upload(arg.type, array) for arg, array in zip(function.args, values, strict=True)
        ]
        returned = machine.run(function, arguments)
        outputs = [slot.tensor.values() for slot in returned if slot.tensor is not None]
    return Run(outputs if machine.computing else None, machine.violations, machine.executed)


def interpret(module: Module, inputs: Sequence[Array]) -> list[Array]:
    """The entry's values by the stock kernels, with every declared type believed and no rule applied."""
    with np.errstate(all="ignore"):
        return _evaluate(functions_of(module), module.entry, _checked(module.entry, inputs))


def _checked(function: Function, inputs: Sequence[Array]) -> list[Array]:
    given, declared = [np.shape(array) for array in inputs], [arg.shape for arg in function.args]
    if given != declared:
        raise InvalidError(
            f"@{function.name} takes shapes {declared}, but was given {given}", function.location
        )
    return [np.asarray(array) for array in inputs]


def _evaluate(functions: dict[str, Function], function: Function, inputs: Sequence[Array]) -> list[Array]:
    values = {arg: convert(array, arg.dtype) for arg, array in zip(function.args, inputs, strict=True)}
    for op in function.ops:
        if op.name == DEALLOCATE:
            continue
        operands = [values[value] for value in op.operands]
        try:
            if op.name == LOAD_CACHED:
                arrays = _evaluate(functions, callee_of(op, functions), operands)
            else:
                call = Call(op, [value.type for value in op.operands], request_of(op))
                arrays = launch(kernel_of(op, KERNELS), call, operands)
        except UnsupportedError as error:
            raise UnsupportedError(error.cause, op.location, op.name) from None
        except MISFITS as error:
            raise InvalidError(f"cannot run: {error}", op.location, op.name) from None
        for result, array in zip(op.results, arrays, strict=True):
            values[result] = convert(array, result.dtype)
    return [values[value] for value in function.returns]
