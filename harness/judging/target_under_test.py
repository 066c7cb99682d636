"""Opens the target that a command names, with its fault switched on."""

from collections.abc import Iterator
from contextlib import contextmanager

from harness.faults import FAULTS
from harness.targets.protocol import Target, TargetError, TargetSpec
from harness.targets.registry import open_target
from harness.usage.status import UsageError


def open_spec(spec: TargetSpec) -> Target:
    """Raises UsageError if there is no such target or fault, or the target cannot start."""
    try:
        if spec.fault is None:
            return open_target(spec)
        if spec.fault not in FAULTS:
            raise UsageError(f"there is no fault {spec.fault!r}; `tilefuzz faults` lists them")
        fault = FAULTS[spec.fault]
        return open_target(spec, swaps=fault.swaps, quirk=fault.quirk)
    except TargetError as error:
        raise UsageError(str(error)) from None


def close_target(target: Target) -> None:
    if hasattr(target, "close"):
        target.close()


@contextmanager
def opened(spec: TargetSpec) -> Iterator[Target]:
    target = open_spec(spec)
    try:
        yield target
    finally:
        close_target(target)


def build_of(target: Target) -> str | None:
    """The version of the compiler behind a target, if it tells."""
    return getattr(target, "build", None)
