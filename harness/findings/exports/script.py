"""A finding as a script that needs only the compiler's own package, and fails while the bug is there."""

import re
from importlib import resources

import numpy as np

from compiler.ir.shardings import mesh_of
from compiler.ir.types import DType, as_pairs
from harness.findings.exports.optimisers import may_run_right, why_no_run_shows
from harness.findings.exports.ttnn_script import statements
from harness.findings.exports.wrong_ir import LAYOUT_ALIAS, ends_compilation, function_bodies
from harness.findings.signature import signature_for
from harness.judging.blame import Failing
from harness.targets import standalone
from harness.targets.compilers.flagged import FlaggedCompiler
from harness.targets.drivers.cluster import describe_cluster, partitions
from harness.targets.process.diagnosis import time_limit
from harness.targets.protocol import FailureKind
from harness.targets.registry import tools_of
from harness.targets.shipped import Tools
from harness.targets.toolchain import Toolchain
from harness.targets.ttnn_api.calls import Code, elements, invoke
from harness.usage.status import UsageError

# Such an import must come before all others.
_FUTURE = re.compile(r"^from __future__ import .*", re.MULTILINE)
_SCRIPT = """\
{about}

{imports}
from math import inf, nan
{runner}

PROGRAM = {program}
OPTIONS = {options!r}
{judgement}

if __name__ == "__main__":
{limit}    is_there = bug_is_there()
    print("The bug is there." if is_there else {unseen})
    sys.exit({status})
"""
_UNPROVEN = "A right result does not show that the bug is gone, so read the output above."

_BY_VALUES = """

def tensor(elements, shape, dtype):
    if dtype.startswith("complex"):
        # The elements are real and imaginary parts in turn.
        return tensor(elements, (*shape, 2), np.finfo(dtype).dtype.name).view(dtype)[..., 0]
    return np.resize(np.array(elements, dtype), shape)


def is_within(name, got, shape, dtype, low, high=None):
    # A runtime that does not know a type gives its bits as unsigned integers.
    is_other_type = got.dtype != dtype and got.dtype.kind not in "uV"
    if got.shape != shape or got.itemsize != np.dtype(dtype).itemsize or is_other_type:
        print(f"{{name}} is {{got.dtype}} of shape {{got.shape}}, but must be {{dtype}} of shape {{shape}}")
        return False
    # As Python's numbers, so that no 64-bit integer is rounded.
    got = got.view(dtype).ravel()
    got = (got.view(got.real.dtype) if got.dtype.kind == "c" else got).tolist()
    low, high = (end * (len(got) // len(end)) for end in (low, high or low))
    wrong = [
        (index, value, least, most)
        for index, (value, least, most) in enumerate(zip(got, low, high))
        if not (least <= value <= most or (least, most) == (-inf, inf) or (least != least and value != value))
    ]
    print(f"{{name}}: {{len(wrong)}} of {{len(got)}} elements are wrong")
    for index, value, least, most in wrong[:10]:
        print(f"  element {{index}} is {{value}}, but must be within [{{least}}, {{most}}]")
    return not wrong


def bug_is_there():
    inputs = [
{inputs}
    ]
    outputs = run(PROGRAM, inputs, OPTIONS)
    checks = [
{checks}
    ]
    return not all(checks)
"""

_BY_IR = '''# What {step} makes of the program.
WRONG = {wrong}


def bug_is_there():
    """The mocked card computes nothing, so this looks for the wrong IR among the compiler's dumps."""
    lines = re.sub({alias!r}, "#layout", dumps(PROGRAM, OPTIONS, CLUSTER)).splitlines()
    printed = "\\n".join(line.strip() for line in lines)
    is_there = all(body.strip() in printed for body in WRONG.split("\\n\\n"))
    if is_there:
        print(f"The compiler still gives:\\n{{WRONG}}")
    return is_there
'''

_BY_FAILURE = """

def bug_is_there():
    dumps(PROGRAM, OPTIONS, CLUSTER)
    return False
"""


def tools_for(target: Toolchain) -> Tools:
    return target.compiler.tools if target.compiler.tools.script else tools_of(target.spec.name)


