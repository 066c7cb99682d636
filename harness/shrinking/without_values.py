"""Reduces a failure that needs no values, such as a crash, in a function that is too large to evaluate."""

import time
from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from compiler.ir.errors import IRError
from compiler.ir.graph import Function
from compiler.ir.limits import require_computable
from compiler.ir.subgraph import cut_keeping
from harness.generators.case import Case
from harness.generators.module_inputs.inputs import is_costly
from harness.generators.rescale import rescale_function
from harness.generators.thresholds import shorter_extents
from harness.judging.blame import Failing
from harness.judging.gate import judge
from harness.shrinking.edits import halvings, is_destination, is_valid, with_function
from harness.shrinking.meshes import smaller_meshes
from harness.shrinking.order import compare, volume
from harness.shrinking.settings import default_options
from harness.targets.protocol import FailureKind


def lacks_values(failing: Failing) -> bool:
    function = failing.case.module.entry
    return len(failing.case.inputs) < len(function.args) or not is_computable(function)


def reduced_without_values(failing: Failing, seconds: float, on_step: Callable[[Failing], None]) -> Failing:
    """The result has inputs if it became small enough for them, and fails with them too."""
    deadline = time.monotonic() + seconds
    while (smaller := next(_smaller(failing, deadline), None)) is not None:
        on_step(failing := smaller)
    function = failing.case.module.entry
    # The reducer runs a case hundreds of times, so a large one is better left without values.
    if not is_computable(function) or is_costly(function):
        return failing
    zeros = [np.zeros(arg.shape, arg.dtype.carrier) for arg in function.args]
    return failing.reproduced_by(replace(failing.case, inputs=zeros)) or failing


def _smaller(failing: Failing, deadline: float) -> Iterator[Failing]:
    # A function this large may fill the device's memory too, which says nothing of the compiler.
    failures = failing.verdict.failures
    symptom = next((one for one in failures if one.kind != FailureKind.OUT_OF_MEMORY), failures[0]).symptom
    for case in simpler_cases(failing):
        if time.monotonic() > deadline:
            return
        # A function without arguments would count as one that has all its inputs, and be run with values.
        if is_valid(case) and (case.module.entry.args or not is_costly(case.module.entry)):
            verdict = judge(failing.target, case, with_values=False)
            if any(failure.symptom == symptom for failure in verdict.failures):
                yield Failing(failing.target, case, verdict)


def simpler_cases(failing: Failing) -> Iterator[Case]:
    case = replace(failing.case, inputs=[], expected=None)
    contract = failing.target.contract(case.options)
    settings = (other for edit in (default_options, smaller_meshes) for other in edit(case, contract))
    yield from (with_function(case, function) for function in _fewer_ops(case.module.entry))
    yield from (other for other in settings if compare(other, case) < 0)
    yield from (with_function(case, function) for function in _smaller_extents(case.module.entry))


def _fewer_ops(function: Function) -> Iterator[Function]:
    ops = [op for op in function.ops if not is_destination(op)]
    for part in halvings(len(ops)):
        yield cut_keeping(function, set(ops) - set(ops[part])).function


def _smaller_extents(function: Function) -> Iterator[Function]:
    extents = {extent for value in function.values() for extent in value.shape if extent > 1}
    for extent in sorted(extents, reverse=True):
        for shorter in shorter_extents(extent):
            smaller = rescale_function(function, {extent: shorter})
            if smaller is not None and volume(smaller) < volume(function):
                yield smaller


def is_computable(function: Function) -> bool:
    try:
        require_computable(function)
    except IRError:
        return False
    return True
