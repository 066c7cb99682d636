"""The terms in which a target states what it computes less precisely, and what it does not take at all.

Targets write contracts; oracles and generators read them. Neither side imports the other, so both look here.
"""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from functools import cached_property

from compiler.ir.graph import Op
from compiler.ir.types import BF16, F16, F32, F64, I1, I32, I64, UI8, UI16, UI32, DType


class Precision(Enum):
    BF16 = "operands and result pass through bf16"
    TEN_BITS = "operands and intermediate results keep about ten bits"
    INTEGERS_IN_F32 = "integers are computed in f32"
    BFP8_WEIGHTS = "a weight that derives from parameters and constants is stored as bfp8"
    NARROW_SUMS = "partial sums and products are rounded to the dtype, and not kept in f32"
    GELU_FORMS = "a tanh that is part of gelu's approximation is computed as the erf form"


@dataclass(frozen=True)
class Loss:
    """`ops` are full TTIR names."""

    ops: tuple[str, ...]
    precision: Precision
    reason: str


def _takes_everything(op: Op) -> bool:
    return True


@dataclass(frozen=True)
class Contract:
    """The default is an IEEE machine that loses nothing beyond each op's own rounding.

    `narrows_64_bits`: i64, ui64 and f64 are held in 32 bits, and so are i8 and i16.
    `defines_specials`: infinities and NaN behave as IEEE 754 says. Otherwise that holds only for the
    program's own infinite constants, and what meets any other is unchecked.
    `rounds_to_ui16`: a cast to ui16 may round instead of truncating, and saturate instead of wrapping.
    `spells_out`: a compound op, such as gelu, softmax or a norm, may round to its dtype after each step.
    `reassociates`: the compiler may regroup chains of float products, and of sums with constants.
    `dtypes` and `supports` keep the generator within what the target takes.
    `takes_options`: the target heeds all of `CompileOptions`, so campaigns draw them.
    """

    losses: tuple[Loss, ...] = ()
    narrows_64_bits: bool = False
    defines_specials: bool = False
    rounds_to_ui16: bool = False
    dtypes: tuple[DType, ...] = (F32, BF16, I32, I1, UI32, F16, UI8, UI16, I64, F64)
    supports: Callable[[Op], bool] = _takes_everything
    takes_options: bool = False
    spells_out: bool = False
    reassociates: bool = False

    @cached_property
    def lost(self) -> dict[str, set[Precision]]:
        """The losses of each op that has any."""
        table: dict[str, set[Precision]] = {}
        for loss in self.losses:
            for name in loss.ops:
                table.setdefault(name, set()).add(loss.precision)
        return table
