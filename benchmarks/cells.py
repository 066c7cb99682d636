"""How many cells of the coverage grids does a short campaign reach, with and without the walk through them?

    python -m benchmarks.cells [--cases 3000] [--seed 1]

The cases are generated for the built-in target, and not run.
"""

import argparse
from collections import Counter, defaultdict
from unittest.mock import patch

from tabulate import tabulate

from harness.campaign.case_numbering import NumberedCases
from harness.campaign.coverage_cells import count_cells
from harness.generators.cells import KINDS
from harness.generators.program_kinds import PROGRAM_KINDS
from harness.judging.aiming import cases_for
from harness.targets.toolchains.builtin import BuiltinTarget


def cells_reached(count: int, seed: int) -> dict[str, int]:
    cases, tables = NumberedCases(cases_for(BuiltinTarget()), seed), defaultdict[str, Counter[str]](Counter)
    for number in range(count):
        count_cells(tables, cases[number].module.entry)
    return {grid: len(cells) for grid, cells in tables.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", type=int, default=3000)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    walking = cells_reached(args.cases, args.seed)
    others = {name: kind for name, kind in PROGRAM_KINDS.items() if name not in KINDS}
    with patch.dict(PROGRAM_KINDS, others, clear=True):
        random = cells_reached(args.cases, args.seed)
    print(tabulate([(grid, random[grid], walking[grid]) for grid in walking], ("grid", "without", "with")))


if __name__ == "__main__":
    main()
