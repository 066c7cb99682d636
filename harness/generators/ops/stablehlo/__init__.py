"""The groups of StableHLO recipes, each with its weight. They reach the forms that no TTIR op exports to."""

from harness.generators.ops.stablehlo import bodies, contractions, elementwise, indexing, movement, windows

GROUP_WEIGHTS = (
    (elementwise.UNARY, 12),
    (elementwise.BINARY, 8),
    (elementwise.SELECTION, 3),
    (elementwise.CASTS, 2),
    (movement.MOVES, 6),
    (indexing.INDEXING, 5),
    (bodies.FOLDS, 4),
    (bodies.CALLS, 2),
    (contractions.PRODUCTS, 2),
    (contractions.NORMS, 1),
    (windows.WINDOWS, 2),
)
