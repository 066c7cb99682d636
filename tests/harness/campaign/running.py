"""Runs campaigns as a user does, and reads what they leave."""

import json
import os
import re
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Timer

from compiler.dialects.text import print_module
from harness.campaign.search import Searcher, SearchSettings
from harness.cli import main
from harness.targets.protocol import TargetSpec

CHECKOUT = Path(__file__).parents[3]
FAULT = "to-device-on-device"
SMALL = ("--seed", 1, "--max-ops", 3)
ENDLESS = ("--cases", 10**9)
PATIENCE = 300


def tilefuzz(*words):
    """In this process."""
    return main([str(word) for word in words])


def fuzz(*words):
    return tilefuzz("fuzz", "-n", 0, *words)


@contextmanager
def started(*words, module="harness.cli", **options):
    """A process with both streams in one pipe, which ends only when its workers have ended too."""
    command = [sys.executable, "-u", "-m", module, *map(str, words)]
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(command, start_new_session=True, **streams, **options) as process:

        def end():
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)

        watchdog = Timer(PATIENCE, end)
        watchdog.start()
        try:
            yield process
        finally:
            watchdog.cancel()
            end()


def rest_of(process):
    printed = process.stdout.read()
    process.wait()
    assert "Traceback" not in printed, printed
    return printed


def run(*words, **options):
    """In a process of its own; gives the exit status and what was printed."""
    with started(*words, **options) as process:
        printed = rest_of(process)
    return process.returncode, printed


def read_until(process, pattern):
    lines = []
    for line in process.stdout:
        lines.append(line)
        if re.search(pattern, line):
            return "".join(lines)
    raise AssertionError(f"the output ended without {pattern!r}:\n{''.join(lines)}")


def wait_for(process, condition):
    while not condition():
        assert process.poll() is None, process.stdout.read()
        time.sleep(0.05)


def arm_hazard(monkeypatch, number, signal_name):
    """Make a case of the SMALL campaign fatal to the hazard target; gives its program."""
    searcher = Searcher(SearchSettings(TargetSpec("hazard"), seed=1, max_ops=3))
    program = print_module(searcher.case(number).module)
    monkeypatch.setenv("HAZARD_PROGRAM", program)
    monkeypatch.setenv("HAZARD_SIGNAL", signal_name)
    return program


def summary_of(folder="out"):
    return json.loads(Path(folder, "summary.json").read_text())


def busy_workers(folder="out"):
    return len(summary_of(folder)["worker_cases"]) if Path(folder, "summary.json").exists() else 0


def announced(printed):
    return set(re.findall(r"^Finding (\w{8}): ", printed, re.MULTILINE))


def assert_counts_agree(summary):
    done = sum(stop - start for start, stop in summary["done"])
    assert summary["cases"] == done == summary["coverage"].get("totals", {}).get("cases", 0)
