"""A function's shardings. Each is held as a constraint op, whose result equals its operand.

That way cloning and cutting keep them, and the reducer drops one as it drops any op. A constraint whose `at`
is "argument" or "result" is printed in the function's signature.
"""

from dataclasses import replace
from itertools import permutations, product
from typing import NamedTuple

from compiler.ir.attributes import Attr, Attrs, Kind
from compiler.ir.definition import OpDef
from compiler.ir.errors import UnsupportedError
from compiler.ir.graph import Function, Module, Op, Value
from compiler.ir.mesh import Cuts, Mesh
from compiler.ir.types import Layout, Memory, Shape, TensorType

CONSTRAINT, MANUAL = "sdy.sharding_constraint", "sdy.manual_computation"
# These say where the shards of a whole tensor go, and leave its value as it is.
RESHARDS = tuple(
    f"sdy.{name}"
    for name in (
        "all_gather",
        "all_slice",
        "all_reduce",
        "reduce_scatter",
        "all_to_all",
        "collective_permute",
    )
)
# In a partitioned function, each chip's shard of a whole tensor, and the whole that all shards make.
SHARD_OF, WHOLE_OF = "tilefuzz.shard_of", "tilefuzz.whole_of"
OWN_SHARD, JOINED_SHARDS = (
    OpDef(name, ("input",), None, {"cuts": Attr(Kind.HELD)}) for name in (SHARD_OF, WHOLE_OF)
)


class Boundary(NamedTuple):
    """The constraint on each argument and result, or None."""

    args: list[Op | None]
    results: list[Op | None]


def mesh_of(function: Function) -> Mesh | None:
    """The mesh that the function runs on, or that its shardings name; None for one chip."""
    named = (op.attrs["mesh"] for op in function.ops if op.name in (CONSTRAINT, MANUAL))
    return function.mesh or next(named, None)


def boundary(function: Function) -> Boundary:
    """The signature's shardings. A constraint that an edit has moved inside the function is not one."""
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


def _is_at(op: Op, place: str) -> bool:
    return op.name == CONSTRAINT and op.attrs["at"] == place


def without_constraints(function: Function) -> Function:
    """A copy without sharding constraints, which computes the same values."""
    copy, skipped = function.clone(), dict[Value, Value]()
    for op in copy.ops:
        op.operands = [skipped.get(value, value) for value in op.operands]
        if op.name == CONSTRAINT:
            skipped[op.result] = op.operands[0]
    copy.ops = [op for op in copy.ops if op.name != CONSTRAINT]
    copy.returns = [skipped.get(value, value) for value in copy.returns]
    return copy


def with_whole_arguments(output: Module, given: Module) -> Module:
    """Wraps tt-mlir's output, which takes and may return shards, so that it works on whole tensors.

    Only the source program, `given`, says how the tensors are cut.
    Raises UnsupportedError if the source leaves that open, and the shapes do not tell.
    """
    compiled, source = output.entry, given.entry
    named, mesh = mesh_of(source), compiled.mesh
    counts = [(len(function.args), len(function.returns)) for function in (compiled, source)]
    if named is None or mesh is None or counts[0] != counts[1]:
        return output
    # A compiler that drops mesh axes of size 1 makes a row of a column. The chips keep their order.
    is_turned = named.grid.shape == (named.size, 1) and mesh.shape == (1, named.size)
    if named.grid != mesh and not is_turned:
        return output
    whole, stated = compiled.clone(), boundary(source)

    def bridge(shard: Value, value: Value, constraint: Op | None) -> tuple[TensorType, Attrs] | None:
        if shard.shape == value.shape or not (
            cuts := _cuts_giving(shard.shape, value.shape, named, constraint)
        ):
            return None
        if is_turned:
            cuts = tuple((1,) * len(axes) for axes in cuts)
        on_host = shard.type.layout and Layout(False, Memory.HOST)
        return TensorType(value.shape, shard.dtype, on_host), {"cuts": cuts}

    for index, shard in enumerate(whole.args):
        if found := bridge(shard, source.args[index], stated.args[index]):
            whole.args[index] = Value(found[0], None, shard.role, shard.names)
            shard.producer = Op(OWN_SHARD, [whole.args[index]], found[1], [])
            shard.producer.results = [shard]
            whole.ops.insert(0, shard.producer)
    for index, shard in enumerate(whole.returns):
        if found := bridge(shard, source.returns[index], stated.results[index]):
            whole.ops.append(Op(JOINED_SHARDS, [shard], found[1], [found[0]]))
            whole.returns[index], whole.result_types[index] = whole.ops[-1].result, found[0]
    return replace(output, functions=[whole if other is compiled else other for other in output.functions])


def _cuts_giving(shard: Shape, whole: Shape, named: Mesh, constraint: Op | None) -> Cuts | None:
    """The sharding that turns `whole` into `shard`. A compiler may also cut open or unconstrained dims."""
    mesh, dims = named.grid, range(len(whole))
    stated = named.on_grid(constraint.attrs["cuts"]) if constraint else ((),) * len(whole)
    places = [None, *(dim for dim in dims if not constraint or constraint.attrs["open"][dim])]
    free = [axis for axis in (0, 1) if mesh.shape[axis] > 1 and not any(axis in axes for axes in stated)]
    choices = {
        tuple(
            (*stated[dim], *(axis for axis, at in zip(order, ats, strict=True) if at == dim)) for dim in dims
        )
        for order, ats in product(permutations(free), product(places, repeat=len(free)))
    }
    fitting = [
        cuts for cuts in choices if mesh.divides(whole, cuts) and mesh.shard_shape(whole, cuts) == shard
    ]
    if len(fitting) > 1:
        raise UnsupportedError(
            "the compiler has cut an argument or result, and does not say by which mesh axis"
        )
    return next(iter(fitting), None)
