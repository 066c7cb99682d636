"""The reference's memory follows the live values, and not padding, windows or the program's length."""

import tracemalloc

import numpy as np
import pytest

from compiler.dialects.builder import Builder
from compiler.ir.types import F32, I32
from harness.oracles.arithmetic import chunking, windows
from harness.oracles.arithmetic.sort_order import by_key
from harness.oracles.arithmetic.windows import AxisWindows
from harness.oracles.bounds import Bounds
from harness.oracles.reference import evaluate
from harness.targets.compilers.contracts import BUILTIN
from tests.harness.oracles.programs import IEEE, Program

POOL = {"stride": 1, "dilation": 1, "ceil_mode": False}


def peak_bytes(function, inputs):
    tracemalloc.start()
    try:
        return evaluate(function, inputs, BUILTIN), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def test_a_chain_holds_only_its_live_values():
    b, size = Builder(), 2**18
    y = b.op("ttir.exp", b.argument((size,), F32))
    for name in ("add", "multiply", "subtract") * 3:
        y = b.op(f"ttir.{name}", y, b.argument((size,), F32))
    _, peak = peak_bytes(b.function(y), [np.full(size, 0.3, np.float32)] * len(b.args))
    # Two ends each of an operand and the result, and one argument.
    assert peak < 7 * 8 * size


@pytest.mark.parametrize(("name", "expected"), [("max_pool2d", 4), ("avg_pool2d", 2.5)])
def test_a_window_far_larger_than_its_input_costs_no_more_than_the_input(name, expected):
    b = Builder()
    more = {"count_include_pad": False} if name == "avg_pool2d" else {}
    y = b.op(
        f"ttir.{name}", b.argument((1, 2, 2, 1), F32), kernel=10**8 + 1, padding=5 * 10**7, **POOL, **more
    )
    (bounds,), peak = peak_bytes(b.function(y), [np.arange(1, 5, dtype=np.float32).reshape(1, 2, 2, 1)])
    assert (bounds.lo == expected).all() and (bounds.hi == expected).all() and peak < 10**6


def test_a_large_window_takes_passes_by_the_logarithm_of_its_size():
    calls = []

    class Counting:
        identity = 0

        def __call__(self, a, b):
            calls.append(a.size)
            return a + b

    slide = AxisWindows(1024, 513, 512)
    assert (windows.fold(Counting(), np.ones((1024, 1024)), {0: slide, 1: slide}) == 512**2).all()
    assert sum(calls) < 20 * 1024**2


def test_windows_see_what_their_definition_says():
    rng = np.random.default_rng(0)
    for _ in range(500):
        extent, count, size, stride, dilation, spread = map(int, rng.integers(1, 7, 6))
        slide = AxisWindows(extent, count, size, stride, dilation, int(rng.integers(-4, 9)), spread)
        data = rng.integers(1, 1000, extent)
        line = dict(zip(range(slide.before, 99, spread), data, strict=False))
        expected = [sum(line.get(j * stride + t * dilation, 0) for t in range(size)) for j in range(count)]
        assert windows.fold(np.add, data, {0: slide}).tolist() == expected
        assert np.append(data, 0)[slide.taps()].sum(1).tolist() == expected


def test_a_pad_crops_before_it_pads():
    p = Program()
    padded = p.pad(p.input(np.ones((4, 4))), padding=(10**6, -(10**6), -(10**6), 10**6), value=2.0)
    assert p.is_point(padded, np.full((4, 4), 2))


@pytest.mark.parametrize("dtype", [F32, I32])
def test_parts_give_what_the_whole_gives(dtype, monkeypatch):
    b = Builder()
    x, y = b.argument((3, 5, 40), dtype), b.argument((5, 1), dtype)
    function = b.function(b.op("ttir.multiply", *[b.op("ttir.div", x, y)] * 2))
    inputs = [
        np.arange(600).reshape(3, 5, 40).astype(dtype.carrier),
        np.array([[1], [2], [0], [3], [4]], dtype.carrier),
    ]
    (whole,) = evaluate(function, inputs, IEEE)
    monkeypatch.setattr(chunking, "CHUNK_SIZE", 16)
    monkeypatch.setattr("harness.oracles.reference.CHUNK_SIZE", 16)
    (pieced,) = evaluate(function, inputs, IEEE)
    assert np.array_equal(whole.lo, pieced.lo) and np.array_equal(whole.hi, pieced.hi)


def test_a_convolution_by_rows_gives_what_the_whole_gives(monkeypatch):
    rng = np.random.default_rng(0)
    slides = [AxisWindows(9, 3, 3, stride=4, before=1), AxisWindows(4, 8, 2, before=1, spread=2)]
    image, kernel = rng.integers(-9, 9, (9, 4, 2, 3, 5)), rng.integers(-9, 9, (3, 2, 2, 5, 4))
    padded = np.pad(image, [(0, 1), (0, 1), (0, 0), (0, 0), (0, 0)])
    rows, columns = (slide.taps() for slide in slides)
    expected = np.einsum("ywxvgbf,wvgfo->yxgbo", padded[rows][:, :, columns], kernel)
    assert np.array_equal(windows.convolve(image, kernel, slides), expected)
    monkeypatch.setattr(windows, "_MOST_CONVOLVED", 1)
    assert np.array_equal(windows.convolve(image, kernel, slides), expected)


@pytest.mark.parametrize("shape", [(1,), (2, 0), (3, 4, 17)])
def test_exact_keys_may_take_any_place_among_their_equals(shape):
    keys = np.random.default_rng(0).choice([-np.inf, -1, -0.0, 0.0, 2, np.inf], shape)
    first, last = by_key(Bounds(keys), descending=False, stable=False)
    assert np.array_equal(first, (keys[..., None, :] < keys[..., None]).sum(-1))
    assert np.array_equal(last, (keys[..., None, :] <= keys[..., None]).sum(-1) - 1)
