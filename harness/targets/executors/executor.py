"""What an executor declares, and what it is asked to do."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic

from compiler.ir.types import Array
from compiler.options import CompileOptions
from harness.targets.compilers.compiler import Program
from harness.targets.protocol import Execution


class Executor(ABC, Generic[Program]):
    # What gave the result, as a report says it.
    device: str
    # Whether it is our device, so that a finding wants confirming on a card.
    is_simulated = False

    @abstractmethod
    def execute(self, program: Program, inputs: Sequence[Array] | None, options: CompileOptions) -> Execution:
        """With no `inputs`, check what can be checked without values."""
