"""A target's contract: what it may lose in precision (`Numerics`), and what it accepts (`Capabilities`).

Targets write contracts. The oracles read the numerics, and the generators the capabilities too. Neither
side imports the other, so the terms are defined here.
"""

from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass, fields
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
    XNNPACK_KERNEL = "the result has the error that XNNPACK's kernel for the op has by design"
    SATURATES = "an infinite result may become the largest finite number"
    SATURATES_ABOVE_RANK_6 = "an infinite result of rank 7 or more may become the largest finite number"

    # The reference hashes these for every op, and Enum's own hash is slow because it is written in Python.
    __hash__ = object.__hash__


@dataclass(frozen=True)
class Loss:
    """`ops` are full names. A TTIR op's loss also holds for the StableHLO ops that become it.

    With `floats_only`, the ops stay exact where they take and give integers.
    """

    ops: tuple[str, ...]
    precision: Precision
    reason: str
    floats_only: bool = False


class Allowance(Enum):
    """A whole pattern that a compiler may fuse, and whose result therefore gets wider bounds."""

    SOFTMAX = "softmax"
    RMS_NORM = "rms-norm"
    ATTENTION = "attention"
    COMPOSITE = "composite"
    GELU_TANH = "gelu-tanh"
    MEAN = "mean"
    INTEGER_MEAN = "integer-mean"
    BIAS = "bias"
    START_OF_SUM = "start-of-sum"
    INTO_CONVOLUTION = "into-convolution"
    REGROUPED_PRODUCT = "regrouped-product"
    REGROUPED_SUM = "regrouped-sum"
    XNNPACK_EXP = "xnnpack-exp"
    XNNPACK_LOG = "xnnpack-log"
    XNNPACK_HARD_SWISH = "xnnpack-hard-swish"
    XNNPACK_MEAN = "xnnpack-mean"
    XNNPACK_SOFTMAX = "xnnpack-softmax"

    __hash__ = object.__hash__


# Each of these allowances gives a pattern the loss of the op that it is fused into. It is granted only if
# the target states that loss.
_INHERITED = {
    Allowance.SOFTMAX: ("ttir.softmax", Precision.TEN_BITS),
    Allowance.RMS_NORM: ("ttir.rms_norm", Precision.TEN_BITS),
    Allowance.ATTENTION: ("ttir.scaled_dot_product_attention", Precision.BF16),
    Allowance.COMPOSITE: ("ttir.layer_norm", Precision.TEN_BITS),
    Allowance.GELU_TANH: ("ttir.tanh", Precision.GELU_FORMS),
    Allowance.INTEGER_MEAN: ("ttir.mean", Precision.INTEGERS_IN_F32),
    Allowance.BIAS: ("ttir.matmul", Precision.TEN_BITS),
    Allowance.XNNPACK_EXP: ("ttir.exp", Precision.XNNPACK_KERNEL),
    Allowance.XNNPACK_LOG: ("ttir.log", Precision.XNNPACK_KERNEL),
    Allowance.XNNPACK_HARD_SWISH: ("ttir.hardsigmoid", Precision.XNNPACK_KERNEL),
    Allowance.XNNPACK_MEAN: ("ttir.mean", Precision.XNNPACK_KERNEL),
    Allowance.XNNPACK_SOFTMAX: ("ttir.softmax", Precision.XNNPACK_KERNEL),
}
_REGROUPING = (Allowance.START_OF_SUM, Allowance.REGROUPED_PRODUCT, Allowance.REGROUPED_SUM)


def _by_op(losses: Iterable[Loss]) -> dict[str, set[Precision]]:
    table: dict[str, set[Precision]] = {}
    for loss in losses:
        for name in loss.ops:
            table.setdefault(name, set()).add(loss.precision)
    return table


def _takes_everything(op: Op) -> bool:
    return True


