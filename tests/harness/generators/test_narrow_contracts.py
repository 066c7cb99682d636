"""A user's target may take few types, and every family must still give it programs that read back."""

import pytest

from compiler.dialects.contract import Contract
from compiler.dialects.text import parse_module, print_module
from compiler.ir.types import BF16, F32, I32
from harness.campaign.case_numbering import NumberedCases
from harness.generators.strategies import cases


@pytest.mark.parametrize("dtype", [F32, BF16, I32], ids=str)
def test_a_target_with_one_type_gets_valid_programs(dtype):
    source = cases(lambda options: Contract(dtypes=(dtype,)), dialects=("ttir", "stablehlo"))
    numbered = NumberedCases(source, seed=1)
    for number in range(60):
        module = numbered[number].module
        assert parse_module(print_module(module)).entry.result_types == module.entry.result_types
