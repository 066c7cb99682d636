"""StableHLO as a graph of expressions, and its text. What no result needs is never printed."""

import itertools
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from compiler.ir.types import DType, Shape, TensorType

_serials = itertools.count()


@dataclass(frozen=True, slots=True, eq=False)
class Tensor:
    """An op's last result, or an argument if `op` is empty. `unused` are the types of the results before it.

    `body` is printed as the op's region, or as the function that `attributes` call `@BODY`.
    """

    op: str
    operands: Sequence["Tensor"]
    shape: Shape
    dtype: DType
    attributes: str = ""
    body: "Block | None" = None
    unused: tuple[TensorType, ...] = ()
    # Compilers match some patterns op by op, so ops are printed in the order in which they were made.
    serial: int = field(default_factory=_serials.__next__)

    @property
    def rank(self) -> int:
        return len(self.shape)

    @property
    def type(self) -> str:
        return str(TensorType(self.shape, self.dtype))


class Block(NamedTuple):
    args: Sequence[Tensor]
    results: Sequence[Tensor]


def argument(shape: Shape, dtype: DType, attributes: str = "") -> Tensor:
    return Tensor("", (), shape, dtype, attributes)


def trace(body: Callable[..., Tensor | Sequence[Tensor]], like: Iterable[Tensor]) -> Block:
    """The block that applies `body` to arguments of the types of `like`."""
    args = [argument(tensor.shape, tensor.dtype) for tensor in like]
    results = body(*args)
    return Block(args, [results] if isinstance(results, Tensor) else results)


def print_stablehlo(main: Block) -> str:
    printer = _Printer()
    printer.function("public @main", main)
    return "\n".join(("module {", *reversed(printer.functions), "}\n"))


class _Printer:
    def __init__(self) -> None:
        self.functions: list[str] = []
        self._names: dict[Tensor, str] = {}
        self._numbers = itertools.count()

    def function(self, name: str, block: Block) -> None:
        head = f"  func.func {name}({self._declare(block.args)}) -> ({_types(block.results)}) {{"
        self.functions.append("\n".join((head, *self._block(block, "    ", "return"), "  }")))

    def _declare(self, args: Sequence[Tensor]) -> str:
        self._names.update({arg: f"%arg{number}" for number, arg in enumerate(args, len(self._names))})
        return ", ".join(f"{self._names[arg]}: {arg.type}{arg.attributes}" for arg in args)

    def _block(self, block: Block, indent: str, terminator: str) -> list[str]:
        needed, waiting = set(block.args), list(block.results)
        while waiting:
            tensor = waiting.pop()
            if tensor not in needed:
                needed.add(tensor)
                waiting.extend(tensor.operands)
        ops = sorted(needed.difference(block.args), key=lambda tensor: tensor.serial)
        lines = [self._op(tensor, indent) for tensor in ops]
        results = f" {self._uses(block.results)} : {_types(block.results)}" if block.results else ""
        return [*lines, indent + terminator + results]

    def _op(self, tensor: Tensor, indent: str) -> str:
        name = self._names[tensor] = f"%{next(self._numbers)}"
        if not tensor.operands:
            return f"{indent}{name} = {tensor.op} {tensor.attributes} : {tensor.type}"
        attributes, region, result = tensor.attributes, "", tensor.type
        if tensor.body is not None and "@BODY" in attributes:
            callee = f"@decomposition{name[1:]}"
            attributes = attributes.replace("@BODY", callee)
            self.function(f"private {callee}", tensor.body)
        elif tensor.body is not None:
            head = f"{indent}^bb0({self._declare(tensor.body.args)}):"
            lines = self._block(tensor.body, f"{indent}  ", "stablehlo.return")
            region = "\n".join((" ({", head, *lines, indent + "})"))
        if tensor.unused:
            self._names[tensor] = f"{name}#{len(tensor.unused)}"
            name += f":{len(tensor.unused) + 1}"
            result = f"({', '.join(map(str, tensor.unused))}, {result})"
        call = f'"{tensor.op}"({self._uses(tensor.operands)}){region}{attributes and f" {{{attributes}}}"}'
        return f"{indent}{name} = {call} : ({_types(tensor.operands)}) -> {result}"

    def _uses(self, tensors: Sequence[Tensor]) -> str:
        return ", ".join(self._names[tensor] for tensor in tensors)


def _types(tensors: Sequence[Tensor]) -> str:
    return ", ".join(tensor.type for tensor in tensors)
