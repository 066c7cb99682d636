"""The precision in which one op computes: its working dtype, its formats and the target's losses."""

from collections.abc import Callable, Sequence
from collections.abc import Set as AbstractSet
from typing import NamedTuple, TypeVar

from compiler.dialects.contract import Numerics, Precision
from compiler.ir.graph import Function
from compiler.ir.types import BF16, F16, F32, F64, Array, DType
from harness.oracles.arithmetic import formats
from harness.oracles.arithmetic.casts import convert
from harness.oracles.arithmetic.formats import DOUBLE, SINGLE, TEN_BITS, Format, format_of
from harness.oracles.bounds import Bounds

Count = TypeVar("Count", float, Array)


_IEEE = Numerics()


# Evaluates a region. A region that takes scalars may be given tensors, and then runs on each element.
RegionEvaluator = Callable[[Function, Sequence[Bounds]], list[Bounds]]


class Arithmetic(NamedTuple):
    """How precisely one op computes.

    `dtype` is the working dtype, to which the operands are converted, and `format` is what the result is
    rounded to. `losses` are those that the target states for this op. `call` evaluates a region of the op.
    """

    dtype: DType
    format: Format
    losses: AbstractSet[Precision]
    numerics: Numerics
    call: RegionEvaluator

    @classmethod
    def of(
        cls,
        dtype: DType,
        losses: AbstractSet[Precision],
        numerics: Numerics,
        call: RegionEvaluator,
        real: bool = False,
    ) -> "Arithmetic":
        """The arithmetic for data of `dtype`. With `real`, the op computes on integers as floats."""
        if Precision.BF16 in losses and dtype is F16:
            # A compiler may skip the cast to bf16, and the op's steps then have the smaller range of f16.
            own = format_of(F16, numerics)
            format_ = format_of(BF16, numerics)._replace(largest=own.largest, tiny=own.tiny)
            return cls(BF16, format_, losses, numerics, call)
        if Precision.BF16 in losses:
            dtype = BF16
        elif dtype.is_block_float or (not dtype.is_float and (real or Precision.TEN_BITS in losses)):
            dtype = F32
        return cls(dtype, format_of(dtype, numerics), losses, numerics, call)

    def on(self, dtype: DType) -> "Arithmetic":
        """The same op's arithmetic for data of another dtype."""
        return self.of(dtype, self.losses, self.numerics, self.call)

    def narrow(self) -> "Arithmetic":
        """With each partial sum or product rounded to the dtype."""
        return self._replace(losses={*self.losses, Precision.NARROW_SUMS})

    def stepwise(self) -> "Arithmetic":
        """For a step within a compound op, whose result need not be rounded to the dtype."""
        return self if self.numerics.spells_out else self._replace(format=self.inner)

    def lossless(self) -> "Arithmetic":
        return self.of(F64, frozenset(), _IEEE, self.call)

    def to_working(self, value: Bounds, dtype: DType) -> Bounds:
        """Converts an operand of `dtype` to the working dtype."""
        return convert(value, dtype, self.dtype, self.numerics)

    def from_working(self, value: Bounds, dtype: DType) -> Bounds:
        """Converts a result from the working dtype to `dtype`."""
        return convert(value, self.dtype, dtype, self.numerics)

    def passed_through(self, value: Bounds, dtype: DType) -> Bounds:
        """The bounds of elements that the op only moves.

        A lossy kernel may still convert them to bf16 or f32 and back.
        """
        in_f32 = Precision.INTEGERS_IN_F32 in self.losses and dtype.is_integer
        way = BF16 if Precision.BF16 in self.losses and dtype.is_float else F32 if in_f32 else dtype
        return convert(convert(value, dtype, way, self.numerics), way, dtype, self.numerics)

    @property
    def inner(self) -> Format:
        """The format that a kernel computes in, before it rounds its result."""
        return DOUBLE if self.format.bits > SINGLE.bits else SINGLE

    @property
    def accumulator(self) -> Format:
        return self.format if Precision.NARROW_SUMS in self.losses else self.inner

    @property
    def across_chips(self) -> float:
        """The further relative error of a sum or product of which each chip rounds its own part."""
        return 1.5 * self.numerics.partial_sums * self.format.unit

    def summing(self, count: Count) -> Count:
        """The error of a sum of `count` terms, relative to the total magnitude of the terms."""
        return count * self.accumulator.unit + self.across_chips

    @property
    def between(self) -> Format:
        """The format that a compound op, such as silu or a norm, rounds to between its steps."""
        format_ = self.format if self.numerics.spells_out else self.inner
        if Precision.TEN_BITS not in self.losses or format_.bits < TEN_BITS.bits:
            return format_
        # Steps in f16 have as many bits as the engine, but overflow and flush to zero much sooner.
        return format_._replace(reach=TEN_BITS.reach) if format_.bits == TEN_BITS.bits else TEN_BITS

    @property
    def step(self) -> float:
        """The relative error of one step of a compound op."""
        return self.between.unit * (2 if self.between.reach == TEN_BITS.reach else 1)

    def cuts_to(self, engine: Format) -> bool:
        """Whether the kernel truncates its operands to the `engine`'s format.

        That includes a kernel that may cast them to bf16, because it may also skip the cast.
        """
        may_be_wider = self.format.bits > engine.bits or Precision.BF16 in self.losses
        return Precision.TEN_BITS in self.losses and may_be_wider

    def operand(self, value: Bounds, engine: Format = TEN_BITS) -> Bounds:
        """An operand as the kernel reads it: perhaps truncated, and undefined where it is not finite."""
        if self.cuts_to(engine):
            value = formats.rounded(value, engine)
        return value.poisoned()

    def rounded(self, value: Bounds) -> Bounds:
        return formats.rounded(value, self.format)
