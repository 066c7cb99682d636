"""What an executor declares, and what it is asked to do."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic

from compiler.ir.graph import Module
from compiler.ir.types import Array
from compiler.options import CompileOptions
from device.executor import Observer, interpret
from harness.targets.compilers.compiler import Program
from harness.targets.protocol import Execution


class Executor(ABC, Generic[Program]):
    # The name under which reports show this executor.
    device: str
    # Whether it is our device, whose findings should be confirmed on a card.
    is_simulated = False
    # The outside compiler whose runtime our device stands in for, if it does.
    build: str | None = None
    # Whether a case without inputs is of no use, because not even the compiler would see it.
    needs_values = False
    # A caller that judges nothing turns this off, since a large run's history fills memory and then a file.
    keeps_history = True

    @abstractmethod
    def execute(self, program: Program, inputs: Sequence[Array] | None, options: CompileOptions) -> Execution:
        """With no `inputs`, check what can be checked without values."""

    def interpret(
        self, ttnn: Module, inputs: Sequence[Array], observe: Observer | None = None
    ) -> list[Array]:
        """Evaluates TTNN from the middle of a pipeline, on kernels with no injected fault. Raises IRError."""
        return interpret(ttnn, inputs, None, observe)
