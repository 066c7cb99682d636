"""Runs outside programs so that they leave nothing behind: no output, no files and no processes."""

import os
import signal
import subprocess
import sys
import tempfile
import weakref
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

_LOG_BYTES = 1 << 28

# A script that reads the id of each process group that we start. When its input ends, even because we were
# killed, it kills the last group and removes the folder.
_JANITOR = """
import os, shutil, signal, sys
group = 0
for line in sys.stdin:
    group = int(line)
try:
    if group:
        os.killpg(group, signal.SIGKILL)
finally:
    shutil.rmtree(sys.argv[1], ignore_errors=True)
"""


_sandboxes: "weakref.WeakSet[Sandbox]" = weakref.WeakSet()
# Processes that are killed along with their parent are never counted by `os.times`.
_orphans = {"ticks": 0}


def unreaped_seconds() -> float:
    """The CPU time of our sandboxes that `os.times` lacks: of running programs, and of killed descendants."""
    pids = [each.pid for box in _sandboxes if (each := box.process) and each.returncode is None]
    return (sum(map(_ticks, pids)) + _orphans["ticks"]) / os.sysconf("SC_CLK_TCK")


def _ticks(pid: int) -> int:
    """The clock ticks of a process and its descendants, or 0 if it has ended or there is no /proc."""
    try:
        # Fields 14 to 17 are the user and system times of the process, and of its children that have ended.
        own = Path(f"/proc/{pid}/stat").read_bytes().rpartition(b")")[2].split()[11:15]
    except OSError:
        return 0
    return sum(map(int, own)) + _ticks_below(pid)


def _ticks_below(pid: int) -> int:
    try:
        children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    except OSError:
        return 0
    return sum(_ticks(int(child)) for child in children)


class Sandbox:
    """A scratch folder in which one program at a time runs. It is not a security boundary."""

    def __init__(self) -> None:
        self.folder = Path(tempfile.mkdtemp(prefix="tilefuzz-"))
        self.log_file = self.folder / "log"
        self._janitor = subprocess.Popen(
            [sys.executable, "-I", "-S", "-c", _JANITOR, self.folder],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            bufsize=0,
            start_new_session=True,
        )
        self._dismiss_janitor = weakref.finalize(self, self._janitor.communicate)
        self.process: subprocess.Popen[bytes] | None = None
        _sandboxes.add(self)

    def start(
        self, command: Sequence[str], environment: Mapping[str, str], **streams: Any
    ) -> subprocess.Popen[bytes]:
        """What the program prints goes to the log, unless `streams` says otherwise."""
        with self.log_file.open("ab") as log:
            self.process = subprocess.Popen(
                command,
                cwd=self.folder,
                env={**os.environ, "TMPDIR": str(self.folder), **environment},
                start_new_session=True,
                **{"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log, **streams},
            )
        self._tell_janitor(self.process.pid)
        return self.process

    def stop(self) -> None:
        """End the program and all that it started."""
        if self.process is not None:
            if self.process.returncode is None:
                _orphans["ticks"] += _ticks_below(self.process.pid)
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
            self.process = None
            self._tell_janitor(0)

    def take_log(self) -> str:
        """The start of what was printed since the last call."""
        with self.log_file.open("rb+") as log:
            text = log.read(_LOG_BYTES).decode(errors="replace")
            log.truncate(0)
        return text.replace(f"{self.folder}/", "")

    def close(self) -> None:
        self.stop()
        self._dismiss_janitor()

    def _tell_janitor(self, group: int) -> None:
        assert self._janitor.stdin is not None
        self._janitor.stdin.write(b"%d\n" % group)
