"""The product with each expert's weights, which is zero where `sparsity` switches the expert off."""

from compiler.dialects.records import COMPUTE, OFF, ON, RECORD, counterpart, stating, ttir_op
from compiler.dialects.shapes import Shapes, require
from compiler.ir.attributes import Attr, Attrs, Kind
from compiler.ir.types import Shape


def _product(inputs: Shapes, attrs: Attrs) -> Shape:
    a, b, sparsity = inputs
    require(len(a) == len(b) == len(sparsity) == 4, "a, b and sparsity must have rank 4")
    require(attrs["is_input_a_sparse"] or attrs["is_input_b_sparse"], "one operand must be sparse")
    require(attrs["nnz"] is None or attrs["nnz"] > 0, "nnz must be positive")
    require(b[0] == 1 and a[3] == b[2], "b must be [1, experts, a's columns, features]")
    if not attrs["is_input_a_sparse"]:
        require(sparsity == (*a[:2], 1, b[1]), "sparsity must be [a's two batch axes, 1, experts]")
        return *sparsity, a[2], b[3]
    require(a[1] == b[1] and (a[0] == 1 or not attrs["is_input_b_sparse"]), "a needs a block for each expert")
    require(sparsity == (1, 1, *a[:2]), "sparsity must be [1, 1, a's batch, experts]")
    return *a[:3], b[3]


_PRODUCT = stating(
    ttir_op(
        "sparse_matmul",
        "a b sparsity",
        _product,
        "real",
        is_input_a_sparse=OFF,
        is_input_b_sparse=ON,
        nnz=Attr(Kind.I64, None),
    ),
    selectors=("sparsity",),
)

OPS = (_PRODUCT, counterpart(_PRODUCT, program_config=RECORD, **COMPUTE))
