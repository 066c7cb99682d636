"""What each profile refuses, and declared types against held ones."""

import pytest

from compiler.ir.types import BF16, BFP8, F32, F64, I32, UI8, UI16, UI32, Layout, Memory
from device.layouts_taken import layouts_taken
from tests.device.programs import EARLY, HOST, L1_TILES, ROWS, TILES, TODAY, Program

SHARDED_ROWS = Layout(False, Memory.HEIGHT_SHARDED, (2, 1), (32, 32))
POOL = {
    "batch_size": 1,
    "input_height": 2,
    "input_width": 2,
    "channels": 3,
    "ceil_mode": False,
    "padding": (0, 0),
}
POOL |= {"kernel_size": (2, 2), "stride": (1, 1), "dilation": (1, 1), "layout": ROWS}
CONV = {
    "batch_size": 1,
    "input_height": 2,
    "input_width": 2,
    "in_channels": 3,
    "out_channels": 1,
    "groups": 1,
}
CONV |= {"kernel_size": (2, 2), "stride": (1, 1), "dilation": (1, 1), "padding": (0, 0)}


def embedding(p, indices=ROWS, weight=BF16):
    return p.embedding(p.input((2, 3), UI32, indices), p.input((4, 8), weight, ROWS), to=BF16)


def upsample(p, dtype=BF16, layout=ROWS, shape=(1, 1, 32, 32), mode="nearest"):
    return p.upsample(p.input(shape, dtype, layout), scale_factor=2, mode=mode, layout=ROWS)


def conv(p, layout):
    return p.conv2d(p.input((1, 1, 4, 3), BF16, layout), p.input((1, 3, 2, 2), BF16, HOST), **CONV)


def refusals(build, profile):
    p = Program()
    violations = p.run(build(p), profile=profile).violations
    return [violation.rule for violation in violations if violation.kind == "device-rejects"]


@pytest.mark.parametrize(
    ("build", "rule"),
    [
        (lambda p: p.typecast(p.input((4,), layout=ROWS), to=BF16, layout=ROWS), "unary-needs-tiles"),
        (lambda p: p.exp(p.input((4,), layout=ROWS), layout=ROWS), "unary-needs-tiles"),
        (lambda p: embedding(p, indices=TILES), "embedding-indices-row-major"),
        (lambda p: upsample(p, dtype=F32), "upsample-row-major-bf16"),
        (lambda p: upsample(p, layout=TILES), "upsample-row-major-bf16"),
        (lambda p: conv(p, HOST), "host-operand"),
    ],
)
def test_only_the_early_runtime_refuses(build, rule):
    assert refusals(build, EARLY) == [rule]
    assert refusals(build, TODAY) == []


@pytest.mark.parametrize("profile", [EARLY, TODAY])
@pytest.mark.parametrize(
    ("build", "rule"),
    [
        (lambda p: p.to_device(p.input((4,))), "to-device-on-device"),
        (lambda p: p.from_device(p.input((4,), layout=HOST), layout=HOST), "not-on-device"),
        (lambda p: p.add(p.input((4,)), p.input((4,), layout=HOST)), "host-operand"),
        (lambda p: embedding(p, weight=F32), "dtype"),
        (lambda p: p.relu(p.input((4,), F64)), "no-such-dtype"),
        (lambda p: p.input((4,), BFP8, ROWS), "block-float-rows"),
        (lambda p: p.input((65, 32), layout=SHARDED_ROWS), "shards-do-not-fit"),
        (lambda p: p.input((64, 32), layout=SHARDED_ROWS._replace(grid=(65, 1))), "shards-do-not-fit"),
        (lambda p: p.pad(p.input((4,)), padding=(1, 0), value=0.0), "front-padding"),
        (lambda p: p.argmax(p.input((4,)), to=UI32, layout=ROWS), "needs-rows"),
        (lambda p: p.divide(p.input((4,), I32), p.input((4,), I32)), "integer-quotient"),
        (lambda p: p.to_layout(p.input((4,)), to=BF16, layout=ROWS), "untilize-and-cast"),
        (lambda p: upsample(p, shape=(1, 2, 2, 5), mode="bilinear"), "bilinear-rows"),
        (lambda p: p.max_pool2d(p.input((1, 1, 4, 3), F32, ROWS), **POOL), "dtype"),
        (lambda p: p.avg_pool2d(p.input((1, 1, 4, 3), F32, ROWS), divisor_override=0, **POOL), "dtype"),
    ],
)
def test_both_runtimes_refuse(build, rule, profile):
    assert rule in refusals(build, profile)


