"""Pairs each optimiser with the reference, which judges its output."""

from harness.targets.compilers.enzyme import Enzyme
from harness.targets.compilers.stablehlo_opt import StablehloOpt
from harness.targets.executors.by_reference import ByReference
from harness.targets.toolchain import Toolchain


def stablehlo_opt_target(command: str = "") -> Toolchain:
    return Toolchain(StablehloOpt(command), ByReference())


def enzyme_target() -> Toolchain:
    return Toolchain(Enzyme(), ByReference())
