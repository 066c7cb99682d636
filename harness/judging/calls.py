"""Makes the later calls of a program that has state, with the reference alongside."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from compiler.dialects.contract import Contract
from compiler.ir.graph import Function, Value
from compiler.ir.types import Array
from harness.generators.calls import later_calls
from harness.generators.case import Case
from harness.oracles.bounds import Bounds
from harness.oracles.reference import evaluate
from harness.targets.protocol import Execution
from harness.targets.toolchain import Toolchain
from harness.targets.writes import last_writes


class LaterCall(NamedTuple):
    """`so_far` ends with this call. `alone` makes it as a first one, on what the arguments then held."""

    so_far: Case
    alone: Case
    execution: Execution
    expected: list[Bounds]


def showing_caches(target: Toolchain, function: Function) -> Function:
    """With one more result for each argument that the target must write in place, in their order."""
    returns = [*function.returns, *_caches(target, function).values()]
    return replace(function, returns=returns, result_types=[value.type for value in returns])


def _caches(target: Toolchain, function: Function) -> dict[int, Value]:
    return last_writes(function) if target.sees_writes(function) else {}


def follow(target: Toolchain, case: Case, first: Execution, contract: Contract) -> Iterator[LaterCall]:
    """The reference carries its own bounds for a cache from call to call, and its own parameters.

    Where the source leaves it to the compiler what is overwritten, the next call is held to what is there.
    """
    assert first.again is not None
    function, execution = case.module.entry, first
    caches, showing = _caches(target, function), showing_caches(target, function)
    calls = case.later
    if calls is None:
        calls = later_calls(function, case.inputs, {*caches, *(first.written or ())})
    # A kernel's call may be aliased to any argument.
    donated = last_writes(function).keys() | {
        index
        for index, arg in enumerate(function.args)
        if not arg.is_fixed or any(op.name == "stablehlo.custom_call" for op in function.ops)
    }
    held = list(case.inputs)
    known: list[Array | Bounds] = list(held)
    results = evaluate(showing, known, contract) if caches else []
    for number, call in enumerate(calls, 1):
        for index in donated & (written := execution.written or {}).keys():
            with np.errstate(all="ignore"):
                known[index] = held[index] = written[index].astype(function.args[index].dtype.carrier)
        for index, bounds in zip(caches, results[len(function.returns) :], strict=True):
            known[index] = bounds
        for index, array in enumerate(call):
            if array is not None:
                known[index] = held[index] = array
        # Only values differ from the first call, so what stops the device is an index that we have spoilt.
        if (execution := first.again(call)).outputs is None:
            return
        results = evaluate(showing, known, contract)
        alone = Case(case.module, list(held), case.options, case.family, later=())
        so_far = replace(case, later=calls[:number])
        yield LaterCall(so_far, alone, execution, results[: len(function.returns)])
