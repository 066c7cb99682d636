"""`tilefuzz faults`: the known bugs that `--fault` can switch on, one a line."""

import argparse
import json

from tabulate import tabulate

from harness.faults import FAULTS
from harness.usage.status import OK


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="one JSON object a line")


def run(args: argparse.Namespace) -> int:
    if args.json:
        for fault in FAULTS.values():
            record = {
                "name": fault.name,
                "pass": fault.blame,
                "min_ops": fault.min_ops,
                "summary": fault.summary,
            }
            print(json.dumps(record))
    else:
        print(
            tabulate(
                [(fault.name, fault.blame, fault.summary) for fault in FAULTS.values()], tablefmt="plain"
            )
        )
    return OK
