from collections import Counter

import pytest

from compiler.dialects.text import parse_module
from compiler.ir.verifier import verify
from harness.campaign.case_numbering import NumberedCases
from harness.generators.corpus.models import FOLDER, model_names, read_model
from harness.generators.means import refit_means
from harness.generators.rescale import rescale_function
from harness.judging.aiming import cases_for
from harness.judging.gate import judge
from harness.targets.toolchains.builtin import BuiltinTarget
from tools.corpus.__main__ import shipped_text

MEAN = """
func.func @main(%x: tensor<2x512xf32>) -> tensor<2xf32> {{
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %count = stablehlo.constant dense<{number}> : tensor<2xf32>
  %sum = stablehlo.reduce(%x init: %zero) applies stablehlo.add across dimensions = [1]
    : (tensor<2x512xf32>, tensor<f32>) -> tensor<2xf32>
  %mean = stablehlo.{op} %sum, %count : tensor<2xf32>
  return %mean : tensor<2xf32>
}}
"""


def test_the_models_are_small_and_name_no_place():
    texts = [(FOLDER / f"{name}.mlir").read_text() for name in model_names()]
    assert 100_000 < sum(map(len, texts)) < 300_000
    assert not any(word in text for text in texts for word in ("loc(", ".py", "dense_resource"))


def test_every_model_is_read_and_has_weights():
    assert {name.partition("_")[0] for name in model_names()} == {"jax", "torch"}
    weighted = [name for name in model_names() if any(arg.is_fixed for arg in read_model(name).args)]
    assert len(weighted) >= len(model_names()) - 2


def test_the_export_drops_locations_and_marks_weights():
    text = shipped_text(
        '#loc1 = loc("w")\nfunc.func @main(%arg0: tensor<2xf32> loc("a(b"), %arg1: tensor<2xf32> loc(#loc1))'
        ' -> tensor<2xf32> {\n  return %arg0 : tensor<2xf32> loc(callsite("f" at "g"))\n} loc(unknown)\n',
        [1],
    )
    assert "loc" not in text
    assert [arg.role for arg in parse_module(text).entry.args] == ["input", "parameter"]


def test_pieces_are_valid_pass_and_keep_idioms_whole():
    target, seen = BuiltinTarget(), Counter()
    cases = NumberedCases(cases_for(target, family="corpus"), seed=1)
    for number in range(66):
        verify((case := cases[number]).module)
        assert not judge(target, case).failures
        names = {op.name.removeprefix("stablehlo.") for op in case.module.entry.ops}
        seen["softmax"] += names >= {"reduce", "exponential", "divide"}
        seen["norm"] += names >= {"reduce", "rsqrt"}
        seen["window"] += bool(names & {"convolution", "reduce_window"})
    assert all(seen.values()), seen


@pytest.mark.parametrize(
    ("op", "number", "refitted"), [("divide", 512.0, 8), ("multiply", 1 / 512, 1 / 8), ("divide", 3.0, 3)]
)
def test_a_mean_keeps_its_count_when_it_is_rescaled(op, number, refitted):
    original = parse_module(MEAN.format(op=op, number=number)).entry
    scaled = rescale_function(original, {512: 8})
    refit_means(original, scaled)
    assert [function.ops[1].attrs["value"].data for function in (original, scaled)] == [number, refitted]
