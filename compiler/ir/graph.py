"""The SSA graph that holds StableHLO, TTIR and TTNN alike. Every value is a tensor.

`!ttnn.device` operands carry no data: the parser drops them and the printer puts them back.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from compiler.ir.attributes import Attrs
from compiler.ir.chip import Chip
from compiler.ir.definition import OpDef
from compiler.ir.locations import Location
from compiler.ir.mesh import Mesh
from compiler.ir.types import DType, Shape, TensorType


@dataclass(slots=True, eq=False)
class Value:
    """A function argument (no `producer`) or an op's result.

    An argument's `role` is its `ttcore.argument_type`: "input", "parameter", "constant" or None. Its `names`
    are those that the exporter gave it.
    """

    type: TensorType
    producer: "Op | None" = field(default=None, repr=False)
    role: str | None = None
    names: tuple[str, ...] = ()

    @property
    def shape(self) -> Shape:
        return self.type.shape

    @property
    def dtype(self) -> DType:
        return self.type.dtype

    @property
    def storage(self) -> "Value":
        """The value that first held this one's memory: itself, unless an in-place write made it."""
        value = self
        while (op := value.producer) is not None and op.definition.writes is not None:
            value = op.operands[op.definition.writes]
        return value

    @property
    def is_fixed(self) -> bool:
        """Whether this is an argument that stays the same from run to run."""
        return self.role in ("parameter", "constant")


class Op:
    """One operation. `attrs` may be shared between clones: replace it, never change it in place.

    `dest` is the destination of the older destination-passing form, the result of an `empty` op.
    A region is a function that reads nothing but its own arguments. Clones share it, as they do `attrs`.
    """

    __slots__ = ("attrs", "definition", "dest", "location", "name", "operands", "regions", "results")

    def __init__(
        self,
        definition: OpDef,
        operands: list[Value],
        attrs: Attrs,
        result_types: Sequence[TensorType],
        dest: Value | None = None,
        location: Location | None = None,
        regions: "tuple[Function, ...]" = (),
    ) -> None:
        self.definition = definition
        self.name = definition.name
        self.operands = operands
        self.attrs = attrs
        self.results: list[Value] = []
        for type_ in result_types:
            self.results.append(Value(type_, self))
        self.dest = dest
        self.location = location
        self.regions = regions

    @property
    def result(self) -> Value:
        """The only result."""
        try:
            (result,) = self.results
        except ValueError:
            raise ValueError(f"{self.name} has {len(self.results)} results; use `results`") from None
        return result

    @property
    def inputs(self) -> list[Value]:
        """The operands and the destination."""
        return self.operands if self.dest is None else [*self.operands, self.dest]

    @property
    def is_observable(self) -> bool:
        """Whether the op matters even if nothing reads its results."""
        if not self.results:
            return True
        return self.definition.writes is not None and self.results[0].storage.producer is None

    def operand_index(self, name: str) -> int | None:
        """Where an optional operand stands, or None if it is absent."""
        position = self.definition.operands.index(f"{name}?")
        segments = self.attrs.get("operandSegmentSizes")
        if segments is not None:
            return int(sum(segments[:position])) if segments[position] else None
        return position if position < len(self.operands) else None

    def clone(self, mapping: dict[Value, Value]) -> "Op":
        """A copy that reads `mapping`'s values where it has them; its results are added to `mapping`."""
        copy = Op(
            self.definition,
            list(map(mapping.get, self.operands, self.operands)),
            self.attrs,
            (),
            None if self.dest is None else mapping.get(self.dest, self.dest),
            self.location,
            self.regions,
        )
        for result in self.results:
            mapping[result] = value = Value(result.type, copy)
            copy.results.append(value)
        return copy

    def __repr__(self) -> str:
        return f"<{self.name} -> {', '.join(str(result.type) for result in self.results)}>"


@dataclass(slots=True, eq=False)
class Function:
    """One block of ops. `result_types` is the signature, which `returns` must match.

    With a `mesh` it is partitioned already: each chip runs it, on tensors of its own.
    """

    name: str
    args: list[Value]
    ops: list[Op]
    returns: list[Value]
    result_types: list[TensorType]
    const_eval: bool = False
    location: Location | None = None
    mesh: Mesh | None = None
    # For each result, the names that the exporter gave it. It is empty if the text declares no results.
    result_names: tuple[tuple[str, ...], ...] = ()

    @property
    def op_count(self) -> int:
        """Ops as users count them: without destinations and `return`."""
        return sum("empty" not in op.definition.traits for op in self.ops)

    def clone(self) -> "Function":
        mapping = {arg: Value(arg.type, None, arg.role, arg.names) for arg in self.args}
        args = list(mapping.values())
        ops = [op.clone(mapping) for op in self.ops]
        returns = [mapping.get(value, value) for value in self.returns]
        return Function(
            self.name,
            args,
            ops,
            returns,
            list(self.result_types),
            self.const_eval,
            self.location,
            self.mesh,
            self.result_names,
        )

    @property
    def dialect(self) -> str:
        """The most lowered of "stablehlo", "ttir" and "ttnn" that has an op here. With no op, "ttir"."""
        prefixes = {op.name.partition(".")[0] for op in self.ops}
        if not prefixes.isdisjoint(("ttnn", "ttcore")):
            return "ttnn"
        return "stablehlo" if prefixes and "ttir" not in prefixes else "ttir"

    def walk(self) -> Iterator[Op]:
        """Every op at any depth, in the order of the text: an op comes before the ops of its regions."""
        for op in self.ops:
            yield op
            for region in op.regions:
                yield from region.walk()

    def values(self) -> list[Value]:
        """The arguments and then the ops' results, in order, without the values inside regions."""
        return self.args + [result for op in self.ops for result in op.results]

    def walk_values(self) -> Iterator[Value]:
        """The `values` of this function, and then those of each region at any depth."""
        values = self.values()
        for op in self.ops:
            for region in op.regions:
                values += region.walk_values()
        return iter(values)

    def users(self) -> dict[Value, list[Op]]:
        """The ops that read each value, once for each use. `returns` is not counted."""
        users: dict[Value, list[Op]] = {}
        for op in self.ops:
            for value in op.inputs:
                users.setdefault(value, []).append(op)
        return users

    def remove_dead_ops(self) -> int:
        """Drop the ops that nothing returned depends on, and say how many.

        Effects that others can see stay: ops without results, and writes to an argument.
        All chips drop the same collective, so none waits for it.
        """
        live = set(self.returns)
        kept = []
        for op in reversed(self.ops):
            if not live.isdisjoint(op.results) or op.is_observable:
                live.update(op.operands if op.dest is None else op.inputs)
                kept.append(op)
        removed = len(self.ops) - len(kept)
        self.ops = kept[::-1]
        return removed


@dataclass(frozen=True, eq=False)
class Refinement:
    """How a static `function` came from one with dynamic shapes.

    `text` gives the dynamic module, with the function as @main. It is None if no compiler could take it so.
    """

    extents: Mapping[str, int]
    function: Function
    text: Callable[[], str] | None


@dataclass(slots=True, eq=False)
class Module:
    """Functions, the chip of the `system_desc` if there is one, and the profile that the spelling implies."""

    functions: list[Function]
    chip: Chip | None = None
    profile: str = "ttnn-0.81"
    refinement: Refinement | None = None

    @property
    def entry(self) -> Function:
        """The first function that is not a const-eval helper."""
        return next(function for function in self.functions if not function.const_eval)

    def function(self, name: str) -> Function:
        return next(function for function in self.functions if function.name == name)

    def clone(self) -> "Module":
        return replace(self, functions=[function.clone() for function in self.functions])
