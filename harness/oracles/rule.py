"""The form of an op's reference, and the arithmetic that it may assume."""

from collections.abc import Callable
from collections.abc import Set as AbstractSet
from typing import NamedTuple

from compiler.dialects.contract import Contract, Precision
from compiler.ir.types import DType
from harness.oracles import formats
from harness.oracles.bounds import Bounds
from harness.oracles.formats import DOUBLE, SINGLE, TEN_BITS, Format


class Arithmetic(NamedTuple):
    """One op's working dtype, and what the target loses in it."""

    dtype: DType
    format: Format
    losses: AbstractSet[Precision]
    contract: Contract

    @property
    def inner(self) -> Format:
        """What a kernel computes in, before it rounds its result."""
        return DOUBLE if self.format is DOUBLE else SINGLE

    @property
    def accumulator(self) -> Format:
        return self.format if Precision.NARROW_SUMS in self.losses else self.inner

    @property
    def between(self) -> Format:
        """What a compound op, such as silu or a norm, holds between its steps."""
        format_ = self.format if self.contract.spells_out else self.inner
        return TEN_BITS if Precision.TEN_BITS in self.losses and format_.bits >= TEN_BITS.bits else format_

    @property
    def step(self) -> float:
        """The relative error of one step of a compound op."""
        return self.between.unit * (2 if self.between is TEN_BITS else 1)

    def operand(self, value: Bounds, engine: Format = TEN_BITS) -> Bounds:
        """An operand as the kernel sees it."""
        if Precision.TEN_BITS in self.losses and self.format.bits > engine.bits:
            value = formats.rounded(value, engine)
        return value.poisoned()

    def rounded(self, value: Bounds) -> Bounds:
        return formats.rounded(value, self.format)


class Rule(NamedTuple):
    """`bounds(op, arithmetic, *operands)` gives the result, in the working dtype unless it `yields` another.

    Integers reach an op that is `real_only` as f32. If it `selects`, its first operand keeps its own dtype.
    """

    bounds: Callable[..., Bounds]
    real_only: bool = False
    yields: DType | None = None
    selects: bool = False
