"""The values that a function computes on its way, found by what they are made from."""

from collections import defaultdict
from collections.abc import Sequence
from functools import reduce
from operator import or_
from tempfile import TemporaryFile
from typing import NamedTuple
from weakref import finalize

import numpy as np

from compiler.dialects.contract import Contract
from compiler.ir.graph import Function, Module, Value
from compiler.ir.types import Array
from device.launch import expiring
from harness.judging.stepwise import by_reference, steps, without_calls
from harness.targets.executors.device import Device

_MOST_BYTES_IN_MEMORY = 2**27


def origins(module: Module, function: Function, of_args: Sequence[int] | None = None) -> dict[Value, int]:
    """For each value, the arguments that go into it, as a bit set."""
    bits = [1 << index for index in range(len(function.args))] if of_args is None else of_args
    found = dict(zip(function.args, bits, strict=True))
    for op in function.ops:
        operands = [found[value] for value in op.operands]
        if op.definition.is_call:
            callee = module.function(op.attrs["callee"])
            inner = origins(module, callee, operands)
            found.update(zip(op.results, (inner[value] for value in callee.returns), strict=True))
        else:
            found.update(dict.fromkeys(op.results, reduce(or_, operands, 0)))
    return found


class _Spilled(NamedTuple):
    offset: int
    dtype: np.dtype[np.generic]


class Recording:
    """One run. Past a limit, values go to a file, so that memory does not grow with depth."""

    def __init__(self, module: Module, inputs: Sequence[Array]) -> None:
        self.outputs: list[Array] = []
        self._origins = origins(module, module.entry)
        self._arrays: dict[Value, Array | _Spilled] = dict(zip(module.entry.args, inputs, strict=True))
        self._by_origin: dict[tuple[int, int], list[Value]] = defaultdict(list)
        self._bytes = 0
        self._file = TemporaryFile()  # noqa: SIM115
        finalize(self, self._file.close)

    def add(self, value: Value, array: Array) -> None:
        self._by_origin[self._origins[value], value.type.size].append(value)
        self._bytes += array.nbytes
        if self._bytes <= _MOST_BYTES_IN_MEMORY or not array.size:
            self._arrays[value] = array
        else:
            self._arrays[value] = _Spilled(self._file.seek(0, 2), array.dtype)
            self._file.write(np.ascontiguousarray(array).data)
            self._file.flush()

    def array(self, value: Value) -> Array:
        held = self._arrays[value]
        if isinstance(held, _Spilled):
            mapped = np.memmap(self._file, held.dtype, "r", held.offset, (value.type.size,))
            return np.asarray(mapped).reshape(value.shape)
        return held

    def made_from(self, origin: int, size: int) -> list[Value]:
        return self._by_origin.get((origin, size), [])


def record_on_device(module: Module, inputs: Sequence[Array], device: Device) -> Recording:
    """Changes of layout and dtype are left out: they repeat their operands."""
    recording = Recording(module, inputs)

    def observe(value: Value, array: Array) -> None:
        if value.producer is not None and "layout" not in value.producer.definition.traits:
            recording.add(value, array)

    recording.outputs = device.interpret(module, inputs, observe)
    return recording


def record_source(module: Module, inputs: Sequence[Array], contract: Contract) -> Recording:
    """What a right machine might compute: each op's results are rounded before the next op reads them."""
    function = without_calls(module)
    recording, expired = Recording(Module([function]), inputs), expiring(function)
    live = dict(zip(function.args, inputs, strict=True))
    for op, _, _ in steps(function, live, by_reference(contract)):
        for value in op.results:
            recording.add(value, live[value])
        for value in expired.get(op, ()):
            del live[value]
    recording.outputs = [live[value] for value in function.returns]
    return recording
