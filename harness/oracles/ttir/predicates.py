"""Comparisons, logic and `where`."""

from collections.abc import Callable
from functools import partial

import numpy as np

from compiler.ir.types import I1
from harness.oracles import logic
from harness.oracles.bounds import Bounds
from harness.oracles.casts import truth
from harness.oracles.meaning import Meaning


def _test(function: Callable[..., Bounds]) -> Meaning:
    return Meaning(lambda op, arithmetic, *operands: function(*operands), yields=I1)


MEANINGS = {
    **{name: _test(comparison) for name, comparison in logic.COMPARISONS.items()},
    "isfinite": _test(partial(logic.classify, np.isfinite)),
    "logical_not": _test(lambda x: logic.negated(truth(x))),
    "logical_and": _test(partial(logic.both, np.logical_and)),
    "logical_or": _test(partial(logic.both, np.logical_or)),
    "logical_xor": _test(logic.differ),
    "where": Meaning(lambda op, arithmetic, *operands: logic.select(*operands)),
}
