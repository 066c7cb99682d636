"""Opens the targets that need an extra, or skips."""

from contextlib import contextmanager

import pytest

from harness.judging.target_under_test import opened
from harness.targets.protocol import TargetSpec
from harness.targets.registry import is_installed


def need(name):
    if not is_installed(name):
        pytest.skip(f"needs the [{name}] extra")


@contextmanager
def target_or_skip(name):
    need(name)
    with opened(TargetSpec(name)) as target:
        yield target


def assert_shipped_findings_reproduce(summary):
    """A few bugs lie in kernels that the compiler chooses by the processor, so only most must reproduce."""
    replayed = [entry for entry in summary["known"] if entry["status"] != "not replayed"]
    gone = [entry["signature"] for entry in replayed if entry["status"] != "reproduces"]
    assert replayed and len(gone) <= len(replayed) // 5, gone
