"""Opens a target by name. Each is imported only when it is asked for."""

import pkgutil
from importlib import metadata, util
from typing import Any, NamedTuple

from harness.targets.adapter import adapted
from harness.targets.compilers.compiler import Tools
from harness.targets.executors.official_ttnn import OfficialTtnn
from harness.targets.protocol import Target, TargetError, TargetSpec
from harness.targets.toolchain import Toolchain

ENTRY_POINT_GROUP = "tilefuzz.targets"


class _Shipped(NamedTuple):
    """`option` is the field of `TargetSpec` that the factory takes; `needs` are the modules of its extra."""

    factory: str
    tools: Tools = Tools()
    option: str | None = None
    needs: tuple[str, ...] = ()


_DRIVERS = "harness.targets.drivers"
_SHIPPED = {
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


def tools_of(name: str) -> Tools:
    """What an export needs to know of a target, which need not be installed."""
    return _SHIPPED[name].tools if name in _SHIPPED else Tools()


def targets_taking(option: str) -> list[str]:
    return [name for name, row in _SHIPPED.items() if row.option == option]


def target_names() -> list[str]:
    """The shipped targets, then those that installed packages add."""
    return [*_SHIPPED, *sorted(metadata.entry_points(group=ENTRY_POINT_GROUP).names - set(_SHIPPED))]


def open_target(spec: TargetSpec, swaps: Any = None, quirk: Any = None) -> Toolchain:
    """`swaps` and `quirk` are those of a fault, which only the built-in targets take."""
    shipped = _SHIPPED.get(spec.name)
    if shipped is None and spec.name not in target_names():
        raise TargetError(f"there is no target '{spec.name}'; choose from {', '.join(target_names())}")
    arguments = {"swaps": swaps, "quirk": quirk, "command": spec.command, "plugin": spec.plugin}
    given = {name: value for name, value in arguments.items() if value}
    for option in given:
        if (owners := targets_taking(option)) and spec.name not in owners:
            raise TargetError(f"--{option} goes with --target {' or '.join(owners)}, not with {spec.name}")
    if (spec.fault or swaps or quirk) and spec.name not in ("builtin", "builtin-lossy"):
        raise TargetError(f"--fault goes with --target builtin, not with {spec.name}")
    # A user's own plugin takes the place of the packaged one.
    if shipped and not spec.plugin and not is_installed(spec.name):
        raise TargetError(
            f'the {spec.name} target needs an extra: in a clone of Tilefuzz, run pip install ".[{spec.name}]"'
        )
    target: Toolchain = (
        pkgutil.resolve_name(shipped.factory)(**given) if shipped else _open_entry_point(spec.name)
    )
    if target.compiler.tools == Tools():
        target.compiler.tools = tools_of(spec.name)
    target.opened_as(spec)
    if spec.ttnn_python is not None:
        try:
            if not target.executor.is_simulated:
                raise TargetError(f"--executor ttnn runs TTNN, which the {spec.name} target does not give")
            target.real = OfficialTtnn.shared(spec.ttnn_python)
        except TargetError:
            target.close()
            raise
    return target


def is_installed(name: str) -> bool:
    """Whether a shipped target has its extra."""
    try:
        return all(util.find_spec(module) for module in _SHIPPED[name].needs)
    except ModuleNotFoundError:
        return False


def _open_entry_point(name: str) -> Toolchain:
    entry_point = metadata.entry_points(group=ENTRY_POINT_GROUP)[name]
    try:
        target: Target = entry_point.load()()
    except TargetError:
        raise
    except Exception as error:
        raise TargetError(f"the {name} target ({entry_point.value}) does not open: {error!r}") from error
    for method in ("contract", "run"):
        if not callable(getattr(target, method, None)):
            raise TargetError(f"the {name} target ({entry_point.value}) has no {method}() method")
    return adapted(target, guarded=True)
