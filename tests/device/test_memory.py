"""Allocators that run out, and the lifetimes of buffers."""

import tracemalloc

import numpy as np
import pytest

from compiler.dialects.text import parse_module, print_module
from compiler.ir.chip import BLACKHOLE, WORMHOLE
from compiler.ir.types import BF16, BFP8, F32, Layout, Memory, TensorType
from device.executor import execute, interpret
from device.memory import bank_bytes
from device.profiles import PROFILES
from tests.device.programs import HOST, L1_TILES, ROWS, TILES, TODAY, Program, record

TILE_BYTES = 4096
ONE_CORE = Layout(True, Memory.HEIGHT_SHARDED, (1, 1), (32, 32))


def with_l1(tiles):
    return WORMHOLE._replace(l1_size=WORMHOLE.l1_unreserved_base + tiles * TILE_BYTES)


@pytest.mark.parametrize(
    ("type_", "chip", "size"),
    [
        (TensorType((1, 1), F32, TILES), WORMHOLE, 4096),
        (TensorType((12, 1, 1), BF16, TILES), WORMHOLE, 2048),
        (TensorType((13, 1, 1), BF16, TILES), WORMHOLE, 4096),
        (TensorType((64, 1, 1), BFP8, L1_TILES), WORMHOLE, 1088),
        (TensorType((65, 1, 1), BFP8, L1_TILES), WORMHOLE, 2176),
        (TensorType((65, 1, 1), BFP8, L1_TILES), BLACKHOLE, 1088),
        (TensorType((12, 3), F32, ROWS), WORMHOLE, 32),
        (TensorType((12, 3), F32, ROWS), BLACKHOLE, 128),
        (TensorType((12, 3), F32, Layout(False, Memory.L1)), WORMHOLE, 16),
        (TensorType((99, 64), F32, Layout(True, Memory.HEIGHT_SHARDED, (2, 1), (64, 64))), WORMHOLE, 16384),
    ],
)
def test_pages_are_aligned_and_dealt_out_to_the_banks(type_, chip, size):
    assert bank_bytes(type_, chip) == size


def test_l1_runs_out_at_its_unreserved_size(p):
    fits = WORMHOLE.usable_l1 // TILE_BYTES
    for tiles, broken in ((fits, []), (fits + 1, ["l1-full"])):
        shard = ONE_CORE._replace(shard=(32, 32 * tiles))
        assert p.broken(p.zeros(shape=shard.shard, to=F32, layout=shard)) == broken
        p = Program()


def test_dram_runs_out_in_a_dry_run(p):
    module = p.module(p.zeros(shape=(2**16, 2**16), to=F32))
    (violation,) = execute(module, None, PROFILES[TODAY], WORMHOLE).violations
    assert violation[:2] == ("out-of-memory", "dram-full")


def test_freed_space_is_used_again(p):
    p.free(p.zeros(shape=(32, 32), to=F32, layout=ONE_CORE))
    assert p.broken(p.ones(shape=(32, 32), to=F32, layout=ONE_CORE), chip=with_l1(1)) == []


def test_a_running_op_needs_scratch_space(p):
    result = p.relu(p.input((32, 32), layout=ONE_CORE), layout=ONE_CORE)
    assert p.broken(result, chip=with_l1(6)) == []
    assert p.broken(result, chip=with_l1(5)) == ["l1-scratch"]


@pytest.mark.parametrize(
    ("width", "dim", "layout", "broken"),
    [
        (8192, 0, ROWS, []),
        (8193, 0, ROWS, ["long-rows"]),
        (4096, 1, ROWS, []),
        (4112, -1, ROWS, ["long-rows"]),
        (8224, 0, TILES, []),
    ],
)
def test_a_row_that_concat_makes_must_fit_l1(p, width, dim, layout, broken):
    x = p.input((1, width), F32, layout)
    assert p.broken(p.concat(x, x, dim=dim, layout=layout), chip=with_l1(8)) == broken


def test_use_after_free_stops_the_run(p):
    x = p.input((4,))
    p.free(x)
    run = p.run(p.relu(x))
    assert [violation.rule for violation in run.violations] == ["use-after-free"]
    assert run.outputs is None


def test_double_free(p):
    x = p.input((4,))
    y = p.relu(x)
    p.free(x, x)
    assert p.broken(y) == ["double-free"]


def test_a_freed_result(p):
    y = p.relu(p.input((4,)))
    p.free(y)
    assert p.broken(y) == ["returned-after-free"]


def test_only_a_temporary_on_the_device_can_leak(p):
    x = p.input((4,))
    p.from_device(x, layout=HOST._replace(tiled=True))
    kept = p.neg(x)
    p.free(x)
    run = p.run(p.relu(kept))
    assert [(violation.kind, violation.op) for violation in run.violations] == [("leak", kept.producer)]
    assert run.outputs[0].tolist() == [0] * 4


