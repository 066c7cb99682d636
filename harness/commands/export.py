"""`tilefuzz export`: a repro as a lit test, or as Markdown for a bug report."""

import argparse

from harness.findings.description import describe, describe_unrun
from harness.findings.exports.documents import as_lit_test, as_markdown
from harness.findings.record import Finding
from harness.findings.repro import Repro, read_repro
from harness.judging.blame import diagnose
from harness.judging.fatal_failures import loss_of
from harness.judging.target_under_test import opened
from harness.judging.verdict import judge
from harness.targets.protocol import TargetSpec
from harness.usage.arguments import add_program_arguments, located
from harness.usage.files import read_text
from harness.usage.status import OK, UsageError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("repro", metavar="REPRO", help="a repro.mlir, or - for standard input")
    parser.add_argument("--format", choices=("markdown", "lit"), default="markdown")
    add_program_arguments(parser)


def run(args: argparse.Namespace) -> int:
    with located(args.repro):
        repro = read_repro(read_text(args.repro))
    print(as_lit_test(repro) if args.format == "lit" else as_markdown(repro, _rerun(repro, args)), end="")
    return OK


def _rerun(repro: Repro, args: argparse.Namespace) -> Finding:
    spec = TargetSpec(repro.target, repro.fault, args.command, args.plugin)
    if loss := loss_of(repro.signature):
        return describe_unrun(spec, repro.build, repro.case, loss, 0)
    with opened(spec) as target:
        verdict = judge(target, repro.case)
        if not verdict.failures:
            raise UsageError(f"{args.repro}: the repro does not fail, so there is no bug to report")
        return describe(spec, target, diagnose(target, repro.case, verdict), 0)
