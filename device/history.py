"""Every tensor that one run computed, and what each was computed from."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from tempfile import TemporaryFile
from typing import IO, NamedTuple
from weakref import finalize, ref

import numpy as np

from compiler.ir.graph import Op
from compiler.ir.mesh import Mesh
from compiler.ir.types import F32, Array, Layout, Memory, TensorType
from device.tensor import Tensor

# Past this, tensors go to a file, so that memory does not grow with a model's depth.
MOST_BYTES_IN_MEMORY = 2**28
# The results that are not steps yet may take this fraction of that memory.
_PENDING_SHARE = 128
_REPEATING = frozenset(("layout", "flat"))


class _Spilled(NamedTuple):
    """A tensor whose buffer lies in a file."""

    file: IO[bytes]
    offset: int
    dtype: np.dtype[np.generic]
    length: int
    type: TensorType
    exponents: Array | None

    def values(self) -> Array:
        self.file.seek(self.offset)
        buffer = np.frombuffer(self.file.read(self.length), self.dtype)
        return Tensor(self.type, buffer, self.exponents).values()


def as_rows(type_: TensorType, array: Array) -> Tensor:
    """An interpreter's array, which has no physical form, as a tensor that a history can hold."""
    dtype = F32 if type_.dtype.is_block_float else type_.dtype
    return Tensor(TensorType(type_.shape, dtype, Layout(False, Memory.HOST)), np.asarray(array).reshape(-1))


@dataclass(slots=True, eq=False)
class Step:
    """One result of `op`, or an argument if `op` is None. `chips` has a tensor for each chip, or just one.

    `origins` is a bit set of the arguments that the result depends on.
    """

    position: int
    op: Op | None
    operands: Sequence["Step"]
    origins: int
    chips: Sequence[Tensor | _Spilled]

    @property
    def type(self) -> TensorType:
        return self.chips[0].type


class History:
    """The steps of a run, in order.

    A reshape or a change of layout keeps its operand's elements, and so shares its operand's step.
    Nothing reads the history of most runs, so results are only listed until something does, or until they
    take much memory.
    """

    def __init__(self, mesh: Mesh | None = None) -> None:
        self.mesh = mesh or Mesh()
        self._steps: list[Step] = []
        self._pending: list[tuple[Op, Sequence[Tensor], Sequence[Tensor]]] = []
        self._pending_bytes = 0
        # A buffer's id can be used again once it is freed, which the weak reference reveals.
        self._by_buffer: dict[int, tuple[ref[Array], Step]] = {}
        self._bytes = 0

    @property
    def steps(self) -> list[Step]:
        self._catch_up()
        return self._steps

    def step_of(self, tensor: Tensor) -> Step | None:
        self._catch_up()
        return self._known_step(tensor)

    def add_argument(self, index: int, chips: Sequence[Tensor]) -> None:
        self._catch_up()
        self._append(None, (), 1 << index, chips)

    def add(self, op: Op, operands: Sequence[Tensor], chips: Sequence[Tensor]) -> None:
        """`operands` are the tensors that the op read on the first chip."""
        self._pending.append((op, operands, chips))
        self._pending_bytes += chips[0].buffer.nbytes * len(chips)
        if self._pending_bytes > MOST_BYTES_IN_MEMORY // _PENDING_SHARE:
            self._catch_up()

    def _catch_up(self) -> None:
        if self._pending:
            pending, self._pending, self._pending_bytes = self._pending, [], 0
            for result in pending:
                self._enter(*result)

    def _known_step(self, tensor: Tensor) -> Step | None:
        known = self._by_buffer.get(id(tensor.buffer))
        return known[1] if known and known[0]() is tensor.buffer else None

    def _enter(self, op: Op, operands: Sequence[Tensor], chips: Sequence[Tensor]) -> None:
        if self._known_step(chips[0]) is None or op.definition.communicates:
            steps = [step for tensor in operands if (step := self._known_step(tensor))]
            if (
                not _REPEATING.isdisjoint(op.definition.traits)
                and steps
                and steps[0].type.dtype is chips[0].type.dtype
            ):
                self._by_buffer[id(chips[0].buffer)] = ref(chips[0].buffer), steps[0]
                return
            origins = 0
            for step in steps:
                origins |= step.origins
            self._append(op, steps, origins, chips)

    def _append(self, op: Op | None, operands: Sequence[Step], origins: int, chips: Sequence[Tensor]) -> None:
        step = Step(len(self._steps), op, operands, origins, chips)
        self._by_buffer[id(chips[0].buffer)] = ref(chips[0].buffer), step
        self._steps.append(step)
        # Arguments outlast the run anyway.
        self._bytes += 0 if op is None else chips[0].buffer.nbytes * len(chips)
        if op is not None and self._bytes > MOST_BYTES_IN_MEMORY:
            spilled = {key: self._spilled(tensor) for key, tensor in {id(t): t for t in chips}.items()}
            step.chips = [spilled[id(tensor)] for tensor in chips]

    @cached_property
    def _file(self) -> IO[bytes]:
        file = TemporaryFile()  # noqa: SIM115
        finalize(self, file.close)
        return file

    def _spilled(self, tensor: Tensor) -> _Spilled:
        offset = self._file.seek(0, 2)
        length = self._file.write(np.ascontiguousarray(tensor.buffer).view(np.uint8).data)
        return _Spilled(self._file, offset, tensor.buffer.dtype, length, tensor.type, tensor.exponents)
