"""Finds the axes of a function that must keep one extent, such as all those that count the users.

Ops declare no such ties. They follow from equal extents, and where those are ambiguous, from trying which
axes an op lets change together.
"""

from collections.abc import Iterator
from itertools import islice, product

from compiler.dialects.shapes import with_extent
from compiler.ir.errors import IRError
from compiler.ir.graph import Function, Op, Value
from harness.generators.ops.extents import reshape_groups
from harness.generators.rescale import meaning_of, refitted

Axis = tuple[Value, int]
_MOST_TRIALS = 100


class Ties:
    """The classes of tied axes. Those of an extent are worked out when one of them is first asked for."""

    def __init__(self, function: Function) -> None:
        self._ops = [meaning_of(op) for op in function.ops]
        self._classes: dict[int, dict[Axis, list[Axis]]] = {}

    def of(self, axis: Axis) -> list[Axis]:
        """The axis and all that are tied to it. An axis of extent 1 may broadcast, so it is tied to none."""
        extent = axis[0].shape[axis[1]]
        if extent not in self._classes:
            classes = self._classes[extent] = {}
            for op in self._ops if extent > 1 else ():
                for tied in _ties_in(op, extent):
                    merged = list(dict.fromkeys(each for one in tied for each in classes.get(one, [one])))
                    classes.update(dict.fromkeys(merged, merged))
        return self._classes[extent].get(axis, [axis])


def reshaped_runs(op: Op) -> Iterator[tuple[list[Axis], list[Axis]]]:
    """The runs of its operand's axes and of its result's that a reshape turns into each other."""
    before = ((op.operands[0], axis) for axis in range(op.operands[0].type.rank))
    after = ((op.result, axis) for axis in range(op.result.type.rank))
    for old, new in reshape_groups(op.operands[0].shape, op.result.shape) if op.result.type.size else ():
        yield list(islice(before, len(old))), list(islice(after, len(new)))


def _ties_in(op: Op, extent: int) -> list[list[Axis]]:
    tensors = dict.fromkeys((*op.operands, *op.results))
    axes = [(value, axis) for value in tensors for axis, each in enumerate(value.shape) if each == extent]
    if not axes or not op.operands:
        return []
    if "flat" in op.definition.traits:
        return [old + new for old, new in reshaped_runs(op) if len(old) == len(new) == 1 and old[0] in axes]
    if all(value.shape.count(extent) < 2 for value in tensors):
        return [axes]
    if "elementwise" in op.definition.traits:
        from_the_end: dict[int, list[Axis]] = {}
        for value, axis in axes:
            from_the_end.setdefault(value.type.rank - axis, []).append((value, axis))
        return list(from_the_end.values())
    return _found_by_trial(op, extent, axes) or [axes]


def _found_by_trial(op: Op, extent: int, axes: list[Axis]) -> list[list[Axis]]:
    """The smallest sets of operand axes that can grow together, each with the result axes that follow."""
    choices = [[None, *(axis for axis in axes if axis[0] is value)] for value in dict.fromkeys(op.operands)]
    trials = sorted((list(filter(None, chosen)) for chosen in product(*choices)), key=len)
    found: list[list[Axis]] = []
    for trial in trials[1:_MOST_TRIALS]:
        if any(axis in tied for tied in found for axis in trial):
            continue
        if (results := _results_with(op, dict(trial), extent)) is not None:
            found.append(trial + [(v, a) for v, a in axes if v in results and results[v].shape[a] != extent])
    # An axis that could not change is left over, such as that of an operand which broadcasts into the others.
    left = [axis for axis in axes if not any(axis in tied for tied in found)]
    return [*found, *_by_position(left)] if found else []


def _by_position(axes: list[Axis]) -> list[list[Axis]]:
    return [[axis for axis in axes if axis[1] == position] for position in {axis[1] for axis in axes}]


def _results_with(op: Op, grown: dict[Value, int], extent: int) -> dict[Value, Value] | None:
    """Each result's counterpart if the `grown` axes of the operands are longer, or None if they cannot be."""
    longer = 7 * extent
    operands = [
        Value(value.type.with_shape(with_extent(value.shape, grown[value], longer)))
        if value in grown
        else value
        for value in op.operands
    ]
    try:
        new = refitted(op, operands, [result.type for result in op.results], {})
    except IRError:
        return None
    return dict(zip(op.results, new.results, strict=True))
