"""Whole layers of models, composed from slots with variants."""

from harness.generators.kind import ProgramKind

KINDS: dict[str, ProgramKind] = {}
