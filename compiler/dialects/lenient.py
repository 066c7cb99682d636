"""Reads what it can of a function that has ops which we lack."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from compiler.dialects.reader import KNOWN_OPS, FunctionReader
from compiler.ir.attribute_parser import AttributeParser
from compiler.ir.errors import UnsupportedError
from compiler.ir.graph import Function, Value
from compiler.ir.op_parser import ParsedOp
from compiler.ir.parser import Argument, ParsedFunction
from compiler.ir.scanner import Span


class LenientReader(FunctionReader):
    """An op that we lack is left out: its results become arguments, and what only it read is returned.

    An op with regions or a syntax of its own ends the function, since the parser cannot get past it.
    """

    def __init__(self, attributes: AttributeParser, siblings: Mapping[str, ParsedFunction]) -> None:
        super().__init__(attributes, siblings)
        self._stand_ins: list[Value] = []

    def read(self, parsed: ParsedFunction) -> Function:
        self._stand_ins = []
        if isinstance(parsed.error, UnsupportedError):
            end = ParsedOp("func.return", [], [], {}, [], [], parsed.location)
            parsed = replace(parsed, ops=[*parsed.ops, end], error=None)
        function = super().read(replace(parsed, result_types=[]))
        function.args += self._stand_ins
        read = {*function.users(), *function.returns}
        function.returns += [value for op in function.ops for value in op.results if value not in read]
        function.result_types = [value.type for value in function.returns]
        return function

    def _admit(self, parsed: ParsedFunction) -> None:
        if parsed.error:
            raise parsed.error

    def _argument(self, arg: Argument) -> Value | None:
        with suppress(UnsupportedError):
            return super()._argument(arg)
        return None

    def _results(self, op: ParsedOp, operands: list[Value], callers: tuple[str, ...]) -> list[Value | None]:
        if op.name in KNOWN_OPS and len(operands) == len(op.operands):
            with suppress(UnsupportedError):
                return super()._results(op, operands, callers)
        return [self._stand_in(span) for span in op.result_types]

    def _stand_in(self, span: Span) -> Value | None:
        with suppress(UnsupportedError):
            self._stand_ins.append(Value(self._tensor_type(span)))
            return self._stand_ins[-1]
        return None
