"""Cuts a part out of a function."""

from collections.abc import Callable, Collection

from compiler.ir.graph import Function, Op, Value
from compiler.ir.types import Array


def subgraph(
    function: Function, kept: Collection[Op], array_of: Callable[[Value], Array], *, expose: bool
) -> tuple[Function, list[Array]]:
    """The `kept` ops as a function of their own, and its inputs. What they read from outside is an argument.

    A value is returned if it was, or if nothing kept reads it; with `expose`, also if a dropped op read it.
    """
    ops = [op for op in function.ops if op in kept]
    dests = {op.dest.producer for op in ops if op.dest is not None}
    ops = [op for op in function.ops if op in kept or op in dests]
    made = dict.fromkeys(result for op in ops for result in op.results)
    read = dict.fromkeys(value for op in ops for value in op.inputs)
    read_outside = {value for op in function.ops if op not in kept for value in op.operands}
    returns = [value for value in function.returns if value in made or value.producer is None]
    returns += [
        value
        for value in made
        if value not in function.returns and (value not in read or (expose and value in read_outside))
    ]
    outside = [arg for arg in function.args if arg in read or arg in returns or arg not in read_outside]
    outside += [value for value in read if value.producer is not None and value not in made]
    roles = _roles(function)
    mapping = {value: Value(value.type, None, roles[value]) for value in outside}
    args = list(mapping.values())
    ops = [op.clone(mapping) for op in ops]
    returns = [mapping[value] for value in returns]
    part = Function(function.name, args, ops, returns, [value.type for value in returns])
    return part, [array_of(value) for value in outside]


def _roles(function: Function) -> dict[Value, str | None]:
    """What does not depend on an input is as good as a parameter, to passes that treat those apart."""
    roles = {arg: arg.role for arg in function.args}
    for op in function.ops:
        varying = [roles[value] for value in op.operands if roles[value] in (None, "input")]
        roles.update(dict.fromkeys(op.results, varying[0] if varying else "parameter"))
    return roles
