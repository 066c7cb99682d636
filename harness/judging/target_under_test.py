"""Opens the target that a command names, with its fault switched on."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import reduce
from typing import Any

from harness.faults import FAULTS
from harness.targets.on_device import Quirk
from harness.targets.protocol import Target, TargetError, TargetSpec
from harness.targets.registry import open_target
from harness.targets.toolchain import Toolchain
from harness.usage.status import UsageError


def open_spec(spec: TargetSpec) -> Toolchain:
    """Raises UsageError if there is no such target or fault, or the target cannot start."""
    try:
        target = open_target(spec, *_switched_on(spec.fault.split(",") if spec.fault else []))
    except TargetError as error:
        raise UsageError(str(error)) from None
    if spec.baseline is not None:
        try:
            target.baseline = open_spec(spec.baseline)
        except UsageError as error:
            target.close()
            raise UsageError(f"the baseline: {error}") from None
    return target


def _switched_on(names: list[str]) -> tuple[dict[str, Any], Quirk | None]:
    """The swaps and the quirk of all these faults."""
    swaps: dict[str, Any] = {}
    quirks: list[Quirk] = []
    for name in dict.fromkeys(map(str.strip, names)):
        if name not in FAULTS:
            raise UsageError(f"there is no fault {name!r}; `tilefuzz faults` lists them")
        fault = FAULTS[name]
        if shared := sorted(swaps.keys() & fault.swaps.keys()):
            raise UsageError(f"the fault {name} swaps the rule {shared[0]}, as another of these faults does")
        swaps |= fault.swaps
        quirks += [fault.quirk] if fault.quirk else []
    if not quirks:
        return swaps, None
    return swaps, lambda profile: reduce(lambda changed, quirk: quirk(changed), quirks, profile)


def close_target(target: Target) -> None:
    if hasattr(target, "close"):
        target.close()


@contextmanager
def opened(spec: TargetSpec) -> Iterator[Toolchain]:
    target = open_spec(spec)
    try:
        yield target
    finally:
        target.close()


def build_of(target: Target) -> str | None:
    """The version of the compiler behind a target, if it tells."""
    return getattr(target, "build", None)
