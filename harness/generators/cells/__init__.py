"""Programs that walk through the cells of the coverage grids."""

from harness.generators.kind import ProgramKind

KINDS: dict[str, ProgramKind] = {}
