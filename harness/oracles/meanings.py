"""The meaning of every op that the reference knows, by full name."""

from harness.oracles import stablehlo, ttir, whole

MEANINGS = ttir.MEANINGS | stablehlo.MEANINGS | whole.MEANINGS
