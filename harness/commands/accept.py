"""`tilefuzz accept`: make a finding known, so that campaigns count it and do not fail."""

import argparse
from pathlib import Path

from harness.campaign.options import DEFAULT_KNOWN
from harness.findings.known import Known, accept
from harness.findings.repro import read_repro
from harness.usage.arguments import located
from harness.usage.files import read_text
from harness.usage.status import OK


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("repro", metavar="REPRO", help="a repro.mlir, or - for standard input")
    parser.add_argument("--note", required=True, help="why it is accepted, such as a link to the bug")
    parser.add_argument("--known-findings", type=Path, default=DEFAULT_KNOWN, metavar="FILE")


def run(args: argparse.Namespace) -> int:
    with located(args.repro):
        text = read_text(args.repro)
        signature = read_repro(text).signature
    accept(args.known_findings, Known(signature, args.note, text))
    print(f"{args.known_findings}: accepted {signature}")
    return OK
