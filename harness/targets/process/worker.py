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

from harness.targets.drivers.serve import PARSING, WAITING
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
    _is_used: bool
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
        try:
            self._start()
        except TargetError:
            self._sandbox.close()
            raise

    def ask(self, seconds: float, *request: Any) -> Any:
        """The compiler's answer. Raises CompilerError if it gives none."""
        # A message that arrives between requests can only report that the process died.
        if self._sandbox.process is None or self._connection.poll():
            self._start()
        self._requests += 1
        was_used, self._is_used = self._is_used, True
        try:
            answer, memory = self._exchange(request, seconds)
        except CompilerError as error:
            if error.failure is not None and error.failure.kind == FailureKind.CRASH:
                self._is_used = False
                # A crash caused by earlier programs, or by a kill from outside, would not reproduce.
                # So the request is retried in a new process. If that was needed only recently, the build
                # crashes intermittently, and the crash is reported.
                if was_used and self._requests - self._last_retried_crash > _RARE_CRASH_REQUESTS:
                    answer = self.ask(seconds, *request)
                    self._last_retried_crash = self._requests
                    return answer
            raise
        if memory > self._memory_at_start + _GROWTH_BYTES:
            self.renew()
        return answer

    def close(self) -> None:
        self._retire()
        self._sandbox.close()

    def renew(self) -> None:
        """Have a new process take the next request."""
        if not self._forks or self._sandbox.process is None:
            self._retire()
            return
        self._is_used = False
        with suppress(ConnectionError):
            self._connection.send(None)

    def _retire(self) -> None:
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

    def _start(self) -> None:
        self._sandbox.stop()
        self._is_used = False
        self._connection, theirs = Pipe()
        with theirs:
            arguments = str(theirs.fileno()), str(self._memory_limit)
            command, environment = self._program()
            self._process = self._sandbox.start(
                [*command, *arguments], environment, pass_fds=[theirs.fileno()]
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
        while not self._connection.poll(min(seconds, _POLL_SECONDS)):
            if is_overdue(since, seconds):
                return False
            while_waiting.get()()
        return True

    def _take_log(self) -> str:
        self.log = self._sandbox.take_log()
        return self.log
