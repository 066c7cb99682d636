"""Keeps an outside compiler in a process of its own, which is replaced when it dies, hangs or grows."""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from harness.targets.drivers.forks import FIRST_FORK
from harness.targets.drivers.serve import PARSING, RAN_AWAY, WAITING
from harness.targets.process.diagnosis import (
    BuildError,
    crashed,
    hung,
    input_not_parsed,
    is_overdue,
    memory_limit,
    rejected,
)
from harness.targets.process.sandbox import Sandbox
from harness.targets.protocol import CompilerError, FailureKind, TargetError

# A plugin's first start builds firmware, on what may be a busy machine.
_START_SECONDS = 900
_EXIT_SECONDS = 5
_RETIRE_SECONDS = 1
_GROWTH_BYTES = 400 << 20
_POLL_SECONDS = 1
_RARE_CRASH_REQUESTS = 50

# Called every second while a compiler works, so that a watchdog does not take the wait for a hang of ours.
while_waiting: ContextVar[Callable[[], None]] = ContextVar("while_waiting", default=lambda: None)


class Worker:
    """`module` is a program that calls `drivers.serve.serve`; its compiler is made from `arguments`."""

    _connection: Connection
    _forks: bool
    # The fork that is running, and those that have compiled something.
    _running: str
    _used: set[str]
    _memory_at_start: int

    def __init__(self, module: str, *arguments: Any) -> None:
        self._module = module
        self._arguments = arguments
        self._requests, self._last_retried_crash = 0, -_RARE_CRASH_REQUESTS
        self._memory_limit = memory_limit()
        self._sandbox = Sandbox()
        self.folder: Path = self._sandbox.folder
        # What the compiler printed over the latest request.
        self.log = ""
        # The name of the fork that takes the next requests. Only a module that forks can have several.
        self.fork = FIRST_FORK
        try:
            self._start()
        except TargetError:
            self._sandbox.close()
            raise

    def ask(self, seconds: float, *request: Any) -> Any:
        """The compiler's answer. Raises CompilerError if it gives none."""
        # A message that arrives between requests can only report that the process died.
        if self._sandbox.process is None or self._process.poll() is not None or self._connection.poll():
            self._start()
        if self.fork != self._running:
            self._running = self.fork
            # If the process has just died, the request itself reports that.
            with suppress(ConnectionError):
                self._connection.send(self.fork)
        self._requests += 1
        was_used = self.fork in self._used
        self._used.add(self.fork)
        try:
            answer, memory = self._exchange(request, seconds)
        except CompilerError as error:
            if error.failure is not None and error.failure.kind == FailureKind.CRASH:
                self._used.discard(self.fork)
                # A crash caused by earlier programs, or by a kill from outside, would not reproduce.
                # So the request is retried in a new process. If that was needed only recently, the build
                # crashes intermittently, and the crash is reported.
                # Memory is measured from the start of the request, so earlier programs cannot explain that.
                is_doubtful = was_used and RAN_AWAY not in error.failure.cause
                if is_doubtful and self._requests - self._last_retried_crash > _RARE_CRASH_REQUESTS:
                    answer = self.ask(seconds, *request)
                    self._last_retried_crash = self._requests
                    return answer
            raise
        if memory > self._memory_at_start + _GROWTH_BYTES:
            self.renew()
        return answer

    def warm_up(self, seconds: float, *request: Any) -> None:
        """Makes a request that compiles nothing, so that a crash right after it is not tried again."""
        if self.fork not in self._used or self._sandbox.process is None:
            self.ask(seconds, *request)
            self._used.discard(self.fork)

    def close(self) -> None:
        self.retire()
        self._sandbox.close()

    def renew(self) -> None:
        """Replaces the process that took the latest request."""
        if not self._forks or self._sandbox.process is None:
            self.retire()
            return
        self._used.discard(self._running)
        with suppress(ConnectionError):
            self._connection.send(None)

    def retire(self) -> None:
        """Ends the process with all its forks. The next request starts a new one."""
        # A worker that exits by itself waits for its forked child, whose CPU time then counts as ours.
        self._connection.close()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(_RETIRE_SECONDS)
        self._sandbox.stop()

    def _program(self) -> tuple[list[str], dict[str, str]]:
        """The command that runs the module, and what it adds to the environment."""
        # The worker runs in another folder, and must import what we would.
        path = os.pathsep.join(map(os.path.abspath, sys.path))
        return [sys.executable, "-P", "-m", self._module], {"PYTHONPATH": path}

    def _streams(self) -> dict[str, int]:
        """Where the program's output goes, if not straight into the sandbox's log."""
        return {}

    def _start(self) -> None:
        self._sandbox.stop()
        self._running, self._used = FIRST_FORK, set()
        self._connection, theirs = Pipe()
        with theirs:
            arguments = str(theirs.fileno()), str(self._memory_limit)
            command, environment = self._program()
            self._process = self._sandbox.start(
                [*command, *arguments], environment, pass_fds=[theirs.fileno()], **self._streams()
            )
        try:
            self._forks, self._memory_at_start = self._exchange(self._arguments, _START_SECONDS)
        except CompilerError as error:
            self._sandbox.stop()
            raise BuildError(f"the compiler does not start: {error}") from None

    def _exchange(self, request: tuple[Any, ...], seconds: float) -> tuple[Any, int]:
        step = None
        try:
            self._connection.send(request)
            while self._replies_within(_START_SECONDS if step == WAITING else seconds):
                match self._connection.recv():
                    case "step", name:
                        step = name
                    case "error", message:
                        log = f"{self._take_log()}\n{message}"
                        raise input_not_parsed(log) if step == PARSING else rejected(log).during(step)
                    case "died", status:
                        raise crashed(status, self._take_log()).during(step)
                    case "answer", answer, memory:
                        self._take_log()
                        return answer, memory
        except (EOFError, ConnectionError):
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(_EXIT_SECONDS)
            self._sandbox.stop()
            raise crashed(self._process.returncode, self._take_log()).during(step) from None
        except KeyboardInterrupt:
            # Otherwise its late answer would be taken for the answer to the next request.
            self._sandbox.stop()
            raise
        self._sandbox.stop()
        raise hung(self._take_log()).during(step)

    def _replies_within(self, seconds: float) -> bool:
        since = time.monotonic()
        while not self._poll(min(seconds, _POLL_SECONDS)):
            if is_overdue(since, seconds):
                return False
            while_waiting.get()()
        return True

    def _poll(self, seconds: float) -> bool:
        return self._connection.poll(seconds)

    def _take_log(self) -> str:
        self.log = self._sandbox.take_log()
        return self.log
