"""The runtimes of outside builds: their patches, and the ops of which nothing is known."""

import pytest

from compiler.ir.chip import BLACKHOLE
from compiler.ir.types import BF16, F32, I32, UI16, UI32
from device.builds import READ, for_build
from device.executor import execute, interpret
from device.profiles import PROFILES
from tests.device.programs import ROWS, TODAY

UPSTREAM, LATER = "libpjrt_tt.so 0123456789ab", "jax-tt-plugin 9.9"


def run(p, value, build):
    return execute(p.module(value), p.inputs, for_build(PROFILES[TODAY], build), BLACKHOLE)


@pytest.mark.parametrize(("build", "expected"), [(READ, [-1, 1]), (UPSTREAM, [2, -2])])
def test_the_sign_of_a_remainder_depends_on_the_build(p, build, expected):
    result = p.remainder(p.input([-7, 7]), p.input([3, -3]))
    done = run(p, result, build)
    assert (done.outputs[0].tolist(), done.unsourced) == (expected, [])
    assert interpret(p.module(result), p.inputs, for_build(PROFILES[TODAY], build))[0].tolist() == expected


@pytest.mark.parametrize(
    ("build", "dtype", "expected"),
    [(READ, UI32, 5), (READ, I32, 5), (READ, F32, 65535), (UPSTREAM, I32, 65535)],
)
def test_the_package_wraps_an_integer_to_ui16(p, build, dtype, expected):
    assert run(p, p.typecast(p.input([65541], dtype), to=UI16), build).outputs[0].tolist() == [expected]


def test_a_patch_is_no_source_for_another_release(p):
    (reason,) = run(p, p.remainder(p.input([7]), p.input([3])), LATER).unsourced
    assert "ttnn.remainder (f32, f32) -> f32" in reason
    assert LATER in reason


def test_an_op_of_the_package_has_no_source_in_another_build(p):
    result = p.reduce_precision(p.input([1]), exponent_bits=5, mantissa_bits=2)
    assert [len(run(p, result, build).unsourced) for build in (READ, UPSTREAM)] == [0, 1]


@pytest.mark.parametrize(("name", "unsourced"), [("exp", 1), ("sign", 0)])
def test_a_dtype_that_upstream_refuses_runs_but_needs_a_patch_for_its_source(p, name, unsourced):
    done = run(p, getattr(p, name)(p.input([1], I32)), READ)
    assert (done.violations, len(done.unsourced)) == ([], unsourced)


def test_a_believed_dtype_has_no_source_and_hides_no_violation(p):
    x = p.neg(p.input([1]), to=BF16)
    assert len(run(p, x, READ).unsourced) == 1
    assert [violation.rule for violation in run(p, p.to_device(x), READ).violations] == [
        "to-device-on-device"
    ]


@pytest.mark.parametrize(("build", "refusals"), [(READ, []), (UPSTREAM, ["needs-rows"])])
def test_the_package_slices_tiles_by_bounds_in_tensors(p, build, refusals):
    operands = [p.input([1.0, 2.0]), p.input([1], I32), p.input([2], I32)]
    (result,) = p.several("slice_dynamic", operands, [((1,), F32)])
    assert [violation.rule for violation in run(p, result, build).violations] == refusals


@pytest.mark.parametrize(("height", "refusals"), [(32768, []), (32769, ["declared-dtype"])])
def test_a_pools_indices_do_not_wrap_in_a_dtype_that_cannot_count_its_pixels(p, height, refusals):
    image = p.input((1, 1, 2 * height, 1), BF16, ROWS)
    window = {
        "kernel_size": (1, 2),
        "stride": (1, 1),
        "dilation": (1, 1),
        "padding": (0, 0),
        "ceil_mode": False,
    }
    sizes = {"batch_size": 1, "input_height": height, "input_width": 2, "channels": 1}
    types = [((1, 1, height, 1), BF16), ((1, 1, height, 1), UI16)]
    _, indices = p.several("max_pool2d_with_indices", [image], types, ROWS, **window, **sizes)
    assert [violation.rule for violation in run(p, indices, READ).violations] == refusals


@pytest.mark.parametrize(("extent", "refusals"), [(65536, []), (65537, ["declared-dtype"])])
def test_indices_are_not_believed_to_have_a_dtype_that_cannot_count_their_axis(p, extent, refusals):
    types = [((extent,), F32), ((extent,), UI16)]
    _, indices = p.several("sort", [p.input((extent,))], types, dim=0, descending=False, stable=True)
    assert [violation.rule for violation in run(p, indices, READ).violations] == refusals
