"""The table of shipped targets. It imports none of them, so that the help of a command can list them."""

from collections.abc import Callable
from typing import NamedTuple


class Tools(NamedTuple):
    """How to get at a compiler without Tilefuzz.

    `packages` are what pip must install, `driver` is our module that calls them, and `opt` is the
    program that runs its passes on a file. `script` gives the code with which an exported script begins, if
    that is not the driver's file in `standalone/`.
    """

    packages: str | None = None
    driver: str | None = None
    opt: str | None = None
    script: Callable[[], str] | None = None


class _Shipped(NamedTuple):
    """`option` is the field of `TargetSpec` that the factory takes; `needs` are the modules of its extra."""

    factory: str
    tools: Tools = Tools()
    option: str | None = None
    needs: tuple[str, ...] = ()


_DRIVERS = "harness.targets.drivers"
SHIPPED = {
    "builtin": _Shipped("harness.targets.toolchains.builtin:BuiltinTarget", Tools(opt="tilefuzz compile")),
    "tt-mlir": _Shipped(
        "harness.targets.toolchains.outside:tt_mlir_target",
        Tools("jax-tt-plugin", f"{_DRIVERS}.plugin", "ttmlir-opt"),
        "plugin",
        ("jax_plugins.libtt",),
    ),
    "xla": _Shipped(
        "harness.targets.toolchains.outside:xla_target",
        Tools("jax", f"{_DRIVERS}.xla"),
        needs=("jax", "jaxlib"),
    ),
    "iree": _Shipped(
        "harness.targets.toolchains.outside:iree_target",
        Tools("iree-base-compiler iree-base-runtime", f"{_DRIVERS}.iree", "iree-compile"),
        needs=("iree.compiler", "iree.runtime"),
    ),
    "litert": _Shipped(
        "harness.targets.toolchains.litert:target", needs=("litert_converter", "ai_edge_litert")
    ),
    "command": _Shipped(
        "harness.targets.toolchains.outside:command_target", Tools(opt="ttmlir-opt"), "command"
    ),
    "stablehlo-opt": _Shipped(
        "harness.targets.toolchains.optimisers:stablehlo_opt_target",
        Tools("jax", "harness.targets.standalone.stablehlo_opt"),
        "command",
    ),
    "enzyme": _Shipped(
        "harness.targets.toolchains.optimisers:enzyme_target",
        Tools("enzyme-ad==0.0.16", f"{_DRIVERS}.enzyme"),
        needs=("enzyme_ad", "jax"),
    ),
    "builtin-lossy": _Shipped(
        "harness.targets.toolchains.builtin:LossyTarget", Tools(opt="tilefuzz compile")
    ),
}
