"""Moves permutes and reshapes up and then down through other ops, so that inverse ones meet and cancel.

An op treats most axes alike, and a few specially: those it reduces, slices, joins or stretches. A permute
can always pass it, and a reshape can if it leaves the special axes whole.
"""

from collections.abc import Mapping
from math import prod
from typing import Any

import numpy as np

from compiler.dialects import OPS, shapes, ttir
from compiler.ir.analysis import is_invariant
from compiler.ir.graph import Module, Op, Value
from compiler.ir.types import Shape
from compiler.passes.canonicalize.movement import PAIRS
from compiler.passes.idioms import IMPLICIT_AXES, inverse, padded, permute, rebuild, reshape
from compiler.passes.matching import input_of, made_by
from compiler.passes.rewrite import Context, Rewriter, Rules

UP = Rules(PAIRS)
DOWN = Rules(PAIRS)

# A sweep hoists past one op, but sinks any distance. Bounding the sweeps keeps the pass linear.
_SWEEPS = 4
_HIGHEST_BROADCAST_RANK = 4

_WINDOWED = ttir.having("window")
_ELEMENTWISE = frozenset(ttir.having("elementwise"))
_REDUCTIONS = frozenset(ttir.having("reduction"))
# The ops that work along one axis and keep the others, and the attribute that names it.
_AXIS_ATTRIBUTE = {
    name: next(iter(OPS[name].axes)) for name in ("ttir.concat", "ttir.softmax", *ttir.having("scan"))
}
_PASSABLE = (*sorted(_ELEMENTWISE | _REDUCTIONS), *_AXIS_ATTRIBUTE, "ttir.slice_static")


def _is_scalar(op: Op, operand: Value) -> bool:
    """A single element that an elementwise op stretches, and that fits any order of the others."""
    return op.name in _ELEMENTWISE and operand.type.size == 1 < op.result.type.size


def _special_axes(op: Op) -> tuple[int, ...] | None:
    """The axes that `op` treats specially, or None if no permute or reshape can move past it."""
    shape = op.result.shape
    rank = len(shape)
    if not 0 < rank <= IMPLICIT_AXES or 0 in shape:
        return None
    # Moving block floats would round them again.
    if op.name == "ttir.typecast" and (op.result.dtype.is_block_float or op.operands[0].dtype.is_block_float):
        return None
    if op.name in _AXIS_ATTRIBUTE:
        return (op.attrs[_AXIS_ATTRIBUTE[op.name]] % rank,)
    if op.name in _REDUCTIONS:
        # Over all axes, argmax depends on their order.
        return shapes.reduced_axes(op.attrs, rank) if op.attrs["keep_dim"] and op.attrs["dim_arg"] else None
    if op.name not in _ELEMENTWISE and op.name not in ("ttir.slice_static", "ttir.broadcast"):
        return None
    operands = [padded(x.shape, rank) for x in op.operands if not _is_scalar(op, x)]
    return tuple(axis for axis in range(rank) if any(operand[axis] != shape[axis] for operand in operands))


def _moved(b: Rewriter, op: Op, operands: list[Value], places: Mapping[int, int]) -> Value:
    """`op` on operands in which each special axis has gone to its place."""
    rank, shape = op.result.type.rank, operands[0].shape
    changes: dict[str, Any] = {}

    def placed(name: str, others: Shape) -> None:
        entries = dict(enumerate(others)) | {new: op.attrs[name][old] for old, new in places.items()}
        changes[name] = tuple(entries.values())

    if op.name in _AXIS_ATTRIBUTE:
        name = _AXIS_ATTRIBUTE[op.name]
        changes[name] = places[op.attrs[name] % rank]
    elif op.name in _REDUCTIONS:
        changes["dim_arg"] = tuple(places[dim % rank] for dim in op.attrs["dim_arg"])
    elif op.name == "ttir.broadcast":
        placed("broadcast_dimensions", (1,) * len(shape))
    elif op.name == "ttir.slice_static":
        placed("begins", (0,) * len(shape))
        placed("ends", shape)
        placed("step", (1,) * len(shape))
    return rebuild(b, op, *operands, **changes)


def _on_permuted(b: Rewriter, op: Op, order: tuple[int, ...]) -> Value:
    """The result of `op` permuted by `order`, by permuting its operands."""
    operands = []
    for x in op.operands:
        first = made_by(x, "ttir.permute")
        if first is not None and inverse(first.attrs["permutation"]) == order:
            x = first.operands[0]
        elif not _is_scalar(op, x):
            x = permute(b, reshape(b, x, padded(x.shape, len(order))), order)
        operands.append(x)
    return _moved(b, op, operands, dict(enumerate(inverse(order))))


def _places(axes: tuple[int, ...], old: Shape, new: Shape) -> dict[int, int] | None:
    """Where a reshape takes each of the axes, if it leaves them all whole."""
    if not 0 < len(new) <= IMPLICIT_AXES:
        return None
    places, candidates = {}, iter(range(len(new)))
    for axis in axes:
        place = next(
            (i for i in candidates if (new[i], prod(new[:i])) == (old[axis], prod(old[:axis]))), None
        )
        if place is None:
            return None
        places[axis] = place
    return places


