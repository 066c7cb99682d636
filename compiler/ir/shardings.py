"""Where a function states its shardings. Each is an op that gives its operand back.

So cloning and cutting keep them, and a shrinker drops one as it drops any op. Those `at` an argument or a
result stand in the signature when printed.
"""

from dataclasses import replace
from typing import NamedTuple

from compiler.ir.graph import Function, Op, Value
from compiler.ir.mesh import Cuts, Mesh

CONSTRAINT, MANUAL = "sdy.sharding_constraint", "sdy.manual_computation"
# Gives each chip its shard of an argument, for a compiled function that takes them cut already.
PRESHARDED = "tilefuzz.presharded"


class Boundary(NamedTuple):
    """The constraint on each argument and result, or None."""

    args: list[Op | None]
    results: list[Op | None]


def mesh_of(function: Function) -> Mesh | None:
    """The mesh that the function runs on, or that its shardings name; None for one chip."""
    named = (op.attrs["mesh"] for op in function.ops if op.name in (CONSTRAINT, MANUAL))
    return function.mesh or next(named, None)


def boundary(function: Function) -> Boundary:
    """One that an edit has moved away from its argument or result counts as a plain constraint."""
    users = function.users()

    def of_argument(arg: Value) -> Op | None:
        readers = users.get(arg, [])
        is_alone = len(readers) == 1 and arg not in function.returns
        return readers[0] if is_alone and _is_at(readers[0], "argument") else None

    results = [
        op if (op := value.producer) and _is_at(op, "result") and value not in users else None
        for value in function.returns
    ]
    return Boundary(list(map(of_argument, function.args)), results)


def cuts_of(constraint: Op | None, value: Value) -> Cuts:
    return constraint.attrs["cuts"] if constraint else ((),) * value.type.rank


def _is_at(op: Op, place: str) -> bool:
    return op.name == CONSTRAINT and op.attrs["at"] == place


def without_constraints(function: Function) -> Function:
    """A copy that means the same."""
    mapping: dict[Value, Value] = {}
    ops = []
    for op in function.ops:
        if op.name == CONSTRAINT:
            mapping[op.result] = mapping.get(op.operands[0], op.operands[0])
        else:
            ops.append(op.clone(mapping))
    return replace(function, ops=ops, returns=[mapping.get(value, value) for value in function.returns])
