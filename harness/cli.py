"""The `tilefuzz` command. It imports only the command that is called, so that `--help` answers at once."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from harness.campaign.garbage import seldom_collecting
from harness.usage.status import ABORT_BISECTION, BAD_INPUT, INTERRUPTED, UsageError
from reports.text import printable

COMMANDS = {
    "fuzz": "run a campaign",
    "check": "diff-check the functions of MLIR files",
    "replay": "rerun findings from their repro files",
    "reduce": "shrink a failing module",
    "compile": "print what a compiler makes of StableHLO or TTIR",
    "run": "execute StableHLO, TTIR or TTNN on inputs from an .npz file",
    "report": "tabulate the coverage and findings of campaigns",
    "export": "write a repro as a lit test or as a bug report",
    "accept": "add repros, or all of a campaign's, to the known findings",
    "faults": "list the known bugs that can be switched on",
}


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    # The matrices are small and the workers many: BLAS threads would only fight over the cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    parser = argparse.ArgumentParser(
        prog="tilefuzz",
        description="A property-based differential fuzzer for tensor compilers.",
        epilog="Exit status: 1 for a finding, else 2 for bad input, else 3 for something unsupported or "
        "unchecked, else 0.",
    )
    parser.add_argument("--version", action="version", version=_version() if "--version" in words else "")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        command_parser = commands.add_parser(name, help=summary, description=summary)
        if words[:1] == [name]:
            with seldom_collecting():
                command = import_module(f"harness.commands.{name}")
            command.add_arguments(command_parser)
            command_parser.set_defaults(run=command.run)
    try:
        args = parser.parse_args(words)
    except SystemExit as stop:
        # `git bisect run` would take argparse's status 2 to mean that the commit is bad.
        if stop.code and "--bisect" in words:
            return ABORT_BISECTION
        raise
    # This imports numpy, which `--help` must not wait for.
    from harness.targets.protocol import TargetError

    try:
        return int(args.run(args))
    except BrokenPipeError:
        # The reader, such as `head`, has closed the pipe. Redirect so that the flush at exit does not fail.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return BAD_INPUT
    except (UsageError, TargetError, OSError) as error:
        named = isinstance(error, OSError) and error.filename and f"{error.filename}: {error.strerror}"
        print(f"tilefuzz: {printable(named or str(error))}", file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED


def _version() -> str:
    from importlib import metadata

    return f"tilefuzz {metadata.version('tilefuzz')}"


if __name__ == "__main__":
    sys.exit(main())