@dataclass(frozen=True)
class Numerics:
    """What a target may lose. The default is an IEEE machine that loses nothing beyond each op's rounding.

    `losses`: the ops that the target computes less precisely by design.
    `narrows_64_bits`: i64, ui64 and f64 are held in 32 bits, and so are i8 and i16.
    `defines_specials`: infinities and NaN behave as IEEE 754 says. Otherwise that holds only for the
    program's own infinite constants, and a result that depends on any other is not checked.
    `rounds_to_ui16`: a cast to ui16 may round instead of truncating, and saturate instead of wrapping.
    `spells_out`: a compound op, such as gelu, softmax or a norm, may be expanded into simple ops, each of
    which rounds to the dtype.
    `reassociates`: the compiler may regroup chains of float products, and of sums with constants.
    `rounds_partial_sums`: where a sum is spread over several chips, each rounds its part to the dtype.
    `shifts_out`: a StableHLO shift by the width or more shifts every bit out. Otherwise it is undefined.
    `draws_as_xla`: `rng_bit_generator` gives the bits that XLA gives on a CPU. Otherwise they are undefined.
    `allowances`: the fusions that the compiler may do. Those of them that can change a result are `granted`.
    """

    losses: tuple[Loss, ...] = ()
    _: KW_ONLY
    narrows_64_bits: bool = False
    defines_specials: bool = False
    rounds_to_ui16: bool = False
    spells_out: bool = False
    reassociates: bool = False
    rounds_partial_sums: bool = False
    shifts_out: bool = False
    draws_as_xla: bool = False
    allowances: tuple[Allowance, ...] = tuple(Allowance)

    @cached_property
    def lost(self) -> dict[str, set[Precision]]:
        """The losses of each op that has any."""
        return _by_op(self.losses)

    @cached_property
    def lost_on_integers(self) -> dict[str, set[Precision]]:
        return _by_op(loss for loss in self.losses if not loss.floats_only)

    def loses(self, name: str, precision: Precision) -> bool:
        return precision in self.lost.get(name, ())

    @cached_property
    def granted(self) -> tuple[Allowance, ...]:
        return tuple(
            allowance
            for allowance in self.allowances
            if (allowance not in _INHERITED or self.loses(*_INHERITED[allowance]))
            and (allowance not in _REGROUPING or self.reassociates)
        )

    def has_native(self, dtype: DType) -> bool:
        """Whether the target computes in this narrow integer type itself, and so wraps at its width."""
        return False

    @property
    def is_interpreter(self) -> bool:
        """Whether the reference computes one answer, instead of bounds on all correct ones."""
        return False

    @property
    def partial_sums(self) -> int:
        """How many separately rounded parts a sum may be made of; 0 if it is rounded only once."""
        return 0

    def on_chips(self, chips: int) -> "Numerics":
        """The numerics of one run, whose program is spread over so many chips."""
        if chips == 1 or not self.rounds_partial_sums:
            return self
        own = {field.name: getattr(self, field.name) for field in fields(Numerics)}
        return _OnMesh(**own, target=self, chips=chips)


@dataclass(frozen=True, kw_only=True)
class Capabilities:
    """What a target accepts. Generators and the reducer stay within it.

    `dtypes` and `supports`: the element types and the ops that it compiles.
    `rare_dtypes`: further element types that it compiles, of which campaigns draw only those they aim at.
    `takes_options`: it heeds all of `CompileOptions`, so campaigns draw them.
    `permutes_shards`: it can move a sharded dim from one mesh axis to another. If it cannot, campaigns
    seldom ask for that.
    """

    dtypes: tuple[DType, ...] = (F32, BF16, I32, I1, UI32, F16, UI8, UI16, I64, F64)
    rare_dtypes: tuple[DType, ...] = ()
    supports: Callable[[Op], bool] = _takes_everything
    takes_options: bool = False
    permutes_shards: bool = True


@dataclass(frozen=True)
class Contract(Capabilities, Numerics):
    """All that a target declares. It takes the fields of `Numerics` and of `Capabilities` as keywords."""

    def has_native(self, dtype: DType) -> bool:
        return dtype in self.dtypes


@dataclass(frozen=True, kw_only=True)
class _OnMesh(Numerics):
    """A `target` that rounds partial sums, while it runs a program on several `chips`."""

    target: Numerics
    chips: int

    def has_native(self, dtype: DType) -> bool:
        return self.target.has_native(dtype)

    @property
    def partial_sums(self) -> int:
        return self.chips


class _Interpreter(Numerics):
    """Each op rounds to nearest, and what StableHLO leaves open is decided as its own interpreter does."""

    @property
    def is_interpreter(self) -> bool:
        return True


INTERPRETER: Numerics = _Interpreter(defines_specials=True, draws_as_xla=True, allowances=())
