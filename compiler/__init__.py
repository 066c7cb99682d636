"""A TTIR-to-TTNN compiler in the manner of tt-mlir."""
