from collections import Counter, defaultdict

import pytest

from compiler.ir.verifier import verify
from harness.campaign.case_numbering import NumberedCases
from harness.campaign.coverage_cells import count_cells
from harness.generators.cells.affinity import affinities
from harness.generators.walk import Walk
from harness.judging.aiming import cases_for
from harness.targets.toolchains.builtin import BuiltinTarget


def numbered(family, seed=1):
    return NumberedCases(cases_for(BuiltinTarget(), family=family), seed)


def cells(family, grid):
    tables, cases = defaultdict(Counter), numbered(family)
    for number in range(40):
        verify(module := cases[number].module)
        count_cells(tables, module.entry)
    return tables[grid]


def test_a_walk_visits_each_legal_cell_once_in_a_seeded_order():
    walk = Walk(("abc", "xyz"), [[1, 0, 1], [1, 1, 1], [0, 1, 1]])
    first, again, other = ([walk.cell(seed, at) for at in range(14)] for seed in (1, 1, 2))
    assert sorted(map("".join, first[:7])) == ["ax", "az", "bx", "by", "bz", "cy", "cz"]
    assert first[7:] == first[:7]
    assert first == again != other


def test_heavy_cells_come_first():
    walk = Walk((range(100),), [1000] * 10 + [1] * 90)
    assert sum(walk.cell(1, at)[0] < 10 for at in range(10)) >= 8


def test_ops_that_are_rewritten_together_weigh_more():
    merged, commuted, unrelated = affinities(["permute"], ["permute", "matmul", "sin"])[0]
    assert merged > commuted > unrelated > 0


@pytest.mark.parametrize("prefix", ["", "stablehlo-"])
def test_variants_reach_more_types_than_random_graphs(prefix):
    random = cells("stablehlo" if prefix else "graph", "op_dtypes")
    rare = [
        {cell for cell in reached if not cell.endswith(("f32", "bf16", "|i32"))}
        for reached in (cells(f"{prefix}op-variants", "op_dtypes"), random)
    ]
    assert len(rare[0]) > 1.3 * len(rare[1])


@pytest.mark.parametrize("prefix", ["", "stablehlo-"])
def test_each_program_adds_new_pairs(prefix):
    assert len(cells(f"{prefix}op-pairs", "pairs")) > 4 * 40


@pytest.mark.parametrize("family", ["op-pairs", "op-variants", "corpus"])
def test_a_case_does_not_depend_on_those_before_it(family):
    cases = numbered(family)
    in_order = [repr(cases[number]) for number in range(6)]
    numbered(family, seed=2)[0]
    assert repr(numbered(family)[5]) == in_order[5]
