"""Cuts ops out of a case, so that Hypothesis's shrinker gets below the size of a step."""

from dataclasses import replace
from math import ceil

from compiler.dialects.contract import Contract
from compiler.ir.graph import Module
from compiler.ir.subgraph import cut_keeping
from harness.generators.case import Case
from harness.oracles.reference import evaluate, nominal


def trimmed(case: Case, contract: Contract, kept: bytes) -> Case:
    """The case without the ops whose byte in `kept` is 0. If that leaves none, the first op stays.

    An operand that a removed op computed becomes an input with the same values, so the other ops still do
    what they did. If there are more ops than bytes, neighbours share one.
    """
    function = case.module.entry
    ops = [op for op in function.ops if "empty" not in op.definition.traits]
    sharing = ceil(len(ops) / len(kept))
    left = [op for position, op in enumerate(ops) if kept[position // sharing]] or ops[:1]
    if len(left) == len(ops):
        return case
    part, sources = cut_keeping(function, set(left))
    arrays = dict(zip(function.args, case.inputs, strict=True))
    inner = [value for value in sources if value not in arrays]
    bounds = evaluate(replace(function, returns=inner), case.inputs, contract) if inner else []
    arrays.update((value, nominal(each, value.dtype)) for value, each in zip(inner, bounds, strict=True))
    return Case(Module([part]), [arrays[value] for value in sources], case.options, case.family)
