"""One op as the device meets it. Operand rules and kernels are both functions of a `Call`."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple, TypeVar

from compiler.ir.chip import Chip
from compiler.ir.graph import Op
from compiler.ir.types import Array, DType, Layout, TensorType
from device.tensor import DEFAULT_LAYOUT

T = TypeVar("T")


class Request(NamedTuple):
    """What the runtime asks of a result. None leaves the choice to the op. `place.tiled` is ignored."""

    dtype: DType | None = None
    tiled: bool | None = None
    place: Layout | None = None


class Call:
    """`operands` and `result` are the types that the device really holds, whatever the IR declares.

    `shape`, `dtype`, `layout` and `memory` are the first operand's, or the result's if there is no operand.
    """

    __slots__ = ("attrs", "chip", "dtype", "layout", "memory", "op", "operands", "request", "result", "shape")

    def __init__(
        self, op: Op, operands: Sequence[TensorType], request: Request, chip: Chip | None = None
    ) -> None:
        self.chip = chip
        self.op = op
        self.attrs = op.attrs
        self.operands = operands
        self.request = request
        self.result = op.results[0].type
        first = operands[0] if operands else self.result
        self.shape = first.shape
        self.dtype = first.dtype
        self.layout = first.layout or DEFAULT_LAYOUT
        self.memory = self.layout.memory

    @property
    def layouts(self) -> list[Layout]:
        return [operand.layout or DEFAULT_LAYOUT for operand in self.operands]

    @property
    def result_layout(self) -> Layout:
        return self.result.layout or DEFAULT_LAYOUT

    def named(self, items: Sequence[T]) -> dict[str, T]:
        """`items`, one for each operand, by the names that the op's record gives the operands."""
        return dict(zip(self.op.definition.operand_names(len(items), self.attrs), items, strict=True))


# A result's dtype, and whether it is tiled.
Form = tuple[DType, bool]
# kernel(call, *operand values) gives the result's values, or a tuple of them. The device rounds them.
Kernel = Callable[..., Array | tuple[Array, ...]]


class Rule(NamedTuple):
    """A reason for the `ops` to refuse a call. `message` follows the op's name, as in "ttnn.add needs ...".

    If the rule allows the first operand only one layout, `only_tiled` says which: True for tiles, False for
    row-major.
    """

    name: str
    ops: Collection[str]
    message: str
    refuses: Callable[[Call], object]
    only_tiled: bool | None = None


def ops(*groups: str) -> tuple[str, ...]:
    """Full names for the TTNN ops in space-separated lists."""
    return tuple(f"ttnn.{name}" for group in groups for name in group.split())


# These upload their own operands, prepare their own weights, and heed a `conv2d_config`.
CONVOLUTIONS = ops("conv1d conv2d conv_transpose2d")
