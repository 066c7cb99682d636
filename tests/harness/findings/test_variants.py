"""A known bug of tt-mlir is recognised with another integer type, or another reader of a cache."""

from math import inf

import pytest

from compiler.ir.types import I32, UI32
from harness.findings.repro import read_repro
from harness.shrinking.elements import retyped
from tests.harness.findings.helpers import failing_of
from tests.harness.findings.test_causes import shipped, triage_with
from tests.harness.targets.extras import target_or_skip


@pytest.fixture(scope="module")
def tt_mlir():
    with target_or_skip("tt-mlir") as target:
        yield target


def test_another_integer_type_counts_only_if_the_known_repro_fails_with_it(tt_mlir):
    (known,) = shipped(tt_mlir, "convert-stablehlo-to-ttir [stablehlo pad i32]")
    harmless = known._replace(repro=known.repro.replace("16777217", "1"))
    negative = read_repro(known.repro.replace("16777217", "-2")).case
    failing = failing_of(tt_mlir, retyped(negative, I32, UI32))
    assert triage_with(tt_mlir, known).recognise(failing, inf) == known.signature
    assert triage_with(tt_mlir, harmless).recognise(failing, inf) is None


def test_any_reader_that_is_hoisted_above_a_write_is_the_same_bug(tt_mlir):
    cast, convolution = shipped(tt_mlir, "wrong-values in const-eval-hoist-transform")
    failing = failing_of(tt_mlir, read_repro(cast.repro).case)
    assert triage_with(tt_mlir, convolution).recognise(failing, inf) == convolution.signature
