"""Blames the pass that records a trace for values that are wrong only when the trace is replayed.

Each replay writes its results into the same buffers, and so overwrites those of the last one. A stage that is
run for its values alone has no buffers, and never shows that.
"""

from dataclasses import replace

from compiler.dialects.tt.memory import TRACED_CALL
from harness.generators.case import Case
from harness.judging.build import judge_build
from harness.judging.verdict import Status
from harness.targets.compilers.tt_options import TRACE
from harness.targets.toolchain import Toolchain
from harness.targets.trace import Trace


def tracing_stage(target: Toolchain, trace: Trace, case: Case) -> range:
    """The first stage that has a traced call, if the case passes without tracing. Else an empty range."""
    flags = tuple(flag for flag in case.options.flags if flag != (TRACE, "true"))
    if flags == case.options.flags:
        return range(0)
    untraced = replace(case, options=replace(case.options, flags=flags))
    if judge_build(target, untraced, target.contract(untraced.options)).status != Status.PASS:
        return range(0)
    index = next((index for index in range(len(trace)) if TRACED_CALL in trace.text(index)), None)
    return range(0) if index is None else range(index, index + 1)
