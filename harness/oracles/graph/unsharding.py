"""Rewrites a sharded program as an equivalent one for a single chip, which the reference can evaluate.

Sharding constraints are dropped. A manual computation is unrolled once for each chip, and a collective
becomes the slices, concatenations and reductions that it stands for.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from compiler.dialects.builder import Builder, make_op
from compiler.dialects.tt import experts
from compiler.ir.attributes import Attrs, Dense, word_of
from compiler.ir.errors import UnsupportedError
from compiler.ir.graph import Function, Op, Value
from compiler.ir.loops import CONTROL_FLOW
from compiler.ir.mesh import Cuts, Mesh
from compiler.ir.shardings import CONSTRAINT, MANUAL, SHARD_OF, WHOLE_OF, mesh_of
from compiler.ir.types import I1, UI32, DType, TensorType

# A value for each chip.
PerChip = list[Value]
_FOLDS = {"sum": "stablehlo.add", "max": "stablehlo.maximum", "min": "stablehlo.minimum"}


def unsharded(function: Function, *, on_each_chip: bool = False) -> Function:
    """The function for one chip.

    Its results are the first chip's; with `on_each_chip`, every chip's in turn.
    """
    mesh = mesh_of(function)
    if mesh is None:
        return function
    unroller = _Unroller(mesh)
    returns = unroller.run(function, [[arg] * mesh.size for arg in function.args])
    chips = mesh.size if on_each_chip else 1
    read = [spread[chip] for chip in range(chips) for spread in returns]
    whole = replace(
        function, ops=unroller.ops, returns=read, result_types=function.result_types * chips, mesh=None
    )
    whole.remove_dead_ops()
    return whole


def _identity(fold: str, dtype: DType) -> float:
    least, most = (-np.inf, np.inf) if dtype.is_float else dtype.limits
    identities = {"add": 0, "or": 0, "xor": 0, "multiply": 1, "maximum": least, "minimum": most}
    if dtype is I1:
        identities["and"] = 1
    if (name := fold.removeprefix("stablehlo.")) not in identities:
        raise UnsupportedError(f"a collective that reduces by {fold} is not supported")
    return identities[name]


class _Unroller(Builder):
    def __init__(self, mesh: Mesh) -> None:
        super().__init__()
        self._mesh = mesh

    def run(self, function: Function, args: list[PerChip]) -> list[PerChip]:
        held = dict(zip(function.args, args, strict=True))
        for op in function.ops:
            held.update(
                zip(op.results, self._results(op, [held[value] for value in op.operands]), strict=True)
            )
        return [held[value] for value in function.returns]

    def _results(self, op: Op, operands: list[PerChip]) -> list[PerChip]:
        if op.name == CONSTRAINT:
            return operands
        if op.name == MANUAL:
            own = op.attrs["mesh"]
            taken, given = (
                [cuts if own == self._mesh else own.on_grid(cuts) for cuts in op.attrs[side]]
                for side in ("in_cuts", "out_cuts")
            )
            return list(
                map(self._whole, self.run(op.regions[0], list(map(self._shards, operands, taken))), given)
            )
        if op.name in (SHARD_OF, WHOLE_OF):
            return [(self._shards if op.name == SHARD_OF else self._whole)(operands[0], op.attrs["cuts"])]
        if op.name == "stablehlo.composite" and any(
            inner.definition.communicates for inner in op.regions[0].ops
        ):
            return self.run(op.regions[0], operands)
        if op.name in CONTROL_FLOW and any(
            inner.definition.communicates for region in op.regions for inner in region.walk()
        ):
            raise UnsupportedError(
                "a collective inside a loop or a branch is not supported", op.location, op.name
            )
        if op.name in experts.IN_TTIR:
            return self._routed(op, operands)
        if op.definition.communicates:
            spread = self._collective(op, *operands)
            return [[self._cast(value, op.result.dtype) for value in spread]]
        copies: dict[tuple[Value, ...], list[Value]] = {}
        each = [tuple(spread[chip] for spread in operands) for chip in range(self._mesh.size)]
        for own in dict.fromkeys(each):
            copies[own] = self.append(op.clone(dict(zip(op.operands, own, strict=True))))
        return [[copies[own][index] for own in each] for index in range(len(op.results))]

    def _routed(self, op: Op, operands: list[PerChip]) -> list[PerChip]:
        """Routing depends on values, so each chip gets a copy of the op that reads its whole group."""
        groups = self._mesh.groups([op.attrs["cluster_axis"]] if "cluster_axis" in op.attrs else [])
        copies = {}
        for group in groups:
            read = [spread[member] for member in group for spread in operands]
            for chip in group:
                attrs = op.attrs | {"chip": chip, "group": tuple(group), "chips": self._mesh.size}
                copies[chip] = Op(
                    op.definition, read, attrs, [x.type for x in op.results], location=op.location
                )
        self.ops += copies.values()
        return [
            [copies[chip].results[at] for chip in range(self._mesh.size)] for at in range(len(op.results))
        ]

    def _cast(self, value: Value, dtype: DType) -> Value:
        return value if value.dtype is dtype else self.op("stablehlo.convert", value, result_dtype=dtype)

    def _constant(self, number: float, type_: TensorType) -> Value:
        value = Dense(type_.shape, type_.dtype, np.array(number, type_.dtype.carrier))
        return self.op("stablehlo.constant", value=value, result_dtype=type_.dtype)

    def _part(self, value: Value, dim: int, index: int, count: int) -> Value:
        starts, limits = [0] * value.type.rank, list(value.shape)
        starts[dim], limits[dim] = (at * value.shape[dim] // count for at in (index, index + 1))
        bounds: Attrs = {
            "start_indices": tuple(starts),
            "limit_indices": tuple(limits),
            "strides": (1,) * len(starts),
        }
        return self.op("stablehlo.slice", value, **bounds)

    def _joined(self, parts: Sequence[Value], dim: int) -> Value:
        return self.op("stablehlo.concatenate", *parts, dimension=dim % parts[0].type.rank)

    def _by_group(self, groups: Sequence[Sequence[int]], each: Callable[[Sequence[int]], PerChip]) -> PerChip:
        placed = {chip: value for group in groups for chip, value in zip(group, each(group), strict=True)}
        if placed.keys() != set(range(self._mesh.size)):
            raise UnsupportedError(f"groups that leave out chips of the {self._mesh} mesh are not supported")
        return [placed[chip] for chip in range(self._mesh.size)]

    def _gathered(self, spread: PerChip, groups: Sequence[Sequence[int]], dim: int) -> PerChip:
        return self._by_group(
            groups, lambda group: [self._joined([spread[c] for c in group], dim)] * len(group)
        )

    def _parted(self, spread: PerChip, groups: Sequence[Sequence[int]], dim: int) -> PerChip:
        return self._by_group(
            groups, lambda group: [self._part(spread[c], dim, i, len(group)) for i, c in enumerate(group)]
        )

    def _shards(self, spread: PerChip, cuts: Cuts) -> PerChip:
        for dim, axes in enumerate(cuts):
            spread = self._parted(spread, self._mesh.groups(axes), dim) if axes else spread
        return spread

    def _whole(self, spread: PerChip, cuts: Cuts) -> PerChip:
        for dim, axes in enumerate(cuts):
            spread = self._gathered(spread, self._mesh.groups(axes), dim) if axes else spread
        return spread

    def _folded(self, op: Op, parts: Sequence[Value]) -> Value:
        """Combines the chips' parts in one `reduce`, since the runtime may combine them in any order."""
        type_ = parts[0].type.with_layout(None)
        if op.regions:
            last = op.regions[0].returns[0].producer
            fold = last.name if last and set(last.operands) == set(op.regions[0].args) else "its region"
        else:
            fold = _FOLDS.get(word_of(op.attrs["reduce_type"]), "its reduce_type")
        start = self._constant(_identity(fold, type_.dtype), type_.with_shape(()))
        body = Builder()
        region = body.function(body.op(fold, *(body.argument((), type_.dtype) for _ in "ab")))
        rows = [self.op("stablehlo.reshape", part, result_shape=(1, *type_.shape)) for part in parts]
        return self.insert(
            make_op("stablehlo.reduce", [self._joined(rows, 0), start], [type_], (region,), dimensions=(0,))
        )

    def _collective(self, op: Op, *operands: PerChip) -> PerChip:
        mesh, attrs, name = self._mesh, op.attrs, op.name.partition(".")[2].removesuffix("_async")
        if name == "partition_id":
            return [self._constant(chip, TensorType((), UI32)) for chip in range(mesh.size)]
        spread, axis = operands[0], attrs.get("cluster_axis")
        groups = attrs.get("replica_groups") or mesh.groups(
            range(len(mesh.shape)) if axis is None else [axis]
        )
        dims = [value for key, value in sorted(attrs.items()) if key.endswith(("dim", "dimension"))]
        match name:
            case "all_gather":
                return self._gathered(spread, groups, dims[0])
            case "mesh_partition":
                return self._parted(spread, groups, dims[0])
            case "all_reduce" | "reduce_scatter":
                folded = self._by_group(groups, lambda g: [self._folded(op, [spread[c] for c in g])] * len(g))
                return self._parted(folded, groups, dims[0]) if dims else folded
            case "all_to_all":
                return self._by_group(
                    groups, lambda group: self._exchanged([spread[c] for c in group], *dims)
                )
            case "collective_broadcast":
                return self._by_group(groups, lambda group: [spread[group[0]]] * len(group))
            case "collective_permute":
                sent = {target: spread[source] for source, target in attrs["source_target_pairs"]}
                return [sent.get(chip) or self._constant(0, op.result.type) for chip in range(mesh.size)]
            case "mesh_shard":
                named = attrs["shard_dims"] if word_of(attrs["shard_type"]) == "devices" else ()
                cuts = tuple(
                    tuple(a for a, at in enumerate(named) if at == dim) for dim in range(op.result.type.rank)
                )
                is_cut = word_of(attrs["shard_direction"]) == "full_to_shard"
                return self._shards(spread, cuts) if is_cut else self._whole(spread, cuts)
            case "distributed_rms_norm" | "distributed_layer_norm":
                return self._parted(
                    self._normalised(op, [self._gathered(x, groups, -1) for x in operands]), groups, -1
                )
        raise UnsupportedError("the reference lacks this op", op.location, op.name)

    def _exchanged(self, values: PerChip, joined: int, cut: int) -> PerChip:
        count = len(values)
        return [
            self._joined([self._part(v, cut, index, count) for v in values], joined) for index in range(count)
        ]

    def _normalised(self, op: Op, operands: list[PerChip]) -> PerChip:
        names, results = op.definition.operand_names(len(operands), op.attrs), []
        for chip in range(self._mesh.size):
            given = {name: spread[chip] for name, spread in zip(names, operands, strict=True)}
            x = given.pop("input")
            x = self.op("ttir.add", x, given.pop("residual")) if "residual" in given else x
            attrs = {
                "normalized_shape": x.shape[-1:],
                "epsilon": op.attrs["epsilon"],
                "operandSegmentSizes": (1, int("weight" in given), int("bias" in given)),
            }
            results.append(self.op(op.name.replace("distributed_", ""), x, *given.values(), **attrs))
        return results
