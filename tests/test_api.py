import pytest
from hypothesis import given, settings

import tilefuzz
from harness.findings.replay import replay
from tests.harness.findings.test_commands import FAULT, MODEL


@settings(max_examples=25, deadline=None, derandomize=True, database=None)
@given(tilefuzz.cases(max_ops=4))
def test_generated_cases_pass_in_an_ordinary_hypothesis_test(case):
    assert 0 <= tilefuzz.check(case) <= 1


def test_text_is_checked_function_by_function():
    assert tilefuzz.check(MODEL) > 0.9


def test_a_finding_carries_a_repro_that_replays():
    with pytest.raises(tilefuzz.FindingError, match="guilty pass: canonicalize") as raised:
        tilefuzz.check(MODEL, tilefuzz.open_target(fault=FAULT), shrink=True)
    assert raised.value.repro.count('"ttir.') == 2
    assert replay(raised.value.repro).signature == raised.value.signature


def test_what_we_lack_is_neither_a_pass_nor_a_finding():
    with pytest.raises(tilefuzz.UnsupportedError, match=r"ttir\.frobnicate"):
        tilefuzz.check(MODEL.replace("ttir.neg", "ttir.frobnicate"))


def test_an_unknown_target_is_a_usage_error():
    with pytest.raises(tilefuzz.UsageError, match="no target 'tvm'"):
        tilefuzz.open_target("tvm")
