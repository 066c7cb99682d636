"""TTNN modules written op by op: `p.relu(p.input([1, -1]))`, and then `p.run(value)`."""

import numpy as np

from compiler.dialects.builder import Builder, make_op
from compiler.ir.attributes import Record
from compiler.ir.chip import WORMHOLE
from compiler.ir.graph import Module
from compiler.ir.types import F32, Layout, Memory, TensorType
from device.executor import execute
from device.formats import convert
from device.profiles import PROFILES

TILES, ROWS = Layout(True, Memory.DRAM), Layout(False, Memory.DRAM)
L1_TILES, HOST = Layout(True, Memory.L1), Layout(False, Memory.HOST)
TODAY, EARLY = "ttnn-0.81", "ttnn-2025.01"


def record(*words, **fields):
    return Record("", (*(("", word) for word in words), *fields.items()))


class Program:
    def __init__(self):
        self.builder = Builder()
        self.inputs = []
        self.helpers = []

    def input(self, values, dtype=F32, layout=TILES):
        """A tuple is a shape, filled with ones."""
        self.inputs.append(convert(np.ones(values) if isinstance(values, tuple) else np.array(values), dtype))
        value = self.builder.argument(self.inputs[-1].shape, dtype)
        value.type = value.type.with_layout(layout)
        return value

    def __getattr__(self, name):
        def add(*operands, to=None, layout=TILES, **attrs):
            return self.builder.op(f"ttnn.{name}", *operands, result_dtype=to, result_layout=layout, **attrs)

        return add

    def several(self, name, operands, results, layout=TILES, **attrs):
        """An op whose `results` are given as (shape, dtype)."""
        op = make_op(f"ttnn.{name}", operands, [TensorType(*result, layout) for result in results], **attrs)
        self.builder.ops.append(op)
        return op.results

    def free(self, *values, force=False):
        self.builder.ops += [make_op("ttnn.deallocate", [value], [], force=force) for value in values]

    def cached(self, helper, result, *operands):
        function = helper.builder.function(result, name=f"helper {len(self.helpers)}")
        function.const_eval = True
        self.helpers.append(function)
        return self.builder.insert(
            make_op("ttcore.load_cached", operands, [result.type], callee=function.name)
        )

    def module(self, *returns):
        return Module([*self.helpers, self.builder.function(*returns)])

    def run(self, *returns, profile=TODAY, chip=WORMHOLE):
        return execute(self.module(*returns), self.inputs, PROFILES[profile], chip)

    def broken(self, *returns, **options):
        """The names of the rules that a run breaks."""
        return [violation.rule for violation in self.run(*returns, **options).violations]

    def value(self, value):
        run = self.run(value)
        assert [violation for violation in run.violations if violation.kind != "leak"] == []
        return run.outputs[0]
