"""`tilefuzz export`: a repro as a bug report, a lit test, a standalone script or a confirmation script."""

import argparse
import sys
from contextlib import ExitStack, suppress
from dataclasses import replace

from harness.findings.costs import cost_repro, replay_cost
from harness.findings.description import fatal_finding, finding_from, finding_of, repro_of
from harness.findings.exports.confirmation import as_confirmation
from harness.findings.exports.lit import as_lit_test, as_replay_test
from harness.findings.exports.markdown import as_markdown
from harness.findings.exports.script import as_script
from harness.findings.exports.wrong_ir import ends_compilation
from harness.findings.repro import Repro, read_repro
from harness.findings.signature import Signature
from harness.findings.stored import unless_without_ttnn
from harness.judging.blame import Failing, diagnose
from harness.judging.fatal_failures import fatal_failure_of
from harness.judging.gate import judge
from harness.judging.target_under_test import opened
from harness.shrinking.reducer import in_compilers_dialect
from harness.targets.protocol import FailureKind, TargetSpec
from harness.usage.arguments import (
    add_baseline_arguments,
    add_executor_arguments,
    add_program_arguments,
    located,
    target_spec,
)
from harness.usage.files import read_text
from harness.usage.status import OK, UsageError
from reports.text import printable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("repro", metavar="REPRO", help="a repro.mlir, or - for standard input")
    parser.add_argument(
        "--format",
        choices=("markdown", "lit", "script", "python", "confirm"),
        default="markdown",
        help="script, or python, needs only the compiler's own package; confirm runs on the official ttnn",
    )
    add_program_arguments(parser)
    add_executor_arguments(parser)
    add_baseline_arguments(parser)


def run(args: argparse.Namespace) -> int:
    with located(args.repro):
        repro = read_repro(read_text(args.repro))
        spec = replace(target_spec(args), name=repro.target, fault=repro.fault)
        is_cost = Signature.parse(repro.signature).kind == FailureKind.COST
        print((_cost_report if is_cost else _exported)(repro, spec, args), end="")
    return OK


def _cost_report(repro: Repro, spec: TargetSpec, args: argparse.Namespace) -> str:
    if args.format != "markdown":
        raise UsageError(f"{args.repro}: a cost takes two builds to show, so it has only --format markdown")
    with opened(spec) as target:
        cost = replay_cost(target, repro.case)
        if cost.signature is None:
            raise UsageError(
                f"{args.repro}: {cost.message or 'the cost is no higher than with the baseline'}"
            )
        now, step = cost_repro(target, repro.case, cost.signature), Signature.parse(cost.signature).step
    return as_markdown(finding_from(now, FailureKind.COST, step, str(cost.change), 0), spec.name, None)


def _exported(repro: Repro, spec: TargetSpec, args: argparse.Namespace) -> str:
    fatal = fatal_failure_of(repro.signature)
    if fatal is not None and args.format == "markdown":
        return as_markdown(fatal_finding(spec, repro.build, repro.case, fatal, 0), spec.name, None)
    with ExitStack() as stack:
        try:
            failing = _rerun(repro, spec, stack, args.repro)
        except UsageError as error:
            if args.format != "lit":
                raise
            print(printable(f"{error}; so this test only replays the repro"), file=sys.stderr)
            return as_replay_test(repro)
        if args.format == "markdown":
            return _report(failing)
        if args.format == "confirm":
            return as_confirmation(failing)
        return as_lit_test(failing, repro_of(failing)) if args.format == "lit" else as_script(failing)


def _rerun(repro: Repro, spec: TargetSpec, stack: ExitStack, path: str) -> Failing:
    if fatal_failure_of(repro.signature):
        raise UsageError(f"{path}: the repro kills or hangs the process that runs it")
    target = stack.enter_context(opened(spec))
    verdict = unless_without_ttnn(target, repro) or judge(target, repro.case)
    if not verdict.failures:
        why = f" ({verdict.status}: {verdict.message})" if verdict.message else ""
        raise UsageError(f"{path}: the repro does not fail{why}, and there is no bug to report")
    return in_compilers_dialect(diagnose(target, repro.case, verdict))


def _report(failing: Failing) -> str:
    finding, target = finding_of(failing), failing.target
    with suppress(UsageError):
        finding["files"]["script.py"] = as_script(failing)
    device = None if ends_compilation(failing) else target.executor.device
    return as_markdown(finding, target.spec.name, device)
