"""Enzyme-JAX's optimiser, with its default pipeline and patterns."""

from importlib.metadata import version

from compiler.dialects.contract import Contract
from compiler.options import CompileOptions
from harness.targets.compilers import contracts
from harness.targets.compilers.compiler import Detail
from harness.targets.compilers.optimiser import Optimiser, Rounds
from harness.targets.executors.by_reference import ByReference
from harness.targets.process.diagnosis import time_limit
from harness.targets.process.worker import Worker
from harness.targets.toolchain import Toolchain


class Enzyme(Optimiser):
    detail = Detail.STEPS
    step = "enzyme-hlo"

    def __init__(self) -> None:
        self.build = f"enzyme-ad {version('enzyme-ad')}"
        self._seconds = time_limit()
        self._worker = Worker("harness.targets.drivers.enzyme")
        self.patterns = tuple(self._worker.ask(self._seconds, None, None))

    def contract(self, options: CompileOptions) -> Contract:
        return contracts.XLA

    def optimised(self, text: str) -> str:
        return str(self._worker.ask(self._seconds, text, [None]))

    def optimised_in_rounds(self, text: str, rounds: Rounds) -> str:
        return str(self._worker.ask(self._seconds, text, rounds))

    def close(self) -> None:
        self._worker.close()


def enzyme_target() -> Toolchain:
    return Toolchain(Enzyme(), ByReference())
