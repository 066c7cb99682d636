"""Programs in which one axis has an extent at a threshold."""

from harness.generators.kind import ProgramKind

KINDS: dict[str, ProgramKind] = {}
