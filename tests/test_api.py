import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings

import tilefuzz
from harness.findings.replay import replay
from tests.harness.findings.test_commands import FAULT, MODEL
from tests.sampling import function_of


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


@pytest.fixture
def jax():
    jax = pytest.importorskip("jax")
    jax.config.update("jax_platforms", "cpu")
    return jax


def test_a_jax_function_is_checked_in_one_call(jax):
    def layer(weights, x, unused):
        return jax.nn.relu(x @ weights["w"] + weights["b"])

    args = {"w": np.zeros((8, 4), "f"), "b": np.ones(4, "bfloat16")}, np.ones((2, 8), "f"), 3
    assert tilefuzz.check(layer, args=args) > 0.9
    with pytest.raises(tilefuzz.FindingError, match="guilty pass: assign-layouts"):
        tilefuzz.check(layer, tilefuzz.open_target(fault="result-layout-row-major"), args=args)


def test_what_jax_lowers_or_exports_is_a_program(jax):
    function, shape = jax.jit(jax.numpy.tanh), jax.ShapeDtypeStruct((4,), "float32")
    lowered = function.lower(shape)
    for program in (lowered, lowered.compiler_ir(), jax.export.export(function)(shape)):
        assert tilefuzz.check(program) == 1
    assert tilefuzz.check(function, args=[shape]) == 1


def test_a_finding_names_the_scope_and_line_of_a_jax_function(jax):
    def layer(x):
        with jax.named_scope("mlp"):
            return jax.numpy.tanh(x)

    place = f"in the model: mlp at {__file__}:{layer.__code__.co_firstlineno + 2} (stablehlo.tanh)"
    x, target = np.ones((2, 8), "f"), tilefuzz.open_target(fault="result-layout-row-major")
    for program in (layer, jax.jit(layer).lower(x)):
        with pytest.raises(tilefuzz.FindingError) as raised:
            tilefuzz.check(program, target, args=[x])
        assert place in str(raised.value)


def test_drawn_inputs_do_not_hide_that_the_given_ones_went_unchecked():
    text = function_of("%0 = stablehlo.divide %x, %x : T")
    zeros = np.zeros(tilefuzz.parse_module(text).entry.args[0].shape)
    assert tilefuzz.check(text, args=[zeros]) == 0
    assert tilefuzz.check(text, args=[zeros + 1]) == 1


def test_a_large_repro_is_left_out_of_the_message():
    text = """func.func @main(%x: tensor<257x256xf32>) -> tensor<257x256xf32> {
      %0 = stablehlo.abs %x : tensor<257x256xf32> loc("norm/abs"("model.py":7:0))
      return %0 : tensor<257x256xf32>
    }"""
    target = tilefuzz.open_target(fault="result-layout-row-major")
    with pytest.raises(tilefuzz.FindingError, match=r"(?s)norm at model\.py:7.*too large to show") as raised:
        tilefuzz.check(text, target, args=[np.ones((257, 256))])
    assert replay(raised.value.repro).signature == raised.value.signature


def test_arguments_must_fit():
    with pytest.raises(tilefuzz.InvalidError, match=r"arg0 has shape \[3\]"):
        tilefuzz.check(function_of("%0 = stablehlo.abs %x : T"), args=[np.ones(3)])


USERS_TEST = """
from hypothesis import Phase, given, settings
import tilefuzz

rules = tilefuzz.Rules()

@rules.rule("ttir.neg")
def drop_negation(op, rewriter):
    return op.operands[0] if op.operands[0].type == op.result.type else None

@rules.rule("ttir.abs")
def timid(op, rewriter):
    return None

target = tilefuzz.target_with_pass(tilefuzz.Pass("mine", rules.run, rules.names), after="normalize-types")

@settings(max_examples=20, deadline=None, derandomize=True, database=None, phases=[Phase.generate])
@given(tilefuzz.cases(target))
def test_mine(case):
    tilefuzz.check(case, target)
"""


def test_under_given_a_failure_is_short_and_an_idle_rule_is_named(tmp_path):
    (tmp_path / "test_mine.py").write_text(USERS_TEST)
    # Where the variable CI is set, pytest's short summary repeats the whole message, so it is left out.
    command = [sys.executable, "-m", "pytest", "-rN"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert "guilty pass: mine" in done.stdout and "func.func @main" in done.stdout
    assert len((done.stdout + done.stderr).splitlines()) <= 60, done.stdout
    assert "never fired, and so not tested: mine/timid\n" in done.stderr


def test_cases_can_be_aimed_and_are_ttir_unless_asked():
    def drawn(**arguments):
        found = []
        settings(max_examples=15, deadline=None, derandomize=True, database=None)(
            given(tilefuzz.cases(max_ops=4, **arguments))(lambda case: found.append(case.module.entry))
        )()
        return found

    aimed = drawn(ops="cumsum", dtypes=[tilefuzz.DType.F32])
    assert sum(any(op.name == "ttir.cumsum" for op in function.ops) for function in aimed) >= 12
    assert {function.dialect for function in aimed} == {"ttir"}
    assert "stablehlo" in {function.dialect for function in drawn(dialects=["stablehlo"])}
    with pytest.raises(tilefuzz.UsageError, match="nearest are cumsum"):
        tilefuzz.cases(ops=["cumsun"])
