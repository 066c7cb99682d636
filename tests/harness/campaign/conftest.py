import os
import signal
from pathlib import Path

import pytest

from tests.harness.campaign.running import CHECKOUT

SITE = Path(__file__).parent / "site"


@pytest.fixture(autouse=True)
def users_folder(tmp_path, monkeypatch):
    """An empty folder outside the checkout, on a machine where the mock targets are installed."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(SITE)
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(map(str, (SITE, CHECKOUT))))


@pytest.fixture
def interruptible():
    """A shell's background job ignores SIGINT, and so would the processes that it starts."""
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, handler)
