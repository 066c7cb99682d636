"""Lets compilations of one program share the passes that read none of the options in which they differ."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, cast

from compiler.ir.graph import Function, Module, Value
from compiler.options import CompileOptions
from compiler.passes.rewrite import FunctionType


@dataclass(frozen=True)
class Progress:
    """A compilation after the first `position` passes, with its `Context`'s counts and signatures.

    `states` has, for each function that writes in place or may come to, the arguments that it overwrites.
    """

    position: int
    module: Module
    fired: Counter[str]
    signatures: dict[str, FunctionType]
    states: dict[Function, set[Value]]

    def copy(self, position: int) -> "Progress":
        module = self.module.clone()
        states = {
            new: {copy for arg, copy in zip(old.args, new.args, strict=True) if arg in self.states[old]}
            for old, new in zip(self.module.functions, module.functions, strict=True)
            if old in self.states
        }
        signatures = {name: FunctionType(*map(list, each)) for name, each in self.signatures.items()}
        return replace(
            self,
            position=position,
            module=module,
            fired=self.fired.copy(),
            signatures=signatures,
            states=states,
        )


class _WatchedOptions:
    """Stands in for the options, and notes each one that is read."""

    def __init__(self, options: CompileOptions, read: dict[str, Any]) -> None:
        self._options, self._read = options, read

    def __getattr__(self, name: str) -> Any:
        value = self._read[name] = getattr(self._options, name)
        return value


class _Checkpoint(NamedTuple):
    progress: Progress
    options_read: dict[str, Any]


class Checkpoints:
    """The saved progress of one program's compilations by one pipeline.

    Progress is saved before the passes at `positions`. No pass before those may read the chip.
    """

    def __init__(self, positions: Collection[int]) -> None:
        self.positions = positions
        self._saved: list[_Checkpoint] = []
        self._read: dict[str, Any] = {}

    def resume(self, options: CompileOptions) -> Progress | None:
        """Begins a compilation, from the furthest progress that these options would have made too."""
        fitting = (
            saved
            for saved in self._saved
            if all(getattr(options, name) == value for name, value in saved.options_read.items())
        )
        best = max(fitting, key=lambda saved: saved.progress.position, default=None)
        self._read = dict(best.options_read) if best else {}
        return best.progress.copy(best.progress.position) if best else None

    def watched(self, options: CompileOptions) -> CompileOptions:
        """What the passes must read in place of `options`, for as long as there is progress to save."""
        return cast(CompileOptions, _WatchedOptions(options, self._read))

    def save(self, progress: Progress, position: int) -> None:
        self._saved.append(_Checkpoint(progress.copy(position), dict(self._read)))
