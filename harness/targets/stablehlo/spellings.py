"""Moved to compiler.spellings."""

from compiler.spellings import BITS, CONSTRUCTS

__all__ = ["BITS", "CONSTRUCTS"]
