"""Traces an ill-typed op back to the pass that made it.

TTIR's verifier accepts a product of a ui32 and an si32 tensor, or a sort whose indices are floats. Such an op
fails only once it is lowered, but the mistake is that of the pass that gave it those types.
"""

import re
from collections.abc import Callable
from dataclasses import replace
from itertools import product

from compiler.dialects import OPS
from compiler.dialects.text import print_module
from compiler.ir.graph import Module
from compiler.ir.subgraph import cut
from harness.judging.changes import ops_in
from harness.judging.stepwise import without_calls
from harness.targets.protocol import Failure, FailureKind
from harness.targets.trace import Trace

# The printed types that are at odds with an op. They stay the same when the op is lowered and renamed.
# Each has the shape of the op's result, since a pass may shrink an operand that is broadcast.
_Types = frozenset[tuple[str, str]]

_TENSOR = re.compile(r"tensor<((?:\d+x)*)s?(\w+)")
_QUOTED_OP = re.compile(r"'(\w+\.\w+)'")
_INTEGER = re.compile(r"u?i\d+")


def making_stage(trace: Trace, index: int, failure: Failure, is_rejected: Callable[[Module], bool]) -> int:
    """The stage that made the ill-typed op over which stage `index` trips, or `index` if there is none."""
    if index == 0 or failure.kind not in (FailureKind.VERIFIER_ERROR, FailureKind.DEVICE_REJECTS):
        return index
    if not (inherited := _ill_typed(trace.text(index - 1))):
        return index
    if failure.kind == FailureKind.VERIFIER_ERROR:
        # A pass that fails leaves no IR to run, but the verifier names the op.
        named = {name.partition(".")[2] for name in _QUOTED_OP.findall(failure.cause)[:1]}
        culprits = {types for name, types in inherited if name.partition(".")[2] in named}
    else:
        culprits = _rejected_types(trace[index].program, is_rejected)
    while index > 0 and any(types in culprits for _, types in _ill_typed(trace.text(index - 1))):
        index -= 1
    return index


def _rejected_types(module: Module | str, is_rejected: Callable[[Module], bool]) -> set[_Types]:
    """The types of the first ill-typed op that the device rejects on its own."""
    if isinstance(module, Module):
        function = without_calls(module)
        for op in (op for op in function.ops if op.results and _is_typed_strictly(op.name)):
            alone = replace(module, functions=[cut(function, [op], op.results).function])
            if (found := _ill_typed(print_module(alone))) and is_rejected(alone):
                return {types for _, types in found}
    return set()


def _is_typed_strictly(name: str) -> bool:
    return _gives_positions(name) or _joins(name)


def _gives_positions(name: str) -> bool:
    return name in OPS and "positions" in OPS[name].traits


def _joins(name: str) -> bool:
    """Whether the op combines or concatenates its operands' elements. A selection's condition is apart."""
    kind = name.partition(".")[2]
    return kind == "concat" or (name in OPS and "elementwise" in OPS[name].traits and kind != "where")


def _ill_typed(text: str) -> set[tuple[str, _Types]]:
    found = set()
    for name, rest in ops_in(text):
        if name.startswith("stablehlo.") or not _is_typed_strictly(name):
            continue
        operands, _, results = (rest.rpartition(" : (")[2]).partition(") -> ")
        if _gives_positions(name):
            indices = _TENSOR.findall(results)[-1:]
            if indices and not _INTEGER.match(indices[0][1]):
                found.add((name, frozenset(indices)))
            continue
        dtypes = {dtype for _, dtype in _TENSOR.findall(operands)}
        # Elementwise kernels take a mix of float types, and that of `concat` does not.
        if len(dtypes) > 1 and (name.endswith(".concat") or any(map(_INTEGER.match, dtypes))):
            shapes = [shape for shape, _ in _TENSOR.findall(results)]
            found.add((name, frozenset(product(shapes, dtypes))))
    return found
