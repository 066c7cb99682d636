"""The machine of a mesh: each buffer has a tensor for each chip."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from compiler.ir.chip import Chip
from compiler.ir.graph import Function, Module, Op
from compiler.ir.mesh import Mesh
from compiler.ir.types import Array, TensorType
from device.call import Call, Kernel, Request
from device.kernels.memory import keeps_bytes
from device.launch import MISFITS
from device.machine import Cache, Machine
from device.mesh.collectives import (
    AT_THE_BOUNDARY,
    REPLICAS_DIFFER,
    ReplicasDifferError,
    exchange,
    replicas,
    require_replicated,
)
from device.profiles import Profile
from device.slots import Buffer, Frame, Slot
from device.tensor import Tensor, store


@dataclass(slots=True, eq=False)
class SpreadBuffer(Buffer):
    """`tensor` is the first chip's. Chips that hold the same bytes share one, which is computed once."""

    tensors: list[Tensor]

    @property
    def chips(self) -> Sequence[Tensor]:
        return self.tensors

    def copy_from(self, other: Self) -> None:
        self.tensor, self.tensors = other.tensor, other.tensors


def _tensors(slot: Slot) -> list[Tensor]:
    assert isinstance(slot.buffer, SpreadBuffer)
    return slot.buffer.tensors


def _values(slot: Slot) -> list[Array]:
    tensors = _tensors(slot)
    arrays = {tensor: tensor.viewed_as(slot.type.shape) for tensor in set(tensors)}
    return [arrays[tensor] for tensor in tensors]


class MeshMachine(Machine):
    def __init__(self, module: Module, profile: Profile, chip: Chip, computing: bool, cache: Cache) -> None:
        super().__init__(module, profile, chip, computing, cache)
        self.mesh = module.entry.mesh or Mesh()

    def upload(self, type_: TensorType, held: Array | Buffer | None) -> Slot:
        slot = super().upload(type_, held)
        if slot.buffer is not None and not isinstance(slot.buffer, SpreadBuffer):
            slot.buffer = SpreadBuffer(slot.buffer.tensor, [slot.buffer.tensor] * self.mesh.size)
        return slot

    def run(self, function: Function, arguments: Sequence[Slot]) -> list[Slot]:
        returned = super().run(function, arguments)
        if self.computing and not function.const_eval:
            for value, slot in zip(function.returns, returned, strict=True):
                self._check_replicas(slot, [range(self.mesh.size)], value.producer)
        return returned

    def _check_replicas(self, slot: Slot, groups: Sequence[Sequence[int]], op: Op | None) -> None:
        try:
            require_replicated(self.mesh, _values(slot), groups)
        except ReplicasDifferError as error:
            self._report("wrong-values", REPLICAS_DIFFER, f"has a tensor that {error}", op)

    def _dispatch(self, op: Op, frame: Frame) -> None:
        if op.name not in AT_THE_BOUNDARY:
            super()._dispatch(op, frame)
            return
        operands, frame[op.result] = self._operands(op, frame), self.upload(op.result.type, None)
        if self.computing:
            self._exchange(Call(op, [operands[0].type], Request()), operands, frame)

    def _check_leaks(self, frame: Frame, accounted_for: set[Slot]) -> None:
        """The shards of arguments and results are the caller's."""
        bridges = [op for value in frame if (op := value.producer) and op.name in AT_THE_BOUNDARY]
        shards = {frame[value] for op in bridges for value in (*op.operands, *op.results)}
        super()._check_leaks(frame, accounted_for | shards)

    def _compute(self, kernel: Kernel, call: Call, operands: list[Slot], frame: Frame) -> None:
        if call.op.definition.communicates:
            self._exchange(call, operands, frame)
            return
        results = [frame[result] for result in call.op.results]
        if keeps_bytes(kernel, call):
            self._fill(results[0], _tensors(operands[0]))
            return
        chips = list(zip(*map(_tensors, operands), strict=True)) or [()] * self.mesh.size
        computed: dict[tuple[Tensor, ...], list[Tensor]] = {}
        for held in dict.fromkeys(chips):
            values = [tensor.viewed_as(call.operands[index].shape) for index, tensor in enumerate(held)]
            if not (arrays := self._launch(kernel, call, values)):
                return
            computed[held] = [store(array, results[index].type) for index, array in enumerate(arrays)]
        for index, slot in enumerate(results):
            self._fill(slot, [computed[held][index] for held in chips])

    def _exchange(self, call: Call, operands: list[Slot], frame: Frame) -> None:
        try:
            results = exchange(call, self.mesh, list(map(_values, operands)))
        except MISFITS as error:
            self._stop("device-rejects", "operands-do-not-fit", f"cannot run: {error}", call.op)
            return
        if groups := replicas(call, self.mesh):
            self._check_replicas(operands[0], groups, call.op)
        for value, arrays in zip(call.op.results, results, strict=True):
            result = frame[value]
            stored = {key: store(array, result.type) for key, array in {id(a): a for a in arrays}.items()}
            self._fill(result, [stored[id(array)] for array in arrays])

    def _fill(self, slot: Slot, tensors: list[Tensor]) -> None:
        if isinstance(slot.buffer, SpreadBuffer):
            slot.buffer.tensor, slot.buffer.tensors = tensors[0], tensors
            self.written.add(slot.buffer)
        else:
            slot.buffer = SpreadBuffer(tensors[0], tensors)
