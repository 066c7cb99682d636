"""What a rule of the export knows about the op that it translates."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from compiler.ir.attributes import Attrs
from compiler.ir.graph import Op
from compiler.ir.types import BF16, F16, F32, F64, I1, I32, I64, DType, Shape
from harness.targets.stablehlo import ops
from harness.targets.stablehlo.graph import Tensor, trace
from harness.targets.stablehlo.ops import Number
from harness.targets.stablehlo.spellings import BITS


@dataclass(slots=True)
class Site:
    """`for_tt`: the reader is tt-mlir, which has its own extensions and sums narrow floats in f32 unasked."""

    op: Op = field(init=False)
    mask: int
    for_tt: bool
    used: set[str] = field(default_factory=set)

    @property
    def attrs(self) -> Attrs:
        return self.op.attrs

    @property
    def shape(self) -> Shape:
        return self.op.result.shape

    @property
    def dtype(self) -> DType:
        return self.op.result.dtype

    def spelled(self, name: str) -> bool:
        """Whether to use that spelling. Ask last, when it is known to fit."""
        if self.mask & BITS[name]:
            self.used.add(name)
        return name in self.used

    def full(self, value: Number, shape: Shape, dtype: DType) -> Tensor:
        if shape and self.spelled("dense-splat"):
            return ops.constant(value, dtype, shape)
        return ops.broadcast(ops.constant(value, dtype), shape)

    def like(self, x: Tensor, value: Number) -> Tensor:
        return self.full(value, x.shape, x.dtype)

    def nonzero(self, x: Tensor) -> Tensor:
        return x if x.dtype is I1 else ops.compare("NE", x, self.like(x, 0))

    def divide(self, x: Tensor, count: int) -> Tensor:
        if self.spelled("times-reciprocal"):
            return ops.apply("multiply", x, self.like(x, 1 / count))
        return ops.apply("divide", x, self.like(x, count))

    def may_pool(self, x: Tensor) -> bool:
        """Whether `x` may go through a pool. tt-mlir has them for two ranks, and in bf16 by design."""
        return x.dtype is BF16 and x.rank in (2, 4) if self.for_tt else x.dtype.is_float

    def accumulable(self, x: Tensor) -> Tensor:
        """`x` in a type in which it can be summed: StableHLO rounds after each term, and TTIR does not."""
        return x if self.for_tt or x.dtype not in (BF16, F16) else ops.convert(x, F32)

    def wide(self, x: Tensor) -> Tensor:
        """`x` as a float for the steps of a fused op. Only tt-mlir's contract lets each step round.

        Never f16: a square or a sum would overflow there, where the op's result does not.
        """
        if x.dtype is F64 or (self.for_tt and x.dtype is BF16 and self.spelled("narrow-steps")):
            return x
        return ops.convert(x, F32)

    def composite(self, name: str, attributes: str, body: Callable[..., Tensor], *operands: Tensor) -> Tensor:
        """`body`, inline, as a call, or as an op that names itself to the compilers that know it."""

        def typed(*args: Tensor) -> Tensor:
            return ops.convert(body(*args), self.dtype)

        if self.spelled("composite"):
            op, text = "stablehlo.composite", f'name = "tenstorrent.{name}", decomposition = @BODY'
            text += f", composite_attributes = {{{attributes}}}"
        elif self.spelled("outlined"):
            op, text = "func.call", "callee = @BODY"
        else:
            return typed(*operands)
        return Tensor(op, operands, self.shape, self.dtype, text, trace(typed, operands))


# Takes a `Site` and the op's operands. The result is then converted to the declared dtype.
Rule = Callable[..., Tensor]


def common_dtype(dtypes: Iterable[DType]) -> DType:
    """A dtype that holds the values of all."""
    distinct = set(dtypes)
    if len(distinct) > 1:
        distinct.discard(I1)
    if len(distinct) == 1:
        return distinct.pop()
    if any(dtype.is_float for dtype in distinct):
        return F64 if F64 in distinct else F32
    return I32 if all(dtype.limits[1] <= I32.limits[1] for dtype in distinct) else I64


def unified(*tensors: Tensor) -> list[Tensor]:
    dtype = common_dtype(tensor.dtype for tensor in tensors)
    return [ops.convert(tensor, dtype) for tensor in tensors]
