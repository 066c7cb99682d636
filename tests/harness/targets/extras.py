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
