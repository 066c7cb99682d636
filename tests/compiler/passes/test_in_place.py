"""Rules treat tensors as values, and a write in place must not show that they are not."""

import numpy as np
import pytest

from compiler.dialects.builder import Builder
from compiler.ir.graph import Module
from compiler.ir.types import F32
from compiler.options import MEMORY_POLICIES, CompileOptions
from compiler.pipeline import compile_module
from device.executor import execute
from device.profiles import PROFILES

SHAPE = (1, 1, 32, 32)
OLD, NEW = np.ones(SHAPE, np.float32), np.full(SHAPE, 5, np.float32)


def fill(b, cache, new):
    return b.op("ttir.fill_cache", cache, new, batch_offset=0)


def reshaped(b, x, *shapes):
    for shape in shapes:
        x = b.op("ttir.reshape", x, shape=shape)
    return x


def write_to_a_folded_copy(b, old, new):
    return [fill(b, reshaped(b, old, (32, 32), SHAPE), new), old], [NEW, OLD], False


def write_to_a_folded_copy_of_what_was_written(b, old, new):
    written = fill(b, old, new)
    return [fill(b, reshaped(b, written, SHAPE), b.op("ttir.neg", new))], [-NEW], True


def read_through_a_folded_copy(b, old, new):
    before = reshaped(b, old, (32, 32))
    return [fill(b, old, new), b.op("ttir.neg", reshaped(b, before, SHAPE))], [NEW, -OLD], True


def view_taken_before_the_write(b, old, new):
    before = reshaped(b, old, (32, 32))
    return [fill(b, old, new), before], [NEW, OLD[0, 0]], True


def equal_tensors_of_which_one_is_written(b, old, new):
    first, second = (b.op("ttir.neg", old) for _ in range(2))
    return [fill(b, first, new), second], [NEW, -OLD], False


def write_to_what_could_be_cached(b, old, new):
    old.role = "parameter"
    cache = b.op("ttir.neg", old)
    return [b.op("ttir.abs", cache), fill(b, cache, new)], [OLD, NEW], False


@pytest.mark.parametrize("policy", MEMORY_POLICIES[:3])
@pytest.mark.parametrize(
    "program",
    [
        write_to_a_folded_copy,
        write_to_a_folded_copy_of_what_was_written,
        read_through_a_folded_copy,
        view_taken_before_the_write,
        equal_tensors_of_which_one_is_written,
        write_to_what_could_be_cached,
    ],
)
def test_a_write_changes_only_its_own_tensor(program, policy):
    b = Builder()
    returns, expected, writes_argument = program(b, b.argument(SHAPE, F32), b.argument(SHAPE, F32))
    module = compile_module(Module([b.function(*returns)]), CompileOptions(memory_policy=policy)).module
    run = execute(module, [OLD, NEW], PROFILES[module.profile], module.chip)
    assert not run.violations
    assert [x.tolist() for x in run.outputs] == [x.tolist() for x in expected]
    assert {index: x.tolist() for index, x in run.written.items()} == (
        {0: NEW.tolist()} if writes_argument else {}
    )
