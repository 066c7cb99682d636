"""`tilefuzz replay`: rerun findings from their repro files."""

import argparse
import sys
import traceback

from compiler.ir.errors import IRError
from harness.campaign.options import seconds
from harness.checking.outcome import status_of
from harness.findings.bisection import bisection_status
from harness.findings.replay import Replayer
from harness.findings.repro import read_repro
from harness.findings.signature import Signature
from harness.judging.fatal_failures import DEFAULT_CASE_TIMEOUT
from harness.judging.verdict import Status
from harness.targets.protocol import FailureKind, TargetError, TargetSpec
from harness.usage.arguments import (
    add_baseline_arguments,
    add_executor_arguments,
    add_program_arguments,
    located,
    target_spec,
)
from harness.usage.files import read_text
from harness.usage.status import ABORT_BISECTION, UsageError, exit_status
from reports.text import printable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("repros", nargs="+", metavar="REPRO", help="a repro.mlir, or - for standard input")
    parser.add_argument("--no-fault", action="store_true", help="leave the repro's fault switched off")
    parser.add_argument("--target", help="run on another target than the repro's own")
    parser.add_argument(
        "--bisect",
        action="store_true",
        help="exit as `git bisect run` expects: 0 good, 1 bad, 125 cannot be judged, 128 bad usage",
    )
    add_program_arguments(parser)
    add_executor_arguments(parser)
    add_baseline_arguments(parser)
    parser.add_argument(
        "--case-timeout",
        type=seconds,
        metavar="SECONDS",
        help=f"how long to wait for a repro that hung its worker (default: {DEFAULT_CASE_TIMEOUT:g})",
    )


def run(args: argparse.Namespace) -> int:
    if args.bisect:
        return _bisect(args)
    with _replayer(args) as replayer:
        statuses = [_replay_file(path, replayer, args) for path in args.repros]
        # A pass on some other target must not be taken for one on the build that was asked for.
        is_unused = (args.command or args.plugin) and not replayer.has_used_program
        return exit_status([*statuses, Status.INVALID] if is_unused else statuses)


def _replayer(args: argparse.Namespace) -> Replayer:
    spec = target_spec(args)
    return Replayer(
        target=args.target,
        command=args.command,
        plugin=args.plugin,
        fault=not args.no_fault,
        timeout=args.case_timeout,
        baseline=spec.baseline,
        ttnn_python=spec.ttnn_python,
    )


def _bisect(args: argparse.Namespace) -> int:
    """Any error that is not the build's stops the bisection, since it would otherwise mark commits bad."""
    try:
        if "-" in args.repros:
            raise UsageError("--bisect needs a file, since standard input can be read only once")
        for path in args.repros:
            with located(path):
                kind = Signature.parse(read_repro(read_text(path)).signature).kind
            if mistake := _why_no_build_is_judged(kind, target_spec(args)):
                raise UsageError(f"{path}: {mistake}")
        with _replayer(args) as replayer:
            return bisection_status(args.repros, replayer, _say)
    except (UsageError, TargetError, OSError) as error:
        print(printable(f"tilefuzz: {error}"), file=sys.stderr)
    except Exception:
        traceback.print_exc()
    return ABORT_BISECTION


def _why_no_build_is_judged(kind: str, spec: TargetSpec) -> str | None:
    """With these flags every commit would be skipped, or every commit would be good."""
    if kind == FailureKind.COST:
        if spec.baseline is None or spec.baseline.cost_limit is None:
            return "to bisect a cost, give a good build as the baseline, and --cost-limit"
    elif spec.baseline is not None:
        return "--bisect takes a baseline only for a cost"
    if kind == FailureKind.DEVICES_DISAGREE and spec.ttnn_python is None:
        return "this repro needs --executor ttnn"
    return None


def _say(line: str) -> None:
    print(printable(line))


def _replay_file(path: str, replayer: Replayer, args: argparse.Namespace) -> Status:
    try:
        spec, outcome = replayer.replay(read_text(path))
    except IRError as error:
        print(printable(error.in_file(path)), file=sys.stderr)
        return status_of(error)
    except (UsageError, TargetError) as error:
        print(printable(f"{path}: {error}"), file=sys.stderr)
        return Status.INVALID
    headline = f"{path}: {outcome.status} on {spec.name}"
    print(printable(f"{headline}: {outcome.message}" if outcome.message else headline))
    if note := replayer.unused_option(spec.name):
        print(printable(f"{path}: {note}"), file=sys.stderr)
    return outcome.status
