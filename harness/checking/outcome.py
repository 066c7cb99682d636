"""The outcome of checking one function."""

from collections.abc import Iterable
from typing import NamedTuple

from compiler.ir.errors import IRError, UnsupportedError
from harness.generators.case import Case
from harness.judging.blame import Failing
from harness.judging.cost import CostChange
from harness.judging.cost_blame import CostBlame
from harness.judging.verdict import Divergence, Status
from harness.targets.protocol import Failure
from reports.check_page import Layer

OUT_OF_MEMORY = "this machine has too little memory for the function's tensors"
# One bug may cause a failure in every op after it, so the list of failures is cut short.
_MOST_LISTED = 10


class CostNote(NamedTuple):
    """A cost that has grown against the baseline's. A regression has `causes`, and a trade-off has none."""

    case: Case
    change: CostChange
    causes: tuple[CostBlame, ...] = ()


class Outcome(NamedTuple):
    """`checked` is the share of the elements of results and writes that are shown to be right.

    A finding has the `kind` of its first failure. It may also have the `failing` case, the `divergence` of
    the run from its source, and in `around` the IR before and after the guilty pass.

    `lacks_evidence` means that the function is unchecked only because these inputs left some elements
    undefined or too loosely bounded. Other inputs may do better.
    """

    status: Status
    checked: float = 0.0
    message: str = ""
    failing: Failing | None = None
    allowances: frozenset[str] = frozenset()
    around: tuple[str, str] | None = None
    divergence: Divergence | None = None
    kind: str | None = None
    lacks_evidence: bool = False
    # The tensors of one run, which are measured only for the page.
    layers: tuple[Layer, ...] = ()
    cost: CostNote | None = None

    def noting(self, line: str) -> "Outcome":
        return self._replace(message=f"{self.message}\n{line}".lstrip("\n"))


def status_of(error: IRError) -> Status:
    return Status.UNSUPPORTED if isinstance(error, UnsupportedError) else Status.INVALID


def listed(failures: Iterable[Failure]) -> str:
    lines = [f"{failure.kind}: {failure.message}" for failure in failures]
    more = len(lines) - _MOST_LISTED
    return "\n".join([*lines[:_MOST_LISTED], f"and {more} more"] if more > 1 else lines)
