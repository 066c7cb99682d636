"""Checks that a module is well formed. What each op demands is in its `OpDef`."""

from functools import cache

from compiler.ir.errors import InvalidError, IRError
from compiler.ir.graph import Function, Module, Op, OpDef, Value


def verify(module: Module) -> None:
    """Raise InvalidError at the first thing that is wrong."""
    for function in module.functions:
        verify_function(function, module)


def verify_function(function: Function, module: Module) -> None:
    defined = set(function.args)
    for op in function.ops:
        try:
            if not defined.issuperset(op.inputs):
                raise InvalidError("an operand is used before its definition")
            verify_op(op)
            if op.definition.results is None:
                _verify_call(op, module)
        except IRError as error:
            raise type(error)(error.cause, op.location, op.name) from None
        defined.update(op.results)
    _verify_returns(function, defined)


def verify_op(op: Op) -> None:
    definition = op.definition
    least, most = operand_range(definition)
    if not least <= len(op.operands) <= most:
        raise InvalidError(f"takes operands ({', '.join(definition.operands)}), but has {len(op.operands)}")
    if definition.results is not None and len(op.results) != definition.results:
        raise InvalidError(f"gives {definition.results} result(s), but declares {len(op.results)}")
    if definition.shape is not None:
        expected = definition.shape([value.type.shape for value in op.operands], op.attrs)
        for result in op.results:
            if result.type.shape != expected:
                raise InvalidError(f"the result has shape {list(expected)}, but is declared {result.type}")
    if op.dest is not None and op.dest.type != op.result.type:
        raise InvalidError(f"the destination is {op.dest.type}, but the result is {op.result.type}")
    if definition.check is not None:
        definition.check(op)


@cache
def operand_range(definition: OpDef) -> tuple[int, float]:
    """The fewest and the most operands that an op takes."""
    names = definition.operands
    least = sum(name[-1] not in "?*" for name in names)
    return least, float("inf") if any(name[-1] == "*" for name in names) else len(names)


def _verify_call(op: Op, module: Module) -> None:
    name = op.attrs["callee"]
    callee = next((function for function in module.functions if function.name == name), None)
    if callee is None:
        raise InvalidError(f"there is no function @{name}")
    if [value.type for value in op.operands] != [arg.type for arg in callee.args]:
        raise InvalidError(f"the operands do not match the arguments of @{name}")
    if [result.type for result in op.results] != callee.result_types:
        raise InvalidError(f"the results do not match those of @{name}")


def _verify_returns(function: Function, defined: set[Value]) -> None:
    def fail(cause: str) -> InvalidError:
        return InvalidError(cause, function.location, "func.return")

    if not defined.issuperset(function.returns):
        raise fail("a returned value is not defined")
    if len(function.returns) != len(function.result_types):
        raise fail(f"returns {len(function.returns)} value(s), but declares {len(function.result_types)}")
    for value, declared in zip(function.returns, function.result_types, strict=True):
        if value.type != declared:
            raise fail(f"returns {value.type}, but the function declares {declared}")
