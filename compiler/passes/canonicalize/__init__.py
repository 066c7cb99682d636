"""Folds what is known, and gives equal programs one spelling."""

from compiler.passes.canonicalize import constants, elementwise, movement, structured
from compiler.passes.rewrite import Rules

RULES = Rules(constants.RULES, movement.RULES, elementwise.RULES, structured.RULES)