def _reshaped(op: Op, x: Value, shape: Shape, places: Mapping[int, int]) -> Shape:
    """What an operand must become: `shape`, but with its own extents on the special axes."""
    if _is_scalar(op, x):
        return padded((), min(x.type.rank, len(shape)))
    own = padded(x.shape, op.result.type.rank)
    return tuple((dict(enumerate(shape)) | {new: own[old] for old, new in places.items()}).values())


def _on_reshaped(b: Rewriter, op: Op, shape: Shape, places: Mapping[int, int]) -> Value:
    operands = [
        reshape(b, input_of(x, "ttir.reshape") or x, _reshaped(op, x, shape, places)) for x in op.operands
    ]
    return _moved(b, op, operands, places)


def _stretches(op: Op) -> bool:
    return (op.name in _ELEMENTWISE or op.name == "ttir.broadcast") and bool(_special_axes(op))


def _above(op: Op, b: Rewriter) -> Op | None:
    """The op that `op` could be hoisted over."""
    above = op.operands[0].producer
    if above is None or len(above.results) != 1:
        return None
    return above if b.uses(above.result) == 1 and _special_axes(above) is not None else None


@UP.rule("ttir.permute")
def hoist_permute(op: Op, b: Rewriter) -> Value | None:
    above = _above(op, b)
    return None if above is None else _on_permuted(b, above, op.attrs["permutation"])


def reshape_above(op: Op, b: Rewriter, *, stretching: bool) -> Value | None:
    """Hoists a reshape over an op that stretches an operand, or else over one that does not."""
    above = _above(op, b)
    if above is None or _stretches(above) != stretching:
        return None
    places = _places(_special_axes(above) or (), above.result.shape, op.result.shape)
    return None if places is None else _on_reshaped(b, above, op.result.shape, places)


@UP.rule("ttir.reshape")
def hoist_reshape(op: Op, b: Rewriter) -> Value | None:
    return reshape_above(op, b, stretching=False)


@UP.rule("ttir.reshape")
def hoist_reshape_over_broadcast(op: Op, b: Rewriter) -> Value | None:
    return reshape_above(op, b, stretching=True) if op.result.type.rank <= _HIGHEST_BROADCAST_RANK else None


def _sinkable(op: Op, b: Rewriter, name: str) -> list[Op]:
    """The producers named `name` that can sink below `op`, which must be their only user.

    There are none if sinking them would put a new op on another operand.
    """
    for x in op.operands:
        if made_by(x, name):
            break
    else:
        return []
    if _special_axes(op) is None:
        return []
    found = []
    for x in op.operands:
        if _is_scalar(op, x) or is_invariant(x):
            continue
        if (move := made_by(x, name)) is None or x.type.rank != op.result.type.rank:
            return []
        found.append(move)
    uses = {move.result: b.uses(move.result) for move in found}
    return found if sum(uses.values()) == len(found) else []


@DOWN.rule(*_PASSABLE)
def sink_permute(op: Op, b: Rewriter) -> Value | None:
    orders = {move.attrs["permutation"] for move in _sinkable(op, b, "ttir.permute")}
    if len(orders) != 1:
        return None
    (order,) = orders
    return permute(b, _on_permuted(b, op, inverse(order)), order)


@DOWN.rule(*_PASSABLE)
def sink_reshape(op: Op, b: Rewriter) -> Value | None:
    moves = _sinkable(op, b, "ttir.reshape")
    if not moves or _stretches(op):
        return None
    shape = moves[0].operands[0].shape
    places = _places(_special_axes(op) or (), moves[0].result.shape, shape)
    if places is None or any(
        move.operands[0].shape != _reshaped(op, move.result, shape, places) for move in moves
    ):
        return None
    return reshape(b, _on_reshaped(b, op, shape, places), op.result.shape)


@DOWN.rule("ttir.permute")
def permutes_around_reshape(op: Op, b: Rewriter) -> Value | None:
    """permute(reshape(permute(x))) is one reshape if the elements end up in their old order."""
    middle = input_of(op.operands[0], "ttir.reshape")
    first = None if middle is None else made_by(middle, "ttir.permute")
    if first is None:
        return None
    # numpy tracks the order in a view's strides, and copies where strides cannot express it.
    x = first.operands[0]
    probe = np.empty(x.shape, np.bool_)
    view = probe.transpose(first.attrs["permutation"]).reshape(op.operands[0].shape)
    keeps_order = (
        np.may_share_memory(view, probe) and view.transpose(op.attrs["permutation"]).flags.c_contiguous
    )
    return reshape(b, x, op.result.shape) if keeps_order else None


RULE_NAMES = tuple(dict.fromkeys(UP.names + DOWN.names))


def run(module: Module, context: Context) -> None:
    """At level 0, this runs only on functions with a convolution or a pool, where such moves pile up."""
    for function in module.functions:
        names = {op.name for op in function.ops}
        wanted = context.options.optimizes or not names.isdisjoint(_WINDOWED)
        if wanted and not names.isdisjoint(PAIRS.by_root):
            UP.settle(function, context, _SWEEPS)
            DOWN.settle(function, context, _SWEEPS)
