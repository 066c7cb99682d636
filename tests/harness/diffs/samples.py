"""Diffs in the style of tt-mlir's. All of their text is invented."""

from difflib import unified_diff

LOWERING_PATH = "lib/Conversion/StableHLOToTTIR/StableHLOToTTIRPatterns.cpp"
TEST_PATH = "test/ttmlir/Conversion/StableHLOToTTIR/edges.mlir"


def diff(path, before, after):
    source = f"a/{path}" if before else "/dev/null"
    lines = unified_diff(before.splitlines(True), after.splitlines(True), source, f"b/{path}")
    mode = "" if before else "new file mode 100644\n"
    return f"diff --git a/{path} b/{path}\n{mode}{''.join(lines)}"


def function(name, op):
    return f"""func.func @{name}(%a: tensor<8x8xf32>) -> tensor<8x8xf32> {{
  %0 = stablehlo.{op} %a : tensor<8x8xf32>
  // CHECK: first
  // CHECK: second
  // CHECK: third
  // CHECK: fourth
  return %0 : tensor<8x8xf32>
}}
"""


def edit(path, line):
    return diff(path, "  int unchanged;\n", f"  int unchanged;\n  {line}\n")


LOWERING = edit(LOWERING_PATH, "auto sizes = cast<mlir::stablehlo::GatherOp>(op).getSliceSizes();")
FIX = LOWERING + diff(TEST_PATH, "", function("main", "cbrt"))
