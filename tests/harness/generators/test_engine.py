import os
import subprocess
import sys
from collections import Counter

import pytest
from hypothesis import HealthCheck, Phase, given, seed, settings

from compiler.dialects.builder import Builder
from compiler.ir.graph import Module
from compiler.ir.types import F32
from harness.campaign.case_numbering import NumberedCases
from harness.generators.case import Case
from harness.generators.kind import ProgramKind, always, whole
from harness.generators.operands import operand
from harness.generators.schedule import Schedule
from harness.generators.strategies import PROGRAM_KINDS, cases
from harness.targets.toolchains.builtin import BuiltinTarget


def numbered(seed=1, **settings):
    return NumberedCases(cases(BuiltinTarget().contract, **settings), seed)


def names_in(case):
    return [op.name for op in case.module.entry.ops if op.name != "ttir.empty"]


def negations(count):
    def move(program):
        value = operand(program, ("float",))
        for _ in range(count):
            value = program.op("neg", value)

    return always(move)


def test_each_kind_has_its_share_from_the_first_case_on_and_counts_its_turns():
    weights, seen = {"common": 70, "some": 25, "rare": 5, "never": 0}, Counter()
    schedule = Schedule(weights, seed=3)
    for number in range(350):
        name, turn = schedule[number]
        assert turn == seen[name]
        seen[name] += 1
        assert all(abs(seen[kind] - (number + 1) * weight / 100) < 3 for kind, weight in weights.items())


def test_a_move_knows_its_turn_and_the_campaigns_seed(monkeypatch):
    seen = {}

    def move(program):
        seen[program.turn] = program.campaign_seed
        program.op("neg", operand(program, ("float",)))

    monkeypatch.setitem(PROGRAM_KINDS, "walk", ProgramKind(always(move), 1, repeat=0, ops_per_step=8))
    walk = numbered(seed=9, family="walk")
    assert {walk[number].family for number in range(6)} == {"walk"}
    assert seen == dict.fromkeys(range(6), 9)


def test_a_kind_has_its_own_cap_unless_the_user_sets_one(monkeypatch):
    monkeypatch.setitem(PROGRAM_KINDS, "deep", ProgramKind(negations(40), 1, 0, 200, max_ops=150))
    deep = numbered(family="deep")
    assert max(len(names_in(deep[number])) for number in range(20)) == 40
    assert len(names_in(numbered(family="deep", max_ops=10)[0])) <= 10


def test_a_kind_may_build_whole_cases_that_have_no_values(monkeypatch):
    def build(rng, contract, options, turn):
        builder = Builder()
        value = builder.op("ttir.neg", builder.op("ttir.abs", builder.argument((4096, 4096), F32)))
        return Case(Module([builder.function(value)]), [], options)

    monkeypatch.setitem(PROGRAM_KINDS, "real", whole(build, weight=5))
    case = numbered(family="real").shrink(0, lambda case: True)
    assert (case.family, names_in(case)) == ("real", ["ttir.abs", "ttir.neg"])
    assert "real" not in cases(BuiltinTarget().contract, max_ops=3).weights


@pytest.mark.parametrize("order", [[40], [10, 20, 30, 40], [38, 39, 39, 41, 40], range(41)])
def test_a_case_does_not_depend_on_those_drawn_before_it(order):
    cases_ = numbered(max_ops=2)
    assert [repr(cases_[number]) for number in order][-1] == repr(numbered(max_ops=2)[40])


def test_another_process_draws_and_shrinks_alike_and_leaves_no_files(tmp_path):
    script = """
from harness.campaign.case_numbering import NumberedCases
from harness.generators.strategies import cases
from harness.targets.toolchains.builtin import BuiltinTarget
numbered = NumberedCases(cases(BuiltinTarget().contract, family="graph"), 1)
print(numbered[5], numbered.shrink(5, lambda case: case.module.entry.op_count > 1), sep="")
"""
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path), "CI": "true"}
    run = subprocess.run(
        [sys.executable, "-c", script],
        cwd=tmp_path,
        env=environment,
        text=True,
        capture_output=True,
        check=True,
    )
    here = numbered(family="graph")
    assert run.stdout == f"{here[5]}{here.shrink(5, lambda case: case.module.entry.op_count > 1)}\n"
    assert not list(tmp_path.iterdir())


def test_the_shrinker_keeps_just_the_ops_that_matter_and_the_default_options():
    graphs = numbered(family="graph")
    number = next(number for number in range(50) if len(set(names_in(graphs[number]))) > 6)
    wanted = {names_in(graphs[number])[position] for position in (1, -2)}
    case = graphs.shrink(number, lambda case: wanted <= set(names_in(case)), tries=1000)
    assert sorted(names_in(case)) == sorted(wanted)
    assert case.options.optimization_level == 0


def test_shrinking_runs_each_case_once_and_stops_after_its_tries():
    graphs, offered = numbered(family="graph"), []
    case = graphs.shrink(37, lambda case: offered.append(repr(case) + str(case.inputs)), tries=12)
    assert len(offered) == len(set(offered)) == 12
    assert repr(case) == repr(graphs[37])


def test_the_examples_of_a_users_test_are_well_spread():
    examples = []

    @seed(1)
    @settings(
        max_examples=100,
        phases=[Phase.generate],
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    @given(cases(BuiltinTarget().contract, max_ops=3).strategy())
    def collect(case):
        examples.append(case)

    collect()
    assert len(set(map(repr, examples))) >= 55
    assert len({case.family for case in examples}) >= 4
    assert min(Counter(case.options.optimization_level for case in examples).values()) >= 15
