"""The limits of single kernels, as ttnn 0.81.1 shows them on a mocked card or states them in its source."""

import numpy as np
import pytest

from compiler.ir.chip import BLACKHOLE
from compiler.ir.types import BF16, BFP8, F32, I32, UI16, UI32, Layout, Memory
from device.builds import READ, for_build
from device.executor import execute
from device.profiles import PROFILES
from tests.device.programs import HOST, L1_TILES, ROWS, TILES, TODAY, record


def by_height(cores, shard=(32, 32), tiled=True):
    return Layout(tiled, Memory.HEIGHT_SHARDED, (cores, 1), shard)


@pytest.mark.parametrize(
    ("left", "right", "taken"),
    [
        ((1,), (3,), True),
        ((1, 1), (2, 3), True),
        ((3,), (1, 1), True),
        ((2, 3), (1,), True),
        ((), (3,), False),
        ((1,), (2, 3), False),
        ((2, 1), (2, 3), False),
        ((2, 3), (2, 1), False),
        ((2, 3), (1, 3), False),
        ((1, 3), (3,), False),
    ],
)
def test_matmul_broadcasts_only_a_single_matrix(p, left, right, taken):
    product = p.matmul(p.input((*left, 2, 4)), p.input((*right, 4, 2)))
    assert p.broken(product) == ([] if taken else ["broadcast-batch"])


@pytest.mark.parametrize(
    ("name", "shape", "dtype", "given"),
    [
        ("sort", (1, 2**15), BF16, {UI16}),
        ("sort", (2**15 + 1, 1), BF16, {UI32}),
        ("sort", (2**15 + 1, 1), F32, {UI32}),
        ("sort", (2, 1), F32, {UI16, UI32}),
        ("topk", (2**15 + 1, 1), BF16, {UI16}),
        ("topk", (2**16 + 1, 1), BF16, {UI32}),
        ("topk", (2, 1), F32, {UI32}),
    ],
)
@pytest.mark.parametrize("declared", [UI16, UI32])
def test_ttnn_chooses_the_dtype_of_indices(p, name, shape, dtype, given, declared):
    result, attrs = (shape, {}) if name == "sort" else ((1, 1), {"k": 1})
    results = p.several(name, [p.input(shape, dtype)], [(result, dtype), (result, declared)], dim=0, **attrs)
    assert p.broken(*results) == ([] if declared in given else ["declared-dtype"])


def decode(p, keys=32, heads=1, dtype=BF16, query=TILES, **attrs):
    cache = p.input((1, heads, keys, 32), BF16)
    operands = p.input((1, 1, 2, 32), dtype, query), cache, cache, p.input([0], I32, ROWS)
    return p.scaled_dot_product_attention_decode(*operands, operandSegmentSizes=(1, 1, 1, 0, 1, 0), **attrs)


def latent(p, width=32, head_dim_v=32, **attrs):
    """A `width` of 0 leaves out the values, which are then the first features of the keys."""
    caches = [p.input((1, 1, 32, size), BF16) for size in (64, width) if size]
    operands = p.input((1, 1, 2, 64), BF16), *caches, p.input([[0]], I32, ROWS), p.input([0], I32, ROWS)
    return p.paged_flash_multi_latent_attention_decode(
        *operands, head_dim_v=head_dim_v, operandSegmentSizes=(1, 1, int(width > 0), 1, 0, 1, 0), **attrs
    )


def join(p, users, layout):
    heads = p.input((1, users, 2, 32), BF16, layout)
    return p.nlp_concat_heads_decode(heads, num_heads=2, result_shape=(1, 1, max(users, 32), 64))


def llama(p, layout, users=1, **attrs):
    shapes = (1, 2, 2, 32), (1, users, 2, 32), (1, users, 2, 32), (1, 1, 32, 32)
    return p.rotary_embedding_llama(*(p.input(each, BF16, layout) for each in shapes), layout=layout, **attrs)


def group_norm(p, shape, groups, layout=TILES, weight=(1, 1, 1, 32), place=ROWS):
    operands = p.input(shape, BF16, layout), p.input(weight, BF16, place)
    return p.group_norm(*operands, num_groups=groups, operandSegmentSizes=(1, 0, 1, 0), layout=layout)


def conv3d(p, weight, dtype, layout):
    sizes = dict.fromkeys(("batch_size", "input_depth", "input_height", "input_width", "groups"), 1)
    return p.conv3d(
        p.input((1, 1, 1, 1, 32), BF16, ROWS),
        p.input(weight, dtype, layout),
        **sizes,
        in_channels=32,
        out_channels=32,
        result_shape=(1, 1, 1, 1, 32),
        layout=ROWS,
        kernel_size=(1, 1, 1),
        stride=(1, 1, 1),
        padding=(0, 0, 0),
    )


def send(p, width, layout, into=None):
    operands = (p.input((2, width), BF16, each) for each in (layout, into or layout))
    return p.point_to_point(*operands, sender_coord=(0, 0), receiver_coord=(0, 0), layout=layout)


