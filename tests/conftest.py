import os
import sys
from importlib import util
from pathlib import Path

import pytest

from tests.data import DATA

# Its repros are inputs of tests, and must not be collected as tests themselves.
collect_ignore = ["data"]

# JAX would load the Tenstorrent plugin into the tests' own process, which takes seconds and starts threads.
if util.find_spec("jax_plugins") and (plugin := util.find_spec("jax_plugins.libtt")):
    sys.modules[plugin.name] = util.module_from_spec(plugin)
    sys.modules[plugin.name].initialize = lambda: None


@pytest.fixture(autouse=True)
def small_machine(monkeypatch):
    """What is checked at full size depends on the memory, and a test must not."""
    monkeypatch.setattr("compiler.ir.limits.available_bytes", lambda: 4 * 2**30)


@pytest.fixture(scope="session")
def shared():
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("the reference material is not at ../shared")
    return folder


@pytest.fixture(params=["sample", "all"])
def recordings(request):
    """First the sample of the recordings in the repository, and then all of them if they are present."""
    return DATA if request.param == "sample" else request.getfixturevalue("shared")


def pytest_addoption(parser):
    parser.addoption("--all-lit-files", action="store_true", help="check all of tt-mlir's, not every fourth")
    parser.addoption("--slow", action="store_true", help="also run the tests that take many seconds each")
    parser.addoption("--list-skipped", type=Path, metavar="FILE", help="for a second run, as pytest @FILE")


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: runs only with --slow, as in CI")
    # Many tests start Tilefuzz anew, and each start would compile all of its modules again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


def pytest_runtest_setup(item):
    if item.get_closest_marker("slow") and not item.config.getoption("slow"):
        pytest.skip("runs only with --slow")


def pytest_terminal_summary(terminalreporter, config):
    if path := config.getoption("list_skipped"):
        skipped = sorted({report.nodeid for report in terminalreporter.stats.get("skipped", ())})
        path.write_text("".join(f"{name}\n" for name in skipped))
