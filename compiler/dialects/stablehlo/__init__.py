"""The StableHLO and CHLO ops. Attributes are flat, and have the names of the specification's inputs."""

from compiler.dialects.stablehlo import (
    bodies,
    contractions,
    elementwise,
    indexing,
    movement,
    norms,
    sharded,
    windows,
)

OPS = tuple(
    definition
    for family in (elementwise, movement, indexing, contractions, windows, bodies, norms, sharded)
    for definition in family.OPS
)
