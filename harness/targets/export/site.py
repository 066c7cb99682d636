"""What a rule of the export knows about the op that it translates."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from compiler.ir.attributes import Attrs
from compiler.ir.graph import Function, Op, Value
from compiler.ir.syntax.kinds import properties
from compiler.ir.types import BF16, F16, F32, F64, I1, I32, I64, DType, Shape
from compiler.spellings import BITS
from harness.targets.export import ops
from harness.targets.export.ops import Number
from harness.targets.export.tracing import Body, emit, listed, trace


@dataclass(slots=True)
class Site:
    """The op being exported, and the spellings that `mask` allows.

    `for_tt` says that the consumer is tt-mlir, which has extensions of its own and always sums narrow floats
    in f32.
    """

    op: Op = field(init=False)
    mask: int
    for_tt: bool
    used: set[str] = field(default_factory=set)

    @property
    def attrs(self) -> Attrs:
        return self.op.attrs

    @property
    def shape(self) -> Shape:
        return self.op.results[0].shape

    @property
    def dtype(self) -> DType:
        return self.op.results[0].dtype

    def spelled(self, name: str) -> bool:
        """Whether to use that spelling. Asking records it as used, so ask only once it is known to apply."""
        if self.mask & BITS[name]:
            self.used.add(name)
        return name in self.used

    def full(self, value: Number, shape: Shape, dtype: DType) -> Value:
        if shape and self.spelled("dense-splat"):
            return ops.constant(value, dtype, shape)
        return ops.broadcast(ops.constant(value, dtype), shape)

    def like(self, x: Value, value: Number) -> Value:
        return self.full(value, x.shape, x.dtype)

    def nonzero(self, x: Value) -> Value:
        return x if x.dtype is I1 else ops.compare("NE", x, self.like(x, 0))

    def divide(self, x: Value, count: int) -> Value:
        if self.spelled("times-reciprocal"):
            return ops.apply("multiply", x, self.like(x, 1 / count))
        return ops.apply("divide", x, self.like(x, count))

    def may_pool(self, x: Value) -> bool:
        """Whether `x` may go through a pool. tt-mlir has them for two ranks, and in bf16 by design."""
        return x.dtype is BF16 and x.type.rank in (2, 4) if self.for_tt else x.dtype.is_float

    @property
    def computes_in_f64(self) -> bool:
        """One operand of f64, even a bias, makes the whole op compute in f64."""
        return any(each.dtype is F64 for each in self.op.operands)

    def accumulable(self, x: Value) -> Value:
        """`x` in a type in which it can be summed: StableHLO rounds after each term, and TTIR does not."""
        return x if self.for_tt or x.dtype not in (BF16, F16) else ops.convert(x, F32)

    def wide(self, x: Value) -> Value:
        """`x` as a float for the steps of a fused op. Only tt-mlir's contract lets each step round.

        Never f16: a square or a sum would overflow there, where the op's result does not.
        """
        if x.dtype is F64 or self.computes_in_f64:
            return ops.convert(x, F64)
        # Narrow steps would round an operand or a result that is wider than `x`.
        is_narrow = x.dtype is BF16 and all(
            each.dtype is not F32 for each in (*self.op.operands, *self.op.results)
        )
        if self.for_tt and is_narrow and self.spelled("narrow-steps"):
            return x
        return ops.convert(x, F32)

    def composite(self, name: str, attributes: Attrs, body: Body, *operands: Value) -> list[Value]:
        """Emits `body` inline, as a call, or as a named composite that a compiler may recognise."""
        if self.spelled("composite"):
            return self.named(name, attributes, body, *operands)
        if self.spelled("outlined"):
            region = self._region(body, operands)
            return emit("outlined", operands, region.result_types, region)
        return self.typed(body(*operands))

    def named(self, name: str, attributes: Attrs, body: Body, *operands: Value) -> list[Value]:
        region = self._region(body, operands)
        named: Attrs = {"name": f"tenstorrent.{name}", "composite_attributes": properties(**attributes)}
        return emit("composite", operands, region.result_types, region, **named)

    def _region(self, body: Body, operands: Sequence[Value]) -> Function:
        return trace(lambda *args: self.typed(body(*args)), [x.type for x in operands])

    def typed(self, results: Value | Sequence[Value]) -> list[Value]:
        """The results in the dtypes that the op declares."""
        pairs = zip(listed(results), self.op.results, strict=True)
        return [ops.convert(x, declared.dtype.unquantized) for x, declared in pairs]


# Takes a `Site` and the op's operands, and gives its results, which then get the declared dtypes.
Rule = Callable[..., Value | list[Value]]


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


def unified(*tensors: Value) -> list[Value]:
    dtype = common_dtype(tensor.dtype for tensor in tensors)
    return [ops.convert(tensor, dtype) for tensor in tensors]