@pytest.mark.parametrize("profile", [EARLY, TODAY])
@pytest.mark.parametrize(
    "build",
    [
        embedding,
        upsample,
        lambda p: conv(p, ROWS),
        lambda p: p.typecast(p.input((4,), layout=HOST), to=BF16, layout=HOST),
        lambda p: p.exp(p.input((64, 32), layout=SHARDED_ROWS), layout=SHARDED_ROWS),
        lambda p: p.avg_pool2d(p.input((1, 1, 4, 3), F32, ROWS), divisor_override=1, **POOL),
    ],
)
def test_both_runtimes_take(build, profile):
    p = Program()
    assert p.broken(build(p), profile=profile) == []


# Seen on ttnn 0.81.1, for ops that the recorded verdicts lack.
@pytest.mark.parametrize(
    ("name", "operands", "attrs", "taken"),
    [
        *((name, 1, {}, {F32}) for name in ("round", "isfinite", "hardsigmoid", "ceil", "mish", "asinh")),
        ("relu6", 1, {}, {F32, I32, UI32, UI16, UI8}),
        ("leaky_relu", 1, {"parameter": 0.5}, {F32, UI32, UI16, UI8}),
        ("pow_scalar", 1, {"rhs": 2}, {F32, I32, UI32, UI16}),
        ("atan2", 2, {}, {F32}),
        ("remainder", 2, {}, {F32, I32, UI32}),
        ("logical_left_shift", 2, {}, {I32, UI32, UI16}),
        ("logical_right_shift", 2, {}, {I32, UI32}),
        ("bitwise_right_shift", 2, {}, {I32, UI32, UI16}),
        ("clamp_tensor", 3, {}, {F32, I32, UI32}),
    ],
)
def test_dtypes_that_an_op_takes(name, operands, attrs, taken):
    def takes(dtype):
        p = Program()
        return not p.broken(getattr(p, name)(*[p.input((4,), dtype)] * operands, **attrs))

    assert set(filter(takes, (F32, I32, UI32, UI16, UI8))) == taken


@pytest.mark.parametrize(
    ("build", "rule"),
    [
        (lambda p: p.relu(p.input((4,)), layout=ROWS), "declared-layout"),
        (lambda p: p.isfinite(p.input((4,)), to=BF16), "declared-dtype"),
        (lambda p: p.to_layout(p.input((4,)), to=BF16), "declared-dtype"),
        (lambda p: p.clamp_scalar(p.input((4,), I32), min=0.5, max=2.5), "declared-dtype"),
        (lambda p: p.relu(p.input((4,)), layout=HOST._replace(tiled=True)), "declared-memory"),
    ],
)
def test_a_false_declaration_is_reported_and_the_run_goes_on(p, build, rule):
    run = p.run(build(p))
    assert [violation[:2] for violation in run.violations] == [("wrong-shape-or-type", rule)]
    assert run.outputs[0].tolist() == [1] * 4


def test_the_runtime_passes_on_the_declared_dtype_and_memory(p):
    x = p.input((4,), I32)
    assert p.broken(p.gt(x, x, to=BF16, layout=L1_TILES)) == []


def test_later_ops_meet_the_held_type_and_every_violation_is_listed(p):
    rows = p.relu(p.input((4, 4), layout=ROWS), layout=TILES)
    product = p.matmul(rows, rows)
    run = p.run(p.to_device(product))
    rules = [violation.rule for violation in run.violations]
    assert rules == ["declared-layout", "needs-tiles", "to-device-on-device"]
    assert "tensor<4x4xf32, row_major dram>" in run.violations[1].message
    assert run.outputs is None


def test_the_layouts_that_an_op_can_give():
    taken = layouts_taken("ttnn-0.81")
    assert [taken[name] for name in ("add", "matmul", "fill_cache")] == [
        {"tile", "row_major"},
        {"tile"},
        {"tile"},
    ]
    assert taken["argmax"] == taken["slice_dynamic"] == {"row_major"}
