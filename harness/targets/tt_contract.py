"""What tt-mlir loses by design, and what its StableHLO importer does not take."""

from dataclasses import replace

from compiler.dialects.contract import Loss, Precision
from compiler.ir.graph import Op
from harness.targets import builtin

# The device's losses are the same under any compiler.
CONTRACT = replace(
    builtin.CONTRACT,
    losses=(
        *builtin.CONTRACT.losses,
        Loss(("ttir.tanh",), Precision.GELU_FORMS, "both forms of gelu become one kernel"),
    ),
    spells_out=True,
    takes_options=False,
)


def _is_imported(op: Op) -> bool:
    return True


PLUGIN_CONTRACT = replace(CONTRACT, supports=_is_imported)
