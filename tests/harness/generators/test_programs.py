from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from compiler.dialects.contract import Contract
from compiler.ir.graph import Function
from compiler.ir.types import BF16, F32, I32
from compiler.ir.verifier import verify
from compiler.options import CompileOptions
from harness.campaign.case_numbering import NumberedCases
from harness.campaign.tally import spans_tiles
from harness.generators.fingerprint import fingerprint
from harness.generators.ops import generated_ops
from harness.generators.ops.mix import Group, position_in_mix
from harness.generators.program_builder import ProgramBuilder
from harness.generators.rng import Rng
from harness.generators.strategies import PROGRAM_KINDS, cases
from harness.generators.style import draw_style
from harness.generators.trimming import trimmed
from harness.oracles.reference import evaluate
from harness.targets.toolchains.builtin import BuiltinTarget
from harness.usage.status import UsageError

BOTH = ("ttir", "stablehlo")


def drawn(count, contract_for=None, **settings):
    numbered = NumberedCases(cases(contract_for or BuiltinTarget().contract, **settings), seed=1)
    return [numbered[number] for number in range(count)]


def ops_of(programs):
    return [op for case in programs for op in case.module.entry.ops]


@pytest.fixture(scope="module")
def programs():
    return drawn(1000)


def test_every_program_is_valid_and_its_inputs_fit(programs):
    for case in programs:
        verify(case.module)
        declared = [(arg.shape, arg.dtype.carrier) for arg in case.module.entry.args]
        assert [(array.shape, array.dtype) for array in case.inputs] == declared


def test_given_values_are_rounded_to_their_type():
    style = draw_style(Rng(0), "ttir", "tiny", "small", Contract(), ())
    program = ProgramBuilder(Contract(), style, np.random.default_rng(0), 4)
    program.begin_try(Rng(0), "small", 0)
    assert program.inputs[program.argument_with(np.float32([3.090254]), BF16)].tolist() == [3.09375]


def test_the_bounds_found_on_the_way_are_the_references(programs):
    for case in programs[:200]:
        again = evaluate(case.module.entry, case.inputs, BuiltinTarget().contract(case.options))
        for kept, fresh in zip(case.expected, again, strict=True):
            np.testing.assert_array_equal((kept.lo, kept.hi), (fresh.lo, fresh.hi))


def test_every_op_dtype_and_rank_comes_up(programs):
    ops = ops_of(programs)
    assert {op.name for op in ops} - {"ttir.empty"} <= set(generated_ops(["ttir"]))
    assert len({op.name for op in ops}) > 0.9 * len(generated_ops(["ttir"]))
    results = [result for op in ops for result in op.results]
    assert {result.dtype.unquantized for result in results} == set(
        BuiltinTarget().contract(programs[0].options).dtypes
    )
    assert {result.type.rank for result in results} == set(range(9))
    assert {1, 31, 32, 33, 64, 65} <= {extent for result in results for extent in result.shape}


def test_graphs_have_the_shapes_that_compilers_forget(programs):
    seen = Counter()
    for function in (case.module.entry for case in programs):
        users = function.users()
        seen["fan-out"] += any(len(users.get(op.results[0], ())) > 1 for op in function.ops)
        seen["several results"] += len(function.returns) > 1
        seen["unused argument"] += any(arg not in (*users, *function.returns) for arg in function.args)
        seen["returned argument"] += any(arg in function.returns for arg in function.args)
        seen["destinations"] += any(op.dest is not None for op in function.ops)
        seen["negative dim"] += any(op.attrs.get("dim", 0) < 0 for op in function.ops)
        seen["mixed dtypes"] += any(
            op.name == "ttir.add" and len({value.dtype for value in op.operands}) > 1 for op in function.ops
        )
    assert all(seen.values()), seen


def test_a_third_of_the_programs_span_tiles(programs):
    spanning = [any(spans_tiles(op.results[0].shape) for op in case.module.entry.ops) for case in programs]
    assert np.mean(spanning) > 1 / 3


@pytest.mark.parametrize(
    ("family", "own"),
    [
        ("transpose-twice", {"transpose"}),
        ("softmax-chain", {"softmax"}),
        ("typecast-row-major", {"upsample2d", "max_pool2d", "avg_pool2d"}),
        ("embedding", {"embedding"}),
        ("mlp", {"matmul", "linear"}),
    ],
)
def test_a_family_holds_its_own_ops(family, own):
    has_own = [
        any(op.name.removeprefix("ttir.") in own for op in case.module.entry.ops)
        for case in drawn(40, family=family)
    ]
    assert np.mean(has_own) >= 0.9


@pytest.mark.parametrize("max_ops", [1, 5, 30])
@pytest.mark.parametrize(
    "family", [name for name, family in PROGRAM_KINDS.items() if family.size is None and family.has_values]
)
def test_max_ops_is_a_cap_that_is_approached(family, max_ops):
    counts = [case.module.entry.op_count for case in drawn(5, family=family, max_ops=max_ops, dialects=BOTH)]
    assert max_ops / 2 <= max(counts) <= max_ops


def test_programs_stay_within_the_contract():
    narrow = replace(Contract(), dtypes=(F32, I32), supports=lambda op: op.name != "ttir.reshape")
    ops = ops_of(drawn(150, lambda options: narrow))
    assert {value.dtype.unquantized for op in ops for value in (*op.operands, *op.results)} == {F32, I32}
    assert "ttir.reshape" not in {op.name for op in ops}


