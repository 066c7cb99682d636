"""What several commands share."""

import argparse
import shlex
from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from typing import Any

from compiler.ir.errors import IRError
from compiler.options import ARCHS, MEMORY_POLICIES, OPTIMIZATION_LEVELS, PROFILES, CompileOptions
from harness.targets.protocol import TargetSpec
from harness.usage.status import UsageError


@contextmanager
def located(path: str) -> Iterator[None]:
    """Turn what is wrong with a file into a UsageError that names it."""
    try:
        yield
    except IRError as error:
        raise UsageError(error.in_file(path)) from None


def positive_int(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"{text!r} is not a positive whole number")
    return int(text)


def add_program_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--command", help="for the command target: a program that turns TTIR into TTNN")
    parser.add_argument("--plugin", help="for the tt-mlir target: the PJRT plugin to load")


def add_target_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--target", help="builtin (the default), tt-mlir, xla, iree, command, or an installed one"
    )
    parser.add_argument("--fault", metavar="NAME", help="switch on a known bug of the built-in target")
    add_program_arguments(parser)


def target_spec(args: argparse.Namespace) -> TargetSpec:
    implied = "command" if args.command else "tt-mlir" if args.plugin else "builtin"
    return TargetSpec(args.target or implied, args.fault, args.command, args.plugin)


def add_compile_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("compile options")
    group.add_argument(
        "--profile", choices=PROFILES, help="the runtime's rules; by default the spelling decides"
    )
    group.add_argument("--arch", choices=ARCHS, help="the chip, where the module has no system_desc")
    group.add_argument("-O", "--optimization-level", type=int, choices=OPTIMIZATION_LEVELS)
    group.add_argument("--memory-policy", choices=MEMORY_POLICIES)
    group.add_argument(
        "--l1-bytes", type=positive_int, metavar="N", help="cap a core's L1, down to what one op needs"
    )
    group.add_argument("--bfp8-weights", action="store_true", default=None)


def given_options(args: argparse.Namespace) -> dict[str, Any]:
    """The compile options that the command line names, to lay over those that a file implies."""
    values = {name: getattr(args, name, None) for name in CompileOptions.__dataclass_fields__}
    return {name: value for name, value in values.items() if value is not None}


def replay_command(path: str | PathLike[str], spec: TargetSpec) -> str:
    words = ["tilefuzz", "replay", str(path)]
    for flag, value in (("--command", spec.command), ("--plugin", spec.plugin)):
        if value is not None:
            words += [flag, value]
    return shlex.join(words)
