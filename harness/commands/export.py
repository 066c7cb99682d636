"""`tilefuzz export`: a repro as a lit test, or as Markdown for a bug report."""

import argparse

from harness.commands.common import add_program_arguments, located
from harness.files import read_text
from harness.findings.blame import diagnose
from harness.findings.dossier import describe
from harness.findings.exports import as_lit_test, as_markdown
from harness.findings.repro import read_repro
from harness.judge import judge
from harness.opening import opened
from harness.status import OK, UsageError
from harness.targets.protocol import TargetSpec


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("repro", metavar="REPRO", help="a repro.mlir, or - for standard input")
    parser.add_argument("--format", choices=("markdown", "lit"), default="markdown")
    add_program_arguments(parser)


def run(args: argparse.Namespace) -> int:
    with located(args.repro):
        repro = read_repro(read_text(args.repro))
    if args.format == "lit":
        print(as_lit_test(repro), end="")
        return OK
    spec = TargetSpec(repro.target, repro.fault, args.command, args.plugin)
    with opened(spec) as target:
        verdict = judge(target, repro.case)
        if not verdict.failures:
            raise UsageError(f"{args.repro}: the repro does not fail, so there is no bug to report")
        print(as_markdown(repro, describe(spec, target, diagnose(target, repro.case, verdict), 0)), end="")
    return OK
