"""Cuts a function into overlapping parts that are shallow enough for bounds to stay tight."""

from collections.abc import Iterator
from typing import NamedTuple

from compiler.ir.graph import Function, Op, Value
from compiler.ir.subgraph import cut, leading_to
from harness.generators.given.needs import only_moves

# Ops that compute in one window. The data movement and the constants that feed them come along.
WIDTH = 4
# Past this many computing ops, blind bounds are put down to depth, and windows make up for them.
DEEP = 2 * WIDTH
# Half of this holds the longest patterns that compilers fuse, such as an attention spelled out in StableHLO.
WIDE = 32


class Window(NamedTuple):
    """`sources` are the whole's values behind the arguments, and `core` its ops that compute here."""

    function: Function
    sources: list[Value]
    core: list[Op]


def computing_ops(function: Function) -> list[Op]:
    """Those that go into a result."""
    returned = {value.producer for value in function.returns}
    live = leading_to(function.returns, function.ops)
    return [op for op in live if op in returned or not only_moves(op)]


def open_windows(function: Function) -> Iterator[Window]:
    """Windows side by side that return every op's results, so that no op hides another."""
    ops, order = computing_ops(function), _order(function)
    for start in range(0, len(ops), WIDTH):
        core = ops[start : start + WIDTH]
        returns = [value for op in core for value in op.results]
        yield Window(*cut(function, _with_feeders(core, order), returns), core)


def fusible_windows(function: Function, width: int, starts: slice) -> Iterator[Window]:
    """Windows that return only what the rest of the function reads, so that their ops may fuse as there."""
    ops, order, users = computing_ops(function), _order(function), function.users()
    returned = set(function.returns)
    for start in range(max(1, len(ops) - width // 2))[starts]:
        core = ops[start : start + width]
        members = _with_feeders(core, order)
        inside = set(members)
        returns = [
            value
            for op in core
            for value in op.results
            if value in returned or not inside.issuperset(users.get(value, ()))
        ]
        yield Window(*cut(function, members, returns), core)


def _order(function: Function) -> dict[Op, int]:
    return {op: index for index, op in enumerate(function.ops)}


def _with_feeders(core: list[Op], order: dict[Op, int]) -> list[Op]:
    members, pending = set(core), list(core)
    while pending:
        for value in pending.pop().inputs:
            op = value.producer
            if op is not None and op not in members and only_moves(op):
                members.add(op)
                pending.append(op)
    return sorted(members, key=order.__getitem__)
