"""Exports a TTIR function as a StableHLO module."""

from collections import Counter
from typing import NamedTuple

from compiler.ir.errors import UnsupportedError
from compiler.ir.graph import Function, Value
from harness.targets.protocol import Coverage
from harness.targets.stablehlo import (
    ops,
)
from harness.targets.stablehlo.graph import Block, Tensor, argument, print_stablehlo
from harness.targets.stablehlo.rows import RULES
from harness.targets.stablehlo.site import Site


class Export(NamedTuple):
    """`coverage` has the table "spellings", with those that the text uses."""

    text: str
    coverage: Coverage


def export(function: Function, spelling: int = 0, *, for_tt: bool = False) -> Export:
    """Raises UnsupportedError for what StableHLO has no word for."""
    site = Site(spelling, for_tt)
    tensors: dict[Value, Tensor] = {}
    for arg in function.args:
        role = f" {{ttcore.argument_type = #ttcore.argument_type<{arg.role}>}}" if for_tt and arg.role else ""
        tensors[_checked(arg)] = argument(arg.shape, arg.dtype, role)
    for op in function.ops:
        if op.name not in RULES:
            raise UnsupportedError("has no StableHLO form", op.location, op.name)
        site.op = op
        result = RULES[op.name](site, *(tensors[value] for value in op.operands))
        assert result.shape == op.result.shape, f"the export of {op} has shape {result.shape}"
        tensors[_checked(op.result)] = ops.convert(result, op.result.dtype)
    main = Block(*([tensors[value] for value in values] for values in (function.args, function.returns)))
    return Export(print_stablehlo(main), {"spellings": Counter(sorted(site.used))})


def _checked(value: Value) -> Value:
    if value.dtype.is_block_float:
        raise UnsupportedError(f"StableHLO has no {value.dtype}")
    return value
