"""One record for each TTIR and TTNN op. `OPS` holds them all by full name."""

from compiler.dialects import ttir, ttnn
from compiler.ir.definition import OpDef

OPS: dict[str, OpDef] = {definition.name: definition for definition in (*ttir.OPS, *ttnn.OPS)}