def as_script(failing: Failing, *, on_card: bool = False) -> str:
    """Writes the script. With `on_card` it runs on a real card, and not on the simulated device.

    Raises UsageError if the target's compiler is not available as a Python package.
    """
    target, case = failing.target, failing.case
    tools = tools_for(target)
    if tools.driver is None:
        raise UsageError(f"the target {target.spec.name} has no Python package; export as lit or markdown")
    if reason := why_no_run_shows(failing):
        raise UsageError(f"no script shows this bug, as {reason}; export it as lit or markdown")
    is_mocked = target.executor.is_simulated and not on_card
    if not (is_mocked or case.has_values):
        raise UsageError("this repro is too large for values, so export it as lit or markdown")
    if mesh_of(case.module.entry) is not None and on_card:
        raise UsageError("this script would run on one device, so export a sharded repro as lit or markdown")
    runner = resources.files(standalone).joinpath(
        f"{tools.driver.rpartition('.')[2]}{'_on_card' * on_card}.py"
    )
    level = {"optimization_level": str(case.options.optimization_level)}
    is_open = may_run_right(failing)
    about = [
        str(signature_for(failing)),
        failing.verdict.message,
        f"Seen with {target.build or target.spec.name}, on {target.executor.device}.",
        f"Needs only `pip install {tools.packages}`{' and a card' * on_card}.",
        "The optimiser's output leaves a result unspecified. Exit status 3 means that this run got it right."
        if is_open
        else "Exit status 0 means that the bug is gone.",
    ]
    is_hang = failing.failure.kind == FailureKind.HANG
    opening = tools.script() if tools.script else runner.read_text(encoding="utf-8")
    imports = [
        f"import {name}" for name in ("faulthandler", "re", "sys") if f"import {name}\n" not in opening
    ]
    program = target.compiler.source_text(case.module, case.options)
    return _SCRIPT.format(
        about=quoted("\n\n".join(about) + "\n"),
        imports="\n".join([*_FUTURE.findall(opening), *imports]),
        runner=_FUTURE.sub("", opening),
        program=quoted(program),
        options=(level if case.options.optimization_level else {})
        | _flags(failing)
        | ({"command": target.spec.command} if target.spec.command else {}),
        judgement=_cluster(program) + _by_ir(failing) if is_mocked else _by_values(failing),
        unseen=f'"{_UNPROVEN}"' if is_open else '"The bug is gone."',
        status="1 if is_there else 3" if is_open else "int(is_there)",
        limit=f"    faulthandler.dump_traceback_later({4 * time_limit():g}, exit=True)\n" * is_hang,
    )


def _flags(failing: Failing) -> dict[str, str]:
    compiler, options = failing.target.compiler, failing.case.options
    if isinstance(compiler, FlaggedCompiler):
        return compiler.flags(options)
    return {name: value for name, value in options.flags if value != "default"}


def quoted(text: str) -> str:
    """A string literal that keeps the text's lines."""
    escaped = text.replace("\\", "\\\\").replace('"""', '\\"\\"\\"')
    escaped = re.sub(r"[^\n -~]", lambda found: ascii(found[0])[1:-1], escaped)
    return f'"""\\\n{escaped.rstrip()}\n"""'


def _cluster(program: str) -> str:
    return f"CLUSTER = {quoted(describe_cluster(partitions(program)))}\n"


def _by_ir(failing: Failing) -> str:
    if ends_compilation(failing):
        return _BY_FAILURE
    text = failing.text(failing.stages[-1] if failing.stages else len(failing.trace) - 1)
    wrong = "\n\n".join("\n".join(body) for body in function_bodies(LAYOUT_ALIAS.sub("#layout", text)))
    return _BY_IR.format(step=ascii(failing.step), wrong=quoted(wrong), alias=LAYOUT_ALIAS.pattern)


def _by_values(failing: Failing) -> str:
    function = failing.case.module.entry
    inputs = [
        invoke("tensor", elements(as_pairs(array)), array.shape, _numpy_name(arg.dtype))
        for arg, array in zip(function.args, failing.case.inputs, strict=True)
    ]
    # A result of the wrong shape or type has no bounds, and the script then checks just those.
    expected = failing.verdict.expected or [None] * len(function.result_types)
    checks = [
        invoke(
            "is_within",
            f"out{index}",
            Code(f"outputs[{index}]"),
            type_.shape,
            _numpy_name(type_.dtype),
            *(map(elements, bounds.ends) if bounds is not None else (Code("[-inf]"), Code("[inf]"))),
        )
        for index, (bounds, type_) in enumerate(zip(expected, function.result_types, strict=False))
        if type_.size
    ]
    return _BY_VALUES.format(inputs=_listed(inputs), checks=_listed(checks))


def _numpy_name(dtype: DType) -> str:
    return np.dtype(dtype.storage).name


def _listed(calls: list[Code]) -> str:
    return statements([f"{call}," for call in calls], 8)