@pytest.mark.parametrize(("force", "broken"), [(False, []), (True, ["returned-after-free"])])
def test_a_view_keeps_its_buffer_unless_the_free_is_forced(p, force, broken):
    x = p.input((32, 32), layout=ONE_CORE)
    view = p.reshape(x, shape=(1, 32, 32), layout=ONE_CORE)
    p.free(x, force=force)
    assert p.broken(view) == broken


def test_a_reshape_that_moves_elements_is_no_view(p):
    x = p.input((4, 8))
    copy = p.reshape(x, shape=(8, 4))
    p.free(x, force=True)
    assert p.broken(copy) == []


def test_the_cache_keeps_its_tensors(p):
    helper = Program()
    p.free(p.cached(helper, helper.ones(shape=(32, 32), to=F32, layout=ONE_CORE)))
    another = p.ones(shape=(32, 32), to=F32, layout=ONE_CORE)
    assert p.broken(another, chip=with_l1(2)) == []
    assert p.broken(another, chip=with_l1(1)) == ["l1-full"]


@pytest.mark.parametrize(("memory", "broken"), [(Memory.DRAM, []), (Memory.L1, ["double-free"])])
def test_a_convolution_frees_its_input_only_in_l1(p, memory, broken):
    x = p.input((1, 4, 2), BF16, Layout(False, memory))
    result = p.conv1d(
        x,
        p.input((2, 2, 1), BF16, HOST),
        **dict.fromkeys(("batch_size", "groups", "kernel_size", "stride", "dilation"), 1),
        input_length=4,
        in_channels=2,
        out_channels=2,
        padding=(0, 0),
        conv2d_config=record(deallocate_activation=True),
        result_shape=(1, 4, 2),
    )
    p.free(x)
    assert p.broken(result) == broken


def test_a_function_that_frees_nothing_neither_leaks_nor_fills_the_memory(p):
    x = p.input((32, 32))
    for _ in range(20):
        x = p.neg(x, layout=ONE_CORE)
    assert p.broken(x, chip=with_l1(6)) == []


@pytest.mark.parametrize("way", ["execute", "interpret"])
def test_the_simulation_holds_only_live_values(p, way, monkeypatch):
    monkeypatch.setattr("device.history.MOST_BYTES_IN_MEMORY", 2**19)
    x = p.input((256, 256))
    for _ in range(40):
        x = p.neg(x)
    tracemalloc.start()
    p.run(x) if way == "execute" else interpret(p.module(x), p.inputs)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 10 * p.inputs[0].nbytes


def test_a_history_has_the_same_steps_whenever_it_works_them_out(p, monkeypatch):
    x = p.input((3, 40))
    y = p.add(p.reshape(p.neg(x), shape=(3, 1, 40)), x)
    late = p.run(y).history
    monkeypatch.setattr("device.history._PENDING_SHARE", 2**40)
    for history in (late, p.run(y).history):
        assert [[source.position for source in step.operands] for step in history.steps] == [[], [0], [1, 0]]


def test_tensors_that_a_history_spills_come_back_equal(p, monkeypatch):
    x = p.input((33, 40))
    for _ in range(4):
        x = p.add(x, x)
    kept = p.run(x).history
    monkeypatch.setattr("device.history.MOST_BYTES_IN_MEMORY", 0)
    spilled = p.run(x).history
    assert [hasattr(step.chips[0], "file") for step in spilled.steps] == [False, True, True, True, True]
    for one, other in zip(kept.steps, spilled.steps, strict=True):
        np.testing.assert_array_equal(one.chips[0].values(), other.chips[0].values())


@pytest.mark.parametrize(("chip", "broken"), [(WORMHOLE, []), (BLACKHOLE, ["shards-do-not-fit"])])
def test_shards_in_dram_need_a_channel_each(p, chip, broken):
    x = p.input(np.arange(384).reshape(1, 384))
    run = p.run(p.to_memory_config(x, layout=Layout(True, Memory.DRAM, (1, 12), (32, 32))), chip=chip)
    assert [violation.rule for violation in run.violations] == broken
    assert broken or run.outputs[0].tolist() == p.inputs[0].tolist()


def test_shards_in_dram_are_printed_and_read_back(p):
    layout = Layout(True, Memory.DRAM, (8, 1), (32, 32))
    text = print_module(p.module(p.to_memory_config(p.input((256, 32)), layout=layout)))
    assert "#dram>, <height_sharded>" in text
    assert parse_module(text).entry.result_types[0].layout == layout
