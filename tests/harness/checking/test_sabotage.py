"""A seeded sample of benchmarks/sabotage.py: a compilation that is wrong only as a whole never passes."""

import numpy as np
import pytest

from benchmarks.sabotage import is_named, measure
from benchmarks.sabotage_models import own_models, trained_like_inputs
from compiler.options import CompileOptions
from harness.checking.checker import check_source
from harness.targets.toolchains.builtin import BuiltinTarget

pytestmark = pytest.mark.filterwarnings("ignore:overflow encountered")


@pytest.fixture(scope="module")
def models():
    return own_models()


@pytest.mark.parametrize(("name", "count"), [("decode", 7), ("convolutions-bf16", 6), ("llama-1x2", 2)])
@pytest.mark.slow
def test_each_edit_is_a_finding_that_names_the_op(models, name, count):
    with np.errstate(all="ignore"):
        results = list(measure(name, models[name], count, seed=3))
    assert len(results) == count
    for route, sabotage, outcome in results:
        assert outcome.status == "finding" and is_named(sabotage, outcome), (route, sabotage.what, outcome)


def test_an_edit_of_ten_times_the_noise_shows_through_outputs_alone(models):
    with np.errstate(all="ignore"):
        results = list(measure("convolutions-f32", models["convolutions-f32"], 4, seed=3, by_noise=True))
    assert [outcome.status for _, _, outcome in results] == ["finding"] * 4


@pytest.mark.parametrize("name", ["decode", "convolutions-bf16", "llama-2x2"])
def test_an_unspoilt_model_passes_on_dense_weights(models, name):
    inputs = trained_like_inputs(models[name].entry, seed=3)
    outcome = check_source(BuiltinTarget(), models[name], CompileOptions(optimization_level=1), inputs=inputs)
    assert (outcome.status, outcome.checked) == ("pass", 1)
