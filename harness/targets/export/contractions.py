"""Sums of products, of which matrix products, convolutions and attention are made."""

from collections.abc import Sequence
from typing import NamedTuple

from compiler.dialects.shapes import free_axes
from compiler.ir.graph import Value
from compiler.ir.types import BF16, F16, F32, F64, DType
from harness.targets.export import ops
from harness.targets.export.site import Site, common_dtype


class DotSide(NamedTuple):
    tensor: Value
    batch: Sequence[int]
    contracted: Sequence[int]

    @property
    def free(self) -> tuple[int, ...]:
        return free_axes(self.tensor.type.rank, self.batch, self.contracted)

    def extents(self, axes: Sequence[int]) -> list[int]:
        return [self.tensor.shape[axis] for axis in axes]


def factors(site: Site, *operands: Value) -> list[Value]:
    """The operands of a sum of products, in one dtype. A wider bias must meet a product that is as wide."""
    op = site.op
    names = op.definition.operand_names(len(op.operands), op.attrs)
    bias = [value for value, name in zip(op.operands, names, strict=True) if name == "bias"]
    dtype = (
        F64 if site.computes_in_f64 else common_dtype((site.dtype, *(x.dtype for x in (*operands, *bias))))
    )
    return [site.accumulable(ops.convert(x, dtype)) for x in operands]


def product_dtype(site: Site, x: Value) -> DType:
    return F32 if x.dtype in (BF16, F16) and site.spelled("wide-result") else x.dtype


def dot(site: Site, lhs: DotSide, rhs: DotSide) -> Value:
    swapped = site.spelled("dot-swapped")
    if swapped:
        lhs, rhs = rhs, lhs
    shape = (*lhs.extents(lhs.batch), *lhs.extents(lhs.free), *rhs.extents(rhs.free))
    product = ops.make(
        "dot_general",
        (lhs.tensor, rhs.tensor),
        shape,
        dtype=product_dtype(site, lhs.tensor),
        lhs_batching_dimensions=lhs.batch,
        rhs_batching_dimensions=rhs.batch,
        lhs_contracting_dimensions=lhs.contracted,
        rhs_contracting_dimensions=rhs.contracted,
    )
    batch, middle = len(lhs.batch), len(lhs.batch) + len(lhs.free)
    order = (*range(batch), *range(middle, len(shape)), *range(batch, middle))
    return ops.transpose(product, order) if swapped else product
