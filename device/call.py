"""One op as the device meets it. Operand rules and kernels are both functions of a `Call`."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from compiler.ir.graph import Op
from compiler.ir.types import Array, DType, Layout, Memory, TensorType
from device.tensor import Tensor, layout_of


class Request(NamedTuple):
    """What the runtime asks of a result. None leaves the choice to the op; `place.tiled` means nothing."""

    dtype: DType | None = None
    tiled: bool | None = None
    place: Layout | None = None


class Call:
    """`operands` and `result` are the types that the device really holds, whatever the IR declares.

    `layout`, `memory`, `dtype` and `shape` are the first operand's. `tensors` are the operands' buffers,
    for a kernel that looks at padding; rules see none.
    """

    __slots__ = ("attrs", "layouts", "op", "operands", "request", "result", "tensors")

    def __init__(self, op: Op, operands: Sequence[TensorType], request: Request) -> None:
        self.op = op
        self.attrs = op.attrs
        self.operands = operands
        self.layouts = [layout_of(operand) for operand in operands]
        self.request = request
        self.result = op.results[0].type
        self.tensors: Sequence[Tensor] = ()

    @property
    def shape(self) -> tuple[int, ...]:
        return self.operands[0].shape

    @property
    def dtype(self) -> DType:
        return self.operands[0].dtype

    @property
    def layout(self) -> Layout:
        return self.layouts[0]

    @property
    def memory(self) -> Memory:
        return self.layouts[0].memory

    @property
    def result_layout(self) -> Layout:
        return layout_of(self.result)


# kernel(call, *operand values) gives the result's values, or a tuple of them. The device rounds them.
Kernel = Callable[..., Array | tuple[Array, ...]]


class Rule(NamedTuple):
    """A reason for the ops named to refuse a call. `message` continues "ttnn.add ..."."""

    name: str
    ops: Collection[str]
    message: str
    refuses: Callable[[Call], object]


def ops(*groups: str) -> tuple[str, ...]:
    """Full names for the TTNN ops in space-separated lists."""
    return tuple(f"ttnn.{name}" for group in groups for name in group.split())
