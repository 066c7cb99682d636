"""The values that a TTNN function computes on its way, found by what they are made from."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from compiler.ir.graph import Function, Module, Value
from compiler.ir.types import Array
from device.executor import interpret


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
            union = 0
            for operand in operands:
                union |= operand
            found.update(dict.fromkeys(op.results, union))
    return found


class Trace:
    """One run. Changes of layout and dtype are left out: they repeat their operands."""

    def __init__(self, module: Module, inputs: Sequence[Array]) -> None:
        entry = module.entry
        inner = [value for op in entry.ops if "layout" not in op.definition.traits for value in op.results]
        exposed = replace(entry, returns=[*entry.returns, *inner])
        functions = [exposed if function is entry else function for function in module.functions]
        arrays = interpret(replace(module, functions=functions), inputs)
        self.outputs = arrays[: len(entry.returns)]
        self.arrays = dict(zip(exposed.returns, arrays, strict=True))
        self._by_origin: dict[tuple[int, int], list[Value]] = defaultdict(list)
        made_from = origins(module, entry)
        for value in inner:
            self._by_origin[made_from[value], value.type.size].append(value)

    def candidates(self, origin: int, size: int) -> list[Value]:
        return self._by_origin.get((origin, size), [])
