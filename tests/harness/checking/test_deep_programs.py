"""A wrong op anywhere in a program that is too deep for its bounds is still caught."""

from dataclasses import replace
from functools import reduce

import numpy as np
import pytest

from benchmarks.sabotage_models import trained_like_inputs
from compiler.dialects import OPS
from compiler.dialects.builder import Builder
from compiler.dialects.text import parse_module, print_module
from compiler.ir.graph import Module
from compiler.ir.types import BF16, F32, I1, I32
from compiler.options import CompileOptions
from compiler.pipeline import compile_module
from harness.checking import compiled
from harness.checking.functions import check_function
from harness.judging.op_by_op.stand_ins import StandIns
from harness.targets.toolchains.builtin import BuiltinTarget

OPTIONS = CompileOptions()
WRONG = {"add": "subtract", "subtract": "add", "multiply": "add", "gelu": "relu", "relu": "abs", "ne": "eq"}


def attention(b, x, width):
    """With a mask made as front ends make it: a huge constant wherever 1 - mask is not 0."""
    q, k, v = (b.op("ttir.matmul", x, b.argument((width, width), BF16, "parameter")) for _ in range(3))
    scores = b.op("ttir.matmul", q, k, transpose_b=True)
    zero, huge = (
        b.op("ttir.full", result_dtype=BF16, shape=scores.shape, fill_value=fill) for fill in (0.0, -3e38)
    )
    mask = b.op("ttir.typecast", b.argument(scores.shape, I32), result_dtype=BF16)
    closed = b.op("ttir.ne", b.op("ttir.subtract", b.argument((), BF16), mask), zero, result_dtype=I1)
    scores = b.op("ttir.add", scores, b.op("ttir.where", closed, huge, zero))
    return b.op("ttir.add", x, b.op("ttir.matmul", b.op("ttir.softmax", scores, dimension=-1), v))


def transformer(layers=2, width=32):
    b = Builder()
    x = b.argument((16, width), BF16)
    for _ in range(layers):
        x = attention(b, x, width)
        for activation in ("ttir.gelu", "ttir.relu"):
            x = b.op("ttir.matmul", x, b.argument((width, width), BF16, "parameter"))
            x = b.op("ttir.multiply", x, b.argument((width,), BF16, "parameter"))
            x = b.op(activation, b.op("ttir.add", x, b.argument((width,), BF16, "parameter")))
    return parse_module(print_module(Module([b.function(x)])))


def channels_first(layers=6):
    """The compiler keeps these channels last, so its values have their axes in another order."""
    b = Builder()
    x = b.argument((1, 8, 5, 6), BF16)
    for _ in range(layers):
        x = b.op("ttir.permute", x, permutation=(0, 2, 3, 1))
        x = b.op("ttir.conv2d", x, b.argument((8, 8, 3, 3), BF16), stride=1, padding=1, dilation=1, groups=1)
        x = b.op("ttir.permute", x, permutation=(0, 3, 1, 2))
        x = b.op("ttir.gelu", b.op("ttir.add", x, b.argument((1, 8, 1, 1), BF16)))
    return parse_module(print_module(Module([b.function(x)])))


def model_inputs(source):
    """Dense weights, masks that close every third place, and the 1 from which a mask is subtracted."""
    inputs = trained_like_inputs(source.entry, seed=0)
    masked = [np.arange(x.size).reshape(x.shape) % 3 > 0 if x.dtype.kind == "i" else x for x in inputs]
    pairs = zip(masked, source.entry.args, strict=True)
    return [np.asarray(x if x.size > 1 else 1, arg.dtype.carrier) for x, arg in pairs]


def sites(module):
    return [op.location for op in module.entry.ops if op.name.partition(".")[2] in WRONG]


def planted(module, site):
    module = module.clone()
    for op in module.entry.ops:
        dialect, _, name = op.name.partition(".")
        if op.location == site and name in WRONG:
            op.name = f"{dialect}.{WRONG[name]}"
            op.definition = OPS[op.name]
    return module


