"""Checks that TTIR's collectives fit the mesh of their module, which an op alone does not know."""

import re

from compiler.dialects.shapes import axis_of, require
from compiler.dialects.tt import experts
from compiler.ir.attributes import word_of
from compiler.ir.errors import InvalidError, UnsupportedError
from compiler.ir.graph import Function, Op
from compiler.ir.mesh import MAX_CHIPS, Cuts, Mesh
from compiler.ir.types import Shape

_MESH_OPTION = re.compile(r"//\s*RUN:.*\bmesh-shape=([1-9]\d{0,2}),([1-9]\d{0,2})\b")


def run_line_mesh(text: str) -> Mesh | None:
    """The mesh of a lit test's `mesh-shape` option, if its RUN lines agree on one."""
    shapes = {(int(rows), int(columns)) for rows, columns in _MESH_OPTION.findall(text)}
    return Mesh(shapes.pop()) if len(shapes) == 1 else None


def assume_mesh(function: Function, mesh: Mesh) -> None:
    """tt-mlir does not hold shapes to its `mesh-shape` option, so a misfit is unsupported and not invalid."""
    if mesh.size > MAX_CHIPS:
        raise UnsupportedError(f"a {mesh} mesh is past the limit of {MAX_CHIPS} chips")
    function.mesh = mesh if mesh.size > 1 else None
    try:
        require_fit(function)
    except InvalidError as error:
        cause = f"does not fit the mesh of the RUN line: {error.cause}"
        raise UnsupportedError(cause, error.location, error.op) from None


def require_fit(function: Function) -> None:
    """Raises InvalidError at the first collective that does not."""
    mesh = function.mesh or Mesh()
    for op in function.ops:
        if op.definition.communicates and op.name.startswith("ttir."):
            try:
                _require_chips(op, mesh)
                # tt-mlir checks only the ranks of the expert ops. The reference declines what does not fit.
                if op.name not in experts.IN_TTIR:
                    _require_shapes(op, mesh)
            except InvalidError as error:
                raise InvalidError(error.cause, op.location, op.name) from None


def _require_chips(op: Op, mesh: Mesh) -> None:
    for name in ("replica_groups", "source_target_pairs"):
        last = max((chip for row in op.attrs.get(name, ()) for chip in row), default=0)
        require(last < mesh.size, f"{name} has chip {last}, but the mesh is {mesh}")


def _require_shapes(op: Op, mesh: Mesh) -> None:
    given, attrs = op.operands[0].shape, op.attrs
    axes = (0, 1) if attrs.get("cluster_axis") is None else (attrs["cluster_axis"],)
    expected = op.result.shape
    match op.name.removeprefix("ttir."):
        case "all_gather":
            expected = mesh.whole_shape(given, _cuts(given, attrs["all_gather_dim"], axes))
        case "reduce_scatter":
            expected = mesh.shard_shape(given, _cuts(given, attrs["scatter_dim"], axes))
        case "mesh_partition":
            expected = mesh.shard_shape(given, _cuts(given, attrs["dim"], axes))
        case "mesh_shard":
            expected = _shard_result(op, mesh)
        case "distributed_rms_norm" | "distributed_layer_norm":
            _require_norm_operands(op)
    cause = f"on a {mesh} mesh the result has shape {list(expected)}, but is declared {op.result.type}"
    require(expected == op.result.shape, cause)


def _cuts(shape: Shape, dim: int, axes: tuple[int, ...]) -> Cuts:
    return tuple(axes if each == axis_of(dim, len(shape)) else () for each in range(len(shape)))


def _shard_result(op: Op, mesh: Mesh) -> Shape:
    given, kind, dims = op.operands[0].shape, word_of(op.attrs["shard_type"]), op.attrs["shard_dims"]
    if kind != "devices":
        # With `identity`, the caller holds the shards already, and the op only changes the type.
        return given if kind == "replicate" else op.result.shape
    require(len(dims) == len(mesh.shape), f"shard_dims needs an entry for each axis of the {mesh} mesh")
    cuts = tuple(tuple(axis for axis, at in enumerate(dims) if at == dim) for dim in range(len(given)))
    is_cut = word_of(op.attrs["shard_direction"]) == "full_to_shard"
    return mesh.shard_shape(given, cuts) if is_cut else mesh.whole_shape(given, cuts)


def _require_norm_operands(op: Op) -> None:
    shape = op.operands[0].shape
    require(shape, "needs an axis to normalise")
    for name, value in zip(op.definition.operand_names(len(op.operands), op.attrs), op.operands, strict=True):
        fits = value.type.size == shape[-1] if name in ("weight", "bias") else value.shape == shape
        require(fits, f"the {name} is {value.type}, which does not fit the input's shape {list(shape)}")
