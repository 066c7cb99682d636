"""A known bug of tt-mlir is recognised in other forms than that of its repro."""

from math import inf
from pathlib import Path

import numpy as np
import pytest

from compiler.dialects.text import parse_module, print_module
from compiler.ir.types import BF16, F32, I32, I64, UI32
from compiler.options import CompileOptions
from harness.findings.known import SHIPPED, KnownFinding
from harness.findings.repro import read_repro
from harness.findings.same_cause import is_same_rewrite
from harness.generators.case import Case
from harness.shrinking.elements import retyped
from harness.shrinking.schedule import shrunk
from tests.harness.findings.helpers import failing_of
from tests.harness.findings.test_causes import shipped, triage_with
from tests.harness.targets.extras import target_or_skip


@pytest.fixture(scope="module")
def tt_mlir():
    with target_or_skip("tt-mlir") as target:
        yield target


def test_another_integer_type_counts_only_if_the_known_repro_fails_with_it(tt_mlir):
    (known,) = shipped(tt_mlir, "convert-stablehlo-to-ttir [stablehlo pad i32]")
    harmless = known._replace(repro=known.repro.replace("16777217", "1"))
    negative = read_repro(known.repro.replace("16777217", "-2")).case
    failing = failing_of(tt_mlir, retyped(negative, I32, UI32))
    assert triage_with(tt_mlir, known).recognise(failing, inf) == known.signature
    assert triage_with(tt_mlir, harmless).recognise(failing, inf) is None


def test_any_reader_that_is_hoisted_above_a_write_is_the_same_bug(tt_mlir):
    cast, convolution = shipped(tt_mlir, "wrong-values in const-eval-hoist-transform", "custom_call")
    failing = failing_of(tt_mlir, read_repro(cast.repro).case)
    assert triage_with(tt_mlir, convolution).recognise(failing, inf) == convolution.signature


def test_the_initial_value_of_a_maximum_stays_the_least_of_its_type(tt_mlir):
    (known,) = shipped(tt_mlir, "[stablehlo reduce-variadic i32]")
    wide = retyped(read_repro(known.repro).case, I32, I64)
    assert str(I64.limits[0]) in print_module(wide.module)
    assert triage_with(tt_mlir, known).recognise(failing_of(tt_mlir, wide), inf) == known.signature


@pytest.mark.parametrize(
    ("rule", "other", "is_same"),
    [
        ("to-rows_gather-of-integers", "to-add+multiply+rows_gather-of-integers", True),
        ("to-rows_gather", "to-add+rows_gather-of-integers", False),
        ("to-sum", "to-max+sum", False),
        ("to-add+sum", "to-multiply+sum", False),
        ("to-silu", "to-mish+silu", False),
        ("gather", "add+gather", False),
    ],
)
def test_two_rewrites_are_one_if_only_helper_ops_are_missing(rule, other, is_same):
    assert is_same_rewrite(rule, other) == is_same_rewrite(other, rule) == is_same


SPLIT_SUM = """
module attributes {mhlo.num_partitions = 4 : i32} {
  sdy.mesh @mesh = <["x"=2, "y"=2]>
  func.func @main(%a: tensor<4xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"y", "x"}]>}, %b: tensor<4xf32>)
      -> tensor<f32> {
    %0 = stablehlo.dot_general %b, %a, contracting_dims = [0] x [0]
      : (tensor<4xf32>, tensor<4xf32>) -> tensor<f32>
    return %0 : tensor<f32>
  }
}
"""


def test_mesh_axes_out_of_order_are_one_bug_under_any_op(tt_mlir):
    (known,) = shipped(tt_mlir, "[stablehlo manual_computation+sharding_constraint rank>4]")
    (other,) = shipped(tt_mlir, "convert-stablehlo-to-ttir [stablehlo pad i32]")
    inputs = [np.array([1, 10, 100, 0], np.float32), np.array([0, 1, 0, 0], np.float32)]
    failing = failing_of(tt_mlir, Case(parse_module(SPLIT_SUM), inputs, CompileOptions()))
    assert triage_with(tt_mlir, known).recognise(failing, inf) == known.signature
    assert triage_with(tt_mlir, other).recognise(failing, inf) is None


def test_a_client_for_one_chip_leaves_that_of_a_mesh_intact(tt_mlir):
    compiler, worker, options = tt_mlir.compiler, tt_mlir.compiler.plugin.worker, CompileOptions()
    assert compiler.run_compiler(SPLIT_SUM, options).error is None
    worker.fork = "another client"
    worker.warm_up(60, {}, None, {})
    forks = Path(f"/proc/{worker._process.pid}/task/{worker._process.pid}/children")
    before = forks.read_text()
    assert compiler.run_compiler(SPLIT_SUM, options).error is None
    assert forks.read_text() == before


def test_a_bug_that_needs_a_mesh_does_not_cover_the_same_op_on_one_chip(tt_mlir):
    (plain,) = shipped(tt_mlir, "'ttir.permute' op Expected result shape")
    failing = failing_of(tt_mlir, read_repro(plain.repro).case)
    other_check = plain._replace(signature=plain.signature.replace("Expected result", "Wrong"))
    sharded = other_check._replace(repro=shipped(tt_mlir, "shapes/reverse")[0].repro)
    assert triage_with(tt_mlir, other_check).recognise(failing, inf) == other_check.signature
    assert triage_with(tt_mlir, sharded).recognise(failing, inf) is None


