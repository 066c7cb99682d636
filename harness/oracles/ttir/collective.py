"""The ops that route tokens to experts. `graph/unsharding.py` rewrites all other collectives away.

It gives each chip a copy of the op, with the operands of each chip of its `group` in turn. A routing that is
not known exactly, or that no kernel defines, leaves the tokens that it concerns undefined.
"""

from collections.abc import Sequence
from math import prod
from typing import NamedTuple

import numpy as np

from compiler.ir.errors import UnsupportedError
from compiler.ir.graph import Op
from compiler.ir.types import BF16, F64, Array
from harness.oracles.arithmetic.casts import convert
from harness.oracles.arithmetic.context import Arithmetic
from harness.oracles.bounds import Bounds, joined
from harness.oracles.semantics import Semantics


class _Seat(NamedTuple):
    """One chip's view. `operands[i][j]` is operand `i` on chip `j` of the group, as a matrix of rows."""

    chip: int
    group: Sequence[int]
    chips: int
    operands: list[list[Bounds]]

    @property
    def place(self) -> int:
        return self.group.index(self.chip)


def _seat(op: Op, arithmetic: Arithmetic, given: Sequence[Bounds]) -> _Seat:
    """The kernels move only bf16, so other floats may come out rounded to that."""
    names, rows = op.definition.operands, []
    for index, (x, value) in enumerate(zip(given, op.operands, strict=True)):
        if names[index % len(names)] not in op.definition.selectors:
            _require(op, value.dtype.is_float, "tokens or scores that are not floats")
            x = x if value.dtype is BF16 else x.hull(convert(x, value.dtype, BF16, arithmetic.numerics))
        rows.append(x.real().reshaped((prod(value.shape[:-1]), value.shape[-1])))
    by_operand = [rows[index :: len(names)] for index in range(len(names))]
    return _Seat(op.attrs.get("chip", 0), op.attrs.get("group", (0,)), op.attrs.get("chips", 1), by_operand)


def _require(op: Op, holds: object, what: str = "shapes that do not fit each other or the mesh") -> None:
    if not holds:
        raise UnsupportedError(f"is not supported with {what}", op.location, op.name)


def _stacked(parts: Sequence[Bounds]) -> Bounds:
    return joined(lambda *ends: np.concatenate(ends), *parts)


def _agreed(copies: Sequence[Bounds], limit: int) -> Array:
    """The whole number below `limit` that every copy holds, or -1."""
    ends = np.stack([end for x in copies for end in (x.lo, x.hi)])
    is_known = (ends == ends[0]).all(0) & np.isin(ends[0], np.arange(limit))
    return np.where(is_known, ends[0], -1).astype(np.int64)


def _declared(op: Op, arithmetic: Arithmetic, *results: Bounds) -> list[Bounds]:
    _require(op, [x.lo.size for x in results] == [value.type.size for value in op.results])
    return [
        convert(x.reshaped(value.shape), F64, value.dtype, arithmetic.numerics)
        for x, value in zip(results, op.results, strict=True)
    ]


def _masked(x: Bounds, is_kept: Array, is_unknown: Array) -> Bounds:
    """Zero where `x` is not kept."""
    kept = x.moved(lambda end: np.where(is_kept, end, np.zeros((), end.dtype)))
    return kept.undefined_at(np.broadcast_to(is_unknown, kept.lo.shape))


def _received(op: Op, seat: _Seat, is_here: Array) -> Bounds:
    """A chip is sure to get only the tokens that choose one of its experts."""
    tokens, indices = map(_stacked, seat.operands[:2])
    _require(op, len(tokens.lo) == len(indices.lo))
    arrives = np.append(is_here, False)[_agreed([indices], len(is_here))].sum(1, keepdims=True) > 0
    return _masked(tokens, arrives, ~arrives)


