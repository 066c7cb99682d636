"""The meaning of every op that the reference knows, by full name."""

from harness.oracles import stablehlo, ttir

MEANINGS = ttir.MEANINGS | stablehlo.MEANINGS
