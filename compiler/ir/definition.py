"""The record that states an op's facts, once, for the IR and for all that works on it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from math import inf
from typing import TYPE_CHECKING, NamedTuple

from compiler.ir.attributes import Attr, Attrs
from compiler.ir.types import DType, Shape

if TYPE_CHECKING:
    from compiler.ir.graph import Op, Value

# Gives the result's shape from the operands' shapes, or raises InvalidError.
ShapeRule = Callable[[Sequence[Shape], Attrs], Shape]
# The same for an op whose results differ in shape.
ShapesRule = Callable[[Sequence[Shape], Attrs], Sequence[Shape]]

# Stands for the first result where a fact names an operand.
RESULT = "result"

TRAITS = {
    "elementwise": "each element of the result depends on one element of each operand, after broadcasting",
    "unary": "elementwise, of one operand",
    "binary": "elementwise, of two operands",
    "commutative": "the two operands may change places",
    "product": "multiplies its two operands",
    "idempotent": "f(f(x)) is f(x)",
    "involution": "f(f(x)) is x",
    "rounding": "gives a whole number near the operand",
    "activation": "a nonlinearity that networks apply after a layer",
    "predicate": "gives 0 or 1",
    "comparison": "a predicate that orders its two operands",
    "logical": "asks of its operands only whether they are zero",
    "bitwise": "works on the bits of integers",
    "shift": "bitwise, by the count that the second operand gives",
    "real": "a function of real numbers: integers are converted first",
    "cast": "changes only the element type",
    "closed": "gives only values that its operands' element type holds, so never wraps",
    "positions": "its last result holds indices into the first operand",
    "movement": "each element of the result is one of an operand's, or a constant",
    "flat": "keeps the elements in their order, under another shape",
    "reduction": "folds axes away",
    "scan": "gives each prefix of a reduction",
    "contraction": "sums products of its first two operands",
    "window": "slides a window over an image",
    "pool": "a window without weights",
    "norm": "scales by statistics",
    "creation": "has no operand",
    "empty": "gives a tensor without values",
    "patched": "is in the packaged plugin's build of tt-mlir, but not in upstream's source",
    "quantized": "takes or gives a quantised type",
    "layout": "changes only how a tensor is stored",
}


class Domain(NamedTuple):
    """The real numbers on which an op is defined. `is_open` leaves the two ends out."""

    low: float = -inf
    high: float = inf
    is_open: bool = False
    nonzero: bool = False


POSITIVE = Domain(low=0, is_open=True)
NOT_NEGATIVE = Domain(low=0)
NONZERO = Domain(nonzero=True)


@dataclass(frozen=True, slots=True, eq=False)
class OpDef:
    """All that the IR knows of an op.

    `operands` are names: `bias?` is optional and `inputs*` variadic. `shape` is that of every result, and
    `shapes` gives one each; with neither, the declared shapes stand. `results` and `regions` are counts, or
    None for any number. `check` raises InvalidError for what a shape rule cannot see. `traits` are among
    `TRAITS`.

    Effects: an op that `writes` overwrites the operand at that position. In the graph its one result is the
    tensor after the write, and the operand may not be read again; in text it has no result. An op that
    `frees` ends its operand's life. One that `communicates` talks to other chips.

    The fields below refer to operands by name, without `?` or `*`. The methods turn names into positions.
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
    # Whether the result may also be declared without leading extents of 1.
    drops_leading_ones: bool = False
    # The attributes that hold an axis or a tuple of axes, and the operand (or RESULT) whose axes they are.
    axes: Mapping[str, str] = field(default_factory=dict)
    # The attributes with as many entries for each axis, such as a slice's bounds, and whose axes they are.
    per_axis: Mapping[str, str] = field(default_factory=dict)
    # The attributes that hold a number of the result's element type, such as a fill.
    elements: tuple[str, ...] = ()
    domains: Mapping[str, Domain] = field(default_factory=dict)
    # The operands that hold whole numbers from 0 to below a limit, given the op and the operand's position.
    limits: "Mapping[str, Callable[[Op, int], int]]" = field(default_factory=dict)
    # The operands that choose among the others' elements, and so have an element type of their own.
    selectors: tuple[str, ...] = ()
    # Each result's usual element type, or the operand that has it. By default the first that is no selector.
    dtypes: tuple[str | DType, ...] = ()
    # How many products a contraction adds up for each element of its result.
    terms: "Callable[[Op], int] | None" = None
    # One of `FAMILIES`: the file that holds the record. It is set when a dialect gathers its records.
    family: str = ""
    # These follow from the fields above. They are stored, since the verifier asks them of every op.
    is_call: bool = field(init=False)
    # The fewest and the most operands that the op takes.
    operand_range: tuple[int, float] = field(init=False)

    def __post_init__(self) -> None:
        least = sum(name[-1] not in "?*" for name in self.operands)
        most = inf if any(name[-1] == "*" for name in self.operands) else len(self.operands)
        object.__setattr__(self, "operand_range", (least, most))
        object.__setattr__(self, "is_call", "callee" in self.attrs)
        if unknown := self.traits - TRAITS.keys():
            raise ValueError(f"{self.name} has the unknown trait {min(unknown)}")
        named = {*self.axes.values(), *self.per_axis.values(), *self.domains, *self.limits, *self.selectors}
        named.update(source for source in self.dtypes if isinstance(source, str))
        if absent := named - {RESULT, *(name.rstrip("?*") for name in self.operands)}:
            raise ValueError(f"{self.name} has no operand {min(absent)}")

    @property
    def has_effects(self) -> bool:
        return self.writes is not None or self.frees or self.communicates

    def operand_names(self, count: int, attrs: Attrs) -> list[str]:
        """The name of each of `count` operands. Variadic groups are of one size, unless an attribute says."""
        sizes: Sequence[int] | None = attrs.get("operandSegmentSizes")
        if sizes is None:
            if self.operand_range[1] != inf:
                return [name.rstrip("?") for name in self.operands[:count]]
            groups = sum(name[-1] == "*" for name in self.operands)
            each = (count - len(self.operands) + groups) // groups
            sizes = [each if name[-1] == "*" else 1 for name in self.operands]
        pairs = zip(self.operands, sizes, strict=False)
        return [name.rstrip("?*") for name, size in pairs for _ in range(size)][:count]

    def tensor(self, op: "Op", name: str) -> "Value":
        """The first operand of that name, or the RESULT."""
        if name == RESULT:
            return op.results[0]
        return op.operands[self.operand_names(len(op.operands), op.attrs).index(name)]

    def operand_domains(self, op: "Op") -> dict[int, Domain]:
        names = self.operand_names(len(op.operands), op.attrs) if self.domains else ()
        return {index: self.domains[name] for index, name in enumerate(names) if name in self.domains}

    def operand_limits(self, op: "Op") -> dict[int, int]:
        names = self.operand_names(len(op.operands), op.attrs) if self.limits else ()
        return {i: self.limits[name](op, i) for i, name in enumerate(names) if name in self.limits}

    def data_positions(self, count: int, attrs: Attrs) -> Sequence[int]:
        """Where the operands stand that are no selectors."""
        if not self.selectors:
            return range(count)
        return [i for i, name in enumerate(self.operand_names(count, attrs)) if name not in self.selectors]

    def result_dtypes(self, operands: "Sequence[Value]", attrs: Attrs) -> list[DType]:
        if not self.dtypes:
            first = self.data_positions(len(operands), attrs)[0] if self.selectors else 0
            return [operands[first].type.dtype] * (self.results or 1)
        names = self.operand_names(len(operands), attrs)
        return [
            source if isinstance(source, DType) else operands[names.index(source)].type.dtype
            for source in self.dtypes
        ]
