"""Other valid orders of a program's ops. The order decides which tensors are alive, and so which spill."""

from collections.abc import Callable
from math import log

from compiler.ir.graph import Op, Value
from harness.generators.rng import Rng


def reordered(ops: list[Op], rng: Rng) -> list[Op]:
    """The ops with their independent chains interleaved, in random order, or last to first.

    Interleaving puts other ops between a value and its reader. Last to first is the order of a model that
    prepares all its weights before it uses them.
    """
    roll = rng.random()
    if roll < 0.45:
        return _by_time(ops, lambda position, ready: ready - log(1 - rng.random()))
    if roll < 0.67:
        return _by_time(ops, lambda position, ready: ready or rng.random())
    return _by_time(ops, lambda position, ready: ready or len(ops) - position)


def _by_time(ops: list[Op], time_of: Callable[[int, float], float]) -> list[Op]:
    """`time_of` takes an op's position and the time of the last op that it must follow, or 0."""
    times: dict[Op | None, float] = {None: 0}
    last_read: dict[Value, float] = {}
    for position, op in enumerate(ops):
        ready = max((times[value.producer] for value in op.operands), default=0)
        if op.definition.writes is not None:
            ready = max(ready, last_read.get(op.operands[op.definition.writes].storage, 0))
        times[op] = time_of(position, ready)
        for value in op.operands:
            last_read[value.storage] = max(times[op], last_read.get(value.storage, 0))
    return sorted(ops, key=times.__getitem__)
