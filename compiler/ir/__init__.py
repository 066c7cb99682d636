"""Types, the SSA graph, MLIR text in and out, and the verifier."""
