"""Opens a target by name. Each is imported only when it is asked for."""

import pkgutil
from importlib import metadata, util
from typing import Any

from harness.targets.adapter import adapted
from harness.targets.executors.official_ttnn import OfficialTtnn
from harness.targets.protocol import Target, TargetError, TargetSpec
from harness.targets.shipped import SHIPPED, Tools
from harness.targets.toolchain import Toolchain

ENTRY_POINT_GROUP = "tilefuzz.targets"


def tools_of(name: str) -> Tools:
    """What an export needs to know of a target, which need not be installed."""
    return SHIPPED[name].tools if name in SHIPPED else Tools()


def targets_taking(option: str) -> list[str]:
    return [name for name, row in SHIPPED.items() if row.option == option]


def target_names() -> list[str]:
    """The shipped targets, then those that installed packages add."""
    return [*SHIPPED, *sorted(metadata.entry_points(group=ENTRY_POINT_GROUP).names - set(SHIPPED))]


def open_target(spec: TargetSpec, swaps: Any = None, quirk: Any = None) -> Toolchain:
    """`swaps` and `quirk` are those of a fault, which only the built-in targets take."""
    shipped = SHIPPED.get(spec.name)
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
        return all(util.find_spec(module) for module in SHIPPED[name].needs)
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
