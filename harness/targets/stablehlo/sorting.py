"""Sorting, for which TTIR has no op here, but by which others can be spelled."""

from compiler.ir.types import TensorType
from harness.targets.stablehlo import ops
from harness.targets.stablehlo.graph import Tensor, argument, trace


def sort(
    keys: Tensor, axis: int, *, descending: bool, values: Tensor | None = None, swapped: bool = False
) -> Tensor:
    """The keys in order, or `values` in the order of their keys. Ties stay as they were.

    With `swapped`, the comparator asks `b > a` for `a < b`.
    """

    def comes_first(a: Tensor, b: Tensor, *_: Tensor) -> Tensor:
        return ops.compare("GT" if descending != swapped else "LT", *((b, a) if swapped else (a, b)))

    operands = [keys] if values is None else [keys, values]
    body = trace(comes_first, [argument((), x.dtype) for x in operands for _ in range(2)])
    attributes = f"dimension = {axis} : i64, is_stable = true"
    unused = () if values is None else (TensorType(keys.shape, keys.dtype),)
    return Tensor("stablehlo.sort", operands, keys.shape, operands[-1].dtype, attributes, body, unused)
