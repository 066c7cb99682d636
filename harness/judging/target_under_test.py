"""Opens the target that a command names, with its fault switched on."""

from collections.abc import Iterator
from contextlib import contextmanager

from harness.faults import switched_on
from harness.targets.protocol import TargetError, TargetSpec
from harness.targets.registry import open_target
from harness.targets.toolchain import Toolchain
from harness.usage.status import UsageError


def open_spec(spec: TargetSpec) -> Toolchain:
    """Raises UsageError if there is no such target or fault, or the target cannot start."""
    try:
        target = open_target(spec, *switched_on(spec.fault))
    except TargetError as error:
        raise UsageError(str(error)) from None
    if spec.baseline is not None:
        try:
            target.baseline = open_spec(spec.baseline)
        except UsageError as error:
            target.close()
            raise UsageError(f"the baseline: {error}") from None
    return target


@contextmanager
def opened(spec: TargetSpec) -> Iterator[Toolchain]:
    target = open_spec(spec)
    try:
        yield target
    finally:
        target.close()
