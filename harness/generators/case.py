"""One test case."""

from dataclasses import dataclass

from compiler.ir.graph import Module
from compiler.ir.types import Array
from compiler.options import CompileOptions
from harness.oracles.bounds import Bounds


@dataclass(frozen=True, slots=True)
class Case:
    """A TTIR program, one array for each argument of its entry function, and how to compile it.

    `expected` holds the reference's results where the generator worked them out on the way.
    """

    module: Module
    inputs: list[Array]
    options: CompileOptions
    family: str = "file"
    expected: list[Bounds] | None = None

    def __repr__(self) -> str:
        # Hypothesis takes the repr of what it draws, and that of the arrays is slow.
        return f"<{self.family} case of {self.module.entry.op_count} ops>"
