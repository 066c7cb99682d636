from collections import Counter

import pytest

from compiler.dialects.builder import Builder
from compiler.ir.mesh import Mesh
from compiler.ir.shardings import CONSTRAINT
from compiler.ir.types import F32
from compiler.ir.verifier import verify
from harness.campaign.case_numbering import NumberedCases
from harness.generators.rng import Rng
from harness.generators.shardings import sharded
from harness.generators.strategies import cases
from harness.judging.gate import judge
from harness.targets.toolchains.builtin import BuiltinTarget

TARGET = BuiltinTarget()


def drawn(family, count):
    numbered = NumberedCases(cases(TARGET.contract, family=family, dialects=("ttir", "stablehlo")), seed=1)
    return [numbered[number] for number in range(count)]


@pytest.fixture(scope="module")
def layers():
    return drawn("layers", 200)


@pytest.fixture(scope="module")
def imported():
    return drawn("stablehlo-layers", 80)


def ops_of(programs):
    return [op for case in programs for op in case.module.entry.ops]


def test_layers_are_valid_and_pass(layers, imported):
    for case in (*layers, *imported):
        verify(case.module)
    assert {str(judge(TARGET, case).status) for case in (*layers[:40], *imported[:25])} == {"pass"}


def test_plain_and_paged_caches_feed_attention(layers):
    fed = Counter(
        (write.name, op.name)
        for op in ops_of(layers)
        if "attention" in op.name and (write := op.operands[1].producer) and write.name.endswith("_cache")
    )
    assert {write for write, _ in fed} >= {"ttir.update_cache", "ttir.paged_update_cache"}
    assert fed.total() >= 10


def test_every_kind_of_block_comes_up(layers):
    names = {op.name.removeprefix("ttir.") for op in ops_of(layers)}
    assert names >= {"embedding", "rms_norm", "softmax", "conv2d", "group_norm", "typecast", "matmul"}
    assert names & {"topk", "sort"}


def test_stablehlo_layers_ask_for_kernels_and_write_caches_by_plain_ops(imported):
    names = {op.name.removeprefix("stablehlo.") for op in ops_of(imported)}
    assert names >= {"custom_call", "composite", "dot_general"}
    assert names & {"scatter", "dynamic_update_slice"}


def test_layers_reach_the_fusions_of_transformers(layers):
    fired = {
        rule
        for case in layers
        for rule in TARGET.compiler.compile(case.module, case.options).coverage["rules"]
    }
    assert {rule.partition("/")[2] for rule in fired} >= {"fuse-attention", "join-heads", "split-heads"}


def test_tensor_parallelism_splits_a_gated_block_by_columns_and_then_by_rows():
    b = Builder()
    x, gate, up, down = (b.argument(shape, F32) for shape in ((2, 4), (4, 8), (4, 8), (8, 4)))
    hidden = b.op("ttir.multiply", b.op("ttir.matmul", x, gate), b.op("ttir.matmul", x, up))
    function = b.function(b.op("ttir.matmul", hidden, down))
    seen = set()
    for seed in range(20):
        ops = sharded(function, Mesh((2,), ("x",)), Rng(seed)).ops
        cuts = {op.operands[0]: op.attrs["cuts"] for op in ops if op.name == CONSTRAINT}
        seen.add(tuple(cuts.get(arg) for arg in function.args))
    assert (None, ((), (0,)), ((), (0,)), ((0,), ())) in seen
