"""Tensors in their physical form."""

import numpy as np
import pytest

from compiler.ir.types import BF16, BFP4, BFP8, F16, F32, I32, UI8, UI16, UI32, Layout, Memory, TensorType
from device.formats import convert
from device.sharding import split
from device.tensor import store
from tests.device.programs import ROWS, TILES

SHAPES = [(), (0, 3), (1,), (33,), (32, 32), (31, 65), (2, 33, 5), (2, 1, 3, 1, 40), (70, 70), (300, 1, 3)]


def counting(*shape):
    return np.arange(np.prod(shape), dtype=np.float32).reshape(shape)


def stored(values, layout, dtype=F32):
    return store(values, TensorType(values.shape, dtype, layout))


def test_tiles_lie_row_by_row_and_hold_four_faces():
    values = counting(64, 64)
    tiles = stored(values, TILES).buffer.reshape(4, 4, 16, 16)
    assert np.array_equal(tiles[0, 1], values[:16, 16:32])
    assert np.array_equal(tiles[0, 2], values[16:32, :16])
    assert np.array_equal(tiles[1, 0], values[:16, 32:48])
    assert np.array_equal(tiles[2, 3], values[48:, 16:32])


def test_each_matrix_of_a_batch_starts_a_tile():
    values = counting(2, 3, 5)
    faces = stored(values, TILES).buffer.reshape(2, 4, 16, 16)
    assert np.array_equal(faces[:, 0, :3, :5], values)


def test_rows_have_no_padding():
    assert np.array_equal(stored(counting(3, 5), ROWS).buffer, np.arange(15))


def test_shards_lie_in_core_order():
    values = counting(4, 6)
    shards = stored(values, Layout(False, Memory.BLOCK_SHARDED, (2, 2), (2, 4))).buffer.reshape(4, 2, 4)
    assert np.array_equal(shards[2], values[2:, :4])
    assert np.array_equal(shards[1, :, :2], values[:2, 4:])
    assert np.isnan(shards[1, :, 2:]).all()


@pytest.mark.parametrize("dtype", [F32, BF16, F16, I32, UI32, UI16, UI8, BFP8])
def test_padding_holds_poison(dtype):
    buffer = stored(np.zeros((3, 5)), TILES, dtype).buffer.astype(float)
    assert buffer.size == 1024
    assert np.count_nonzero(buffer) == 1024 - 15
    assert np.isnan(buffer).any() == (dtype in (F32, BF16, F16))


def test_a_fresh_allocation_holds_poison(p):
    assert np.isnan(p.value(p.empty(shape=(2, 3), to=BF16))).all()
    assert (p.value(p.empty(shape=(2, 3), to=I32)) > 2**30).all()


@pytest.mark.parametrize("memory", [memory for memory in Memory if memory is not Memory.L1])
@pytest.mark.parametrize("shape", SHAPES)
def test_values_come_back_as_the_dtype_rounds_them(shape, memory):
    values = np.random.default_rng(0).uniform(0, 200, shape).astype(np.float32)
    for dtype, tiled in [(F32, True), (BF16, False), (I32, True), (UI8, False), (BFP8, True), (BFP4, True)]:
        layout = split(shape, tiled, memory, (2, 3)) if memory.is_sharded else Layout(tiled, memory)
        rounded = convert(np.asarray(values), dtype)
        back = stored(np.asarray(rounded), layout, dtype).values()
        assert back.dtype == dtype.carrier
        assert np.array_equal(back, rounded)


def test_padding_that_dwarfs_a_tensor_is_left_out():
    values = counting(512, 2048, 1, 1)
    tensor = stored(values, TILES)
    assert tensor.buffer.size == values.size
    assert np.array_equal(tensor.values(), values)


def test_sixteen_elements_of_a_row_share_an_exponent():
    values = np.full((2, 32), 1.25, np.float32)
    values[0, 0] = 256
    back = stored(values, TILES, BFP8).values()
    assert back[0, :16].tolist() == [256] + [0] * 15
    assert (back[0, 16:] == 1.25).all()
    assert (back[1] == 1.25).all()
