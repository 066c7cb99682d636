"""The record that states an op's facts, once, for the IR and for all that works on it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from compiler.ir.attributes import Attr, Attrs
from compiler.ir.types import Shape

if TYPE_CHECKING:
    from compiler.ir.graph import Op

# Gives the result's shape from the operands' shapes, or raises InvalidError.
ShapeRule = Callable[[Sequence[Shape], Attrs], Shape]
# The same for an op whose results differ in shape.
ShapesRule = Callable[[Sequence[Shape], Attrs], Sequence[Shape]]


@dataclass(frozen=True, slots=True, eq=False)
class OpDef:
    """All that the IR knows of an op.

    `operands` are names: `bias?` is optional and `inputs*` variadic. `shape` is that of every result, and
    `shapes` gives one each; with neither, the declared shapes stand. `results` and `regions` are counts, or
    None for any number. `check` raises InvalidError for what a shape rule cannot see. `traits` put ops into
    classes, such as "elementwise".

    Effects: an op that `writes` overwrites the operand at that position. In the graph its one result is the
    tensor after the write, and the operand may not be read again; in text it has no result. An op that
    `frees` ends its operand's life. One that `communicates` talks to other chips.
    """

    name: str
    operands: tuple[str, ...]
    shape: ShapeRule | None
    attrs: Mapping[str, Attr] = field(default_factory=dict)
    traits: frozenset[str] = frozenset()
    results: int | None = 1
    check: "Callable[[Op], None] | None" = None
    takes_device: bool = False
    shapes: ShapesRule | None = None
    regions: int | None = 0
    writes: int | None = None
    frees: bool = False
    communicates: bool = False

    @property
    def is_call(self) -> bool:
        return "callee" in self.attrs
