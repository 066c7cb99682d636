"""The values of a partitioned module, with every declared type believed and no rule applied."""

from collections.abc import Callable, Mapping, Sequence

from compiler.ir.errors import InvalidError, UnsupportedError
from compiler.ir.graph import Function, Op, Value
from compiler.ir.mesh import Mesh
from compiler.ir.programs import RUNNING_PROGRAMS
from compiler.ir.types import Array
from device.call import Call, Request
from device.control_flow import run_programs, scalar_of
from device.formats import convert
from device.launch import LOAD_CACHED, MISFITS, callee_of
from device.mesh.collectives import (
    AT_THE_BOUNDARY,
    ReplicasDifferError,
    Spread,
    exchange,
    replicas,
    require_replicated,
)

# Gives the results of a function on one chip.
OnOneChip = Callable[[Function, Sequence[Array]], list[Array]]


def interpret_on_mesh(
    functions: Mapping[str, Function],
    function: Function,
    inputs: Sequence[Spread],
    mesh: Mesh,
    run: OnOneChip,
    *,
    checks_replicas: bool = False,
) -> list[Spread]:
    """With `checks_replicas`, raises ReplicasDifferError if a tensor is put together from unequal copies."""

    def run_program(name: str, arguments: Sequence[Spread]) -> list[Spread]:
        if name not in functions:
            raise UnsupportedError("a loop or a branch cannot be run without its programs")
        return interpret_on_mesh(functions, functions[name], arguments, mesh, run)

    values: dict[Value, Spread] = dict(zip(function.args, inputs, strict=True))
    for op in (op for op in function.ops if op.results):
        operands = [values[value] for value in op.operands]
        if op.name == LOAD_CACHED:
            results = interpret_on_mesh(functions, callee_of(op, functions), operands, mesh, run)
        elif op.name in RUNNING_PROGRAMS:
            results = run_programs(op, operands, run_program, scalar_of)
        elif op.definition.communicates or op.name in AT_THE_BOUNDARY:
            results = _exchanged(op, mesh, operands, checks_replicas)
        else:
            args = [Value(value.type) for value in op.operands]
            copy = Op(
                op.definition, args, op.attrs, [value.type for value in op.results], location=op.location
            )
            alone = Function("", args, [copy], copy.results, [value.type for value in op.results])
            chips = (run(alone, [spread[chip] for spread in operands]) for chip in range(mesh.size))
            results = list(zip(*chips, strict=True))
        values.update(zip(op.results, results, strict=True))
    return [values[value] for value in function.returns]


def replicas_differ(function: Function, inputs: Sequence[Array], mesh: Mesh, run: OnOneChip) -> bool:
    """Whether chips disagree on what a function that calls no other takes as replicated."""
    spread = [[array] * mesh.size for array in inputs]
    try:
        for result in interpret_on_mesh({}, function, spread, mesh, run, checks_replicas=True):
            require_replicated(mesh, result, [range(mesh.size)])
    except ReplicasDifferError:
        return True
    return False


def _exchanged(op: Op, mesh: Mesh, operands: Sequence[Spread], checks_replicas: bool) -> list[Spread]:
    call = Call(op, [value.type for value in op.operands], Request())
    try:
        results = exchange(call, mesh, operands)
    except MISFITS as error:
        raise InvalidError(f"cannot run: {error}", op.location, op.name) from None
    if checks_replicas:
        require_replicated(mesh, operands[0], replicas(call, mesh))
    return [
        [convert(array, value.dtype) for array in arrays]
        for value, arrays in zip(op.results, results, strict=True)
    ]
