"""A program under construction, with its inputs and the reference's bounds for every value."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import islice
from math import prod
from typing import Any, NamedTuple

from numpy.random import Generator

from compiler.dialects.builder import infer_op
from compiler.dialects.contract import Contract
from compiler.ir.errors import EndlessLoopError
from compiler.ir.graph import Function, Op, Value
from compiler.ir.loops import has_loop, is_loop
from compiler.ir.syntax.literals import rounded
from compiler.ir.types import TILE, Array, DType, Shape, TensorType, physical_extent
from harness.generators.rng import Rng
from harness.generators.style import ALL_KINDS, Style
from harness.generators.values import ANYWHERE, DrawDomain, make_values, sprinkled
from harness.oracles.bounds import Bounds
from harness.oracles.reference import Reference

MAX_RANK = 8
# A drawn operand is a number below this.
OPERANDS = 10
_MAX_TILES = 48
# A long tensor may have this many times as many elements as its long axis.
_THIN = 6
# Each rank is repeated by its weight.
_RANKS = (0, *(1,) * 3, *(2,) * 14, *(3,) * 8, *(4,) * 8, 5, 5, 6)
# Kernels and rewrites have rank limits, and a missing guard shows only on a rank beyond the limit.
_HIGH_RANKS = (6, 7, 7, 8)
_BROAD_COUNTS = (7, 8, 16, 17, 31, 32, 32, 33, 33, 64, 65)
_OTHER_CLASSES = ("small", "quarters", "normal", "positive")


@lru_cache(maxsize=4096)
def _tiles(shape: Shape) -> int:
    return prod(physical_extent(shape, tiled=True)) // TILE**2


def _holds_loop(op: Op) -> bool:
    return is_loop(op) or any(map(has_loop, op.regions))


def full_name(name: str) -> str:
    return name if "." in name else f"ttir.{name}"


def short_name(op: Op) -> str:
    return op.name.removeprefix("ttir.")


class DoesNotFit(Exception):
    """A step does not fit the program, the target or the budget. It is undone and tried afresh."""


class TooManyOps(DoesNotFit):
    """A step needs more ops than the budget has left."""


class Mark(NamedTuple):
    """How many of each a program had at some point. `undo` goes back to that point."""

    args: int
    ops: int
    extra_returns: int


class ProgramBuilder:
    """Appends ops to a program, and can undo them. `rng` makes the choices, and `array_rng` the tensor data.

    The `extra_returns` are returned although they have a user. The `unused` are not returned although they
    have none. No op may read an `overwritten` value.

    `turn` counts the earlier cases of this kind in the campaign, so that a move can walk through a list
    without repeats, in an order that it derives from `campaign_seed`. A program that `is_for_mesh` favours
    even extents.
    """

    def __init__(self, contract: Contract, style: Style, array_rng: Generator, max_ops: int) -> None:
        self.contract = contract
        self.style = style
        self.array_rng = array_rng
        self.is_stablehlo = style.dialect == "stablehlo"
        self.max_ops = max_ops
        self.turn = 0
        self.is_for_mesh = False
        self.campaign_seed = 0
        self.args: list[Value] = []
        self.ops: list[Op] = []
        self.inputs: dict[Value, Array] = {}
        # The domain of each argument whose values are drawn at random.
        self.domains: dict[Value, DrawDomain] = {}
        self.extra_returns: list[Value] = []
        self.unused: set[Value] = set()
        self.overwritten: set[Value] = set()
        self._reference = Reference(contract)
        self._unbound: dict[Value, tuple[str, DrawDomain]] = {}
        self._evaluated = 0
        self._max_tiles = max(_MAX_TILES, 2 * _tiles(style.extents))
        self._max_elements = self._max_tiles * TILE**2

    def begin_try(self, rng: Rng, value_class: str, reuse: float, operands: Sequence[int] = ()) -> None:
        """Start one attempt at a move. `reuse` is the probability that an operand is an existing value.

        The move may then set `square`, to get equal extents; `plain`, to get the everyday attributes that
        rewrites match; `broad`, to get large windows, paddings and counts; and `origin`, to make all its
        operands new ones of one kind, "parameter" or "constant". It adds to `thresholds` the numbers at which
        its ops change behaviour, such as a clamp's limits, and new inputs then include values at and around
        those.
        """
        self.rng = rng
        self.value_class = value_class
        self.reuse = reuse
        self._operands = iter(operands)
        self.square = rng.chance(0.15)
        self.plain = rng.chance(0.25)
        self.broad = rng.chance(0.05)
        self.origin = "any"
        self.thresholds: list[float] = []
        self._ranks = _HIGH_RANKS if rng.chance(0.04) else _RANKS

    def operand_roll(self) -> float:
        """A fraction that chooses the next operand. The attempt's drawn `operands` come first."""
        drawn = next(self._operands, None)
        return self.rng.random() if drawn is None else self.rng.within(drawn, OPERANDS)

    def make_room(self, length: int) -> None:
        """Admit tensors with one axis this long, as long as they stay thin."""
        self._max_tiles = _MAX_TILES + 2 * length // TILE
        self._max_elements = _THIN * length

    def mark(self) -> Mark:
        return Mark(len(self.args), len(self.ops), len(self.extra_returns))

    def undo(self, mark: Mark) -> None:
        args, ops, extra_returns = mark
        for value in self.args[args:]:
            self._unbound.pop(value, None)
        del self.args[args:], self.extra_returns[extra_returns:]
        self.take_back(ops)

    def take_back(self, start: int) -> list[Op]:
        """Remove the ops from position `start` on, and return them."""
        taken = self.ops[start:]
        del self.ops[start:]
        if self.overwritten:
            self.overwritten -= {op.operands[at] for op in taken if (at := op.definition.writes) is not None}
        self._evaluated = min(self._evaluated, start)
        return taken

    def dtype(self, kinds: tuple[str, ...] = ALL_KINDS) -> DType:
        """A dtype that the target takes: mostly the program's main one, if that fits."""
        if self.rng.chance(0.85) and self.style.dtype.kind in kinds:
            return self.style.dtype
        return self.other_dtype(None, kinds)

    def other_dtype(self, than: DType | None, kinds: tuple[str, ...] = ALL_KINDS) -> DType:
        choices = [dtype for dtype in self.style.dtypes if dtype.kind in kinds and dtype is not than]
        if not choices:
            raise DoesNotFit
        return self.rng.pick(choices)

    def extent(self) -> int:
        first, second = self.style.extents
        if self.square:
            return first if first <= 2 * TILE else second
        return self.rng.pick((first, first, first, first, second, second, second, second, 1, 2, 3))

    def count(self, usual: Sequence[int]) -> int:
        """A size for an attribute: one of the `usual`, or in a `broad` move often one at a tile's edge."""
        return self.rng.pick(_BROAD_COUNTS if self.broad and self.rng.chance(0.6) else usual)

    def shape(self, least: int = 0, most: int = MAX_RANK) -> Shape:
        """A random shape with a rank from `least` to `most`.

        The outer axes stay short, because each of their indices costs whole tiles.
        """
        rng = self.rng
        rank = rng.pick(self._ranks)
        if not least <= rank <= most:
            rank = rng.between(least, min(most, least + 2))
        shape = [self.extent(), self.extent()]
        if shape[0] == shape[1] > 2 * TILE:
            shape[rng.between(0, 1)] = self.style.extents[1]
        room = 12 if max(shape) <= TILE else 4 if prod(shape) <= TILE**2 else 2
        for _ in range(rank - 2):
            extent = shape[0] if self.square and shape[0] <= 4 else rng.pick((1, 1, 2, 2, 3, 4))
            shape.append(extent if extent <= room else 1)
            room //= shape[-1]
        return (*rng.shuffled(shape[2:]), *shape[: min(rank, 2)])

    def _data_class(self) -> str:
        return self.value_class if self.rng.chance(0.9) else self.rng.pick(_OTHER_CLASSES)

    def data(self, shape: Shape, dtype: DType, domain: DrawDomain = ANYWHERE) -> Array:
        return self._values(TensorType(shape, dtype), self._data_class(), domain)

    def _values(
        self, type_: TensorType, value_class: str, domain: DrawDomain, near: Sequence[float] = ()
    ) -> Array:
        array = make_values(type_, value_class, self.array_rng)
        return domain.fold(
            sprinkled(array, type_.dtype, near, self.array_rng) if near else array, type_.dtype
        )

    def argument(
        self, shape: Shape, dtype: DType, domain: DrawDomain = ANYWHERE, *, weight: bool = False
    ) -> Value:
        """A new argument. A `weight` is what a model would hold as a parameter."""
        role = None
        if self.origin == "parameter" or (
            self.style.tags_roles and self.rng.chance(0.85 if weight else 0.15)
        ):
            role = self.rng.pick(("parameter", "parameter", "constant"))
        elif self.style.tags_roles:
            role = "input"
        value = Value(TensorType(shape, dtype), None, role)
        self._admit(shape, dtype)
        self._unbound[value], self.domains[value] = (self._data_class(), domain), domain
        self.args.append(value)
        return value

    def argument_like(self, other: Value, shape: Shape) -> Value:
        value = self.argument(shape, other.dtype, self.domains[other])
        value.role = other.role
        return value

    def drop_unread_arguments(self, start: int) -> None:
        read = {*self.extra_returns, *(value for op in self.ops for value in op.operands)}
        for value in set(self.args[start:]) - read:
            self._unbound.pop(value, None)
            self.args.remove(value)

    def argument_with(self, array: Array, dtype: DType) -> Value:
        """A new argument with these values, or the nearest that its type has."""
        array = rounded(array, dtype) if dtype.is_float else array
        value = self.argument(array.shape, dtype)
        del self._unbound[value], self.domains[value]
        self.inputs[value] = array
        self._reference.bind(value, array)
        return value

    def make_input_tiny(self) -> None:
        """Make the first new input of this attempt so small that a norm's epsilon affects the result."""
        for argument, (_, domain) in islice(self._unbound.items(), 1):
            self._unbound[argument] = "faint", domain

    def op(
        self,
        name: str,
        /,
        *operands: Value,
        result_dtype: DType | None = None,
        result_shape: Shape | None = None,
        **attrs: Any,
    ) -> Value:
        """Append an op with one result. A name without a dialect is TTIR's."""
        return self.append(infer_op(full_name(name), operands, attrs, result_dtype, result_shape))[0]

    def results(
        self,
        name: str,
        /,
        *operands: Value,
        result_dtypes: Sequence[DType] | None = None,
        result_shape: Shape | None = None,
        regions: tuple[Function, ...] = (),
        **attrs: Any,
    ) -> list[Value]:
        """Append an op that has several results, or regions."""
        return self.append(
            infer_op(full_name(name), operands, attrs, result_dtypes, result_shape, None, regions)
        )

    def append(self, op: Op) -> list[Value]:
        if len(self.ops) >= self.max_ops:
            raise TooManyOps
        for result in op.results:
            self._admit(result.shape, result.dtype)
        if not (self.contract.supports(op) and self.overwritten.isdisjoint(op.operands)):
            raise DoesNotFit
        if "quantized" not in op.definition.traits and any(x.dtype.quantization for x in op.operands):
            raise DoesNotFit
        if op.definition.writes is not None:
            written = op.operands[op.definition.writes]
            # A write to a weight or a constant would outlast the run.
            if written.is_fixed or (written.producer and not written.producer.operands):
                raise DoesNotFit
            self.overwritten.add(written)
        self.ops.append(op)
        return op.results

    def _admit(self, shape: Shape, dtype: DType) -> None:
        is_large = _tiles(shape) > self._max_tiles or prod(shape) > self._max_elements
        is_taken = dtype.unquantized in self.contract.dtypes or dtype in self.contract.rare_dtypes
        if is_large or len(shape) > MAX_RANK or not is_taken:
            raise DoesNotFit

    def bounds(self, value: Value) -> Bounds:
        """The reference's bounds of a value.

        Inputs are drawn only when this is called, and ops are evaluated only up to the value's own, so a step
        that is undone or rewritten before then costs little.
        """
        while self._unbound:
            argument, (value_class, domain) = self._unbound.popitem()
            self.inputs[argument] = self._values(argument.type, value_class, domain, self.thresholds)
            self._reference.bind(argument, self.inputs[argument])
        pending = self.ops[self._evaluated :]
        # A loop is not put off, since its step can only be undone now.
        while pending and pending[-1] is not value.producer and not _holds_loop(pending[-1]):
            pending.pop()
        for op in pending:
            try:
                self._reference.run(op)
            except EndlessLoopError:
                # Rounding leaves it open when the loop ends.
                raise DoesNotFit from None
        self._evaluated += len(pending)
        return self._reference[value]

    def within(self, value: Value, domain: DrawDomain) -> bool:
        if domain == ANYWHERE:
            return True
        bounds = self.bounds(value)
        return domain.holds(bounds.lo, bounds.hi)

    def readable(self, reach: int = 0) -> list[Value]:
        """The arguments and results that may still be read: all, or those of the last `reach` of each."""
        values = [*self.args[-reach:], *(value for op in self.ops[-reach:] for value in op.results)]
        return [
            value
            for value in values
            if value not in self.overwritten and not (value.dtype.quantization or value.dtype.is_complex)
        ]

    def ends(self, start: int = 0) -> list[Value]:
        """The results from op `start` on that nothing uses."""
        ops = self.ops[start:]
        used = {value for op in ops for value in op.operands} | self.unused
        return [value for op in ops for value in op.results if value not in used]


# One step of a program: it appends an op or a pattern.
Move = Callable[[ProgramBuilder], object]
# Chooses a move. It cannot see the program, so the choice stays the same when other steps are shrunk.
MoveChooser = Callable[[Rng, Style], Move]
