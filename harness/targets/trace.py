"""A compiler's stages, read only when someone looks at them."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from compiler.dialects.text import parse_module, print_module
from compiler.ir.errors import IRError
from harness.targets.protocol import Stage

# The stage that holds the program as Tilefuzz hands it to an outside compiler.
EXPORT = "export"


class Trace:
    """The program after each step. Stages are parsed on demand.

    There are dozens, and parsing one takes as long as judging a case.
    A stage that we cannot read keeps its text as its `program`.
    """

    def __init__(self, stages: Iterable[Stage] = ()) -> None:
        self._given = list(stages)
        self._read: dict[str, Stage] = {}
        self.names = [stage.name for stage in self._given]
        self.first_broken = next((index for index, stage in enumerate(self._given) if stage.broken), None)

    def __len__(self) -> int:
        return len(self._given)

    def __getitem__(self, index: int) -> Stage:
        stage = self._given[index]
        if not isinstance(text := stage.program, str):
            return stage
        if text not in self._read:
            self._read[text] = stage
            with suppress(IRError):
                self._read[text] = stage._replace(program=parse_module(text))
        return stage._replace(program=self._read[text].program)

    def __iter__(self) -> Iterator[Stage]:
        return (self[index] for index in range(len(self)))

    def first_broken_by(self, cause: str) -> int | None:
        """The first stage whose postcondition names that cause."""
        reasons = (f"\n{stage.broken}" for stage in self._given)
        return next((index for index, reason in enumerate(reasons) if f"\n{cause}: " in reason), None)

    def text(self, index: int) -> str:
        """A stage as its compiler printed it."""
        program = self._given[index].program
        return program if isinstance(program, str) else print_module(program)
