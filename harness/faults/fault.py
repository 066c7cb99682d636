"""What a fault is: wrong stand-ins for named rules of the compiler, and the device quirk that they need."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from compiler.ir.graph import Op
from compiler.passes.rewrite import Rewriter
from device.profiles import Profile


@dataclass(frozen=True)
class Fault:
    """A known bug that can be switched on.

    `blame` is the pass that a finding should name, or "device". `min_ops` is the size of the smallest repro.
    `swaps` go to `Context.swaps`. `quirk` turns the device into the one of the bug's day.
    """

    name: str
    summary: str
    blame: str
    min_ops: int
    swaps: Mapping[str, Callable[..., Any]] = field(default_factory=dict)
    quirk: Callable[[Profile], Profile] | None = None


def never(op: Op, rewriter: Rewriter) -> None:
    """Stands in for a rule that was missing."""
