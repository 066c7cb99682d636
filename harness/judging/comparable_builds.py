"""Refuses a comparison with a baseline that could never fail, and so would pass every build."""

from compiler.dialects.text import parse_module
from compiler.options import CompileOptions
from harness.judging.baseline import baseline_options
from harness.targets.compilers.compiler import Detail
from harness.targets.protocol import CompilerError, TargetError
from harness.targets.toolchain import Toolchain

_ONE_OP = """
func.func @main(%x: tensor<32x32xf32>) -> tensor<32x32xf32> {
  %0 = "ttir.neg"(%x) : (tensor<32x32xf32>) -> tensor<32x32xf32>
  return %0 : tensor<32x32xf32>
}
"""


def why_not_comparable(target: Toolchain, baseline: Toolchain) -> str | None:
    # Only the built-in compiler reads options that it does not declare for campaigns to draw.
    if baseline.compiler.detail is not Detail.RULES:
        for name, _ in baseline.spec.own_options:
            if name not in baseline.compiler.options:
                remedy = "; give the baseline a command of its own" if baseline.spec.command else ""
                return f"--baseline-option: {name} would not reach the {baseline.spec.name} target{remedy}"
    if baseline.spec.cost_limit is None:
        return None
    for build in (target, baseline):
        if not build.executor.is_simulated:
            return f"--cost-limit: costs are measured on TTNN, which {build.spec.name} does not give"
    options = baseline_options(baseline, CompileOptions())
    try:
        program = baseline.compiler.compile(parse_module(_ONE_OP), options).program
    except TargetError as error:
        return f"the baseline: {error}"
    if isinstance(program, CompilerError):
        return f"--cost-limit: the baseline does not even compile a single op: {program}"
    return None
