"""Cuts a function into overlapping parts that are shallow enough for bounds to stay tight."""

from collections.abc import Iterator
from typing import NamedTuple

from compiler.dialects.text import print_module
from compiler.ir.graph import Function, Module, Op, Value
from harness.generators.given.argument_domains import only_moves

# Ops that compute in one window. The data movement and the constants that feed them come along.
WIDTH = 4
# Past this many computing ops, blind bounds are put down to depth, and windows make up for them.
DEEP = 2 * WIDTH


class Window(NamedTuple):
    """`first` and `last` are the computing ops at its ends, in the whole function."""

    function: Function
    first: Op
    last: Op


def computing_ops(function: Function) -> list[Op]:
    returned = {value.producer for value in function.returns}
    return [op for op in function.ops if op in returned or not only_moves(op)]


def windows(function: Function, *, fusible: bool) -> Iterator[Window]:
    """Windows that return every op's result, so that no op hides another; equal ones come once.

    With `fusible`, also windows astride those, which return only their ends, so that ops may fuse.
    """
    live = function.clone()
    live.remove_dead_ops()
    ops, order = computing_ops(live), {op: index for index, op in enumerate(live.ops)}
    seen = {print_module(Module([live]))}
    for start in range(0, len(ops), WIDTH // 2 if fusible else WIDTH):
        core = ops[start : start + WIDTH]
        members = sorted(_with_feeders(core), key=order.__getitem__)
        read = {value for op in members for value in op.operands} if start % WIDTH else set()
        part, _ = cut(function.name, members, [op.result for op in core if op.result not in read])
        if (text := print_module(Module([part]))) not in seen:
            seen.add(text)
            yield Window(part, core[0], core[-1])


def _with_feeders(core: list[Op]) -> set[Op]:
    members, pending = set(core), list(core)
    while pending:
        for value in pending.pop().inputs:
            op = value.producer
            if op is not None and op not in members and only_moves(op):
                members.add(op)
                pending.append(op)
    return members


def cut(name: str, ops: list[Op], returns: list[Value]) -> tuple[Function, list[Value]]:
    """`ops` as a function of their own, and the values of the whole that its arguments stand for."""
    inside = set(ops)
    read = (*(value for op in ops for value in op.inputs), *returns)
    outside = list(dict.fromkeys(value for value in read if value.producer not in inside))
    return Function(name, outside, ops, returns, [value.type for value in returns]).clone(), outside