@pytest.mark.parametrize(
    ("build", "rule"),
    [
        (lambda p: decode(p, keys=96), None),
        (lambda p: decode(p, keys=48), "key-chunks"),
        (lambda p: decode(p, keys=48, program_config=record(k_chunk_size=32)), None),
        (lambda p: decode(p, keys=96, program_config=record(k_chunk_size=64)), "key-chunks"),
        (lambda p: decode(p, dtype=BFP8), None),
        (lambda p: decode(p, heads=2, dtype=BFP8), "grouped-query-dtype"),
        (lambda p: decode(p, layout=by_height(1)), None),
        (lambda p: decode(p, heads=2, layout=by_height(1)), "sharded-result"),
        (lambda p: decode(p, query=ROWS, layout=ROWS), "row-major-query"),
        (latent, None),
        (lambda p: latent(p, is_causal=False), "latent-not-causal"),
        (lambda p: latent(p, width=64), "latent-values"),
        (lambda p: latent(p, width=0), None),
        (lambda p: latent(p, width=0, head_dim_v=2), "latent-values"),
        (lambda p: latent(p, width=0, head_dim_v=40), "latent-values"),
        (lambda p: join(p, 32, by_height(32)), None),
        (lambda p: join(p, 33, by_height(33)), "too-many-users"),
        (lambda p: join(p, 2, TILES), "operand-memory"),
        (lambda p: join(p, 2, by_height(1, (64, 32))), "operand-memory"),
        (lambda p: llama(p, by_height(2), users=2, is_decode_mode=True), None),
        (lambda p: llama(p, by_height(2), is_decode_mode=True), "rotary-tables"),
        (lambda p: llama(p, TILES, users=2, is_decode_mode=True), "operand-memory"),
        (lambda p: llama(p, by_height(2)), "operand-memory"),
        (lambda p: group_norm(p, (2, 1, 20, 32), 2), None),
        (lambda p: group_norm(p, (1, 1, 20, 32), 2, ROWS), "needs-tiles"),
        (lambda p: group_norm(p, (1, 1, 32, 6), 3), "padded-groups"),
        (lambda p: group_norm(p, (1, 1, 32, 32), 2, place=TILES), "needs-rows"),
        (lambda p: group_norm(p, (1, 1, 32, 64), 2, weight=(64,)), "affine-rows"),
        (lambda p: conv3d(p, (32, 32), BF16, ROWS), None),
        (lambda p: conv3d(p, (32, 32), F32, TILES), "mixed-dtypes"),
        (lambda p: conv3d(p, (32, 32, 1, 1, 1), BF16, HOST), None),
        (lambda p: conv3d(p, (32, 32, 1, 1, 1), BF16, ROWS), "host-operand"),
        (lambda p: send(p, 8, ROWS), None),
        (lambda p: send(p, 9, TILES), None),
        (lambda p: send(p, 9, ROWS), "unaligned-pages"),
        (lambda p: send(p, 32, by_height(1)), "sharded-operand"),
        (lambda p: send(p, 32, TILES, L1_TILES), "send-into-the-same-layout"),
    ],
)
def test_a_kernel_refuses_only_what_lies_past_its_limit(p, build, rule):
    assert p.broken(build(p)) == ([rule] if rule else [])


def test_only_wormhole_normalises_groups_of_unsharded_rows(p):
    result = group_norm(p, (1, 1, 32, 32), 2, ROWS)
    assert (p.broken(result), p.broken(result, chip=BLACKHOLE)) == ([], ["needs-tiles"])


@pytest.mark.parametrize(
    ("shape", "part", "layout", "refused"),
    [
        ((64,), (32,), TILES, True),
        ((64,), (32,), ROWS, False),
        ((2, 60), (2, 30), TILES, True),
        ((2, 64), (2, 32), TILES, False),
        ((2, 60), (2, 60), TILES, False),
    ],
)
def test_mesh_partition_cuts_between_tiles(p, shape, part, layout, refused):
    result = p.mesh_partition(p.input(shape, F32, layout), dim=-1, result_shape=part, layout=layout)
    assert ("partition-tiles" in p.broken(result)) == refused


def test_the_default_scale_comes_from_the_padded_head(p):
    rng = np.random.default_rng(0)
    query, cache = rng.integers(-2, 3, (1, 1, 2, 40)), rng.integers(-2, 3, (1, 1, 32, 40))
    operands = *(p.input(x, BF16) for x in (query, cache, cache)), p.input([31], I32, ROWS)
    got = p.value(p.scaled_dot_product_attention_decode(*operands, operandSegmentSizes=(1, 1, 1, 0, 1, 0)))
    weights = np.exp(query @ cache.swapaxes(2, 3) / np.sqrt(64))
    assert np.allclose(got, weights / weights.sum(3, keepdims=True) @ cache, atol=0.01)


def test_llama_rotary_embedding_turns_all_heads_of_a_user_alike_when_decoding(p):
    cos = np.arange(4).reshape(1, 2, 2, 1) * np.ones(32)
    operands = (p.input(x, BF16, by_height(2)) for x in (cos.shape, cos, 0 * cos, (1, 1, 32, 32)))
    got = p.value(p.rotary_embedding_llama(*operands, is_decode_mode=True, layout=by_height(2)))
    assert got[0, :, :, 0].tolist() == [[0, 0], [2, 2]]


@pytest.mark.parametrize("name", ["all_reduce", "all_reduce_async"])
@pytest.mark.parametrize(("build", "rules"), [("ttmlir-opt", ["reduce-type"]), (READ, [])])
def test_upstream_reduces_over_chips_only_by_a_sum(p, name, build, rules):
    result = getattr(p, name)(p.input((2, 2)), reduce_type=record("max"), cluster_axis=0)
    run = execute(p.module(result), p.inputs, for_build(PROFILES[TODAY], build), BLACKHOLE)
    assert [violation.rule for violation in run.violations] == rules
