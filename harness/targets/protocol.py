"""What the harness asks of a target, and what a target answers."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple, Protocol, runtime_checkable

# A campaign's coordinator imports this file, and starts sooner without numpy.
if TYPE_CHECKING:
    from compiler.dialects.contract import Contract
    from compiler.ir.graph import Module
    from compiler.ir.types import Array
    from compiler.options import CompileOptions

# For each table of a coverage report, how often each row was reached.
Coverage = dict[str, Counter[str]]


class Failure(NamedTuple):
    """Something that went wrong.

    `kind` is one of compiler-crash, compiler-hang, verifier-error, device-rejects, out-of-memory,
    use-after-free, leak, wrong-shape-or-type and wrong-values. `cause` tells one bug from another of its
    kind, so it holds no shapes, addresses or line numbers. `step` is the pass at fault, if the target knows.
    """

    kind: str
    cause: str
    message: str
    step: str | None = None


@dataclass
class Execution:
    """One program's way through a target.

    `outputs` is None if it did not get that far. `unsupported` is the target's plain "I cannot do that".
    """

    outputs: list[Array] | None = None
    failures: list[Failure] = field(default_factory=list)
    unsupported: str | None = None
    coverage: Coverage = field(default_factory=dict)


class Stage(NamedTuple):
    """The program after one step: as a module if it is TTIR or TTNN that we can read, else as text.

    `broken` says how it fails to verify, or breaks the step's postcondition.
    """

    name: str
    program: Module | str
    broken: str | None = None


class Target(Protocol):
    def contract(self, options: CompileOptions) -> Contract:
        """What the target loses by design, and which programs it takes."""

    def run(self, module: Module, inputs: Sequence[Array], options: CompileOptions) -> Execution:
        """Compile and run `module.entry`, which is valid TTIR and must be left as it is."""


@runtime_checkable
class Traceable(Protocol):
    """A target that can show its steps, so that a finding names the guilty one."""

    def stages(self, module: Module, options: CompileOptions) -> list[Stage]:
        """The program after each step, as far as compilation gets."""


@dataclass(frozen=True)
class TargetSpec:
    """Which target to open. `command` and `plugin` come from the command line, never from a stored file."""

    name: str = "builtin"
    fault: str | None = None
    command: str | None = None
    plugin: str | None = None


class TargetError(Exception):
    """A target cannot be opened: an unknown name, a missing extra, a program that is not there."""
