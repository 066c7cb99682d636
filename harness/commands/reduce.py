"""`tilefuzz reduce`: shrink a failing module of the user's own to a repro."""

import argparse
import sys
from dataclasses import replace
from pathlib import Path

from compiler.dialects.text import read_entries
from compiler.ir.errors import IRError
from harness.checking.functions import check_ttir, without_layouts
from harness.commands.programs import options_for, refuse, status_of
from harness.findings.description import explain
from harness.findings.repro import Repro, is_repro, read_repro, write_repro
from harness.findings.signature import signature_of
from harness.generators.case import Case
from harness.judging.blame import diagnose, is_ttnn
from harness.judging.target_under_test import build_of, opened
from harness.judging.verdict import judge
from harness.shrinking.reducer import reduce_case
from harness.targets.protocol import Target
from harness.usage.arguments import add_compile_arguments, add_target_arguments, given_options, target_spec
from harness.usage.files import read_text
from harness.usage.status import FINDING, exit_status


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="TTIR or a repro, or - for standard input")
    parser.add_argument("-o", "--output", type=Path, help="where the repro goes (default: standard output)")
    add_target_arguments(parser)
    add_compile_arguments(parser)


def run(args: argparse.Namespace) -> int:
    try:
        text = read_text(args.file)
        stored = read_repro(text) if is_repro(text) else None
    except IRError as error:
        return refuse(args.file, error)
    spec = target_spec(args)
    if stored is not None and args.target in (None, stored.target):
        spec = replace(spec, name=stored.target, fault=args.fault or stored.fault)
    statuses: list[str] = []
    with opened(spec) as target:
        if stored is None:
            case = _first_failing(target, text, args, statuses)
        else:
            case = replace(stored.case, options=replace(stored.case.options, **given_options(args)))
        if case is None or not (verdict := judge(target, case)).failures:
            print(f"{args.file}: nothing fails, so there is nothing to reduce", file=sys.stderr)
            return exit_status(statuses)
        failing = reduce_case(target, diagnose(target, case, verdict))
        repro = Repro(failing.case, spec.name, signature_of(target, failing), spec.fault, build_of(target))
    print(explain(repro.signature, failing.step, failing.verdict.message), file=sys.stderr)
    if args.output is None:
        print(write_repro(repro), end="")
    else:
        args.output.write_text(write_repro(repro), encoding="utf-8")
    return FINDING


def _first_failing(target: Target, text: str, args: argparse.Namespace, statuses: list[str]) -> Case | None:
    """The first failing inputs of any function; the status of each function before it goes to `statuses`."""
    for program in (entry.program for entry in read_entries(text)):
        if isinstance(program, IRError):
            status, message = status_of(program), program.in_file(args.file)
        elif is_ttnn(program):
            status, message = "invalid", f"{args.file}: @{program.entry.name} is TTNN, but reduce needs TTIR"
        else:
            outcome = check_ttir(target, without_layouts(program), options_for(program, args))
            if outcome.case is not None:
                return outcome.case
            status, message = outcome.status, outcome.message and f"{args.file}: {outcome.message}"
        statuses.append(status)
        if message:
            print(message, file=sys.stderr)
    return None
