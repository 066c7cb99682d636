"""XLA, for the CPU."""

from compiler.ir.mesh import Mesh
from harness.targets.compilers.cpu import CpuCompiler


class Xla(CpuCompiler):
    def mesh_refusal(self, mesh: Mesh) -> str | None:
        """Its process has a host device for each chip of the largest mesh."""
        return None
