"""`tilefuzz replay`: rerun findings from their repro files."""

import argparse
import sys

from compiler.ir.errors import IRError
from harness.commands.common import add_program_arguments
from harness.commands.programs import status_of
from harness.files import read_text
from harness.findings.replay import replay
from harness.findings.repro import read_repro
from harness.opening import close_target, open_spec
from harness.status import UsageError, exit_status
from harness.targets.protocol import Target, TargetSpec


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("repros", nargs="+", metavar="REPRO", help="a repro.mlir, or - for standard input")
    parser.add_argument("--no-fault", action="store_true", help="leave the repro's fault switched off")
    parser.add_argument("--target", help="run on another target than the repro's own")
    add_program_arguments(parser)


def run(args: argparse.Namespace) -> int:
    # An outside compiler takes seconds to start, so each is opened once.
    targets: dict[TargetSpec, Target] = {}
    try:
        return exit_status([_replay_file(path, args, targets) for path in args.repros])
    finally:
        for target in targets.values():
            close_target(target)


def _replay_file(path: str, args: argparse.Namespace, targets: dict[TargetSpec, Target]) -> str:
    try:
        text = read_text(path)
        repro = read_repro(text)
        name = args.target or repro.target
        fault = repro.fault if name == repro.target and not args.no_fault else None
        spec = TargetSpec(name, fault, args.command, args.plugin)
        if spec not in targets:
            targets[spec] = open_spec(spec)
        outcome = replay(text, target=targets[spec])
    except IRError as error:
        print(error.in_file(path), file=sys.stderr)
        return status_of(error)
    except UsageError as error:
        print(f"{path}: {error}", file=sys.stderr)
        return "invalid"
    print(f"{path}: {outcome.status}{': ' if outcome.message else ''}{outcome.message}")
    return outcome.status
