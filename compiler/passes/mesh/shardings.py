"""Shardy's ops become cuts, and StableHLO's collectives become TTIR's."""

import numpy as np

from compiler.ir.attributes import Dense
from compiler.ir.errors import UnsupportedError
from compiler.ir.graph import Op, Value
from compiler.ir.shardings import CONSTRAINT, MANUAL
from compiler.ir.types import I1, UI32
from compiler.passes.idioms import reshape
from compiler.passes.mesh.building import all_gather, all_reduce, mesh_in, own_part, shard_of, whole_of
from compiler.passes.rewrite import Rewriter, Rules

RULES = Rules()

_FOLDS = {"add": "sum", "maximum": "max", "minimum": "min"}
_BOOLEAN_FOLDS = {**_FOLDS, "add": "max", "or": "max", "and": "min"}


@RULES.rule(CONSTRAINT)
def cut_as_constrained(op: Op, b: Rewriter) -> Value:
    """An axis that does not divide is left whole."""
    value, mesh = op.operands[0], mesh_in(b)
    pairs = zip(value.shape, op.attrs["mesh"].on_grid(op.attrs["cuts"]), strict=True)
    cuts = tuple(axes if value.type.size and extent % mesh.parts(axes) == 0 else () for extent, axes in pairs)
    return whole_of(b, shard_of(b, value, cuts), cuts)


@RULES.rule(MANUAL)
def inline_manual_computation(op: Op, b: Rewriter) -> list[Value]:
    (body,), mesh = op.regions, op.attrs["mesh"]
    taken = zip(body.args, op.operands, op.attrs["in_cuts"], strict=True)
    mapping = {arg: shard_of(b, value, mesh.on_grid(cuts)) for arg, value, cuts in taken}
    for inner in body.ops:
        b.append(inner.clone(mapping))
    given = zip(body.returns, op.attrs["out_cuts"], strict=True)
    return [whole_of(b, mapping[value], mesh.on_grid(cuts)) for value, cuts in given]


def _cluster_axes(op: Op, b: Rewriter) -> tuple[int, ...]:
    """The mesh axes that the groups run along, from major to minor."""
    mesh, groups = mesh_in(b), sorted(map(list, op.attrs["replica_groups"]))
    for axes in ((), (0,), (1,), (0, 1), (1, 0)):
        if sorted(mesh.groups(axes)) == groups:
            return axes
    raise UnsupportedError(
        "groups that do not follow the mesh's axes are not supported", op.location, op.name
    )


def _reduced(op: Op, b: Rewriter) -> Value:
    (body,), folds = op.regions, _BOOLEAN_FOLDS if op.result.dtype is I1 else _FOLDS
    fold = body.returns[0].producer
    is_plain = fold is not None and set(fold.operands) == set(body.args)
    kind = folds.get(fold.name.removeprefix("stablehlo.")) if fold and is_plain else None
    if kind is None:
        raise UnsupportedError("reduces by sum, max or min only", op.location, op.name)
    return all_reduce(b, op.operands[0], kind, _cluster_axes(op, b))


@RULES.rule("stablehlo.all_reduce")
def import_all_reduce(op: Op, b: Rewriter) -> Value:
    return _reduced(op, b)


@RULES.rule("stablehlo.reduce_scatter")
def import_reduce_scatter(op: Op, b: Rewriter) -> Value:
    value = _reduced(op, b)
    for axis in _cluster_axes(op, b):
        value = own_part(b, value, op.attrs["scatter_dimension"], axis)
    return value


@RULES.rule("stablehlo.all_gather")
def import_all_gather(op: Op, b: Rewriter) -> Value:
    value = op.operands[0]
    for axis in reversed(_cluster_axes(op, b)):
        value = all_gather(b, value, op.attrs["all_gather_dim"], axis)
    return value


@RULES.rule("stablehlo.all_to_all")
def import_all_to_all(op: Op, b: Rewriter) -> Value:
    attrs = {name: op.attrs[name] for name in ("split_count", "replica_groups")}
    attrs |= {"split_dim": op.attrs["split_dimension"], "concat_dim": op.attrs["concat_dimension"]}
    return b.op("ttir.all_to_all", *op.operands, result_shape=op.result.shape, **attrs)


@RULES.rule("stablehlo.collective_permute", "stablehlo.collective_broadcast")
def import_transfer(op: Op, b: Rewriter) -> Value:
    return b.op(op.name.replace("stablehlo.", "ttir."), *op.operands, **op.attrs)


@RULES.rule("stablehlo.partition_id")
def import_partition_id(op: Op, b: Rewriter) -> Value:
    mesh = mesh_in(b)
    numbers = Dense(mesh.shape, UI32, np.arange(mesh.size, dtype=np.uint32).reshape(mesh.shape))
    table = b.op("ttir.constant", value=numbers, result_dtype=UI32)
    return reshape(b, shard_of(b, table, mesh.on_grid(((0,), (1,)))), ())
