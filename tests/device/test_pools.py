"""Pools against a plain loop, and on windows that a plain loop would never finish."""

import numpy as np
import pytest

from compiler.ir.types import BF16, UI16
from device.executor import interpret
from tests.device.programs import ROWS, Program


def geometry(shape, kernel, padding, stride=1, dilation=1):
    sizes = dict(zip(("batch_size", "input_height", "input_width", "channels"), shape, strict=True))
    steps = {"kernel_size": kernel, "padding": padding, "stride": stride, "dilation": dilation}
    return sizes | {name: (value, value) for name, value in steps.items()} | {"ceil_mode": False}


@pytest.mark.parametrize("seed", range(12))
def test_a_max_pool_finds_the_first_greatest_pixel(seed):
    rng, p = np.random.default_rng(seed), Program()
    kernel, stride, dilation = (int(rng.integers(1, most)) for most in (8, 4, 3))
    image, padding = rng.integers(0, 9, (13, 14)), kernel // 2
    inside = [
        [
            [at for at in range(start, start + kernel * dilation, dilation) if 0 <= at < extent]
            for start in starts
        ]
        for extent in image.shape
        for starts in [range(-padding, extent + padding - (kernel - 1) * dilation, stride)]
    ]
    windows = [
        [row * 14 + column for row in rows for column in columns]
        for rows in inside[0]
        for columns in inside[1]
    ]
    best = [max(window, key=image.item) for window in windows]
    x, shape = p.input(image.reshape(1, 1, -1, 1), BF16, ROWS), (1, 1, len(best), 1)
    attrs = geometry((1, 13, 14, 1), kernel, padding, stride, dilation)
    values, indices = p.several("max_pool2d_with_indices", [x], [(shape, BF16), (shape, UI16)], ROWS, **attrs)
    assert p.value(indices).ravel().tolist() == best
    assert p.value(values).ravel().tolist() == image.ravel()[best].tolist()


@pytest.mark.parametrize(("name", "expected"), [("max_pool2d", 4), ("avg_pool2d", 2.5)])
def test_a_window_of_a_trillion_places_that_is_nearly_all_padding(p, name, expected):
    attrs = geometry((1, 2, 2, 1), 1_000_001, 500_000) | (
        {"count_include_pad": False} if "avg" in name else {}
    )
    x = p.input([[[[1], [2], [3], [4]]]], BF16, ROWS)
    assert p.value(getattr(p, name)(x, layout=ROWS, **attrs)).ravel().tolist() == [expected] * 4


def test_a_wide_window_on_a_large_image(p):
    x = p.input(np.eye(1024).reshape(1, 1, -1, 1), BF16, ROWS)
    pooled = p.value(p.max_pool2d(x, layout=ROWS, **geometry((1, 1024, 1024, 1), 512, 0))).reshape(513, 513)
    assert np.argwhere(pooled == 0).tolist() == [[0, 512], [512, 0]]


def test_a_pad_crops_first(p):
    padded = p.pad(p.input((4, 4), layout=ROWS), padding=(10**6, -(10**6)) * 2, value=3.0, layout=ROWS)
    assert (interpret(p.module(padded), p.inputs)[0] == 3).all()
