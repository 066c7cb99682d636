"""Opens a target by name. Each is imported only when it is asked for."""

import pkgutil
import traceback
from collections.abc import Sequence
from importlib import metadata, util
from typing import Any, NamedTuple

from compiler.dialects.contract import Contract
from compiler.ir.errors import UnsupportedError
from compiler.ir.graph import Module
from compiler.ir.types import Array
from compiler.options import CompileOptions
from harness.targets.diagnosis import stable_cause
from harness.targets.protocol import Execution, Failure, Target, TargetError, TargetSpec

ENTRY_POINT_GROUP = "tilefuzz.targets"


class _Shipped(NamedTuple):
    """`option` is the field of `TargetSpec` that the factory takes; `needs` are the modules of its extra."""

    factory: str
    option: str | None = None
    needs: tuple[str, ...] = ()


_SHIPPED = {
    "builtin": _Shipped("harness.targets.builtin:BuiltinTarget"),
    "tt-mlir": _Shipped("harness.targets.tt_mlir:TtMlirTarget", "plugin", ("jax_plugins.libtt",)),
    "xla": _Shipped("harness.targets.cpu:xla_target", None, ("jax", "jaxlib")),
    "iree": _Shipped("harness.targets.cpu:iree_target", None, ("iree.compiler", "iree.runtime")),
    "command": _Shipped("harness.targets.command:CommandTarget", "command"),
}


def target_names() -> list[str]:
    """The shipped targets, then those that installed packages add."""
    return [*_SHIPPED, *sorted(metadata.entry_points(group=ENTRY_POINT_GROUP).names - set(_SHIPPED))]


def open_target(spec: TargetSpec, swaps: Any = None, quirk: Any = None) -> Target:
    """`swaps` and `quirk` are those of a fault, which only the built-in target takes."""
    shipped = _SHIPPED.get(spec.name)
    if shipped is None and spec.name not in target_names():
        raise TargetError(f"there is no target '{spec.name}'; choose from {', '.join(target_names())}")
    arguments = {"swaps": swaps, "quirk": quirk, "command": spec.command, "plugin": spec.plugin}
    given = {name: value for name, value in arguments.items() if value}
    for owner, row in _SHIPPED.items():
        if row.option in given and owner != spec.name:
            raise TargetError(f"--{row.option} goes with --target {owner}, not with {spec.name}")
    if (spec.fault or swaps or quirk) and spec.name != "builtin":
        raise TargetError(f"--fault goes with --target builtin, not with {spec.name}")
    if shipped is None:
        return _open_entry_point(spec.name)
    # A user's own plugin takes the place of the packaged one.
    if not spec.plugin and not is_installed(spec.name):
        raise TargetError(
            f'the {spec.name} target needs an extra: in a clone of Tilefuzz, run pip install ".[{spec.name}]"'
        )
    target: Target = pkgutil.resolve_name(shipped.factory)(**given)
    return target


def is_installed(name: str) -> bool:
    """Whether a shipped target has its extra."""
    try:
        return all(util.find_spec(module) for module in _SHIPPED[name].needs)
    except ModuleNotFoundError:
        return False


def _open_entry_point(name: str) -> Target:
    entry_point = metadata.entry_points(group=ENTRY_POINT_GROUP)[name]
    try:
        target: Target = entry_point.load()()
    except Exception as error:
        raise TargetError(f"the {name} target ({entry_point.value}) does not open: {error!r}") from error
    for method in ("contract", "run"):
        if not callable(getattr(target, method, None)):
            raise TargetError(f"the {name} target ({entry_point.value}) has no {method}() method")
    return _Guarded(target)


class _Guarded:
    """A user's target, whose compiler runs in our process: what it raises is a finding, and ends nothing."""

    def __init__(self, target: Target) -> None:
        self._target = target
        for name in ("stages", "build", "close"):
            if hasattr(target, name):
                setattr(self, name, getattr(target, name))

    def contract(self, options: CompileOptions) -> Contract:
        return self._target.contract(options)

    def run(self, module: Module, inputs: Sequence[Array], options: CompileOptions) -> Execution:
        try:
            return self._target.run(module, inputs, options)
        except UnsupportedError as error:
            return Execution(unsupported=str(error))
        except Exception as error:
            cause = stable_cause(traceback.format_exception_only(error)[0].partition("\n")[0])
            return Execution(failures=[Failure("compiler-crash", cause, traceback.format_exc())])
