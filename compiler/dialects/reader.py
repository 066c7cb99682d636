"""Turns a parsed function into a graph of the ops that we know."""

from collections.abc import Mapping
from typing import Any

from compiler.dialects import OPS, legacy
from compiler.dialects.builder import default_attrs, infer_op
from compiler.dialects.shapes import require
from compiler.ir.attribute_parser import AttributeParser
from compiler.ir.attributes import Attrs, Record, word_of
from compiler.ir.definition import OpDef
from compiler.ir.errors import InvalidError, IRError, UnsupportedError
from compiler.ir.graph import Function, Op, Value
from compiler.ir.kinds import conform
from compiler.ir.limits import MAX_FUNCTION_ELEMENTS, MAX_NESTING, MAX_OPS
from compiler.ir.op_parser import Dictionary, ParsedOp
from compiler.ir.parser import Argument, ParsedFunction
from compiler.ir.scanner import Span
from compiler.ir.types import Shape, TensorType
from compiler.ir.verifier import operand_range, verify_op

KNOWN_OPS = {*OPS, *legacy.RENAMED, "func.return", "func.call", "ttnn.get_device"}
_ROLES = ("input", "parameter", "constant")
_TOO_MANY_OPS = f"with its calls inlined, the module is past the limit of {MAX_OPS:,} ops"
_DEVICE = Record("device")
# Values by name. The device is None.
Scope = dict[str, Value | None]


def is_const_eval(parsed: ParsedFunction, attributes: AttributeParser) -> bool:
    span = parsed.attrs.get("tt.function_type")
    return "const_eval" in parsed.attrs or (span is not None and attributes.read(span) == "const_eval")


def _is_scratch(value: Value) -> bool:
    """Whether a value is an `empty` op's, perhaps moved since."""
    op = value.producer
    while op is not None and "layout" in op.definition.traits:
        op = op.operands[0].producer
    return op is not None and "empty" in op.definition.traits


def _has_destination(definition: OpDef, operands: list[Value], segments: Any, result: Shape) -> bool:
    least, most = operand_range(definition)
    if definition.results != 1 or len(operands) <= max(least, most == float("inf")) or not most:
        return False
    if "operandSegmentSizes" in definition.attrs and type(segments) is tuple:
        return len(segments) > len(definition.operands)
    # An `empty` of another shape is an operand like any other, such as the last of a concat.
    return len(operands) == most + 1 or (_is_scratch(operands[-1]) and operands[-1].shape == result)


