"""Shards a program over a mesh: arguments, results, values in between, and hand-written collectives."""

from collections.abc import Sequence
from itertools import pairwise
from math import prod

import numpy as np

from compiler.dialects.builder import Builder, infer_op, make_op
from compiler.ir.attributes import Attrs, Dense
from compiler.ir.errors import UnsupportedError
from compiler.ir.graph import Function, Value
from compiler.ir.mesh import Cuts, Mesh
from compiler.ir.shardings import CONSTRAINT, MANUAL, mesh_of, without_constraints
from compiler.ir.types import BF16, F32, I32, UI32, Shape
from harness.generators.rng import Rng

# The ways in which real models are sharded: by batch, by sequence or by weights. Most programs are
# sharded at random instead: in all their arguments, or in one operand of each op, from which the others must
# follow.
_STYLES = (
    "data",
    "sequence",
    "tensor",
    "tensor",
    "random",
    "random",
    "random",
    "random",
    "operand",
    "operand",
)
_SPLITTING = ("stablehlo.reduce_scatter", "stablehlo.all_to_all")
# The collectives that compute take only these types. The others move any.
_COMPUTING = ("stablehlo.all_reduce", "stablehlo.reduce_scatter", "stablehlo.partition_id")
_SUMMED = (F32, BF16, I32, UI32)
# The collectives that a manual computation may hold. An op that is listed twice is drawn more often.
COLLECTIVES = (
    *("stablehlo.all_gather", "stablehlo.all_reduce", "stablehlo.collective_broadcast"),
    *("stablehlo.collective_permute", "stablehlo.collective_permute", "stablehlo.partition_id", *_SPLITTING),
)


def draw_cuts(
    rng: Rng, mesh: Mesh, shape: Shape, wanted: int | None = None, *, even: bool = True, apart: bool = False
) -> Cuts:
    """For each dim of the shape, the mesh axes that shard it.

    The first mesh axis to be placed goes to the dim `wanted`, if it fits there. With `even`, an axis fits
    only a dim that it divides. With `apart`, the mesh's rows shard only the first of several dims, and its
    columns only the others.
    """
    cuts: list[tuple[int, ...]] = [()] * len(shape)
    for axis in rng.shuffled(range(len(mesh.shape))):
        fitting = [
            dim
            for dim, extent in enumerate(shape)
            if extent > 1 and (not even or extent % mesh.parts((*cuts[dim], axis)) == 0)
            if not apart or (axis == 0) == (dim == 0 and len(shape) > 1)
        ]
        if fitting and rng.chance(0.85 if mesh.shape[axis] > 1 else 0.1):
            dim = wanted if wanted in fitting and wanted is not None and not any(cuts) else rng.pick(fitting)
            cuts[dim] += (axis,)
    return tuple(cuts)


