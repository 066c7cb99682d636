"""A reduction of integers to a wider type may wrap in the operand's type, or not."""

import pytest

from compiler.ir.types import F32, I32, I64
from tests.harness.oracles.programs import Program


@pytest.mark.parametrize(
    ("name", "row", "declared"),
    [
        ("prod", [66] * 7, F32),
        ("prod", [66] * 7, I64),
        ("sum", [2**30] * 7, I64),
        ("sum", [2**23 + 1] * 7, F32),
    ],
)
def test_it_is_undefined_only_where_the_type_matters(name, row, declared):
    p = Program()
    x, axes = p.input([row, [2] * 7], I32), {"dim_arg": (1,), "keep_dim": False}
    wider = getattr(p, name)(x, **axes, result_dtype=declared)
    assert p.unbounded(wider) == [True, False]
    assert not p.admits(wider, [0, 0])
    assert p.unbounded(getattr(p, name)(x, **axes)) == [False, False]
