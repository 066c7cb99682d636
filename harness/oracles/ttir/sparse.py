"""The product with each expert's weights."""

import numpy as np

from compiler.ir.graph import Op
from harness.oracles import sums
from harness.oracles.bounds import Bounds
from harness.oracles.logic import select
from harness.oracles.meaning import Arithmetic, Meaning


def _sparse_matmul(op: Op, arithmetic: Arithmetic, a: Bounds, b: Bounds, sparsity: Bounds) -> Bounds:
    """The kernel trusts `nnz` to be the number of experts that are on, in all."""
    shape, count = op.result.shape, op.attrs["nnz"]
    if count is not None and not (sparsity.is_exact and np.count_nonzero(sparsity.lo) == count):
        return Bounds.unbounded(shape)
    rows = a if op.attrs["is_input_a_sparse"] else a.at(np.s_[:, :, None, None])
    product = sums.products(np.matmul, rows, b, a.lo.shape[-1], arithmetic)
    return select(sparsity.reshaped((*shape[:-2], 1, 1)), product, Bounds(np.zeros(())))


MEANINGS = {"sparse_matmul": Meaning(_sparse_matmul, real_only=True, like=("ttir.matmul",))}
