"""The verdict on one function of a file."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from compiler.ir.graph import Module, Value
from compiler.options import CompileOptions
from compiler.pipeline import chip_for
from device.executor import Violation, execute
from device.profiles import PROFILES
from harness.generators.case import Case
from harness.generators.given.inputs import BUDGET, input_sets, work
from harness.generators.given.windows import DEEP, Window, computing_ops, windows
from harness.judging.blame import diagnose
from harness.judging.verdict import judge
from harness.targets.protocol import Failure, Target


class Outcome(NamedTuple):
    """`checked` is the share of elements whose bounds could show an error. A finding has a `case`."""

    status: str
    checked: float = 0.0
    message: str = ""
    case: Case | None = None


def listed(failures: Iterable[Failure]) -> str:
    return "\n".join(f"{failure.kind}: {failure.message}" for failure in failures)


def passed(checked: float) -> Outcome:
    if checked:
        return Outcome("pass", checked)
    return Outcome(
        "unchecked", 0.0, "on every input tried, the results are undefined or their bounds too wide"
    )


def without_layouts(module: Module) -> Module:
    """TTIR from the middle of a pipeline, as a source again."""
    source = module.clone()
    for function in source.functions:
        for value in (*function.args, *(result for op in function.ops for result in op.results)):
            value.type = value.type.with_layout(None)
        function.result_types = [value.type for value in function.returns]
    return source


def _with_empties_as_arguments(module: Module) -> Module:
    """An `empty` tensor that is read may hold anything, so the program must be right for inputs there too."""
    function = module.entry.clone()
    read = (*(value for op in function.ops for value in op.operands), *function.returns)
    empties = [value for value in read if value.producer and "empty" in value.producer.definition.traits]
    if not empties:
        return module
    arguments = {value: Value(value.type) for value in empties}
    for op in function.ops:
        op.operands = [arguments.get(value, value) for value in op.operands]
    function.returns = [arguments.get(value, value) for value in function.returns]
    function.args += arguments.values()
    return replace(module, functions=[function])


def check_ttnn(module: Module, options: CompileOptions, *, is_lit_test: bool = False) -> Outcome:
    """A dry run that lists every violation. Raises UnsupportedError for what the device lacks.

    A lit test that frees nothing is written for passes that come before deallocation, and so cannot leak yet.
    """
    violations = execute(module, None, PROFILES[options.profile], chip_for(module, options)).violations
    if is_lit_test and all(op.name != "ttnn.deallocate" for op in module.entry.ops):
        violations = [violation for violation in violations if violation.kind != "leak"]
    if violations:
        return Outcome("finding", message="\n".join(map(_with_line, violations)))
    return Outcome("pass", message=f"keeps the rules of {options.profile}; values need a TTIR source")


def _with_line(violation: Violation) -> str:
    location = violation.op and violation.op.location
    return f"{f'line {location.line}: ' if location else ''}{violation.kind}: {violation.message}"


def check_ttir(target: Target, module: Module, options: CompileOptions, seed: int = 0) -> Outcome:
    """Diff-check the entry function whole, and then window by window."""
    module = _with_empties_as_arguments(module)
    function = module.entry
    whole = check_whole(target, module, options, seed)
    depth, is_cheap = len(computing_ops(function)), work(function) < BUDGET
    if whole.status not in ("pass", "unchecked") or depth < 2:
        return whole
    if depth <= DEEP and whole.checked > 0.9 and not is_cheap:
        return whole
    parts, shares = list(windows(function, fusible=is_cheap)), []
    for window in parts:
        part = replace(module, functions=[window.function])
        outcome = check_whole(target, part, options, seed, BUDGET // len(parts))
        if outcome.status == "finding":
            return outcome._replace(message=f"{outcome.message}\n{_place(window)}")
        shares.append(outcome.checked)
    return passed(max(whole.checked, sum(shares) / len(shares))) if depth > DEEP and shares else whole


def check_whole(
    target: Target, module: Module, options: CompileOptions, seed: int, budget: int = BUDGET
) -> Outcome:
    """The share that counts is that of the input class which suits the function best."""
    best, is_costly = 0.0, work(module.entry) > 2 * budget
    for inputs in input_sets(module.entry, target.contract(options), seed, budget):
        case = Case(module, inputs, options)
        verdict = judge(target, case)
        share = verdict.checked / verdict.elements if verdict.elements else float(verdict.status == "pass")
        if verdict.status == "unsupported":
            return Outcome("unsupported", message=verdict.message)
        if verdict.status == "finding":
            message = f"{listed(verdict.failures)}\nguilty pass: {diagnose(target, case, verdict).step}"
            return Outcome("finding", share, message, case)
        best = max(best, share)
        # A second class is worth a long wait only if nothing is checked yet, and windows will not help.
        if is_costly and (best or len(computing_ops(module.entry)) > DEEP):
            break
    return passed(best)


def _place(window: Window) -> str:
    first, last = window.first.location, window.last.location
    lines = f" (lines {first.line} to {last.line})" if first and last else ""
    return f"in the window from {window.first.name} to {window.last.name}{lines}, compiled alone"
