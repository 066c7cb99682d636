"""How a compiler with a runtime of its own names the pass of a failure.

We can read only some of such a compiler's IR, so it searches by itself, and asks a `Witness` about values.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Protocol

from compiler.ir.graph import Module
from compiler.ir.types import Array
from compiler.options import CompileOptions
from harness.targets.protocol import Failure

# Everything after the last IR that we can judge, down to the libraries that the generated code calls.
CODEGEN = "codegen"
# The step in which a worker compiles, and the one in which it runs the result.
COMPILING, EXECUTING = "compile", "execute"


class Culprit(NamedTuple):
    """A pass, a phase or a range `first..last`, with the IR around it as far as that was dumped."""

    step: str
    before: str | None = None
    after: str | None = None


class Witness(Protocol):
    """Knows which elements of a case came out wrong. An answer of None means that it cannot tell."""

    @property
    def inputs(self) -> Sequence[Array]: ...

    def is_wrong(self, stage: Module) -> bool | None:
        """Whether the reference gets those elements wrong, if it is given this form of the program."""

    def are_wrong(self, outputs: list[Array]) -> bool | None:
        """Whether those elements are wrong in these outputs."""

    def runs_wrong(self, program: Any) -> bool | None:
        """Whether the target's executor gets them wrong with this compiled program."""

    def passes_on_one_device(self) -> bool: ...


class NamesCulprits(ABC):
    # Whether wrong values with the features of a known bug are another bug if their culprit is another.
    # Every failure that looks like a known bug then costs a search, which must be quick.
    culprits_tell_bugs_apart = False
    # The passes of each of these groups count as one culprit.
    passes_sharing_code: tuple[frozenset[str], ...] = ()
    # These passes only count a loop's trips, so what else its body holds says nothing about their bugs.
    trip_count_passes: tuple[str, ...] = ()

    @abstractmethod
    def culprit_of_error(self, module: Module, options: CompileOptions, failure: Failure) -> Culprit | None:
        """The pass in which the compilation fails, dies or hangs."""

    @abstractmethod
    def culprit_of_values(self, module: Module, options: CompileOptions, witness: Witness) -> Culprit | None:
        """Where the values go wrong."""


def bisect_stages(count: int, is_wrong: Callable[[int], bool | None]) -> range:
    """The stages from the one after the last that is right, to the first that is wrong.

    Those before the range's last cannot be judged. If no stage is wrong, the range ends with `count` itself.
    """
    judgeable = list(range(count))
    low, high = 0, count
    # Later passes preserve semantics, so a wrong program stays wrong, and bisection finds the first one.
    while low < high:
        middle = (low + high) // 2
        answer = is_wrong(judgeable[middle])
        if answer is None:
            del judgeable[middle]
            high -= 1
        elif answer:
            high = middle
        else:
            low = middle + 1
    return range(judgeable[low - 1] + 1 if low else 0, [*judgeable, count][low] + 1)


def span(first: str, last: str) -> str:
    return first if first == last else f"{first}..{last}"
