"""Forks of a process that has loaded a compiler, so that a crash does not cost a new start.

A compiler may read its settings only once. Each set of settings then gets a fork with a name of its own. All
forks share one connection, so only one runs at a time, and the others are stopped.
"""

import os
import signal
from collections.abc import Callable
from multiprocessing import Pipe
from typing import NoReturn

FIRST_FORK = ""
# The exit status of a fork that was told to make way for a new one.
_RENEWED = 75


class Forks:
    def __init__(self) -> None:
        self._next_names, self._to_parent = Pipe(duplex=False)
        self._pids: dict[str, int] = {}

    def run(self, on_death: Callable[[int], None]) -> None:
        """Returns in each new fork. The parent stays here until `on_death` raises."""
        name = FIRST_FORK
        try:
            while self._resume(name):
                status = self._wait_for(self._pids[name])
                if os.WIFSTOPPED(status):
                    name = self._next_names.recv()
                    continue
                del self._pids[name]
                if (code := os.waitstatus_to_exitcode(status)) != _RENEWED:
                    on_death(code)
        finally:
            for pid in self._pids.values():
                os.kill(pid, signal.SIGKILL)
                os.waitpid(pid, 0)

    def hand_over(self, name: str) -> None:
        """Stops this fork until it is asked for again, and lets the one of that name run."""
        self._to_parent.send(name)
        signal.raise_signal(signal.SIGSTOP)

    def renew(self) -> NoReturn:
        """Ends this fork. A new one takes its name."""
        os._exit(_RENEWED)

    def _wait_for(self, pid: int) -> int:
        """The status with which a fork ends or hands over. It may also be stopped from outside."""
        while True:
            status = os.waitpid(pid, os.WUNTRACED)[1]
            if not os.WIFSTOPPED(status) or self._next_names.poll():
                return status

    def _resume(self, name: str) -> bool:
        """Lets the fork of that name run, and makes it if there is none. False in the new fork itself."""
        # A fork may have been killed from outside while it was stopped.
        if name in self._pids and not os.waitpid(self._pids[name], os.WNOHANG)[0]:
            os.kill(self._pids[name], signal.SIGCONT)
        elif pid := os.fork():
            self._pids[name] = pid
        else:
            self._pids = {}
        return bool(self._pids)
