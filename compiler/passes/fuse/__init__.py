"""Replaces chains of ops with one op that is at least as accurate. Broadcasts are implicit by now."""

from compiler.passes.fuse import activations, contractions, movement, reductions
from compiler.passes.rewrite import Rules

RULES = Rules(contractions.RULES, reductions.RULES, activations.RULES, movement.RULES)
