"""The pytest session behind `tilefuzz fuzz`, in which xdist starts the workers and replaces them."""

import os
import shlex
import sys
from collections.abc import Generator, Sequence
from typing import Any

import execnet
import pytest

from harness.campaign.coordinator import Coordinator
from harness.campaign.gateways import (
    PYTEST_VARIABLES,
    WORKER_ARGUMENTS,
    Gateways,
    clear_pytest_variables,
    is_local,
    last_line,
)
from harness.campaign.lanes import SESSION_PLUGIN
from harness.usage.status import UsageError

_MOST_FAILED_STARTS = 3
# Runs execnet's first line, which it appends as `-c LINE`. Bare, that line prints a traceback in a worker
# whose campaign has been killed or interrupted before the two have shaken hands.
_QUIET_START = """import os, sys
try: exec(sys.argv[-1])
except (BrokenPipeError, SyntaxError, KeyboardInterrupt): os._exit(1)"""


def run_workers(coordinator: Coordinator, xdist_arguments: Sequence[str]) -> None:
    for name in PYTEST_VARIABLES:
        os.environ.pop(name, None)
    # The plugin must not host a second campaign beside ours.
    arguments = [*WORKER_ARGUMENTS, f"-pno:{SESSION_PLUGIN}", "--dist=load", *xdist_arguments]
    pytest.main(arguments, plugins=[_Engine(coordinator)])


def start_quietly(spec: execnet.XSpec) -> None:
    if is_local(spec) and not spec.python:
        spec.python = shlex.join([sys.executable, "-u", "-c", _QUIET_START])


class _Engine:
    """With no terminal plugin, what goes wrong in the session reaches the user through the coordinator."""

    def __init__(self, coordinator: Coordinator) -> None:
        self._coordinator = coordinator
        self._ready: set[Any] = set()
        self._failed_starts = 0

    @pytest.hookimpl(wrapper=True)
    def pytest_sessionstart(self, session: pytest.Session) -> Generator[None, None, None]:
        config = session.config
        gateways = Gateways(config)
        config.pluginmanager.register(gateways)
        gateways.attach(self._coordinator)
        try:
            return (yield)
        except Exception as error:
            self._give_up(f"a worker cannot be started: {error or type(error).__name__}")

    @pytest.hookimpl(optionalhook=True)
    def pytest_xdist_setupnodes(self, specs: Sequence[Any]) -> None:
        self._coordinator.summary["workers"] = len(specs)
        clear_pytest_variables(specs)
        for spec in specs:
            start_quietly(spec)

    @pytest.hookimpl(optionalhook=True)
    def pytest_testnodeready(self, node: Any) -> None:
        self._ready.add(node)

    @pytest.hookimpl(optionalhook=True)
    def pytest_testnodedown(self, node: Any, error: object) -> None:
        if node not in self._ready:
            self._failed_starts += 1
            if self._failed_starts > _MOST_FAILED_STARTS * self._coordinator.summary["workers"]:
                self._give_up(f"workers cannot be started: {last_line(error)}")
        self._ready.discard(node)

    @pytest.hookimpl
    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.failed:
            self._give_up(f"a worker cannot load Tilefuzz: {report.longreprtext}")

    @pytest.hookimpl
    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if report.failed:
            self._coordinator.fail(UsageError(f"a worker failed:\n{report.longreprtext}"))

    @pytest.hookimpl(wrapper=True)
    def pytest_runtestloop(self) -> Generator[None, object, object]:
        try:
            return (yield)
        finally:
            # Before xdist closes the channels on which halted workers still report.
            self._coordinator.finish()

    def _give_up(self, reason: str) -> None:
        self._coordinator.fail(UsageError(reason))
        raise KeyboardInterrupt
