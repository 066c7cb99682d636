"""Upgrades the op names and forms of older tt-mlir versions, and of stored repros, to today's."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from compiler.dialects.shapes import require
from compiler.ir.attributes import Attrs, Kind, Record
from compiler.ir.errors import InvalidError, UnsupportedError
from compiler.ir.syntax.kinds import conform
from compiler.ir.types import TILE, Shape

RENAMED = {
    "tensor.empty": "ttir.empty",
    "tt.load_cached": "ttcore.load_cached",
    "ttir.power": "ttir.pow",
    "ttnn.dealloc": "ttnn.deallocate",
    "ttnn.div": "ttnn.divide",
    "ttnn.moreh_cumsum": "ttnn.cumsum",
    "ttnn.pow": "ttnn.pow_tensor",
    "ttnn.power": "ttnn.pow_tensor",
    **{f"{dialect}.slice": f"{dialect}.slice_static" for dialect in ("ttir", "ttnn")},
    **{f"{dialect}.clamp": f"{dialect}.clamp_scalar" for dialect in ("ttir", "ttnn")},
    **{f"{dialect}.batch_norm": f"{dialect}.batch_norm_inference" for dialect in ("ttir", "ttnn")},
}

# Ops that never took a destination, so that an extra operand is a mistake.
WITHOUT_DESTINATION = ("ttnn.clamp", "ttnn.to_device", "ttnn.from_device")

# These say only where a tensor may be stored, so they can be left out if an alias in them is missing.
PLACEMENT_HINTS = ("operand_constraints",)
# What front ends leave on an op, and tt-mlir never reads.
_LEFTOVERS = {
    **dict.fromkeys(
        ("ttir.conv2d", "ttir.max_pool2d", "ttir.avg_pool2d", "ttir.upsample2d"), ("channel_last",)
    ),
    **dict.fromkeys(("ttir.typecast", "ttir.zeros", "ttir.ones", "ttir.arange", "ttir.cumsum"), ("dtype",)),
    "ttir.gelu": ("approximate",),
    "ttnn.max_pool2d": ("in_place_halo",),
    "ttnn.sum": ("dim_list",),
    "ttir.linear": ("batch_dims_lhs", "batch_dims_rhs", "contract_dims_lhs", "contract_dims_rhs"),
}
_TRANSPOSED_CONV = (
    "is_convtranspose2d",
    "output_height_transpose",
    "output_width_transpose",
    "stride_transpose",
)


@dataclass
class OpToUpgrade:
    """An op as the file has it.

    An upgrade may ask for operands to be reshaped, and for its result to be reshaped or padded back.
    """

    name: str
    attrs: Attrs
    operand_shapes: list[Shape]
    result_shape: Shape
    has_destination: bool
    reshapes_result: bool = False
    pads_result: bool = False

    @property
    def input_shape(self) -> Shape:
        require(self.operand_shapes, "needs an operand")
        return self.operand_shapes[0]

    def take(self, name: str, kind: Kind = Kind.I32) -> Any:
        if name not in self.attrs:
            raise InvalidError(f"needs the attribute {name}")
        return conform(name, kind, self.attrs.pop(name))

    def gather(self, name: str, *parts: str) -> None:
        """Joins integer attributes, such as `stride_height` and `stride_width`, into one tuple."""
        if parts[0] in self.attrs:
            self.attrs[name] = tuple(map(self.take, parts))


def _window(op: OpToUpgrade) -> None:
    is_ttir = op.name.startswith("ttir.")
    op.gather("kernel" if is_ttir else "kernel_size", "kernel_height", "kernel_width")
    for name in ("stride", "dilation", "padding"):
        op.gather(name, f"{name}_height", f"{name}_width")
    op.gather("padding", "padding_top", "padding_left", "padding_bottom", "padding_right")
    transposition = [op.attrs.pop(name, 0) for name in _TRANSPOSED_CONV]
    if any(transposition):
        raise UnsupportedError("a transposed convolution is not supported")
    if is_ttir and (flattened := op.attrs.pop("flattened_compat_info", None)) is not None:
        require(isinstance(flattened, Record) and op.input_shape, "flattened_compat_info is malformed")
        names = "batch_size", "input_height", "input_width"
        op.operand_shapes[0] = (
            *(conform(name, Kind.I32, flattened.get(name)) for name in names),
            op.input_shape[-1],
        )
        op.reshapes_result = True


def _broadcast(op: OpToUpgrade) -> None:
    """`dimension` gave the result's axis for each of the input's, or the axes that grow."""
    if "dimension" not in op.attrs:
        return
    axes, result = op.take("dimension", Kind.I64_ARRAY), op.result_shape
    if len(op.input_shape) != len(result):
        require(len(axes) == len(op.input_shape), "dimension needs one entry for each axis of the input")
        if list(axes) != sorted(axes):
            raise UnsupportedError("a broadcast that also permutes is not supported")
        extents = dict(zip(axes, op.input_shape, strict=True))
        op.operand_shapes[0] = tuple(extents.get(axis, 1) for axis in range(len(result)))
    counts = (whole // (part or 1) for whole, part in zip(result, op.input_shape, strict=True))
    op.attrs["broadcast_dimensions"] = tuple(counts)


def _contraction(op: OpToUpgrade) -> None:
    """Repros of format 1 may have a bias of rank 0, and give the product of two vectors rank 0."""
    require(op.result_shape or not op.has_destination, "the result must have rank 1 or more")
    op.operand_shapes[2:] = [shape or (1,) for shape in op.operand_shapes[2:]]
    op.reshapes_result = not op.result_shape


def _reduction(op: OpToUpgrade) -> None:
    """Modules in the older destination-passing form may declare the reduced axis as a whole tile."""
    if op.has_destination and op.attrs.get("keep_dim") and "dim_arg" in op.attrs:
        dims = conform("dim_arg", Kind.I32_LIST, op.attrs["dim_arg"])
        op.pads_result = len(dims) == 1 and dims[0] in (-1, -2) and TILE in op.result_shape[dims[0] :][:1]


def _full(op: OpToUpgrade) -> None:
    if "fillValue" in op.attrs:
        op.attrs["fill_value"] = op.attrs.pop("fillValue")
        op.attrs.setdefault("shape", op.result_shape)


def _batch_norm(op: OpToUpgrade) -> None:
    """Repros of format 1 may count the channel axis from the end."""
    if type(axis := op.attrs.get("dimension")) is int and -len(op.input_shape) <= axis < 0:
        op.attrs["dimension"] = axis + len(op.input_shape)
    if op.attrs.pop("training", False):
        raise UnsupportedError("batch norm in training is not supported")


def _mesh_shard(op: OpToUpgrade) -> None:
    if isinstance(op.attrs.get("shard_shape"), Record):
        raise UnsupportedError(
            "the older form, which does not say which mesh axis cuts a dim, is not supported"
        )


_UPGRADES: dict[str, Callable[[OpToUpgrade], None]] = {
    **{f"{d}.{name}": _window for d in ("ttir", "ttnn") for name in ("conv2d", "max_pool2d", "avg_pool2d")},
    **{f"{dialect}.batch_norm_inference": _batch_norm for dialect in ("ttir", "ttnn")},
    **{f"{d}.{name}": _contraction for d in ("ttir", "ttnn") for name in ("matmul", "linear")},
    **{f"{d}.{name}": _reduction for d in ("ttir", "ttnn") for name in ("sum", "mean", "max")},
    "ttir.broadcast": _broadcast,
    "ttir.mesh_shard": _mesh_shard,
    "ttnn.full": _full,
}


def upgrade(op: OpToUpgrade) -> None:
    for name in _LEFTOVERS.get(op.name, ()):
        op.attrs.pop(name, None)
    if op.name in _UPGRADES:
        _UPGRADES[op.name](op)
