"""Says where a run left its source: the ops on both sides, and pieces of the source for the reducer."""

from collections.abc import Callable, Iterable
from functools import partial

import numpy as np

from compiler.ir.analysis import only_moves
from compiler.ir.graph import Op, Value
from compiler.ir.subgraph import cut
from compiler.ir.types import Array
from device.history import Step
from harness.judging.op_by_op.anchors import Anchors, read_by
from harness.judging.op_by_op.stand_ins import StandIn, StandIns, computes
from harness.judging.verdict import Divergence, Piece

# A bug may need the ops before the wrong one, so each further piece reaches this many anchors back.
_LEVELS = (1, 3, 9)


def describe(anchors: Anchors, stand_ins: StandIns, value: Value, found: StandIn | Array) -> Divergence:
    """The wrong outcome of `value` is a stand-in, or else a result of the run."""
    ops = anchors.behind(value, levels=1)
    step = found.candidate.step if isinstance(found, StandIn) else anchors.matcher.holding(value, found)
    steps = _leading_to(step, stand_ins.anchored.__contains__) if step else []
    if value in anchors.lost:
        # What comes of constants alone is seldom anchored, since a compiler folds it.
        source = [op for op in ops if not only_moves(op) and anchors.origins[op.results[0]]]
        first = [each for each in steps[::-1] if each.origins and computes(each)]
        return Divergence(value, tuple(source), _ops_of(first), False)
    if isinstance(found, StandIn) and not stand_ins.depth[start := found.candidate.step]:
        # The run has handed an operand on as it was, so what is amiss lies just after it.
        later = _leading_to(found.confirmation, lambda each: each.position <= start.position)
        suspects = [*later[::-1], *steps]
    else:
        innocent = _right_steps(anchors, ops, steps) | stand_ins.anchored
        suspects = _leading_to(step, innocent.__contains__) if step else []
        if isinstance(found, StandIn):
            suspects = [*_idle_collectives(found), *suspects]
    pieces = tuple(_piece(anchors, anchors.behind(value, levels), value) for levels in _LEVELS if ops)
    source = sorted(ops, key=lambda op: (op is not value.producer and only_moves(op), -anchors.position[op]))
    ranked = _ops_of([*suspects[:1], *sorted(suspects[1:], key=partial(_unlikeliness, stand_ins))])
    return Divergence(value, tuple(source), ranked, True, pieces, _other_arguments(anchors, value, step))


def _idle_collectives(found: StandIn) -> list[Step]:
    """The collectives that should have combined the stand-in with other chips' parts.

    The run went on from the stand-in as it was, so they combined nothing, and it may be a right partial sum.
    """
    start = found.candidate.step
    moved, idle = {start}, []
    for step in reversed(_leading_to(found.confirmation, lambda each: each.position <= start.position)):
        if moved.isdisjoint(step.operands):
            continue
        if not computes(step):
            moved.add(step)
        elif step.op is not None and step.op.definition.communicates and "reduce" in step.op.name:
            idle.append(step)
    return idle


def _ops_of(steps: Iterable[Step]) -> tuple[Op, ...]:
    return tuple(dict.fromkeys(step.op for step in steps if step.op is not None))


def _unlikeliness(stand_ins: StandIns, step: Step) -> tuple[int, int, bool]:
    """The first op after the right values is the likeliest culprit. Moves and casts come last."""
    if step.op is None or computes(step) or not step.operands:
        return 0, max(stand_ins.depth[step], 1), not step.operands
    return 2 if "cast" in step.op.definition.traits else 1, stand_ins.depth[step], False


def _leading_to(last: Step, stops_at: Callable[[Step], bool]) -> list[Step]:
    """`last` and the steps before it, the latest first."""
    found = {last}
    pending = [last]
    while pending:
        fresh = [each for each in pending.pop().operands if each not in found and not stops_at(each)]
        found.update(fresh)
        pending += fresh
    return sorted(found, key=lambda step: -step.position)


def _right_steps(anchors: Anchors, ops: list[Op], steps: list[Step]) -> set[Step]:
    """Those of the steps that hold a value which the source's ops read or make on the way."""
    values = (*read_by(ops), *(value for op in ops[:-1] for value in op.results))
    among = set(steps[1:])
    return {
        candidate.step
        for value in values
        if anchors.matcher.of_size(value, among)
        for candidate, _ in anchors.matcher.fitting(
            value, anchors.reference[value], among, in_any_order=False
        )
        if candidate.step.origins == anchors.origins[value]
    }


def _other_arguments(
    anchors: Anchors, value: Value, step: Step | None
) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The arguments that go into the step and not into the value, and the other way round."""
    ours, theirs = step.origins if step else anchors.origins[value], anchors.origins[value]
    positions = range(len(anchors.function.args))
    only_ours, only_theirs = (
        [at for at in positions if bits >> at & 1] for bits in (ours & ~theirs, theirs & ~ours)
    )
    return tuple(only_ours), tuple(only_theirs)


def _piece(anchors: Anchors, ops: list[Op], value: Value) -> Piece:
    destinations = [op.dest.producer for op in ops if op.dest is not None and op.dest.producer is not None]
    function, sources = cut(anchors.function, [*destinations, *ops], [value])
    for argument, source in zip(function.args, sources, strict=True):
        argument.role = source.role
    arrays = [np.asarray(anchors.array(x)).astype(x.dtype.storage).astype(x.dtype.carrier) for x in sources]
    return Piece(function, arrays)
