"""How likely a compiler is to rewrite a producer and its consumer together."""

from collections.abc import Sequence
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from compiler.dialects import OPS
from harness.generators.ops import RECIPES
from harness.generators.ops.mix import Group
from harness.generators.program_builder import full_name


class _Role(IntEnum):
    """The part that an op plays in rewrites."""

    MOVEMENT = 0  # Data movement and casts, which compilers merge, cancel, and commute with other ops.
    ARITHMETIC = 1  # What becomes a bias, a scale or a mask.
    ACTIVATION = 2
    ELEMENTWISE = 3  # The other elementwise ops, most of which share one pattern.
    ANCHOR = 4  # Products, windows, reductions and norms, into which their neighbours are fused.
    OTHER = 5
    CONSTANT = 6


# A row for each producer's role, and a column for each consumer's. There are many elementwise ops, so each
# of their pairs weighs little.
_AFFINITY = np.array(
    [
        [60, 15, 3, 1.5, 20, 6],
        [15, 10, 3, 0.5, 6, 1],
        [3, 3, 2, 0.2, 1, 0.2],
        [1.5, 0.5, 0.2, 0.2, 0.3, 0.1],
        [20, 15, 10, 0.5, 4, 1],
        [4, 1, 0.3, 0.1, 1, 0.5],
        [40, 25, 5, 5, 8, 3],
    ]
)
# An op that follows itself is merged with it, cancelled, or dropped.
_SAME_OP = 8
_ANCHOR_GROUPS = (Group.REDUCTIONS, Group.FOLDS, Group.NORMS, Group.PRODUCTS, Group.WINDOWS)


def _role(name: str) -> _Role:
    if name not in RECIPES:
        return _Role.CONSTANT
    traits, group = OPS[full_name(name)].traits, RECIPES[name].group
    if not traits.isdisjoint(("movement", "cast")):
        return _Role.MOVEMENT
    if group in (Group.ARITHMETIC, Group.SELECTION):
        return _Role.ARITHMETIC
    if "activation" in traits:
        return _Role.ACTIVATION
    if "elementwise" in traits:
        return _Role.ELEMENTWISE
    return _Role.ANCHOR if group in _ANCHOR_GROUPS or "contraction" in traits else _Role.OTHER


def affinities(producers: Sequence[str], consumers: Sequence[str]) -> NDArray[np.float64]:
    weights = _AFFINITY[np.ix_([*map(_role, producers)], [*map(_role, consumers)])]
    return np.where(np.equal.outer(producers, consumers), _SAME_OP * np.maximum(weights, 2), weights)
