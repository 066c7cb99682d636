"""The old name of `contracts.TT_MLIR`."""

from harness.targets.contracts import TT_MLIR

CONTRACT = TT_MLIR
