"""Runs `tilefuzz fuzz` as a user would, in a process of its own."""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from reports.records import SUMMARY_FILE, Summary


def run_campaign(*arguments: object) -> tuple[Summary, float]:
    """The campaign's summary, and its wall time with the interpreter's start and end."""
    with tempfile.TemporaryDirectory() as scratch:
        out = Path(scratch, "out")
        command = [sys.executable, "-m", "harness.cli", "fuzz", "--out", str(out), *map(str, arguments)]
        started = time.perf_counter()
        done = subprocess.run(command, capture_output=True, text=True)
        seconds = time.perf_counter() - started
        if done.returncode not in (0, 1):
            raise RuntimeError(
                f"{' '.join(command)} ended with {done.returncode}:\n{done.stdout}{done.stderr}"
            )
        return json.loads((out / SUMMARY_FILE).read_text()), seconds
