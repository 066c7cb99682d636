from compiler.dialects.builder import Builder
from compiler.ir.types import BF16, I32
from harness.generators.op_order import reordered
from harness.generators.rng import Rng


def test_chains_interleave_and_a_write_stays_after_its_readers():
    b = Builder()
    cache, new = b.argument((1, 1, 32, 32), BF16), b.argument((1, 1, 1, 32), BF16)
    reader = b.op("ttir.abs", cache)
    negated = b.op("ttir.neg", new)
    written = b.op("ttir.update_cache", cache, negated, b.argument((1,), I32), batch_offset=0)
    names = {reader.producer: "r", negated.producer: "n", written.producer: "w"}
    orders = {"".join(names[op] for op in reordered(b.ops, Rng(seed))) for seed in range(40)}
    assert orders == {"rnw", "nrw"}
