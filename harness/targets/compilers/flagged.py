"""The base of the CPU compilers whose optimisation flags campaigns draw, and which name a failure's pass."""

from compiler.options import CompileOptions
from harness.targets.compilers.cpu import CpuCompiler
from harness.targets.compilers.culprits import NamesCulprits
from harness.targets.drivers.flags import with_flags

UNSET = "default"


def seldom(*values: str, one_in: int) -> tuple[str, ...]:
    """The choices for a flag that is left unset in all but one of so many cases."""
    return (*(UNSET,) * (one_in - 1) * len(values), *values)


class FlaggedCompiler(CpuCompiler, NamesCulprits):
    searches_for_culprits = True

    def flags(self, options: CompileOptions) -> dict[str, str]:
        """Only declared flags reach the compiler. A repro could otherwise make it write or run any file."""
        return {
            name: value
            for name, value in options.flags
            if value != UNSET and value in self.options.get(name, ())
        }

    def with_options(self, text: str, options: CompileOptions) -> str:
        return with_flags(text, self.flags(options))
