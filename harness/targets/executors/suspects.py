"""Finds the op on which the official ttnn and the simulated device differ."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace

import numpy as np

from compiler.ir.errors import IRError
from compiler.ir.graph import Module
from compiler.ir.subgraph import cut
from compiler.ir.types import Array, DType
from device.executor import interpret
from device.formats import convert
from harness.targets.ttnn_api.program import Program


def suspect_op(module: Module, program: Program, real: Mapping[str, Array]) -> tuple[str, str]:
    """Each op runs on the operands that it had on ttnn, so an early error is not blamed on a later op."""
    _, name, line = max(_differences(module, program, real), key=lambda each: each[0], default=(0, "", ""))
    return name, line


def _differences(
    module: Module, program: Program, real: Mapping[str, Array]
) -> Iterator[tuple[float, str, str]]:
    for statement in program.statements:
        if (op := statement.op) is None or not op.results or "empty" in op.definition.traits:
            continue
        alone, sources = cut(module.entry, [op], op.results)
        names = dict(zip(op.operands, statement.operands, strict=True))
        with suppress(IRError, KeyError):
            results = interpret(replace(module, functions=[alone]), [real[names[each]] for each in sources])
            for ours, name in zip(results, statement.results, strict=True):
                if (errors := _errors(real[name], ours, program.types[name].dtype)).any():
                    index = np.unravel_index(errors.argmax(), errors.shape)
                    place = f"{op.name} gives {real[name][index]} at {list(map(int, index))}"
                    yield float(errors.max()), op.name, f"{place}, and {ours[index]} on the simulated device"


def _errors(theirs: Array, ours: Array, dtype: DType) -> Array:
    """The distance between each two elements, in steps of their dtype."""
    theirs, ours = np.asarray(theirs, np.float64), np.asarray(ours, np.float64)
    if dtype.is_integer:
        return np.where(theirs == ours, 0, np.inf)
    # The smallest power of two that changes 1 when it is added.
    steps = 2.0 ** -np.arange(24)
    step = steps[convert(1 + steps, dtype) != 1][-1] if not dtype.is_block_float else 2.0**-6
    with np.errstate(all="ignore"):
        errors = np.abs(theirs - ours) / (np.maximum(np.abs(theirs), np.abs(ours)) * step)
    is_same = (theirs == ours) | np.isnan(theirs) & np.isnan(ours)
    return np.where(is_same, 0, np.nan_to_num(errors, nan=np.inf))
