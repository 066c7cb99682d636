"""The worker's side of the protocol of `harness.targets.process.worker.Worker`."""

import os
import pickle
import resource
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any, NamedTuple

from harness.targets.drivers.forks import Forks

# Says which step begins, so that a crash can be blamed on that step.
Announce = Callable[[str], None]
# A step in which the process starts up and compiles nothing, so the compiler's time limit does not apply.
WAITING = "waiting"
# A refusal in this step means that Tilefuzz wrote bad text, and says nothing about the compiler.
PARSING = "parse"
RAN_AWAY = "MemoryError: the compiler grew past its limit"

_MAXRSS_UNIT = 1 if sys.platform == "darwin" else 1024
_WATCH_SECONDS = 0.1
# A large program, or its inputs, may be held many times over.
_COPIES = 16


class Refusal(NamedTuple):
    """The answer of a driver that knows for itself that its compiler does not support the program."""

    reason: str


def _peak_memory() -> int:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * _MAXRSS_UNIT


class _MemoryWatch:
    """Aborts this process before a runaway compiler takes the machine down.

    A limit on address space would not do: the compilers reserve far more than they touch.
    """

    def __init__(self, growth: int) -> None:
        self._growth = growth
        self._most = _peak_memory() + growth
        threading.Thread(target=self._watch, daemon=True).start()

    def admit(self, message: bytes) -> Any:
        """The request in a message, whose size sets the limit for it."""
        self._most = _peak_memory() + self._growth + _COPIES * len(message)
        return pickle.loads(message)

    def _watch(self) -> None:
        while _peak_memory() <= self._most:
            time.sleep(_WATCH_SECONDS)
        print(f"\n{RAN_AWAY}", file=sys.stderr, flush=True)
        os.abort()


def serve(
    open_compiler: Callable[..., Callable[..., Any]], rejection: type[Exception], forks: bool = False
) -> None:
    """The first request holds the arguments of `open_compiler`, and each later one those of its result.

    That result also gets an `Announce`. It raises `rejection` for a program that it turns down.
    With `forks`, a fork of the process does the work. The request None ends only that fork, and a string
    names the fork that takes the next requests.
    """
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    connection = Connection(int(sys.argv[1]))
    os.set_inheritable(connection.fileno(), False)

    def announce(step: str) -> None:
        connection.send(("step", step))

    def answer(value: Any) -> None:
        connection.send(("answer", value, _peak_memory()))

    # The parent process may exit at any moment.
    with suppress(EOFError, ConnectionError):
        try:
            compiler = open_compiler(*connection.recv())
        except rejection as error:
            connection.send(("error", str(error)))
            return
        answer(forks)
        family = Forks()
        if forks:
            family.run(lambda status: connection.send(("died", status)))
        watch = _MemoryWatch(int(sys.argv[2]))
        while (request := watch.admit(connection.recv_bytes())) is not None:
            if isinstance(request, str):
                family.hand_over(request)
                continue
            try:
                answer(compiler(announce, *request))
            except rejection as error:
                connection.send(("error", str(error)))
        family.renew()
    # The compiler's own clean-up takes seconds, and in a fork waits for threads that are not there.
    os._exit(0)
