"""The run-time state of each value of a function: its buffer and its allocation."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from compiler.ir.graph import Value
from compiler.ir.types import Array, TensorType
from device.memory import Allocation
from device.tensor import Tensor


@dataclass(slots=True, eq=False)
class Buffer:
    """The bytes that a tensor and its views share. A write in place shows through all of them."""

    tensor: Tensor

    @property
    def chips(self) -> Sequence[Tensor]:
        return (self.tensor,)

    def copy_from(self, other: Self) -> None:
        self.tensor = other.tensor


@dataclass(slots=True, eq=False)
class Slot:
    """The state of one value. `buffer` is None in a dry run, and `allocation` is None on the host."""

    type: TensorType
    buffer: Buffer | None
    allocation: Allocation | None
    freed: bool = False

    def is_gone(self) -> bool:
        return self.freed or (self.allocation is not None and not self.allocation.holders)

    def values(self) -> Array:
        assert self.buffer is not None
        return self.buffer.tensor.viewed_as(self.type.shape)


Frame = dict[Value, Slot]
