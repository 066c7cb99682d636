"""A worker for a compiler that prints much, in tiny pieces. It needs Linux.

MLIR dumps its IR to an unbuffered stream, with a system call for each token. Such a call costs a third as
much on a pipe as on a file, as long as no reader waits on the pipe. So the pipe is emptied at intervals.
"""

import fcntl
import os
import time
import weakref
from contextlib import suppress
from typing import Any

from harness.targets.process.worker import Worker

_PIPE_BYTES = 1 << 20
_DRAIN_SECONDS = 0.01


class PipedWorker(Worker):
    def __init__(self, module: str, *arguments: Any) -> None:
        self._printed, self._output = os.pipe()
        for end in (self._printed, self._output):
            weakref.finalize(self, os.close, end)
        os.set_blocking(self._printed, False)
        # A user who has used up the quota for large pipes keeps the default size.
        with suppress(PermissionError):
            fcntl.fcntl(self._output, fcntl.F_SETPIPE_SZ, _PIPE_BYTES)
        super().__init__(module, *arguments)

    def _streams(self) -> dict[str, int]:
        return {"stdout": self._output, "stderr": self._output}

    def _poll(self, seconds: float) -> bool:
        deadline = time.monotonic() + seconds
        while not self._connection.poll(min(seconds, _DRAIN_SECONDS)):
            self._drain()
            if time.monotonic() >= deadline:
                return False
        return True

    def _take_log(self) -> str:
        self._drain()
        return super()._take_log()

    def _drain(self) -> None:
        with suppress(BlockingIOError):
            text = os.read(self._printed, _PIPE_BYTES)
            with self._sandbox.log_file.open("ab") as log:
                log.write(text)
