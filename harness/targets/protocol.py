"""What the harness asks of a target, and what a target answers."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple, Protocol, runtime_checkable

# A campaign's coordinator imports this file, and starts sooner without numpy.
if TYPE_CHECKING:
    from compiler.dialects.contract import Contract
    from compiler.ir.graph import Module
    from compiler.ir.types import Array
    from compiler.options import CompileOptions
    from device.history import History

# For each table of a coverage report, how often each row was reached.
Coverage = dict[str, Counter[str]]


class FailureKind(StrEnum):
    """The ways to fail. A user's target may give the plain string, so compare with `==` and not with `is`."""

    CRASH = "compiler-crash"
    HANG = "compiler-hang"
    VERIFIER_ERROR = "verifier-error"
    DEVICE_REJECTS = "device-rejects"
    OUT_OF_MEMORY = "out-of-memory"
    USE_AFTER_FREE = "use-after-free"
    LEAK = "leak"
    WRONG_TYPE = "wrong-shape-or-type"
    WRONG_VALUES = "wrong-values"
    # An error within a loose envelope, in an op whose accuracy no specification fixes.
    PRECISION = "precision"
    # The baseline takes a program that this build does not.
    REFUSAL = "refusal"
    # The program is right, but takes more ops, traffic or memory than the baseline's.
    COST = "cost"
    # The program is right on the simulated device, and not on the official ttnn. No pass is to blame.
    DEVICES_DISAGREE = "devices-disagree"


# The runtime checks for these on the host before it computes, so they show on a mocked card too.
DEVICE_REFUSALS = (FailureKind.DEVICE_REJECTS, FailureKind.OUT_OF_MEMORY)
# The compiler's process died or ran out of time, so it gave no answer.
CRASH_OR_HANG = (FailureKind.CRASH, FailureKind.HANG)


class Symptom(NamedTuple):
    """What two failures share if they go wrong in the same way."""

    kind: str
    cause: str

    def __str__(self) -> str:
        return ": ".join(filter(None, self))


class Failure(NamedTuple):
    """Something that went wrong.

    `kind` is a `FailureKind`, or its string. `cause` tells one bug from another of its kind, so it holds
    no shapes, addresses or line numbers. `step` is the pass at fault, if the target knows.
    """

    kind: str
    cause: str
    message: str
    step: str | None = None

    @property
    def symptom(self) -> Symptom:
        return Symptom(self.kind, self.cause)


@dataclass(frozen=True)
class RealRun:
    """How a compiled program fared on the official ttnn.

    At most one of `refusal`, `unsupported` and `obstacle` is set. An `obstacle` says nothing about the
    program: the simulator lacks an instruction, say. With none of them the program ran to its end,
    and has `outputs` unless it had no inputs or the cluster is mocked.

    `excuse` says why this runtime may differ from the one that the program was compiled for, if it may.
    `suspect` gives the name of the op whose result is furthest from what the simulated device makes of the
    same operands, and a line that shows the difference.
    """

    runtime: str
    outputs: list[Array] | None = None
    written: dict[int, Array] | None = None
    history: History | None = None
    refusal: Failure | None = None
    unsupported: str | None = None
    obstacle: str | None = None
    excuse: Callable[[], str | None] = lambda: None
    suspect: Callable[[], tuple[str, str]] = lambda: ("", "")


@dataclass
class Execution:
    """The result of compiling and running one program on a target.

    `outputs` is None if it did not get that far. `unsupported` is the target's plain "I cannot do that".
    `unchecked` says why nobody can be blamed if the outputs are missing or wrong; right ones still pass.
    `compiled` says that the compiler took the program, whatever our reader or device made of its output.
    `written` has the arguments that were overwritten, by position, if the executor can tell.
    `again` makes the next call of a program that has state. An input of None stays as the last call left it.
    `history` has the values between inputs and outputs, if the executor shows them.
    """

    outputs: list[Array] | None = None
    failures: list[Failure] = field(default_factory=list)
    unsupported: str | None = None
    coverage: Coverage = field(default_factory=dict)
    unchecked: str | None = None
    compiled: bool = False
    written: dict[int, Array] | None = None
    again: Callable[[Sequence[Array | None]], Execution] | None = field(
        default=None, repr=False, compare=False
    )
    history: History | None = field(default=None, repr=False, compare=False)
    # The run was given up, for the reason in `unsupported`, because a loop did not end.
    is_endless: bool = False
    # What the official ttnn made of the same compiled program, under `--executor ttnn`.
    real: RealRun | None = field(default=None, repr=False, compare=False)


class Stage(NamedTuple):
    """The program after one step: as a module if we can read it, else as text.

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
    """A target that can show its steps, so that a finding can name the step at fault."""

    def stages(self, module: Module, options: CompileOptions) -> list[Stage]:
        """The program after each step, as far as compilation gets."""


# The name of a baseline that is the build under test itself, with other options.
SAME_BUILD = ""


@dataclass(frozen=True)
class TargetSpec:
    """Which target to open. The programs that it names come from the command line, never from a stored file.

    `pins` are the options that campaigns do not draw, as pairs of name and value.
    `baseline` is the build to compare with.
    `ttnn_python` is the interpreter whose ttnn runs the compiled programs too, under `--executor ttnn`.
    """

    name: str = "builtin"
    fault: str | None = None
    command: str | None = None
    plugin: str | None = None
    pins: tuple[tuple[str, str], ...] = ()
    baseline: TargetSpec | None = None
    # For a baseline: the options that replace those of each case, and the growth of cost that is a failure.
    own_options: tuple[tuple[str, str], ...] = ()
    cost_limit: float | None = None
    ttnn_python: str | None = None


class TargetError(Exception):
    """A target cannot be opened: an unknown name, a missing extra, a program that is not there."""


class CompilerError(Exception):
    """A compiler gave no program.

    With a `failure`, that is a bug of the compiler. With `our_mistake`, Tilefuzz gave it bad input. With
    neither, the compiler said that it does not support the program.
    """

    def __init__(self, message: str, failure: Failure | None = None, *, our_mistake: bool = False) -> None:
        super().__init__(message)
        self.failure = failure
        self.our_mistake = our_mistake

    def during(self, step: str | None) -> CompilerError:
        self.failure = self.failure and self.failure._replace(step=step)
        return self

    def execution(self) -> Execution:
        if self.failure is not None:
            return Execution(failures=[self.failure])
        return Execution(unchecked=str(self)) if self.our_mistake else Execution(unsupported=str(self))
