from collections import Counter

import pytest
from hypothesis import HealthCheck, Phase, given, seed, settings

from compiler.passes.rewrite import Pass, Rules
from compiler.pipeline import with_pass
from harness.campaign.case_numbering import NumberedCases
from harness.judging.aiming import aim_at, aim_at_added_passes, cases_for
from harness.judging.gate import judge
from harness.targets.toolchains.builtin import BuiltinTarget
from harness.usage.status import UsageError


def aimed(**names):
    target = BuiltinTarget()
    aim = aim_at(target, **names)._replace(probes=30)
    numbered = NumberedCases(cases_for(target, aim=aim), seed=1)
    return target, [numbered[number] for number in range(20)]


def test_cases_hold_the_op_in_the_element_type():
    _, programs = aimed(ops=["cumsum"], dtypes=["ui8"])
    sums = [[op for op in case.module.entry.ops if op.name == "ttir.cumsum"] for case in programs]
    assert sum(any(str(op.result.dtype) == "ui8" for op in ops) for ops in sums) >= 16


def test_an_op_without_its_dialect_means_either():
    assert aim_at(BuiltinTarget(), ops=["sort"]).ops == {"ttir.sort", "stablehlo.sort"}


@pytest.mark.parametrize("name", ["erase-inverse-ops", "insert-collectives", "fuse-activations"])
@pytest.mark.slow
def test_cases_make_the_pass_fire(name):
    target, programs = aimed(passes=[name])
    fired = [target.compiler.compile(case.module, case.options).coverage["rules"] for case in programs]
    assert sum(any(rule.startswith(f"{name}/") for rule in rules) for rules in fired) >= 16


def test_cases_hold_the_collective():
    _, programs = aimed(ops=["all_to_all"])
    assert sum("stablehlo.all_to_all" in repr(case) for case in programs) >= 16


def test_an_op_that_no_program_can_hold_is_refused():
    target = BuiltinTarget()
    aim = aim_at(target, ops=["lgamma"], dtypes=["f32"])._replace(most_probes=20)
    with pytest.raises(UsageError, match=r"no program for this target has chlo\.lgamma in f32"):
        cases_for(target, aim=aim)


@pytest.mark.parametrize(
    ("names", "nearest"),
    [
        ({"ops": ["sofmax"]}, "softmax"),
        ({"dtypes": ["bfloat16"]}, "bf16"),
        ({"passes": ["dealloc"]}, "deallocate"),
    ],
)
def test_an_unknown_name_gets_the_nearest(names, nearest):
    with pytest.raises(UsageError, match=f"the nearest are .*{nearest}"):
        aim_at(BuiltinTarget(), **names)


@pytest.mark.slow
def test_hypothesis_alone_finds_and_shrinks_a_users_wrong_rule():
    rules, failing = Rules(), []

    @rules.rule("ttir.cumsum")
    def forget_reverse(op, b):
        inner = op.operands[0].producer
        return b.op(op.name, *inner.operands, **op.attrs) if inner and inner.name == "ttir.reverse" else None

    target = BuiltinTarget(passes=with_pass(Pass("mine", rules.run, rules.names), after="dce"))

    @seed(1)
    @settings(
        max_examples=100,
        phases=(Phase.generate, Phase.shrink),
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    @given(cases_for(target, aim=aim_at_added_passes(target)).strategy())
    def passes(case):
        if judge(target, case).failures:
            failing.append(case)
            raise AssertionError

    with pytest.raises(AssertionError):
        passes()
    assert failing[-1].module.entry.op_count <= 3
    assert '"ttir.cumsum"' in repr(failing[-1])


def test_the_rules_of_a_pass_take_turns():
    target = BuiltinTarget()
    aim = aim_at(target, passes=["fuse"])._replace(probes=60)
    numbered = NumberedCases(cases_for(target, aim=aim), seed=1)
    fired = Counter(rule for number in range(40) for rule in aim.rewrites(numbered[number]))
    assert len(fired) >= 6
    assert all(rule.startswith("fuse/") for rule in fired)
    assert max(fired.values()) <= 20


@pytest.mark.parametrize(("name", "listed"), [("zzz", "canonicalize, .*plan-l1"), ("dce/zzz", "dce/dead-op")])
def test_an_unknown_pass_or_rule_gets_the_valid_ones(name, listed):
    with pytest.raises(UsageError, match=f"it has .*{listed}"):
        aim_at(BuiltinTarget(), passes=[name])