class FunctionReader:
    """Reads the functions of one module. Calls are inlined, as tt-mlir's pipeline does first of all."""

    def __init__(self, attributes: AttributeParser, siblings: Mapping[str, ParsedFunction]) -> None:
        self._attributes = attributes
        self._siblings = siblings
        self._ops: list[Op] = []
        self._steps = 0
        # What each destination or overwritten operand holds once its op has written it.
        self._written: dict[Value, Value] = {}

    def read(self, parsed: ParsedFunction) -> Function:
        self._admit(parsed)
        self._ops, self._written = [], {}
        args = [self._argument(arg) for arg in parsed.args]
        returns = self._body(parsed, args, ())
        tensors = [arg for arg in args if arg is not None]
        values = [
            *tensors,
            *(value for op in self._ops if "empty" not in op.definition.traits for value in op.results),
        ]
        if sum(value.type.size for value in values) > MAX_FUNCTION_ELEMENTS:
            cause = (
                f"the function's tensors are together past the limit of {MAX_FUNCTION_ELEMENTS:,} elements"
            )
            raise InvalidError(cause, parsed.location)
        result_types = [self._tensor_type(span) for span in parsed.result_types]
        const_eval = is_const_eval(parsed, self._attributes)
        return Function(parsed.name, tensors, self._ops, returns, result_types, const_eval, parsed.location)

    def _admit(self, parsed: ParsedFunction) -> None:
        """Names all unknown ops first: a type or attribute that we lack is often only such an op's."""
        error = parsed.error
        if isinstance(error, InvalidError):
            raise error
        unknown = {op.name: op.location for op in reversed(parsed.ops) if op.name not in KNOWN_OPS}
        if unknown:
            first, *others = sorted(unknown, key=unknown.__getitem__)
            others += [error.op] if error and error.op else []
            rest = f", nor {'is' if len(others) == 1 else 'are'} {', '.join(others)}" if others else ""
            raise UnsupportedError(f"this op is not supported{rest}", unknown[first], first)
        if error:
            raise error

    def _argument(self, arg: Argument) -> Value | None:
        if self._attributes.read(arg.type) == _DEVICE:
            return None
        span = arg.attrs.get("ttcore.argument_type") or arg.attrs.get("tt.argument_type")
        role = word_of(self._attributes.read(span)) if span else None
        return Value(self._tensor_type(arg.type), None, role if role in _ROLES else None)

    def _tensor_type(self, span: Span) -> TensorType:
        type_ = self._attributes.read(span)
        if not isinstance(type_, TensorType):
            scanner = self._attributes.scanner
            cause = f"a value of type {scanner.text[span.start : span.end].strip()} is not supported"
            raise UnsupportedError(cause, scanner.location(span.start))
        return type_

    def _body(
        self, parsed: ParsedFunction, args: list[Value | None], callers: tuple[str, ...]
    ) -> list[Value]:
        scope: Scope = {arg.name: value for arg, value in zip(parsed.args, args, strict=True)}
        if len(scope) != len(args):
            raise InvalidError("each argument needs a name of its own", parsed.location)
        for op in parsed.ops:
            try:
                operands = self._operands(op, scope)
                if op.name == "func.return":
                    require(op is parsed.ops[-1], "must be the function's last op")
                    return list(map(self._latest, operands))
                self._define(op, scope, self._results(op, operands, (*callers, parsed.name)))
            except IRError as error:
                raise type(error)(error.cause, error.location or op.location, error.op or op.name) from None
        raise InvalidError(f"@{parsed.name} does not end with a return", parsed.location)

    def _operands(self, op: ParsedOp, scope: Scope) -> list[Value]:
        scanner, values = self._attributes.scanner, []
        types = op.operand_types
        require(
            len(types) == len(op.operands), f"has {len(op.operands)} operand(s), but {len(types)} type(s)"
        )
        for use, span in zip(op.operands, types, strict=True):
            if use.name not in scope:
                raise scanner.error(f"the value {use.name} is not defined", use.position)
            if (value := scope[use.name]) is not None:
                if value.type != (stated := self._tensor_type(span)):
                    raise scanner.error(f"{use.name} is {value.type}, but is used as {stated}", use.position)
                values.append(value)
        return values

    def _define(self, op: ParsedOp, scope: Scope, values: list[Value | None]) -> None:
        if op.results:
            require(
                len(op.results) == len(values), f"has {len(values)} result(s), but names {len(op.results)}"
            )
        for name, value in zip(op.results, values, strict=False):
            require(name not in scope, f"the value {name} is defined twice")
            scope[name] = value

    def _results(self, op: ParsedOp, operands: list[Value], callers: tuple[str, ...]) -> list[Value | None]:
        self._steps += 1
        require(self._steps <= MAX_OPS, _TOO_MANY_OPS)
        if op.name == "ttnn.get_device":
            return [None]
        types = [self._tensor_type(span) for span in op.result_types]
        attrs = self._attrs(op.attrs)
        if op.name != "func.call":
            return [*self._op(op, operands, attrs, types)]
        name = attrs.get("callee")
        callee = self._siblings.get(name) if isinstance(name, str) else None
        if callee is None:
            raise InvalidError(f"there is no function @{name}")
        if not callee.has_body or name in callers:
            raise UnsupportedError(f"a call of @{name}, which is external or recursive, is not supported")
        require(len(callers) < MAX_NESTING, f"calls nest deeper than the limit of {MAX_NESTING} levels")
        self._admit(callee)
        expected = [self._tensor_type(arg.type) for arg in callee.args]
        require([value.type for value in operands] == expected, f"the operands do not match @{name}")
        returns = self._body(callee, [*operands], callers)
        require([value.type for value in returns] == types, f"the results do not match @{name}")
        return [*returns]

    def _attrs(self, spans: Dictionary) -> Attrs:
        """A name with a dialect's prefix marks an annotation, which by MLIR's rules may be discarded."""
        read = self._attributes.read
        return {name: True if span is None else read(span) for name, span in spans.items() if "." not in name}

    def _op(
        self, parsed: ParsedOp, operands: list[Value], attrs: Attrs, types: list[TensorType]
    ) -> list[Value]:
        definition = OPS[legacy.RENAMED.get(parsed.name, parsed.name)]
        segments = attrs.pop("operand_segment_sizes", None) or attrs.pop("operandSegmentSizes", None)
        declared = types[0].shape if types else ()
        may_have_dest = parsed.name not in legacy.WITHOUT_DESTINATION
        has_dest = may_have_dest and _has_destination(definition, operands, segments, declared)
        dest = operands.pop() if has_dest else None
        operands = list(map(self._latest, operands))
        if "operandSegmentSizes" in definition.attrs and segments is not None:
            attrs["operandSegmentSizes"] = segments[:-1] if dest and type(segments) is tuple else segments
        draft = legacy.Draft(
            definition.name, attrs, operands[0].shape if operands else (), declared, has_dest
        )
        legacy.upgrade(draft)
        attrs = _conformed(definition, draft.attrs)
        if operands:
            operands[0] = self._reshape(operands[0], draft.input_shape, parsed)
        if definition.writes is not None:
            return self._write(Op(definition, operands, attrs, [], None), types, parsed)
        op = Op(definition, operands, attrs, types, dest, parsed.location)
        adapt = self._reshape if draft.reshapes_result else self._pad if draft.pads_result else None
        if adapt and len(types) == 1 and len(operands) >= operand_range(definition)[0]:
            op = infer_op(op.name, operands, attrs, types[0].dtype, layout=types[0].layout)
            op.dest = dest if dest and dest.type == op.result.type else None
            results = [adapt(self._append(op, parsed).result, draft.result_shape, parsed)]
        else:
            results = self._append(op, parsed).results
        if dest is not None:
            self._written[dest] = results[0]
        return results

    def _write(self, op: Op, declared: list[TensorType], parsed: ParsedOp) -> list[Value]:
        """An op that works in place. Older versions gave it a result, which names the same memory."""
        position = op.definition.writes
        assert position is not None
        require(position < len(op.operands), f"takes operands ({', '.join(op.definition.operands)})")
        target = op.operands[position]
        op.results = [Value(type_, op) for type_ in declared or [target.type]]
        self._written[target] = self._append(op, parsed).result
        return op.results[: len(declared)]

    def _latest(self, value: Value) -> Value:
        while value in self._written:
            value = self._written[value]
        return value

    def _reshape(self, value: Value, shape: Shape, parsed: ParsedOp) -> Value:
        return value if value.shape == shape else self._moved("reshape", value, {"shape": shape}, parsed)

    def _pad(self, value: Value, shape: Shape, parsed: ParsedOp) -> Value:
        """Along the one axis that has shrunk to a single element."""
        grown = [whole - part for whole, part in zip(shape, value.shape, strict=False) if whole != part]
        if len(shape) != value.type.rank or len(grown) != 1:
            raise InvalidError(f"the result has shape {list(value.shape)}, but is declared {list(shape)}")
        widths = (
            width for whole, part in zip(shape, value.shape, strict=True) for width in (0, whole - part)
        )
        return self._moved("pad", value, {"padding": tuple(widths), "value": 0.0}, parsed)

    def _moved(self, mnemonic: str, value: Value, attrs: Attrs, parsed: ParsedOp) -> Value:
        name = f"{parsed.name.partition('.')[0]}.{mnemonic}"
        return self._append(infer_op(name, [value], attrs, layout=value.type.layout), parsed).result

    def _append(self, op: Op, parsed: ParsedOp) -> Op:
        op.location = parsed.location
        verify_op(op)
        self._ops.append(op)
        return op


def _conformed(definition: OpDef, given: Attrs) -> Attrs:
    if unknown := [name for name in given if name not in definition.attrs]:
        raise UnsupportedError(f"the attribute {', '.join(unknown)} is not supported")
    attrs = default_attrs(definition) | {
        name: conform(name, definition.attrs[name].kind, value) for name, value in given.items()
    }
    if missing := [name for name in definition.attrs if name not in attrs]:
        raise InvalidError(f"needs the attribute {', '.join(missing)}")
    return attrs
