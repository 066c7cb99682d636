"""What tt-mlir loses by design, and what its StableHLO importer does not take."""

from dataclasses import replace

from compiler.dialects.contract import Loss, Precision
from compiler.dialects.windows import pair
from compiler.ir.graph import Op
from harness.targets import builtin

_MOST_PRODUCT_RANK = 4

# The device's losses are the same under any compiler.
CONTRACT = replace(
    builtin.CONTRACT,
    losses=(
        *builtin.CONTRACT.losses,
        Loss(("ttir.tanh",), Precision.GELU_FORMS, "both forms of gelu become one kernel"),
        Loss(("ttir.mean",), Precision.INTEGERS_IN_F32, "a sum over its count becomes a mean, in f32"),
    ),
    rounds_to_ui16=True,
    spells_out=True,
    takes_options=False,
)


def _is_imported(op: Op) -> bool:
    if op.name in ("ttir.prod", "ttir.reduce_and"):
        return op.operands[0].type.rank <= _MOST_PRODUCT_RANK
    return op.name != "ttir.avg_pool2d" or max(pair(op.attrs["dilation"])) == 1


PLUGIN_CONTRACT = replace(CONTRACT, supports=_is_imported)
