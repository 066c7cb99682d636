"""Pairs each outside compiler with its executor."""

from harness.targets.compilers import contracts
from harness.targets.compilers.command import Command
from harness.targets.compilers.iree import Iree
from harness.targets.compilers.tt_mlir import TtMlir
from harness.targets.compilers.xla import Xla
from harness.targets.executors.device import Device
from harness.targets.executors.own_runtime import OwnRuntime
from harness.targets.toolchain import Toolchain


def tt_mlir_target(plugin: str | None = None) -> Toolchain:
    compiler = TtMlir(plugin)
    return Toolchain(compiler, Device(compiler.build))


def command_target(command: str = "") -> Toolchain:
    return Toolchain(Command(command), Device("the command"))


def xla_target() -> Toolchain:
    compiler = Xla("xla", "jaxlib", contracts.XLA)
    return Toolchain(compiler, OwnRuntime(compiler.worker, "XLA's CPU client"))


def iree_target() -> Toolchain:
    # An index out of range makes its scatter write out of bounds.
    compiler = Iree("iree", "iree-base-compiler", contracts.IREE, corrupting_op="stablehlo.scatter")
    return Toolchain(compiler, OwnRuntime(compiler.worker, "IREE's local-sync CPU driver"))