def _dispatch(op: Op, arithmetic: Arithmetic, *given: Bounds) -> list[Bounds]:
    seat = _seat(op, arithmetic, given)
    mapping = _agreed(seat.operands[2], 2)
    _require(op, mapping.shape[1] == seat.chips)
    return _declared(
        op, arithmetic, _received(op, seat, mapping[:, seat.chip] == 1), _stacked(seat.operands[1])
    )


def _dispatch_with_scores(op: Op, arithmetic: Arithmetic, *given: Bounds) -> list[Bounds]:
    seat = _seat(op, arithmetic, given)
    is_here = (_agreed(seat.operands[3], seat.chips) == seat.chip).all(0)
    return _declared(op, arithmetic, _received(op, seat, is_here), *map(_stacked, seat.operands[1:3]))


def _holdings(op: Op, seat: _Seat, mappings: Sequence[Bounds]) -> Array | None:
    """Whether each chip of the group holds each expert. None unless each holds its equal share of them."""
    mapping = _agreed(mappings, 2)
    _require(op, mapping.shape[1] == seat.chips and len(mapping) % seat.chips == 0)
    held = mapping[:, list(seat.group)]
    return held == 1 if (held >= 0).all() and (held.sum(0) == len(held) // seat.chips).all() else None


def _unknown(op: Op) -> list[Bounds]:
    return [Bounds.unbounded(value.shape) for value in op.results]


def _combine(op: Op, arithmetic: Arithmetic, *given: Bounds) -> list[Bounds]:
    """For each choice of each of this chip's tokens, that expert's output; zero if it is in another group."""
    seat = _seat(op, arithmetic, given)
    outputs, metadata, mappings = seat.operands
    if (held := _holdings(op, seat, mappings)) is None:
        return _unknown(op)
    count, share = len(metadata[0].lo), len(held) // seat.chips
    _require(op, len(outputs[0].lo) == share * count and count % len(seat.group) == 0)
    tokens = np.split(np.arange(count), len(seat.group))[seat.place]
    experts = _agreed(metadata, len(held))[tokens].T
    member, owners = held.argmax(1)[experts], held.sum(1)[experts]
    local = np.maximum(held.cumsum(0)[experts, member] - 1, 0)
    picked = _stacked(outputs).at((member * share + local) * count + tokens)
    # The kernel fills only the first of two equal choices, and tt-mlir's golden fills both.
    is_repeat = np.stack([(experts[:slot] == row).any(0) for slot, row in enumerate(experts)])
    is_unknown = (experts < 0).any(0) | (owners > 1) | is_repeat
    return _declared(op, arithmetic, _masked(picked, owners[..., None] > 0, is_unknown[..., None]))


def _remap(op: Op, arithmetic: Arithmetic, *given: Bounds) -> list[Bounds]:
    seat = _seat(op, arithmetic, given)
    (scores,), mappings, metadata = seat.operands
    if (held := _holdings(op, seat, mappings)) is None:
        return _unknown(op)
    experts, own, run = _agreed(metadata, len(held)), held[:, 0].nonzero()[0], op.attrs["reduction_size"]
    _require(op, scores.lo.shape == (len(experts), len(held)) and len(experts) % run == 0)
    is_chosen = (experts[:, :, None] == own).any(1)
    is_unknown = (experts < 0).any(1, keepdims=True) & ~is_chosen
    is_used, is_unsure = (x.reshape(-1, run, len(own)).any(1) for x in (is_chosen, is_unknown))
    used = _masked(Bounds(np.ones(is_used.shape)), is_used, is_unsure & ~is_used)
    return _declared(op, arithmetic, _masked(scores.at((slice(None), own)), is_chosen, is_unknown), used)


SEMANTICS = {
    "all_to_all_dispatch": Semantics(_dispatch, as_declared=True),
    "all_to_all_dispatch_metadata": Semantics(_dispatch_with_scores, as_declared=True),
    "all_to_all_combine": Semantics(_combine, as_declared=True),
    "moe_expert_token_remap": Semantics(_remap, as_declared=True),
}
