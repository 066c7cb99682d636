"""The worker's side of the talk with `harness.targets.process.worker.Worker`."""

import os
import resource
import sys
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any

# Says which step begins, so that a crash can be laid at its door.
Announce = Callable[[str], None]

_MAXRSS_UNIT = 1 if sys.platform == "darwin" else 1024


def serve(
    open_compiler: Callable[..., Callable[..., Any]], rejection: type[Exception], forks: bool = False
) -> None:
    """The first request holds the arguments of `open_compiler`, and each later one those of its result.

    That result also gets an `Announce`. It raises `rejection` for a program that it turns down.
    With `forks`, a copy of the process does the work, so that a crash does not cost a new start.
    """
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    connection = Connection(int(sys.argv[1]))
    os.set_inheritable(connection.fileno(), False)

    def answer(value: Any) -> None:
        memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * _MAXRSS_UNIT
        connection.send(("answer", value, memory))

    try:
        compiler = open_compiler(*connection.recv())
    except rejection as error:
        connection.send(("error", str(error)))
        return
    answer(None)
    with suppress(EOFError, ConnectionError):
        while forks and (child := os.fork()):
            connection.send(("died", os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])))
        while True:
            request = connection.recv()
            try:
                answer(compiler(lambda step: connection.send(("step", step)), *request))
            except rejection as error:
                connection.send(("error", str(error)))
    # The compiler's own clean-up takes seconds, and in a copy waits for threads that are not there.
    os._exit(0)
