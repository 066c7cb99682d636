"""Ops whose results come from outside the module."""

from compiler.dialects.tt.declaring import ttnn_op, with_facts
from compiler.ir.attributes import Attr, Kind

# This is no op of tt-mlir. It stands for a `func.call` of a CPU-hoisted function that is only declared.
EXTERNAL_CALL = "ttnn.external_call"

OPS = (
    with_facts(ttnn_op("external_call", "inputs*", None, function=Attr(Kind.STRING)), results=None),
    ttnn_op("load_tensor", "", None, file_path=Attr(Kind.STRING)),
)
