"""Runs compiled TTNN on the official ttnn, on a card or on ttsim, after the simulated device has run it."""

import os
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from math import prod
from typing import ClassVar

import numpy as np

from compiler.ir.errors import UnsupportedError
from compiler.ir.graph import Module
from compiler.ir.types import Array, Memory, TensorType
from compiler.options import PROFILES, CompileOptions
from compiler.pipeline import chip_for
from device.builds import PACKAGE
from device.history import History, as_rows
from harness.targets.drivers.official_ttnn import CLOSE, DESCRIBE, RAN, REFUSED, RUN, Downloaded
from harness.targets.executors.device import Device
from harness.targets.executors.executor import Executor
from harness.targets.executors.suspects import suspect_op
from harness.targets.process.diagnosis import stable_cause, time_limit
from harness.targets.process.ttnn_worker import TtnnWorker
from harness.targets.protocol import CompilerError, Execution, Failure, FailureKind, RealRun
from harness.targets.ttnn_api.calls import DTYPES
from harness.targets.ttnn_api.program import Program

# An op may have several kernels to build, and ttsim is slow, so it gets several time limits.
_TIME_LIMITS_PER_OP = 4
# Tensors cross the pipe as Python numbers, which take some 50 bytes each.
_MOST_ELEMENTS = 1 << 24
_DTYPES_BY_NAME = {name: dtype for dtype, name in DTYPES.items()}
_SIMULATOR_ERROR = re.compile(r"^\[\d+\] ERROR: (.+)", re.MULTILINE)


