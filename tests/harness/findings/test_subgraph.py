from compiler.dialects.builder import Builder
from compiler.ir.graph import Module
from compiler.ir.subgraph import cut, cut_keeping, leading_to
from compiler.ir.types import F32, I32
from compiler.ir.verifier import verify


def test_an_op_with_several_results_returns_those_that_were_read():
    b = Builder()
    values, indices = b.results("ttir.sort", b.argument((4,), F32), dim=0)
    function = b.function(b.op("ttir.neg", indices))
    part, sources = cut_keeping(function, [values.producer])
    assert [value.type for value in part.returns] == [indices.type]
    assert sources == function.args
    assert leading_to([values], function.ops) == [values.producer]


def test_an_overwritten_value_is_neither_returned_nor_a_parameter():
    b = Builder()
    cache = b.op("ttir.zeros", shape=(1, 1, 4, 2), result_dtype=F32)
    before = b.op("ttir.neg", cache)
    row, index = b.argument((1, 1, 1, 2), F32), b.argument((1,), I32)
    written = b.op("ttir.update_cache", cache, row, index, batch_offset=0)
    function = b.function(before, written)
    exposed = cut_keeping(function, [cache.producer, written.producer], expose=True).function
    verify(Module([exposed]))
    assert len(exposed.returns) == 1
    assert cut_keeping(function, [written.producer]).function.args[-1].role is None
    assert cut(function, [written.producer], [cache]).function.returns == []
