"""Enzyme-JAX's optimiser, with its default pipeline and patterns."""

from dataclasses import replace
from importlib.metadata import version

from compiler.dialects.contract import Contract
from compiler.options import CompileOptions
from harness.targets.compilers import contracts
from harness.targets.compilers.compiler import Detail
from harness.targets.compilers.optimiser import Optimiser, Rounds
from harness.targets.process.diagnosis import time_limit
from harness.targets.process.worker import Worker
from harness.targets.protocol import CompilerError

# It hands its output to XLA, and reassociates as XLA does. Its `no_nan` option is off by default, yet some
# default patterns assume finite values: a product with a zero matrix becomes zero, and a `select` of the
# greater operand becomes a `maximum`.
ENZYME = replace(contracts.XLA, defines_specials=False)


class Enzyme(Optimiser):
    has_switchable_patterns = True
    detail = Detail.STEPS
    step = "enzyme-hlo"

    def __init__(self) -> None:
        self.build = f"enzyme-ad {version('enzyme-ad')}"
        self._seconds = time_limit()
        self._worker = Worker("harness.targets.drivers.enzyme")
        self.patterns = tuple(self._worker.ask(self._seconds, None, None))

    def contract(self, options: CompileOptions) -> Contract:
        return ENZYME

    def optimised(self, text: str) -> str:
        return str(self._worker.ask(self._seconds, text, [None]))

    def optimised_in_rounds(self, text: str, rounds: Rounds) -> str:
        return str(self._worker.ask(self._seconds, text, rounds))

    def verifies(self, text: str) -> bool:
        try:
            self._worker.ask(self._seconds, text, [])
        except CompilerError:
            return False
        return "func.func" in text

    def close(self) -> None:
        self._worker.close()
