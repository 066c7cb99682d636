"""One test case."""

from dataclasses import dataclass
from textwrap import dedent
from typing import Any

from compiler.dialects.text import print_module
from compiler.ir.graph import Module
from compiler.ir.types import Array
from compiler.options import CompileOptions
from harness.oracles.bounds import Bounds

_SHOWN_LINES = 12
# The `Case.family` of a user's own program, run on ordinary inputs.
FILE = "file"

# The inputs of a later call. None leaves an argument as the call before left it.
Call = list[Array | None]


@dataclass(frozen=True, slots=True)
class Case:
    """A program, one array for each argument of its entry function, and how to compile it.

    `family` is the kind of program, as `--family` names it. A generated program (any kind but FILE) is judged
    by bounds alone: it is built to keep them tight, and on its extreme values rounding errors need not
    average out as the noise test assumes.

    `expected` holds the reference's results, if the generator computed them while it built the program.
    `later` holds the inputs of the calls after the first, for a compiled program that has state; if it is
    None, they are derived from `inputs`. Op-by-op judging stops after it has found `most_wrong_ops` wrong
    ops.
    """

    module: Module
    inputs: list[Array]
    options: CompileOptions
    family: str = FILE
    expected: list[Bounds] | None = None
    later: tuple[Call, ...] | None = None
    most_wrong_ops: int = 1

    @property
    def has_values(self) -> bool:
        """A program that is too large for values has no inputs. It is compiled, and run without data."""
        return len(self.inputs) == len(self.module.entry.args)

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        """Hypothesis calls this to show a case. Without it, every field would be printed."""
        lines = repr(self).splitlines()
        rest = [f"// ... {len(lines) - _SHOWN_LINES} more lines"] * (len(lines) > _SHOWN_LINES)
        printer.text("\n".join(lines[:_SHOWN_LINES] + rest))

    def __repr__(self) -> str:
        text = print_module(self.module).rstrip()
        # pytest prints a case up to three times, so a `module` wrapper without attributes is left out.
        if text.startswith("module {\n"):
            text = dedent(text.removeprefix("module {\n").removesuffix("\n}"))
        return f"// {self.family} case; {' '.join(self.options.words())}\n{text}"
