from itertools import pairwise

import pytest

from compiler.dialects.text import parse_module
from compiler.ir.verifier import verify
from harness.campaign.search import Searcher, SearchSettings
from harness.campaign.tally import Tally
from harness.usage.status import UsageError

MODEL = """
func.func @layer(%x: tensor<8x512x4096xbf16>, %w: tensor<4096x4096xbf16>) -> tensor<8x32x512x128xbf16> {
  %0 = "ttir.matmul"(%x, %w) : (tensor<8x512x4096xbf16>, tensor<4096x4096xbf16>) -> tensor<8x512x4096xbf16>
  %1 = "ttir.mish"(%0) : (tensor<8x512x4096xbf16>) -> tensor<8x512x4096xbf16>
  %2 = "ttir.reshape"(%1) <{shape = [8 : i32, 512 : i32, 32 : i32, 128 : i32]}>
    : (tensor<8x512x4096xbf16>) -> tensor<8x512x32x128xbf16>
  %3 = "ttir.permute"(%2) <{permutation = array<i64: 0, 2, 1, 3>}>
    : (tensor<8x512x32x128xbf16>) -> tensor<8x32x512x128xbf16>
  return %3 : tensor<8x32x512x128xbf16>
}"""


def test_cuts_keep_the_models_edges_at_a_small_scale_and_are_mutated():
    searcher = Searcher(SearchSettings(seed=1, sources=(MODEL,)))
    modules = [case.module for case in map(searcher.case, range(60)) if case.has_values]
    for module in modules:
        verify(module)
    ops = [op for module in modules for op in module.entry.ops]
    edges = {(value.producer.name, op.name) for op in ops for value in op.operands if value.producer}
    assert edges > set(pairwise(op.name for op in parse_module(MODEL).entry.ops))
    assert max(op.results[0].type.size for op in ops) < 2**18


def test_a_module_without_ops_is_refused():
    empty = "func.func @main(%x: tensor<4xf32>) -> tensor<4xf32> { return %x : tensor<4xf32> }"
    with pytest.raises(UsageError, match="no TTIR op"):
        Searcher(SearchSettings(sources=(empty,)))


@pytest.mark.parametrize("model", ["mnist", "llama_attention", "bert_encoder_layer"])
def test_cuts_of_real_models_pass(model, shared):
    text = (shared / f"tt-mlir/lit/2026-08/models/{model}.mlir").read_text()
    searcher, tally = Searcher(SearchSettings(seed=1, sources=(text,))), Tally()
    assert not any(searcher.test(number, tally) for number in range(40))
    assert tally.tables["totals"]["pass"] == 40
