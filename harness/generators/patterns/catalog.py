"""Every pattern, with its weight in a campaign."""

from harness.generators.patterns import algebra, composites, layers, movement, sharing
from harness.generators.program_builder import Move

PATTERNS: dict[Move, int] = {
    pattern: weight
    for module in (algebra, movement, composites, layers, sharing)
    for pattern, weight in module.PATTERNS.items()
}