class OfficialTtnn:
    """Only one process can hold a card, so all targets share one worker for each interpreter."""

    _open: ClassVar[dict[str, "OfficialTtnn"]] = {}

    def __init__(self, python: str) -> None:
        self._python, self._users = python, 0
        self._seconds = _TIME_LIMITS_PER_OP * time_limit()
        self._worker = TtnnWorker(python)
        version, self._arch, self._computes = self._worker.ask(self._seconds, DESCRIBE)
        self._is_running = True
        place = "ttsim" if os.environ.get("TT_METAL_SIMULATOR") else "a card"
        self.name = " ".join(
            filter(None, ("ttnn", version, "on", place if self._computes else "a mocked cluster"))
        )

    @classmethod
    def shared(cls, python: str) -> "OfficialTtnn":
        """Raises TargetError. The caller must `release` the result."""
        if python not in cls._open:
            cls._open[python] = cls(python)
        cls._open[python]._users += 1
        return cls._open[python]

    def release(self) -> None:
        self._users -= 1
        if not self._users:
            del self._open[self._python]
            # A card that is not closed may need a reset.
            with suppress(CompilerError):
                if self._is_running:
                    self._worker.ask(self._seconds, CLOSE)
            self._worker.close()

    def run(
        self,
        module: Module,
        inputs: Sequence[Array] | None,
        options: CompileOptions,
        device: Executor[Module],
        simulated: Execution,
    ) -> RealRun:
        """`simulated` is the run on `device`. With no `inputs`, zeros show whether ttnn takes each op."""
        sizes = (value.type.size for function in module.functions for value in function.values())
        if max(sizes, default=0) > _MOST_ELEMENTS:
            return RealRun(self.name, obstacle=f"a tensor has more than {_MOST_ELEMENTS:,} elements")
        written = list(simulated.written or ())
        try:
            program = Program(module, inputs or [np.zeros(arg.shape) for arg in module.entry.args], written)
        except UnsupportedError as error:
            return RealRun(self.name, unsupported=f"{error.op}: {error.cause}" if error.op else error.cause)
        reads = self._computes and inputs is not None
        last = [*program.returns, *(program.arguments[index] for index in written)] if reads else []
        statements = [
            (str(each.code), list(map(str, each.results)) if reads else []) for each in program.statements
        ]
        excuse = partial(self._excuse, module, inputs, options, device, simulated)
        self._is_running = False
        try:
            ending, position, reason, seen, ends = self._worker.ask(
                self._seconds, RUN, statements, list(map(str, last))
            )
        except CompilerError as error:
            assert error.failure is not None
            return RealRun(self.name, obstacle=self._death(program, error.failure))
        self._is_running = True
        if ending == RAN and not reads:
            return RealRun(self.name)
        op = _op_at(program, position)
        if ending == REFUSED:
            refusal = Failure(
                FailureKind.DEVICES_DISAGREE, f"{op}: {stable_cause(reason)}", f"{op}: {reason}"
            )
            return RealRun(self.name, refusal=refusal, excuse=excuse)
        if ending != RAN:
            return RealRun(self.name, obstacle=f"{op} could not be built or called: {reason}")
        if wrong_shape := _wrong_shape(program, seen):
            return RealRun(self.name, refusal=wrong_shape, excuse=excuse)
        arrays = {name: _array(seen[name], type_) for name, type_ in program.types.items()}
        final = [_array(end, program.types[name]) for end, name in zip(ends, last, strict=True)]
        return RealRun(
            self.name,
            final[: len(program.returns)],
            dict(zip(written, final[len(program.returns) :], strict=True)),
            _history(program, arrays),
            excuse=excuse,
            suspect=partial(suspect_op, module, program, arrays),
        )

    def _death(self, program: Program, failure: Failure) -> str:
        op = _op_at(program, int(failure.step or 0))
        if refusal := _SIMULATOR_ERROR.search(self._worker.log):
            return f"the simulator refuses {op}: {refusal[1]}"
        return (
            f"the process {'hangs' if failure.kind == FailureKind.HANG else 'dies'} in {op}: {failure.cause}"
        )

    def _excuse(
        self,
        module: Module,
        inputs: Sequence[Array] | None,
        options: CompileOptions,
        device: Executor[Module],
        simulated: Execution,
    ) -> str | None:
        profile = options.profile if device.build is None else module.profile
        if profile != PROFILES[0]:
            return f"the program was compiled for {profile}"
        ops = (op.name for function in module.functions for op in function.ops)
        if (inputs is None or not self._computes) and "ttnn.slice_dynamic" in ops:
            return "a dynamic slice takes its shape from values, and this run has none"
        layouts = (value.type.layout for function in module.functions for value in function.values())
        uses_l1 = any(layout and layout.memory not in (Memory.HOST, Memory.DRAM) for layout in layouts)
        if uses_l1 and (arch := chip_for(module, options).arch) != self._arch:
            return f"the program's L1 was planned for {arch}, and this is a {self._arch}"
        if device.build is not None and device.build.startswith(PACKAGE):
            stock = Device("upstream").execute(module, inputs, options)
            same = partial(np.array_equal, equal_nan=True)
            if (
                stock.unchecked
                or {one.symptom for one in stock.failures} != {one.symptom for one in simulated.failures}
                or not all(map(same, stock.outputs or (), simulated.outputs or ()))
            ):
                return f"the program relies on the patched runtime of {device.build}"
        return None


def _op_at(program: Program, position: int) -> str:
    if position >= len(program.statements):
        return "reading a result"
    op = program.statements[position].op
    return "uploading an argument" if op is None else op.name


def _wrong_shape(program: Program, seen: Mapping[str, Downloaded]) -> Failure | None:
    for each in program.statements:
        for name in each.results:
            shape, declared = seen[name][1], program.types[name]
            if each.op is not None and prod(shape) != declared.size:
                message = f"{each.op.name} gives the shape {list(shape)}, and not {list(declared.shape)}"
                return Failure(FailureKind.DEVICES_DISAGREE, f"{each.op.name}: shape", message)
    return None


def _array(downloaded: Downloaded, declared: TensorType) -> Array:
    dtype, _, data = downloaded
    return np.frombuffer(data).reshape(declared.shape).astype(_DTYPES_BY_NAME[dtype].carrier)


def _history(program: Program, arrays: dict[str, Array]) -> History:
    history, tensors = History(), {}
    for position, each in enumerate(program.statements):
        for name in each.results:
            tensors[name] = as_rows(program.types[name], arrays[name])
            if each.op is None:
                history.add_argument(position, [tensors[name]])
            else:
                history.add(each.op, [tensors[operand] for operand in each.operands], [tensors[name]])
    return history
