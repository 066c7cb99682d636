"""For an optimiser, whose output is StableHLO again. Nothing runs it: the judge evaluates it."""

from collections.abc import Sequence
from dataclasses import dataclass

from compiler.ir.types import Array
from compiler.options import CompileOptions
from harness.targets.compilers.optimiser import Rewrite
from harness.targets.executors.executor import Executor
from harness.targets.protocol import Execution


@dataclass(kw_only=True)
class Rewritten(Execution):
    """The judge fills in `outputs`. It sets `is_unspecified` if they are wrong only in some valid runs."""

    rewrite: Rewrite
    is_unspecified: bool = False


class ByReference(Executor[Rewrite]):
    device = "Tilefuzz's reference"

    def execute(self, program: Rewrite, inputs: Sequence[Array] | None, options: CompileOptions) -> Execution:
        return Execution() if inputs is None else Rewritten(rewrite=program)
