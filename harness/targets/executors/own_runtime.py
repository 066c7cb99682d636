"""The runtime that a compiler brings, which lives in that compiler's process."""

from collections.abc import Sequence

import numpy as np

from compiler.ir.graph import Value
from compiler.ir.types import Array
from compiler.options import CompileOptions
from harness.targets.compilers.cpu import Loaded
from harness.targets.executors.executor import Executor
from harness.targets.process.diagnosis import time_limit
from harness.targets.process.worker import Worker
from harness.targets.protocol import CompilerError, Execution, Failure, FailureKind


class OwnRuntime(Executor[Loaded]):
    def __init__(self, worker: Worker, device: str) -> None:
        self.device = device
        self._worker = worker
        self._seconds = time_limit()

    def execute(self, program: Loaded, inputs: Sequence[Array] | None, options: CompileOptions) -> Execution:
        if inputs is None:
            return Execution()
        source = program.source
        arrays = [array.astype(arg.dtype.storage) for arg, array in zip(source.args, inputs, strict=True)]
        try:
            joined = () if program.joined is None else (False, tuple(program.joined))
            results = self._worker.ask(self._seconds, program.text, arrays, *joined)
        except CompilerError as error:
            return error.execution()
        if program.may_corrupt_memory:
            self._worker.renew()
        if problem := _type_problem(results, source.returns):
            return Execution(failures=[problem], compiled=True)
        pairs = zip(results, source.returns, strict=True)
        return Execution(
            [bits.view(value.dtype.storage).astype(value.dtype.carrier) for bits, value in pairs]
        )


def _type_problem(results: Sequence[Array], declared: Sequence[Value]) -> Failure | None:
    """A runtime that does not know an element type may give its bits as unsigned integers."""
    if len(results) != len(declared):
        message = f"the program has {len(declared)} results, but the runtime gives {len(results)}"
        return Failure(FailureKind.WRONG_TYPE, "the number of results", message)
    for index, (result, value) in enumerate(zip(results, declared, strict=True)):
        storage = np.dtype(value.dtype.storage)
        if result.dtype != storage and (result.dtype.kind, result.itemsize) != ("u", storage.itemsize):
            cause = f"a result of {value.dtype} comes as {result.dtype}"
            return Failure(FailureKind.WRONG_TYPE, cause, f"result {index}: {cause}")
    return None