class WrongOnlyWhenWhole(BuiltinTarget):
    """Gets every piece of the program right, so that only the one real compilation can show the wrong op."""

    def __init__(self, whole, site):
        super().__init__()
        self.ops, self.site = len(whole.entry.ops), site

    def run(self, module, inputs, options):
        is_whole = len(module.entry.ops) == self.ops
        return super().run(planted(module, self.site) if is_whole else module, inputs, options)


class Planting(BuiltinTarget):
    def __init__(self, sites):
        super().__init__()
        self.sites = sites

    def run(self, module, inputs, options):
        return super().run(reduce(planted, self.sites, module), inputs, options)


def test_a_right_deep_program_passes():
    outcome = check_function(BuiltinTarget(), transformer(), OPTIONS)
    assert outcome.status == "pass" and outcome.checked == 1


def test_each_wrong_op_is_named_with_its_line_in_the_source():
    source = transformer()
    inputs = model_inputs(source)
    for site in sites(source):
        outcome = check_function(WrongOnlyWhenWhole(source, site), source, OPTIONS, inputs=inputs)
        assert outcome.status == "finding", site
        assert f"(line {site.line})" in outcome.message.partition("in the compiled program")[2], (
            outcome.message
        )


@pytest.mark.parametrize("make", [transformer, channels_first])
@pytest.mark.slow
def test_each_wrong_op_of_a_compiled_program_is_named_with_its_line(make):
    source = make()
    ttnn = parse_module(print_module(compile_module(source, replace(OPTIONS, optimization_level=1)).module))
    right = compiled.check_compiled(source, ttnn, OPTIONS, seed=0)
    assert right.status == "pass" and right.checked == 1
    assert len(sites(ttnn)) > 5
    for site in sites(ttnn):
        outcome = compiled.check_compiled(source, planted(ttnn, site), OPTIONS, seed=0)
        assert outcome.status == "finding", site
        assert f"(line {site.line})" in outcome.message.partition("in the compiled program")[0], (
            outcome.message
        )


def test_a_new_bug_behind_an_old_one_is_a_regression():
    """Both builds have an early wrong op, which spoils every result."""
    source = transformer()
    early, *_, late = [site for site in sites(source) if site.line > 15]
    inputs = model_inputs(source)
    for planted, status in (([early], "old"), ([early, late], "finding")):
        target = Planting(planted)
        target.baseline = Planting([early])
        assert check_function(target, source, OPTIONS, inputs=inputs).status == status


def cross_attending(is_joined, layers=4, width=16):
    """Each layer adds its own projection of one memory. A compiler may join those products."""
    b = Builder()
    x, memory = b.argument((8, width), F32), b.argument((8, width), F32)
    weights = [b.argument((width, width), F32, "parameter") for _ in range(2 * layers)]
    if is_joined:
        joined = b.op("ttir.matmul", memory, b.op("ttir.concat", *weights[:layers], dim=1))
        ends = [{"begins": (0, at * width), "ends": (8, (at + 1) * width)} for at in range(layers)]
        projections = [b.op("ttir.slice_static", joined, step=(1, 1), **each) for each in ends]
    else:
        projections = [b.op("ttir.matmul", memory, weight) for weight in weights[:layers]]
    for projection, weight in zip(projections, weights[layers:], strict=True):
        x = b.op("ttir.tanh", b.op("ttir.matmul", b.op("ttir.add", x, projection), weight))
    return Module([b.function(x)])


def test_values_are_anchored_at_once_behind_a_product_that_joins_several(monkeypatch):
    monkeypatch.setattr(StandIns, "of", lambda *_, **__: pytest.fail("the trail was lost"))
    source, ttnn = cross_attending(False), compile_module(cross_attending(True), OPTIONS).module
    inputs = trained_like_inputs(source.entry, seed=0)
    assert compiled.check_compiled(source, ttnn, OPTIONS, 0, inputs).status == "pass"
