"""What tt-mlir leaves open about order and indices is left open, and no more than that."""

import numpy as np
import pytest

from compiler.dialects.contract import Contract
from compiler.dialects.text import parse_module
from compiler.dialects.tt.indexing import reduce_type
from compiler.ir.errors import InvalidError, UnsupportedError
from compiler.ir.types import BF16, F32, I32
from compiler.ir.verifier import verify_op
from harness.oracles.reference import evaluate
from harness.targets.compilers.contracts import TT_MLIR
from tests.harness.oracles.programs import Program


def top_two(p, x, **attrs):
    results = p.builder.results("ttir.topk", x, k=2, **attrs)
    p.reference.run(results[0].producer)
    return results


@pytest.mark.parametrize("is_sorted", [True, False])
def test_an_unsorted_top_k_may_come_in_any_order(is_sorted):
    p = Program()
    values, _ = top_two(p, p.input([1, 5, 3]), sorted=is_sorted)
    assert [p.admits(values, found) for found in ([5, 3], [3, 5], [5, 1])] == [True, not is_sorted, False]


def test_either_of_a_tie_at_the_cut_may_be_taken():
    p = Program()
    _, indices = top_two(p, p.input([0, 3, 3, 9]), sorted=True)
    assert [p.admits(indices, [3, second]) for second in (0, 1, 2)] == [False, True, True]


def test_an_index_out_of_range_spoils_only_its_own_element_of_a_gather():
    p = Program()
    assert p.unbounded(p.gather(p.input([1, 2]), p.input([1, 2, -1], I32), dim=0)) == [False, True, True]


def test_any_of_several_updates_may_win():
    p = Program()
    operands = p.input([0, 0]), p.input([1, 1], I32), p.input([5, 7])
    written = p.scatter(*operands, dim=0, scatter_reduce_type=reduce_type("invalid"))
    assert [p.admits(written, found) for found in ([0, 5], [0, 7], [0, 0], [5, 7])] == [
        True,
        True,
        False,
        False,
    ]


@pytest.mark.parametrize(("scale", "is_open"), [(0.5, False), (0.0, True), (-0.5, True)])
def test_a_decode_whose_scale_turns_the_mask_over_is_open(scale, is_open):
    p = Program(Contract(defines_specials=True))
    query, cache = p.input(np.ones((1, 1, 1, 2))), p.input(np.ones((1, 1, 2, 2)))
    operands = query, cache, cache, p.input([[[[0, -np.inf]]]]), p.input([1], I32)
    attended = p.scaled_dot_product_attention_decode(
        *operands, is_causal=False, scale=scale, operandSegmentSizes=(1, 1, 1, 1, 1, 0)
    )
    assert p.unbounded(attended) == [[[[is_open] * 2]]]


@pytest.mark.parametrize("shape", [(1, 2, 2, 1), (1, 1, 1, 2)])
def test_a_sink_that_is_no_column_of_the_heads_has_no_meaning(shape):
    b = Program().builder
    operands = *[b.argument((1, 2, 1, 2), F32)] * 3, b.argument(shape, F32)
    attended = b.op("ttir.scaled_dot_product_attention", *operands, operandSegmentSizes=(1, 1, 1, 0, 1))
    with pytest.raises(InvalidError, match="a value for each head"):
        verify_op(attended.producer)


def test_a_fill_may_spoil_the_rest_of_its_last_tile():
    p = Program()
    filled = p.fill_cache(p.input(np.zeros((1, 1, 40, 1))), p.input(np.ones((1, 1, 3, 1))), batch_offset=0)
    assert np.flatnonzero(p.unbounded(filled)).tolist() == list(range(3, 32))


def test_an_update_with_a_batch_offset_has_no_agreed_meaning():
    p = Program()
    operands = p.input(np.zeros((2, 1, 4, 1))), p.input(np.ones((1, 1, 2, 1))), p.input([0], I32)
    with pytest.raises(UnsupportedError, match="batch_offset"):
        verify_op(p.builder.op("ttir.update_cache", *operands, batch_offset=1).producer)


def test_the_element_types_that_tt_mlir_refuses_are_refused():
    b = Program().builder
    cache, table = b.argument((1, 1, 32, 1), F32), b.argument((1, 1), I32)
    query, position = b.argument((1, 1, 1, 1), I32), b.argument((1,), I32)
    paged = {"operandSegmentSizes": (1, 1, 1, 1, 1, 0, 1, 0)}
    for value, cause in (
        (
            b.op("ttir.index_select", table, dim=0, begin=0, length=1, result_dtype=F32),
            "input's element type",
        ),
        (b.op("ttir.paged_fill_cache", cache, cache, table, b.argument((1,), F32)), "indices integers"),
        (
            b.op(
                "ttir.paged_scaled_dot_product_attention_decode",
                query,
                cache,
                cache,
                table,
                query,
                position,
                **paged,
            ),
            "must be floats",
        ),
    ):
        with pytest.raises(InvalidError, match=cause):
            verify_op(value.producer)


def test_a_sum_that_starts_from_one_is_open_in_a_window_of_padding_too():
    text = """func.func @main(%x: tensor<1xf32>) -> tensor<3xf32> {
      %one = stablehlo.constant dense<1.0> : tensor<f32>
      %0 = "stablehlo.reduce_window"(%x, %one) ({
      ^bb0(%a: tensor<f32>, %b: tensor<f32>):
        %sum = stablehlo.add %a, %b : tensor<f32>
        stablehlo.return %sum : tensor<f32>
      }) {padding = dense<[[2, 0]]> : tensor<1x2xi64>, window_dimensions = array<i64: 1>}
        : (tensor<1xf32>, tensor<f32>) -> tensor<3xf32>
      return %0 : tensor<3xf32>
    }"""
    (bounds,) = evaluate(parse_module(text).entry, [np.zeros(1, np.float32)], Contract())
    assert bounds.where_unbounded().all()


@pytest.mark.parametrize("shape", [(2,), (1, 2), (1, 2, 32), (2, 64), (3, 32)])
def test_a_decode_takes_only_the_sinks_that_tt_mlir_lowers(shape):
    b = Program().builder
    query, cache = b.argument((1, 1, 2, 2), F32), b.argument((1, 2, 4, 2), F32)
    operands = query, cache, cache, b.argument((1,), I32), b.argument(shape, F32)
    name = "ttir.scaled_dot_product_attention_decode"
    with pytest.raises(UnsupportedError, match="a sink other than"):
        verify_op(b.op(name, *operands, operandSegmentSizes=(1, 1, 1, 0, 1, 1)).producer)


def test_scores_that_are_far_apart_may_round_to_a_tie():
    p = Program()
    weights = p.softmax(p.cast(p.input([8222, 8190]), BF16), dimension=0, numericStable=True)
    assert p.admits(weights, [0.5, 0.5])


def test_attention_may_add_an_earlier_product_to_scores_that_read_it():
    p = Program(TT_MLIR)
    x = p.input(np.eye(2))
    earlier = p.matmul(x, x)
    weights = p.softmax(p.add(p.matmul(earlier, x), earlier), dimension=1, numericStable=True)
    high = 1 / (1 + np.exp(-2))
    assert p.admits(p.matmul(weights, x), [[high, 1 - high], [1 - high, high]])
