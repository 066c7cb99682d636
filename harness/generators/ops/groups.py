"""The groups of TTIR recipes, each with its weight. A program's op mix switches whole groups on and off."""

from harness.generators.ops import (
    attention,
    caches,
    contractions,
    convolutions,
    elementwise,
    indexing,
    movement,
    numerics,
    ordering,
    reductions,
    windows,
)

GROUP_WEIGHTS = (
    (elementwise.UNARY, 5),
    (elementwise.ARITHMETIC, 6),
    (elementwise.LOGIC, 2),
    (elementwise.BIT_OPS, 2),
    (elementwise.SELECTION, 3),
    (elementwise.CASTS, 2),
    (movement.RESHAPING, 4),
    (movement.GROWING, 3),
    (movement.INDEXING, 3),
    (reductions.REDUCING, 5),
    (reductions.NORMALISING, 2),
    (contractions.PRODUCTS, 3),
    (contractions.LOOKUPS, 1),
    (windows.WINDOWS, 2),
    (numerics.NUMERICS, 2),
    (ordering.ORDERING, 1),
    (indexing.INDEXED, 1),
    (convolutions.CONVOLUTIONS, 1),
    (caches.WRITES, 1),
    (attention.ATTENTION, 1),
)
