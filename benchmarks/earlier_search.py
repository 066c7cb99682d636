"""Which of today's faults the search of an earlier release finds.

That release lacks the faults, so it only generates its default campaign's cases, and hands them over as
repros. This checkout compiles and judges them.
"""

import argparse
import json
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from tabulate import tabulate

from harness.faults import FAULTS
from harness.findings.repro import read_repro
from harness.generators.case import Case
from harness.judging.gate import judge
from harness.judging.target_under_test import open_spec
from harness.oracles.reference import evaluate
from harness.targets.protocol import TargetSpec

_GENERATE = """
import json, sys
from harness.campaign.search import Searcher, SearchSettings
from harness.findings.repro import Repro, write_repro

searcher = Searcher(SearchSettings(seed=int(sys.argv[1])))
for number in range(int(sys.argv[2])):
    print(json.dumps(write_repro(Repro(searcher.case(number), "builtin", "none"))))
"""


def cases_of(checkout: Path, seed: int, count: int) -> Iterator[Case]:
    # Python imports from the current folder first, and so takes the other checkout's modules.
    command = [sys.executable, "-c", _GENERATE, str(seed), str(count)]
    done = subprocess.run(command, cwd=checkout, stdout=subprocess.PIPE, text=True, check=True)
    return (read_repro(json.loads(line)).case for line in done.stdout.splitlines())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", type=Path, help="the root of a checkout of b7e5288")
    parser.add_argument("faults", nargs="+", choices=FAULTS, metavar="FAULT")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--cases", type=int, default=3000)
    args = parser.parse_args()
    right = open_spec(TargetSpec())
    left = {name: open_spec(TargetSpec(fault=name)) for name in args.faults}
    found: dict[str, int] = {}
    for count, read in enumerate(cases_of(args.other, args.seed, args.cases), 1):
        case = replace(read, expected=evaluate(read.module.entry, read.inputs, right.contract(read.options)))
        for name, target in list(left.items()):
            if judge(target, case).failures and not judge(right, case).failures:
                found[name] = count
                del left[name]
    print(
        tabulate([(name, found.get(name)) for name in args.faults], ("fault", "cases"), missingval="missed")
    )
    print(f"\nfound within {args.cases} cases: {len(found)}/{len(args.faults)}")


if __name__ == "__main__":
    main()
