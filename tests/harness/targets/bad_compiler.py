"""A worker whose compiler does as each request says."""

import os
import signal
import sys
import time

from harness.targets.drivers.serve import serve

HOARD = []


class RefusalError(Exception):
    pass


def obey(announce, deed):
    announce("lowering")
    print("chatter on standard output", flush=True)
    with open("litter", "w"):
        pass
    if deed == "crash" or (deed == "crash if grown" and HOARD):
        print("Assertion `rank == 4' failed at 0x7f3a in /src/lower.cpp", file=sys.stderr, flush=True)
        os.kill(os.getpid(), signal.SIGSEGV)
    elif deed == "babble and crash":
        print("x" * (3 << 20), "last words", file=sys.stderr, flush=True)
        os.abort()
    elif deed == "hang":
        time.sleep(1000)
    elif deed == "dawdle":
        time.sleep(0.1)
    elif deed == "grow":
        HOARD.append(b"x" * (32 << 20))
    elif deed == "run away":
        for _ in range(128):
            HOARD.append(b"x" * (8 << 20))
            time.sleep(0.01)
        time.sleep(1000)
    elif deed.startswith("error"):
        raise RefusalError(deed)
    return os.getpid()


def open_compiler(style):
    if style == "broken":
        raise RefusalError("error: no firmware")
    return obey


if __name__ == "__main__":
    serve(open_compiler, RefusalError, forks="FORKS" in os.environ)
