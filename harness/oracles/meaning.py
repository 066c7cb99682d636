"""The form in which an op's meaning is stated, and the arithmetic that it may assume."""

from collections.abc import Callable, Sequence
from collections.abc import Set as AbstractSet
from typing import NamedTuple

from compiler.dialects.contract import Contract, Precision
from compiler.ir.graph import Op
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


class Meaning(NamedTuple):
    """`bounds(op, arithmetic, *operands)` gives the result, or a sequence of them if the op has several.

    The operands arrive in the working dtype, but for those named as `apart`, such as indices and masks.
    Integers reach an op that is `real_only` as f32. Results leave in the working dtype unless the op `yields`
    another, which may be stated for each result. A write gives the tensor after it.
    Beside its own losses, the op has those of the TTIR ops that it is computed `like`.
    """

    bounds: Callable[..., Bounds | Sequence[Bounds]]
    real_only: bool = False
    yields: DType | tuple[DType | None, ...] | None = None
    apart: tuple[str, ...] = ()
    like: tuple[str, ...] = ()


def operand_names(op: Op) -> list[str]:
    """For each operand, the name that its record gives it."""
    declared = op.definition.operands
    sizes = op.attrs.get("operandSegmentSizes")
    if sizes is None:
        variadic = sum(name.endswith("*") for name in declared)
        each = (len(op.operands) - len(declared) + variadic) // max(variadic, 1)
        sizes = [each if name.endswith("*") else 1 for name in declared]
    names = [name.rstrip("?*") for name, size in zip(declared, sizes, strict=True) for _ in range(size)]
    return names[: len(op.operands)]
