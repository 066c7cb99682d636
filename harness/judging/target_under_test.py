"""Opens the target that a command names, with its fault switched on."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from harness.faults import switched_on
from harness.judging.comparable_builds import why_not_comparable
from harness.targets.protocol import SAME_BUILD, TargetError, TargetSpec
from harness.targets.registry import open_target
from harness.targets.toolchain import Toolchain
from harness.usage.arguments import target_of_baseline_command
from harness.usage.status import UsageError


def open_spec(spec: TargetSpec) -> Toolchain:
    """Raises UsageError if there is no such target or fault, or the target cannot start."""
    try:
        target = open_target(spec, *switched_on(spec.fault))
    except TargetError as error:
        raise UsageError(str(error)) from None
    if spec.baseline is not None:
        try:
            target.baseline = open_spec(_resolved(spec.baseline, spec))
        except UsageError as error:
            target.close()
            raise UsageError(f"the baseline: {error}") from None
        if reason := why_not_comparable(target, target.baseline):
            target.close()
            raise UsageError(reason)
    return target


def _resolved(baseline: TargetSpec, spec: TargetSpec) -> TargetSpec:
    """Names the baseline's build. Its own options are pinned too, so that opening it validates them."""
    own = baseline.own_options
    if baseline.name == SAME_BUILD:
        baseline = replace(spec, baseline=None, own_options=own, cost_limit=baseline.cost_limit)
    elif baseline.name == "command":
        # The flags alone may not tell, since a repro or a resumed campaign names the target itself.
        baseline = replace(baseline, name=target_of_baseline_command(spec.name))
    return replace(baseline, pins=tuple((dict(baseline.pins) | dict(own)).items()))


@contextmanager
def opened(spec: TargetSpec) -> Iterator[Toolchain]:
    target = open_spec(spec)
    try:
        yield target
    finally:
        target.close()
