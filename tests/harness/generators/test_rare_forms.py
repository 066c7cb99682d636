"""The search reaches forms that need several rare choices at once, and the right compiler passes them."""

import pytest

from compiler.ir.shardings import CONSTRAINT, MANUAL, mesh_of
from compiler.ir.types import BF16
from harness.campaign.case_numbering import NumberedCases
from harness.campaign.variant_budget import variant_budget
from harness.judging.aiming import cases_for
from harness.judging.gate import judge
from harness.judging.verdict import Status
from harness.targets.toolchains.builtin import BuiltinTarget


def drawn(family, count):
    cases = NumberedCases(cases_for(BuiltinTarget(), family=family, needs_values=False), 1)
    return (cases[number] for number in range(count))


def is_cut(value):
    return (
        value.producer is not None and value.producer.name == CONSTRAINT and any(value.producer.attrs["cuts"])
    )


def starts_from_an_argument(op):
    return op.name == "stablehlo.reduce" and op.operands[-1].producer is None


def has_a_large_kernel(op):
    return op.name.startswith("ttir.conv") and max(op.operands[1].shape[2:]) >= 7


def sums_a_long_axis_in_bf16(op):
    return op.name == "ttir.matmul" and op.result.dtype is BF16 and op.definition.terms(op) > 2**15


def writes_a_sharded_cache(op):
    return op.definition.writes is not None and is_cut(op.operands[op.definition.writes])


def quantises_a_sharded_tensor(op):
    return "quantized" in op.definition.traits and is_cut(op.operands[0])


def gathers_complex_numbers(op):
    return op.name == "stablehlo.gather" and op.result.dtype.is_complex


def sends_complex_numbers(op):
    return op.name == MANUAL and op.result.dtype.is_complex


def slices_rows_longer_than_l1(op):
    return op.name == "ttir.slice_static" and op.result.type.rank > 1 and op.result.shape[-1] > 2**18


def convolves_with_weights_of_another_type(op):
    return op.name.startswith("ttir.conv") and op.operands[0].dtype is not op.operands[1].dtype


def scatters_nothing(op):
    return op.name == "stablehlo.scatter" and not op.operands[-1].type.size


def names(composite):
    return lambda op: op.attrs.get("name") == composite or op.attrs.get("call_target_name") == composite


@pytest.mark.parametrize(
    ("family", "has_form"),
    [
        ("longest-axes", slices_rows_longer_than_l1),
        ("op-variants", convolves_with_weights_of_another_type),
        ("stablehlo-op-variants", scatters_nothing),
        ("stablehlo-kernels", names("tenstorrent.group_norm")),
        ("stablehlo-kernels", names("tenstorrent.gelu_tanh")),
        ("stablehlo-kernels", names("tt.flash_mla_prefill")),
        ("stablehlo-folds", starts_from_an_argument),
        ("op-variants", has_a_large_kernel),
        ("long", sums_a_long_axis_in_bf16),
        ("sharded-ops", writes_a_sharded_cache),
        ("sharded-ops", quantises_a_sharded_tensor),
        ("stablehlo-complex", gathers_complex_numbers),
        ("stablehlo-sharded-ops", sends_complex_numbers),
    ],
)
def test_a_family_holds_the_form_and_it_passes(family, has_form):
    case = next(case for case in drawn(family, 400) if any(map(has_form, case.module.entry.ops)))
    verdict = judge(BuiltinTarget(), case)
    assert verdict.status is Status.PASS, verdict.message


def test_sharded_ops_often_get_a_mesh_of_two_axes():
    meshes = [mesh_of(case.module.entry) for case in drawn("sharded-ops", 30)]
    assert sum(mesh is not None and min(mesh.shape) > 1 for mesh in meshes) >= 10


def test_some_results_of_an_op_are_left_unused():
    functions = (case.module.entry for case in drawn("stablehlo-folds", 40))
    assert any(
        len(op.results) > 1 and not set(op.results) <= {*function.returns, *function.users()}
        for function in functions
        for op in function.ops
    )


@pytest.mark.parametrize(("family", "is_varied"), [("op-pairs", True), ("graph", False)])
def test_only_rare_cases_get_variants_from_the_start(family, is_varied):
    budgets = (variant_budget(0, case, judge(BuiltinTarget(), case)) for case in drawn(family, 5))
    assert any(budgets) == is_varied
