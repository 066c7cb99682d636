"""The ops on heads that only TTNN has. Those that TTIR has too are held to JAX in the oracle's tests."""

import numpy as np
import pytest

from compiler.ir.types import BF16, I32, Layout, Memory
from tests.device.programs import ROWS


def whole(*shape):
    return np.random.default_rng(0).integers(-4, 5, shape)


def angles(rows, size):
    return np.arange(rows)[:, None] * 100.0 ** -np.linspace(0, 1, size // 2)


@pytest.mark.parametrize("token", [None, 5])
def test_rotary_embedding_multiplies_the_halves_as_complex_numbers(p, token):
    x, turns = whole(1, 2, 3, 64), angles(8, 64)
    tables = [p.input(np.tile(function(turns), 2)[None, None]) for function in (np.cos, np.sin)]
    rotated = p.value(p.rotary_embedding(p.input(x), *tables, token_index=token, result_shape=x.shape))
    right = (x[..., :32] + 1j * x[..., 32:]) * np.exp(1j * (turns[:3] if token is None else turns[token]))
    assert np.allclose(rotated, np.concatenate([right.real, right.imag], -1), atol=1e-5)


def test_llama_rotary_embedding_turns_neighbours(p):
    x, turns = whole(1, 2, 3, 64), angles(3, 64)
    tables = [p.input(function(turns).repeat(2, 1)[None, None], BF16) for function in (np.cos, np.sin)]
    quarter_turn = p.input(np.kron(np.eye(16), [[0, 1], [-1, 0]])[None, None], BF16)
    rotated = p.value(p.rotary_embedding_llama(p.input(x, BF16), *tables, quarter_turn))
    assert np.allclose(rotated, (x.astype(float).view(complex) * np.exp(1j * turns)).view(float), atol=0.04)


@pytest.mark.parametrize(("size", "rows", "rule"), [(96, 3, "ragged-heads"), (64, 2, "rotary-tables")])
def test_rotary_embedding_needs_whole_tiles_and_a_row_for_each_position(p, size, rows, rule):
    table = p.input((1, 1, rows, size))
    assert p.broken(
        p.rotary_embedding(p.input((1, 1, 3, size)), table, table, result_shape=(1, 1, 3, size))
    ) == [rule]


def test_heads_for_decoding_are_split_from_an_offset_and_joined_again(p):
    x = whole(1, 1, 4, 128)
    shapes = [((1, 2, heads, 32), BF16) for heads in (2, 1, 1)]
    operands = p.input(x, BF16), p.input([1], I32, ROWS)
    query, _, value = p.several(
        "nlp_create_qkv_heads_decode", operands, shapes, num_heads=2, num_kv_heads=1, slice_size=2
    )
    by_user = p.to_memory_config(query, layout=Layout(True, Memory.HEIGHT_SHARDED, (2, 1), (32, 32)))
    joined = p.value(p.nlp_concat_heads_decode(by_user, num_heads=2, result_shape=(1, 1, 32, 64)))
    assert np.array_equal(joined[:, :, :2], x[:, :, 1:3, :64])
    assert np.array_equal(p.value(value).ravel(), x[:, :, 1:3, 96:].ravel())
