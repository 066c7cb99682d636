"""A TTNN module as Python statements that call ttnn and the helpers of `standalone/official_ttnn.py`."""

from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

from compiler.dialects import ttnn
from compiler.ir.errors import UnsupportedError
from compiler.ir.graph import Function, Module, Op, Value
from compiler.ir.types import Array, TensorType
from device.launch import DEALLOCATE, LOAD_CACHED, callee_of, functions_of
from harness.targets.ttnn_api.calls import Code, call_of, invoke, tensor

_PREPARING = {f"ttnn.{name}" for name in ttnn.PREPARING}


class Statement(NamedTuple):
    """One call. `op` is None for the upload of an argument."""

    code: str
    op: Op | None
    operands: Sequence[Code]
    results: Sequence[Code]


class Program:
    """The entry function, with names of its own and its const-eval functions inlined.

    The arguments at the positions `read_later` are never deallocated.
    Raises UnsupportedError for a module that ttnn's Python API cannot express.
    """

    def __init__(self, module: Module, inputs: Sequence[Array], read_later: Sequence[int] = ()) -> None:
        entry = module.entry
        if entry.mesh is not None:
            raise UnsupportedError("the official ttnn is run on one chip, but this program needs a mesh")
        self.statements: list[Statement] = []
        self.types: dict[str, TensorType] = {}
        self._functions = functions_of(module)
        self._numbers = count()
        # Cached tensors, and weights that a convolution is left to prepare, outlive their deallocation.
        self._kept: set[Code] = set()
        self.arguments = [
            self._assign(tensor(array, arg.type), None, (), [arg])[0]
            for arg, array in zip(entry.args, inputs, strict=True)
        ]
        self._kept.update(self.arguments[index] for index in read_later)
        self.returns = self._inline(entry, self.arguments)

    def _assign(
        self, call: Code, op: Op | None, operands: Sequence[Code], values: Sequence[Value]
    ) -> list[Code]:
        names = [Code(f"v{next(self._numbers)}") for _ in values]
        code = f"{', '.join(names)} = {call}" if names else call
        self.statements.append(Statement(code, op, operands, names))
        self.types.update({name: value.type for name, value in zip(names, values, strict=True)})
        return names

    def _inline(self, function: Function, arguments: Sequence[Code]) -> list[Code]:
        names = dict(zip(function.args, arguments, strict=True))
        for op in function.ops:
            operands = [names[value] for value in op.operands]
            if op.name == DEALLOCATE:
                if operands[0] not in self._kept:
                    self._assign(invoke(DEALLOCATE, *operands, force=op.attrs["force"]), op, operands, ())
                continue
            if op.name == LOAD_CACHED:
                results = self._inline(callee_of(op, self._functions), operands)
                self._kept.update(results)
            elif op.name in _PREPARING:
                results = operands
                self._kept.update(results)
            else:
                results = self._assign(call_of(op, operands), op, operands, op.results)
                if (written := op.definition.writes) is not None and operands[written] in self._kept:
                    self._kept.update(results)
            names.update(zip(op.results, results, strict=True))
        return [names[value] for value in function.returns]