def test_infinities_and_nan_come_only_where_the_contract_defines_them(programs):
    def has_specials(batch):
        return any(not np.isfinite(array).all() for case in batch for array in case.inputs)

    assert not has_specials(programs)
    assert has_specials(drawn(150, lambda options: Contract(defines_specials=True)))


@pytest.mark.parametrize("settings", [{"max_ops": 0}, {"family": "lstm"}])
def test_settings_that_cannot_be_met_are_refused(settings):
    with pytest.raises(UsageError, match=r"at least 1|no family"):
        cases(BuiltinTarget().contract, **settings)


def test_long_tensors_pass_the_edges_of_16_bits_and_stay_thin():
    args = [arg for case in drawn(12, family="long") for arg in case.module.entry.args]
    assert max(extent for arg in args for extent in arg.shape) > 2**16
    assert max(arg.type.size for arg in args) < 2**20


def test_narrow_integer_arithmetic_feeds_a_reduction_that_is_large_enough_for_a_library():
    fed = []
    for case in drawn(60, family="stablehlo-library", dialects=BOTH):
        ops = case.module.entry.ops
        computed = {op.result for op in ops if op.operands and op.definition.family == "elementwise"}
        fed += [op.operands[0] for op in ops if op.name == "stablehlo.reduce" and op.operands[0] in computed]
    assert sum(x.dtype.bits == 8 and x.type.size >= 4096 for x in fed) >= 5


def test_a_window_may_be_larger_than_its_input():
    pools = [op for op in ops_of(drawn(120, family="typecast-row-major")) if "pool" in op.definition.traits]
    assert any(np.any(np.greater(op.attrs["kernel"], op.operands[0].shape[1:3])) for op in pools)


def test_transformer_blocks_are_fused_and_near_misses_are_not():
    compiler = BuiltinTarget().compiler
    seen = Counter()
    for case in drawn(80, family="transformer"):
        compiled = {op.name for op in compiler.compile(case.module, case.options).program.entry.ops}
        if "ttir.softmax" in {op.name for op in case.module.entry.ops}:
            seen["attention", "ttnn.scaled_dot_product_attention" in compiled] += 1
    assert set(seen) == {("attention", True), ("attention", False)}


def test_ops_with_several_results_and_writes_come_up(programs):
    ops = ops_of(programs)
    assert any(len(op.results) > 1 for op in ops)
    assert any(op.definition.writes is not None for op in ops)


def test_inputs_lie_on_clamp_limits_and_beside_epsilons(programs):
    seen = Counter()
    for case in programs:
        arrays = dict(zip(case.module.entry.args, case.inputs, strict=True))
        for op in case.module.entry.ops:
            x = arrays.get(op.operands[0]) if op.operands else None
            if x is not None and op.name == "ttir.clamp_scalar" and x.size > 30:
                seen["on a limit", bool(np.isin(x, (op.attrs["min"], op.attrs["max"])).any())] += 1
            if x is not None and op.attrs.get("epsilon", 1) < 1e-4:
                seen["small", bool(np.mean(x.astype(float) ** 2) < 10 * op.attrs["epsilon"])] += 1
    assert seen["on a limit", True] > seen["on a limit", False]
    assert seen["small", True]


def test_declared_options_are_drawn_and_pins_hold():
    choices = {"optimization_level": ("2",), "enable_trace": ("false", "true")}
    options = [case.options for case in drawn(20, choices=choices)]
    assert {one.optimization_level for one in options} == {2}
    assert {one.flags for one in options} == {(), (("enable_trace", "true"),)}


def test_the_fingerprint_follows_the_version_of_hypothesis(monkeypatch):
    before = fingerprint()
    assert fingerprint.__wrapped__() == before
    monkeypatch.setattr("hypothesis.__version__", "0.0")
    assert fingerprint.__wrapped__() != before


def test_every_trimmed_program_is_valid_and_has_its_inputs(programs):
    with_destinations = [case for case in programs if any(op.dest for op in case.module.entry.ops)]
    for case in programs[:30] + with_destinations[:30]:
        part = trimmed(case, BuiltinTarget().contract(case.options), bytes([0, 1, 0, 1]).ljust(128, b"\0"))
        verify(part.module)
        assert part.module.entry.op_count <= 2
        assert [array.shape for array in part.inputs] == [arg.shape for arg in part.module.entry.args]


def test_a_recipe_whose_group_its_dialect_never_draws_is_refused():
    with pytest.raises(ValueError, match=r"stablehlo\.new names Group\.TRAINING, which has no weight"):
        position_in_mix("stablehlo", Group.TRAINING, "stablehlo.new")


def test_an_argument_that_becomes_a_parameter_later_is_rounded_as_a_weight():
    contract = BuiltinTarget().contract(CompileOptions(bfp8_weights=True))
    style = draw_style(Rng(1), "ttir", "tiny", "normal", contract, (F32,))
    program = ProgramBuilder(contract, replace(style, tags_roles=False), np.random.default_rng(1), 4)
    program.begin_try(Rng(1), "normal", 0)
    x, weight = (program.argument_with(np.linspace(0.01, 3, 16).reshape(4, 4), F32) for _ in range(2))
    weight.role = "parameter"
    product = program.op("matmul", x, weight)
    function = Function("main", program.args, program.ops, [product], [product.type])
    kept, (fresh,) = program.bounds(product), evaluate(function, list(program.inputs.values()), contract)
    np.testing.assert_array_equal((kept.lo, kept.hi), (fresh.lo, fresh.hi))
