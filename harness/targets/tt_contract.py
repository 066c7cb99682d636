"""What tt-mlir loses by design, and what its StableHLO importer does not take."""

from dataclasses import replace

from compiler.ir.graph import Op
from harness.targets import builtin

CONTRACT = replace(builtin.CONTRACT, takes_options=False)


def _is_imported(op: Op) -> bool:
    return True


PLUGIN_CONTRACT = replace(CONTRACT, supports=_is_imported)
