"""Cases a CPU second on the real tt-mlir at each level, and whether real kernels change its TTNN."""

import argparse
import os
import resource
from collections import Counter
from collections.abc import Iterator
from itertools import count, islice

from tabulate import tabulate

from compiler.options import OPTIMIZATION_LEVELS
from harness.campaign.case_numbering import NumberedCases
from harness.generators.case import Case
from harness.generators.strategies import cases
from harness.judging.gate import judge
from harness.judging.target_under_test import opened
from harness.targets.drivers.metal import REAL_KERNELS_VARIABLE
from harness.targets.protocol import TargetSpec
from harness.targets.toolchain import Toolchain

_OPS = 5


def _cpu_seconds() -> float:
    usages = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return sum(usage.ru_utime + usage.ru_stime for usage in usages)


def _cases(target: Toolchain, level: int) -> Iterator[Case]:
    """Those of exactly five ops."""
    choices = {"optimization_level": (str(level),)}
    strategy = cases(target.contract, max_ops=_OPS, dialects=target.compiler.fuzzed_dialects, choices=choices)
    numbered = NumberedCases(strategy, 0)
    return (case for number in count() if (case := numbered[number]).module.entry.op_count == _OPS)


def _cost(level: int, total: int) -> tuple[float, Counter[str]]:
    """A worker's time is counted once it has ended."""
    started = _cpu_seconds()
    with opened(TargetSpec("tt-mlir")) as target:
        statuses = Counter(judge(target, case).status.value for case in islice(_cases(target, level), total))
    return _cpu_seconds() - started, statuses


def _ttnn(level: int, total: int) -> list[str]:
    with opened(TargetSpec("tt-mlir")) as target:
        traces = (target.trace(case.module, case.options) for case in islice(_cases(target, level), total))
        return [trace.text(len(trace) - 1) for trace in traces if trace]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", type=int, default=60)
    parser.add_argument("--levels", type=int, nargs="+", default=OPTIMIZATION_LEVELS)
    parser.add_argument("--compare", action="store_true", help="build real kernels too, which is slow")
    args = parser.parse_args()
    if args.compare:
        spared = {level: _ttnn(level, args.cases) for level in args.levels}
        os.environ[REAL_KERNELS_VARIABLE] = "1"
        for level, texts in spared.items():
            same = sum(a == b for a, b in zip(texts, _ttnn(level, args.cases), strict=True))
            print(f"level {level}: {same} of {len(texts)} programs have the same TTNN with real kernels")
        return
    start = _cost(0, 0)[0]
    costs = {level: _cost(level, args.cases) for level in args.levels}
    rows = [(level, args.cases / (cost - start), dict(statuses)) for level, (cost, statuses) in costs.items()]
    print(f"A start takes {start:.1f} CPU seconds, which the rates leave out.")
    print(tabulate(rows, ("level", "cases a CPU second", "verdicts"), floatfmt=".2f"))


if __name__ == "__main__":
    main()