def test_a_refusal_is_launched_only_before_and_after_it_is_shrunk(tt_mlir, monkeypatch):
    (known,) = shipped(tt_mlir, "convert-ttir-to-ttnn: broadcast-high-axis")
    plugin, launches = tt_mlir.compiler.plugin, []
    case = retyped(read_repro(known.repro).case, F32, BF16)
    failing, launch = failing_of(tt_mlir, case), plugin.launch
    monkeypatch.setattr(plugin, "launch", lambda *request: (launches.append(request), launch(*request)))
    small = shrunk(failing, None, inf)
    assert (small.case is not case, len(launches)) == (True, 1)
    assert "The build's own runtime fails too" in small.verdict.message


def test_a_call_that_is_given_shards_is_one_bug_whichever_verifier_objects(tt_mlir):
    (known,) = shipped(tt_mlir, "'ttir.rms_norm' op input and output must have the same shape")
    (other,) = shipped(tt_mlir, "composite-to-ttir: 'ttir.argmax' op")
    failing = failing_of(tt_mlir, read_repro(known.repro).case)
    elsewhere = known._replace(signature="verifier-error in canonicalize: another message")
    assert triage_with(tt_mlir, elsewhere).identify(failing) == elsewhere.signature
    assert not isinstance(triage_with(tt_mlir, other).identify(failing), str)


def shipped_repro(name):
    return (SHIPPED / f"tt-mlir/known-findings/{name}.mlir").read_text()


@pytest.mark.parametrize(
    ("found", "known", "is_same"),
    [
        pytest.param("c2abcf87", "299ef363", True, id="cumsum of another type"),
        pytest.param("c2abcf87", "2cc2539f", False, id="cumsum is no pool"),
        pytest.param("19970be4", "fbcdfa93-2", True, id="another scatter that becomes fill_cache"),
        pytest.param("19970be4", "fbcdfa93", False, id="fill_cache is no update_cache"),
        pytest.param("c1cfc639", "4d426b43", True, id="a fallback in place of a workaround"),
        pytest.param("c1cfc639", "298c66de", False, id="another op's workaround"),
        pytest.param("3a538918", "274a1ecc", True, id="a gather over two axes"),
        pytest.param("3a538918", "10460675", False, id="no gather over two axes"),
        pytest.param("7c59c0f1", "f5d6afc1", True, id="a composite of another name"),
        pytest.param("6e5b547b", "99f48700", True, id="a sharded call with wrong values"),
        pytest.param("6e5b547b", "55d6a80f", False, id="another sharded call"),
        pytest.param("15574682", "1ee4de94", True, id="a refusal that the optimiser foresees"),
        pytest.param("15574682", "c419dfbd", False, id="another refusal"),
        pytest.param("41553f26", "3d40d6e7", True, id="the device too early in another pass"),
        pytest.param("41553f26", "b1dfbe19", False, id="another value too early"),
        pytest.param("dd0c14b3", "87624355", True, id="shards that only the kernel objects to"),
        pytest.param("5e7e0e2c", "c7ba9ead", True, id="axes that are unsupported in order"),
        pytest.param("4c940165", "9cce9b0c", True, id="an op that fails the verifier without its reader"),
        pytest.param("a0efcbf6", "c7ba9ead", True, id="axes out of order in a manual computation"),
        pytest.param("086a7608", "2d8e1b7b", True, id="a product that does not wrap"),
        pytest.param("c135ea05", "4a4c8516", True, id="a rewrite whose only integers are indices"),
        pytest.param("df3ccd87", "87624355", True, id="shards that a rule of the kernel objects to"),
        pytest.param("df3ccd87", "c7b67cdf", False, id="that rule's objection without shards"),
        pytest.param("e53f6866", "5298cedd", True, id="an op that is exported in steps and fused again"),
        pytest.param("4d5ac64d", "274a1ecc", False, id="another collective over two axes"),
        pytest.param("69cca88f", "82522a17", True, id="a pool that gets the same pad"),
        pytest.param("f8420009-2", "82522a17", False, id="another pool that gets a pad"),
        pytest.param("eb0936ce", "4341a60d", True, id="replicas that differ because of a bug on one chip"),
        pytest.param("bdd6b848", "25ea18fe", True, id="the same message and op at another rank"),
        pytest.param("17daa341", "25ea18fe", True, id="the same message and op with another body"),
        pytest.param("225cc01b", "8bdbeb78", True, id="shards that only make the values wrong"),
        pytest.param("7449eabf", "b5f13668", True, id="a stale read after a scatter"),
        pytest.param("70b173b7", "2d8e1b7b", False, id="a narrow quotient that is rounded"),
    ],
)
def test_a_cause_is_recognised_under_another_of_its_signatures(tt_mlir, found, known, is_same):
    entry = KnownFinding(read_repro(shipped_repro(known)).signature, "", shipped_repro(known))
    failing = failing_of(tt_mlir, read_repro(shipped_repro(found)).case)
    assert (triage_with(tt_mlir, entry).identify(failing) == entry.signature) == is_same