class _Sharder(Builder):
    def __init__(self, function: Function, mesh: Mesh, rng: Rng, apart: bool) -> None:
        super().__init__()
        self.apart = apart
        self.mesh, self.rng, self.style = mesh, rng, rng.pick(_STYLES)
        read = ([x for x in op.operands if x.producer is None and x.type.size > 1] for op in function.ops)
        self.chosen = {rng.pick(args) for args in read if args}

    def constrained(self, value: Value, at: str, wanted: int | None = None) -> Value:
        rng, inside = self.rng, at == "value"
        if not value.type.size or value.dtype.is_block_float or value.dtype.quantization:
            return value
        cuts = draw_cuts(
            rng, self.mesh, value.shape, wanted, even=not (inside and rng.chance(0.2)), apart=self.apart
        )
        is_open = tuple(inside and rng.chance(0.1) for _ in cuts)
        return self.op(CONSTRAINT, value, mesh=self.mesh, cuts=cuts, open=is_open, at=at)

    def argument_of(self, arg: Value, dim: int | None, is_weight: bool) -> Value:
        if self.style == "random":
            return self.constrained(arg, "argument") if self.rng.chance(0.75) else arg
        if self.style == "operand":
            return self.constrained(arg, "argument") if arg in self.chosen else arg
        if self.style != "tensor":
            wanted = 0 if self.style == "data" else arg.type.rank - 2
            return arg if is_weight else self.constrained(arg, "argument", wanted)
        if is_weight:
            return self.constrained(arg, "argument", arg.type.rank - 1 if dim is None else dim)
        # The weights' columns become heads, so queries, caches and masks are sharded by their heads too.
        return self.constrained(arg, "argument", 1) if arg.type.rank == 4 and arg.shape[1] > 1 else arg

    def by_hand(self, value: Value, collectives: Sequence[str]) -> Value:
        """The value passed through a manual computation that holds one collective.

        Its output sharding says that chips hold the same data only where they really do.
        """
        rng, mesh = self.rng, self.mesh
        cuts = draw_cuts(rng, mesh, value.shape, apart=self.apart)
        placed = [(dim, axes[-1]) for dim, axes in enumerate(cuts) if axes and mesh.shape[axes[-1]] > 1]
        if not placed:
            return value
        dim, axis = rng.pick(placed)
        is_spread = mesh.size == prod(map(mesh.parts, cuts))
        body = Builder()
        shard = body.argument(mesh.shard_shape(value.shape, cuts), value.dtype)
        divides = any(extent % mesh.shape[axis] == 0 for extent in shard.shape)
        names = [name for name in collectives if divides or name not in _SPLITTING]
        if not (names := [name for name in names if value.dtype in _SUMMED or name not in _COMPUTING]):
            return value
        result, after = _collective(body, rng.pick(names), rng, mesh, shard, dim, axis, is_spread)
        rest = [tuple(other for other in axes if other != axis) for axes in cuts]
        out = tuple((*axes, axis) if index == after else axes for index, axes in enumerate(rest))
        attrs = {"in_cuts": (cuts,), "out_cuts": (out,), "manual_axes": tuple(range(len(mesh.shape)))}
        whole = result.type.with_shape(mesh.whole_shape(result.shape, out))
        return self.insert(make_op(MANUAL, [value], [whole], (body.function(result),), mesh=mesh, **attrs))


def _fold(rng: Rng, like: Value) -> tuple[Function, ...]:
    body = Builder()
    name = f"stablehlo.{rng.pick(('add', 'add', 'maximum', 'minimum'))}"
    return (body.function(body.op(name, *(body.argument((), like.dtype) for _ in "ab"))),)


def _collective(
    body: Builder, name: str, rng: Rng, mesh: Mesh, shard: Value, dim: int, axis: int, is_spread: bool
) -> tuple[Value, int | None]:
    """The collective's result, and which of its dims the mesh axis `axis` shards.

    That is None if all chips along the axis hold the same data.
    """
    count, groups = mesh.shape[axis], tuple(map(tuple, mesh.groups([axis])))
    even = [index for index, extent in enumerate(shard.shape) if extent % count == 0]
    other, along = rng.pick(even or [dim]), Attrs(replica_groups=groups)
    match name.removeprefix("stablehlo."):
        case "all_gather":
            return body.op(name, shard, all_gather_dim=rng.axis(shard.type.rank), **along), None
        case "all_reduce":
            return body.op(name, shard, regions=_fold(rng, shard), **along), None
        case "collective_broadcast":
            return body.op(name, shard, **along), None
        case "reduce_scatter":
            attrs = {"scatter_dimension": other, **along}
            return body.insert(infer_op(name, [shard], attrs, regions=_fold(rng, shard))), other
        case "all_to_all":
            attrs = {"split_dimension": other, "concat_dimension": dim, "split_count": count, **along}
            return body.insert(infer_op(name, [shard], attrs)), other
        case "collective_permute":
            # If no data is replicated, any chip may send to any other without making replicas disagree.
            rings = [rng.shuffled(range(mesh.size))] if is_spread and rng.chance() else groups
            is_closed = rng.chance()
            pairs = tuple(pair for ring in rings for pair in pairwise([*ring, *ring[:is_closed]]))
            return body.op(name, shard, source_target_pairs=pairs), dim
    return body.op("stablehlo.add", shard, _place_along(body, mesh, axis, shard)), dim


