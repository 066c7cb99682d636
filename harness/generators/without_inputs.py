"""Cases that have no inputs, because their tensors are too large for values."""

from collections.abc import Sequence
from dataclasses import replace

from compiler.ir.attributes import Dense
from compiler.ir.graph import Function, Module, Op, Value
from compiler.options import CompileOptions
from compiler.spellings import BITS, CONSTRUCTS
from harness.generators.case import Case


def lists_elements(op: Op) -> bool:
    return isinstance(dense := op.attrs.get("value"), Dense) and not dense.is_splat


def without_listed_constants(function: Function) -> Function:
    """The function's ops, with an argument in place of each constant that lists its elements."""
    listed = {op.result: Value(op.result.type, None, "constant") for op in function.ops if lists_elements(op)}
    args = [*function.args, *listed.values()]
    ops = [op.clone(listed) for op in function.ops if not lists_elements(op)]
    return replace(function, args=args, ops=ops, returns=[], result_types=[])


def case_without_inputs(parts: Sequence[Function], options: CompileOptions) -> Case:
    """The parts side by side, in a function that returns every value which nothing uses."""
    ops = [op for part in parts for op in part.ops]
    read = {value for op in ops for value in op.operands}
    returns = [value for op in ops for value in op.results if value not in read]
    args = [arg for part in parts for arg in part.args if arg in read]
    # These spellings export a cheap op as a gather, a sort or the like, for which its size was not budgeted.
    options = replace(options, spelling=options.spelling & ~sum(BITS[name] for name in CONSTRUCTS))
    return Case(Module([Function("main", args, ops, returns, [x.type for x in returns])]), [], options)
