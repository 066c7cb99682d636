"""How the generator knows an op."""

from collections.abc import Callable
from typing import NamedTuple

from compiler.ir.graph import Value
from harness.generators.draft import Draft
from harness.generators.operands import ANY_RANK
from harness.generators.style import ALL_KINDS
from harness.generators.values import ANYWHERE, Domain


class Recipe(NamedTuple):
    """`build` appends the named op to a main operand, and finds its other operands and attributes.

    `kinds`, `ranks` and `domain` say what the main operand may be. `start` makes a typical one.
    """

    build: Callable[[Draft, str, Value], Value]
    kinds: tuple[str, ...] = ALL_KINDS
    ranks: tuple[int, int] = ANY_RANK
    domain: Domain = ANYWHERE
    start: Callable[[Draft], Value] | None = None

    def takes(self, value: Value) -> bool:
        return value.dtype.kind in self.kinds and self.ranks[0] <= value.type.rank <= self.ranks[1]