def _place_along(body: Builder, mesh: Mesh, axis: int, like: Value) -> Value:
    """Each chip's coordinate along a mesh axis, computed from `partition_id` as JAX does."""
    chip = body.op("stablehlo.partition_id", result_dtype=UI32)
    for name, number in (
        ("divide", mesh.parts(range(axis + 1, len(mesh.shape)))),
        ("remainder", mesh.shape[axis]),
    ):
        constant = body.op(
            "stablehlo.constant", value=Dense((), UI32, np.array(number, np.uint32)), result_dtype=UI32
        )
        chip = body.op(f"stablehlo.{name}", chip, constant)
    chip = body.op("stablehlo.convert", chip, result_dtype=like.dtype)
    return body.op("stablehlo.broadcast_in_dim", chip, broadcast_dimensions=(), result_shape=like.shape)


def _tensor_parallel_dims(function: Function) -> dict[Value, int]:
    """For each weight of a product, the dim along which tensor parallelism shards it.

    Products that read the same value are split by columns, and the next ones after them by rows.
    """
    depths: dict[Value, int] = {}
    dims: dict[Value, int] = {}
    for op in function.ops:
        depth = max((depths.get(value, 0) for value in op.operands), default=0)
        if "contraction" in op.definition.traits:
            weight, by_rows = op.operands[1].storage, depth % 2 == 1
            while weight.producer and len(weight.producer.operands) == 1:
                weight = weight.producer.operands[0]
            if weight.producer is None:
                # A weight may be stored transposed, which shows in where it has the contracted extent.
                is_transposed = weight.shape[-2:-1] != op.operands[0].shape[-1:]
                dims[weight] = weight.type.rank - 1 - (by_rows != is_transposed)
                depth += 1
        depths.update(dict.fromkeys(op.results, depth))
    return dims


def sharded(
    function: Function, mesh: Mesh, rng: Rng, *, by_hand: Sequence[str] = (), apart: bool = False
) -> Function:
    """A sharded copy of the function, with the same arguments.

    Its results are the same too, unless `by_hand` names collectives to apply to them.
    """
    b, inside = _Sharder(function, mesh, rng, apart), rng.pick((0, 0.1, 0.3))
    written = {
        op.operands[op.definition.writes].storage for op in function.ops if op.definition.writes is not None
    }
    # A write to a sharded cache does not outlast the run, so half of the programs keep their caches whole.
    if written and rng.chance():
        written = set()
    weights = _tensor_parallel_dims(function)
    mapping = {
        arg: b.argument_of(arg, weights.get(arg), arg in weights or arg.is_fixed)
        for arg in function.args
        if arg not in written
    }
    for op in function.ops:
        b.append(op.clone(mapping))
        for result in op.results:
            # A constant or an iota has no operand to take a sharding from, so it gets one more often.
            is_chosen = rng.chance(inside if op.operands else 2 * inside)
            if is_chosen and result.storage not in written and "empty" not in op.definition.traits:
                mapping[result] = b.constrained(mapping[result], "value")
    returns = [mapping.get(value, value) for value in function.returns]
    if by_hand:
        returns = [
            b.by_hand(value, by_hand) if value.type.size and not value.dtype.quantization else value
            for value in returns
        ]
    # Something must name the mesh, or the program would run on one chip.
    chance = 0.5 if any(op.name == CONSTRAINT for op in b.ops) else 1
    returns = [b.constrained(value, "result") if rng.chance(chance) else value for value in returns]
    return Function(function.name, function.args, b.ops, returns, [value.type for value in returns])


def on_mesh(function: Function, mesh: Mesh, seed: int) -> Function:
    """A user's function for `--mesh`: with its own shardings on that mesh, or else with drawn ones.

    The result may not verify, where a sharding does not fit the new mesh.
    """
    own = mesh_of(function)
    if own is None:
        return function if mesh.size == 1 else sharded(function, mesh, Rng(seed))
    if own.grid == mesh:
        return function
    if function.mesh or any(op.name == MANUAL for op in function.ops):
        raise UnsupportedError(
            f"@{function.name} is written for the chips of a {own} mesh", function.location
        )
    if mesh.size == 1:
        return without_constraints(function)
    resized = Mesh(mesh.shape, own.names) if len(own.shape) == 2 else Mesh((mesh.size,), own.names[:1])
    copy = function.clone()
    for op in copy.ops:
        if op.name == CONSTRAINT:
            op.attrs = op.attrs | {"mesh": resized}
    return copy
