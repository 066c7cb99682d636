"""Checks that a module is well formed. What each op demands is in its `OpDef`."""

from compiler.ir.errors import InvalidError, IRError, UnsupportedError
from compiler.ir.graph import Function, Module, Op, Value
from compiler.ir.programs import RUNNING_PROGRAMS, verify_programs


def verify(module: Module) -> None:
    """Raise InvalidError at the first thing that is wrong."""
    Verifier().verify(module)


class Verifier:
    """Verifies a module repeatedly. An op is checked against its `OpDef` only if it is new or changed."""

    def __init__(self) -> None:
        # All that `verify_op` saw of each op that passed: its record, attributes, and the types in and out.
        self._passed: dict[Op, list[object]] = {}

    def verify(self, module: Module) -> None:
        callees = {function.name: function for function in module.functions}
        for function in module.functions:
            self._verify_function(function, callees)

    def _verify_function(self, function: Function, callees: dict[str, Function]) -> None:
        passed, defined = self._passed, set(function.args)
        overwritten: set[Value] = set()
        for op in function.ops:
            try:
                definition = op.definition
                seen: list[object] = [definition, op.attrs, op.dest, op.regions]
                for value in op.operands if op.dest is None else op.inputs:
                    if value not in defined:
                        when = "after it was overwritten" if value in overwritten else "before its definition"
                        raise InvalidError(f"an operand is used {when}")
                    seen.append(value.type)
                for value in op.results:
                    defined.add(value)
                    seen.append(value.type)
                if passed.get(op) != seen:
                    for region in op.regions:
                        self._verify_function(region, callees)
                    verify_op(op)
                    passed[op] = seen
                if definition.writes is not None:
                    overwritten.add(op.operands[definition.writes])
                    defined -= overwritten
                if definition.is_call:
                    _verify_call(op, callees)
                elif op.name in RUNNING_PROGRAMS:
                    verify_programs(op, callees)
            except IRError as error:
                raise type(error)(error.cause, op.location, op.name) from None
        _verify_returns(function, defined)


def verify_op(op: Op) -> None:
    definition, shapes = op.definition, []
    if not op.attrs.keys() >= definition.attrs.keys():
        raise InvalidError(f"needs the attribute {min(definition.attrs.keys() - op.attrs.keys())}")
    for value in op.operands:
        shapes.append(value.type.shape)
        if value.type.dtype.quantization:
            _require_quantized(op)
    for value in op.results:
        if value.type.dtype.quantization:
            _require_quantized(op)
    least, most = definition.operand_range
    if not least <= len(op.operands) <= most:
        raise InvalidError(f"takes operands ({', '.join(definition.operands)}), but has {len(op.operands)}")
    if definition.results is not None and len(op.results) != definition.results:
        raise InvalidError(f"gives {definition.results} result(s), but declares {len(op.results)}")
    if definition.shape is not None:
        expected = definition.shape(shapes, op.attrs)
        for result in op.results:
            shape = result.type.shape
            if shape != expected and not (
                definition.drops_leading_ones and (1,) * (len(expected) - len(shape)) + shape == expected
            ):
                raise InvalidError(f"the result has shape {list(expected)}, but is declared {result.type}")
    if definition.shapes is not None:
        each = list(definition.shapes(shapes, op.attrs))
        if each != [result.type.shape for result in op.results]:
            declared = ", ".join(str(result.type) for result in op.results)
            raise InvalidError(f"the results have shapes {[*map(list, each)]}, but are declared {declared}")
    if definition.regions is not None and len(op.regions) != definition.regions:
        raise InvalidError(f"takes {definition.regions} region(s), but has {len(op.regions)}")
    if definition.writes is not None and op.operands[definition.writes].type != op.result.type:
        raise InvalidError(f"writes in place, so the result cannot be {op.result.type}")
    if op.dest is not None and op.dest.type != op.result.type:
        raise InvalidError(f"the destination is {op.dest.type}, but the result is {op.result.type}")
    if definition.check is not None:
        definition.check(op)


def _require_quantized(op: Op) -> None:
    if op.definition.traits.isdisjoint(("quantized", "empty")):
        raise UnsupportedError("is not supported on a quantised type")


def _verify_call(op: Op, callees: dict[str, Function]) -> None:
    name = op.attrs["callee"]
    callee = callees.get(name)
    if callee is None or not callee.const_eval:
        raise InvalidError(f"there is no function @{name}")
    if [value.type for value in op.operands] != [arg.type for arg in callee.args]:
        raise InvalidError(f"the operands do not match the arguments of @{name}")
    if [result.type for result in op.results] != callee.result_types:
        raise InvalidError(f"the results do not match those of @{name}")


def _verify_returns(function: Function, defined: set[Value]) -> None:
    returned, declared = [value.type for value in function.returns], function.result_types
    if not defined.issuperset(function.returns):
        cause = "a returned value is not defined, or has been overwritten"
    elif returned == declared:
        return
    elif len(returned) != len(declared):
        cause = f"returns {len(returned)} value(s), but declares {len(declared)}"
    else:
        given, wanted = next(pair for pair in zip(returned, declared, strict=True) if pair[0] != pair[1])
        cause = f"returns {given}, but the function declares {wanted}"
    raise InvalidError(cause, function.location, "func.return")
