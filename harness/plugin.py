"""The pytest plugin, switched on by `-p harness.plugin`: campaigns, and repro files as tests.

Each process imports only its own side of a campaign, since start-up counts toward the time to a finding.
"""

from collections.abc import Callable, Generator
from functools import cache, partial
from pathlib import Path

import pytest

from harness.campaign.garbage import seldom_collecting
from harness.campaign.lanes import CHANNEL_KEY, LANE_FIXTURE, SESSION_PLUGIN, lane_ids
from harness.campaign.messages import HELLO
from harness.campaign.options import OPTION_PREFIX, add_options
from harness.name_clashes import hidden_packages, import_own_packages


def pytest_addoption(parser: pytest.Parser) -> None:
    # An editable install finds this module even under a project's own `harness`, whose import checks nothing.
    import_own_packages()
    add_options(parser.getgroup("tilefuzz").addoption, OPTION_PREFIX)


@pytest.hookimpl(wrapper=True)
def pytest_load_initial_conftests() -> Generator[None, None, None]:
    """Pytest loads this plugin before it puts the project on `sys.path`, so our packages win any clash."""
    try:
        return (yield)
    except Exception as error:
        if clashes := list(hidden_packages()):
            raise pytest.UsageError(str(error), *clashes) from error
        raise


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report() -> Generator[None, pytest.CollectReport, pytest.CollectReport]:
    """Names the clash below the error of a test module that cannot import the project's own package."""
    report = yield
    if report.failed and (clashes := list(hidden_packages())):
        report.longrepr = "\n".join([report.longreprtext, *clashes])
    return report


def pytest_configure(config: pytest.Config) -> None:
    if not hasattr(config, "workerinput"):
        from harness.campaign.session import CampaignSession

        config.pluginmanager.register(CampaignSession(config), SESSION_PLUGIN)


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if file_path.suffix != ".mlir":
        return None
    from harness.campaign.repro_items import collect_repro

    return collect_repro(file_path, parent)


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    if LANE_FIXTURE in metafunc.fixturenames:
        workers = getattr(metafunc.config, "workerinput", {}).get("workercount", 1)
        metafunc.parametrize(LANE_FIXTURE, lane_ids(workers), indirect=True)


@pytest.fixture(name=LANE_FIXTURE)
def _lane(_tilefuzz_worker: Callable[[], None]) -> Callable[[], None]:
    """Call it to take part in the campaign that the `--fuzz-` options describe."""
    return _tilefuzz_worker


@pytest.fixture(scope="session")
def _tilefuzz_worker(pytestconfig: pytest.Config) -> Callable[[], None]:
    if not hasattr(pytestconfig, "workerinput"):
        from harness.campaign.worker import work_here

        session = pytestconfig.pluginmanager.getplugin(SESSION_PLUGIN)
        return partial(work_here, session.coordinator.connect)
    channel = pytestconfig.workerinput[CHANNEL_KEY]

    @cache
    def load_worker() -> Callable[[], None]:
        with seldom_collecting():
            from harness.campaign.worker import CampaignWorker

        worker = CampaignWorker(channel.send)
        channel.setcallback(worker.receive, endmarker=None)
        return worker.run

    def take_part() -> None:
        # Say hello before the slow imports, since the coordinator can only stop a stuck worker that it knows
        # of.
        channel.send(HELLO)
        load_worker()()

    return take_part
