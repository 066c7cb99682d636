"""The script of ttnn calls, run on a stand-in for ttnn that knows a few ops."""

import ast
import os
import runpy
import sys
from functools import partial
from unittest.mock import MagicMock, patch

import numpy as np
import pytest

from compiler.dialects.text import parse_module
from compiler.ir.errors import UnsupportedError
from compiler.ir.types import BF16, F16, F32, I1, Layout, Memory
from harness.findings.description import finding_of
from harness.findings.exports.ttnn_script import confirmation_script
from harness.oracles.bounds import Bounds
from harness.targets.ttnn_api.program import Program as Calls
from tests.data import DATA
from tests.device.programs import ROWS, Program, record
from tests.harness.findings.helpers import Opaque, chain, failing_of, target_that_drops


class Tensor:
    def __init__(self, array, *ignored, **also_ignored):
        self.array = array

    def to_list(self):
        return self.array.tolist()


def unary(function, x, *ignored, **also_ignored):
    return Tensor(function(x.array))


@pytest.fixture
def card(monkeypatch):
    fake = MagicMock(Tensor=Tensor)
    functions = {"to_device": np.copy, "from_device": np.copy, "abs": np.abs, "neg": np.negative}
    fake.configure_mock(**{name: partial(unary, function) for name, function in functions.items()})
    monkeypatch.setitem(sys.modules, "ttnn", fake)
    return fake


@pytest.fixture
def status_of(card, tmp_path):
    def run(script):
        (tmp_path / "confirm.py").write_text(script)
        with patch.dict(os.environ):
            is_right = runpy.run_path(str(tmp_path / "confirm.py"))["is_right"]()
        assert card.close_device.called
        return int(not is_right)

    return run


def script_of(p, result, expected=None, dtype=F32):
    expected = expected or Bounds.unbounded(result.shape)
    return confirmation_script(p.module(result), p.inputs, [expected], [dtype])


def files_of(target, case):
    return finding_of(failing_of(target, case))["files"]


@pytest.mark.parametrize("names", [("abs", "neg"), ("neg",)])
def test_a_wrong_values_finding_comes_with_a_script_that_confirms_it(status_of, capsys, names):
    files = files_of(target_that_drops("ttir.neg"), chain(*names))
    assert status_of(files["confirm.py"]) == 1
    assert "but must be within" in capsys.readouterr().out


def test_there_is_no_script_without_ttnn_that_python_can_say():
    target = target_that_drops("ttir.neg")
    assert "confirm.py" not in files_of(Opaque(target), chain("abs", "neg"))
    assert "confirm.py" not in files_of(target, chain("abs", "neg", dtype=F16))


@pytest.mark.parametrize(
    ("low", "high", "dtype", "status"),
    [
        ([-2, 0, np.nan, -np.inf], None, F32, 0),
        ([-2, 0, 0, -np.inf], None, F32, 1),
        ([-2.5, -1, -np.inf, -np.inf], [-2, 1, np.inf, np.inf], F32, 0),
        ([-2.5, -1, -np.inf, -np.inf], [-2.1, 1, np.inf, np.inf], F32, 1),
        ([1, 0, 1, 1], None, I1, 0),
        ([1, 1, 1, 1], None, I1, 1),
    ],
)
def test_the_script_holds_results_to_their_bounds(status_of, low, high, dtype, status):
    p = Program()
    expected = Bounds(np.array(low), high and np.array(high))
    assert status_of(script_of(p, p.neg(p.input([2, 0, np.nan, np.inf])), expected, dtype)) == status


def test_const_eval_is_inlined_and_its_result_kept(card, status_of):
    helper, p = Program(), Program()
    x = p.input([3, 3])
    cached = p.cached(helper, helper.neg(helper.input([0, 0])), x)
    result = p.abs(cached)
    p.free(cached, x)
    assert status_of(script_of(p, result, Bounds(np.array([3.0, 3.0])))) == 0
    assert card.deallocate.call_count == 1


def test_an_overwritten_argument_that_is_read_later_is_not_freed():
    p = Program()
    cache, update = p.input((1, 1, 32, 32)), p.input((1, 1, 32, 32))
    result = p.neg(update)
    p.free(p.fill_cache(cache, update, batch_offset=0))
    module = p.module(result)
    for read_later, frees in (((), 1), ((0,), 0)):
        statements = Calls(module, p.inputs, read_later).statements
        assert sum("deallocate" in each.code for each in statements) == frees


def test_names_from_a_file_do_not_become_code():
    name = '"""\nimport planted\n'
    helper, p = Program(), Program()
    result = p.cached(helper, helper.ones(shape=(2, 2), to=F32))
    p.helpers[0].name = result.producer.attrs["callee"] = name
    assert "planted" not in script_of(p, result)
    with pytest.raises(UnsupportedError):
        script_of(p, p.matmul(result, result, activation=name))


def test_calls_carry_what_the_runtime_passes(card, status_of):
    card.max_pool2d.return_value = Tensor(np.zeros((1, 1, 6, 1)))
    p, shards = Program(), Layout(True, Memory.HEIGHT_SHARDED, (1, 1), (32, 32))
    x = p.input((1, 1, 6, 1))
    total = p.add(x, x, to=BF16, layout=shards, activations=(record(op_type="recip"),))
    geometry = {"batch_size": 1, "input_height": 2, "input_width": 3, "channels": 1, "ceil_mode": False}
    window = {"kernel_size": (2, 2), "stride": (1, 1), "dilation": (1, 1), "padding": (1, 1, 0, 0)}
    assert status_of(script_of(p, p.max_pool2d(total, layout=ROWS, **geometry, **window))) == 0
    assert card.add.call_args.kwargs["dtype"] is card.bfloat16
    card.UnaryWithParam.assert_called_once_with(card.UnaryOpType.RECIP)
    assert card.ShardSpec.call_args.args[1] == (32, 32)
    assert card.max_pool2d.call_args.kwargs["padding"] == (1, 0, 1, 0)


def test_what_tt_mlir_compiled_becomes_python(recordings):
    written, lacking = 0, set()
    paths = sorted((recordings / "tt-mlir" / "compiled").glob("*/ttnn.mlir"))[
        :: 1 if recordings == DATA else 2
    ]
    for path in paths:
        module = parse_module(path.read_text())
        try:
            ast.parse(confirmation_script(module, [np.zeros(arg.shape) for arg in module.entry.args], [], []))
            written += 1
        except UnsupportedError as error:
            lacking.add(error.op)
    assert written > 0.6 * len(paths) > 0
    assert lacking <= {None, "ttnn.rows_gather", "ttnn.rows_scatter"}
