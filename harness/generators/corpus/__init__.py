"""Pieces of real models."""

from harness.generators.kind import ProgramKind

KINDS: dict[str, ProgramKind] = {}
