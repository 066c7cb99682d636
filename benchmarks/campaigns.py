"""Runs `tilefuzz fuzz` as a user would, in a process of its own."""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from reports.records import SUMMARY_FILE, Summary


def run_campaign(*arguments: object, repros: dict[str, str] | None = None) -> tuple[Summary, float]:
    """The campaign's summary, and its wall time with the interpreter's start and end.

    `repros` is given the text of each finding's repro, by signature.
    """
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
        summary: Summary = json.loads((out / SUMMARY_FILE).read_text())
        if repros is not None:
            repros |= {one["signature"]: (out / one["repro"]).read_text() for one in summary["findings"]}
        return summary, seconds
