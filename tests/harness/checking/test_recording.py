import numpy as np

from compiler.dialects.contract import Contract
from compiler.dialects.text import parse_module
from harness.checking import recording
from tests.sampling import function_of


def test_values_past_the_limit_come_back_from_the_file(monkeypatch):
    monkeypatch.setattr(recording, "_MOST_BYTES_IN_MEMORY", 24)
    swap = '"ttir.permute"(%{}) <{{permutation = array<i64: 1, 0>}}> : (T) -> T'
    ops = '%0 = "ttir.neg"(%x) : (T) -> T', f"%1 = {swap.format(0)}", '%2 = "ttir.add"(%1, %x) : (T, T) -> T'
    module, x = parse_module(function_of(*ops, type_="tensor<2x2xf32>")), np.float32([[1, 2], [3, 4]])
    run = recording.record_source(module, [x], Contract())
    arrays = [run.array(op.result) for op in module.entry.ops]
    np.testing.assert_array_equal(arrays, [-x, -x.T, x - x.T])
    assert [array.flags.writeable for array in arrays] == [True, False, False]
