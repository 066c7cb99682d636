"""A finding as a lit test that runs the guilty tool, and fails while the bug is there."""

import re
import shlex
from contextlib import suppress

from harness.findings.exports.optimisers import may_run_right
from harness.findings.exports.script import as_script, tools_for
from harness.findings.exports.wrong_ir import LAYOUT_ALIAS, ends_compilation, function_bodies
from harness.findings.repro import Repro, write_repro
from harness.judging.blame import Failing
from harness.targets.compilers.command import Command
from harness.targets.compilers.compiler import Detail
from harness.usage.status import UsageError

# The repro stands last, so that the test still replays.
_WITHOUT_REPRO = r"sed '/^.. tilefuzz repro/,$d' %s"
_NEXT_LINE, _ANY_LINES = "{{[[:space:]]+}}", "{{(.|[[:space:]])*}}"


def as_lit_test(failing: Failing, repro: Repro) -> str:
    target = failing.target
    tools, detail = tools_for(target), target.compiler.detail
    # A command's own text shows its crash or its invalid output, with no need for a runtime.
    needs_no_run = target.spec.command is not None and not failing.verdict.mismatches
    # The script of an unspecified result never passes, so it is no test.
    is_script = not (target.executor.is_simulated or needs_no_run or may_run_right(failing))
    if tools.driver is not None and is_script:
        # The bug may lie in the runtime, which no opt tool holds.
        with suppress(UsageError):
            script = _inert(as_script(failing))
            return f"# RUN: python3 %s\n{script}\nREPRO = r'''\n{_inert(write_repro(repro))}'''\n"
    if target.spec.command is not None:
        command, compiler = target.spec.command, target.compiler
        if isinstance(compiler, Command) and compiler.line.has_placeholders:
            words = compiler.words_for(failing.case.module, failing.case.options)
            command = shlex.join([shlex.split(command)[0], *words[1:]])
        tool = " ".join(command.splitlines()).replace("%", "%%")
        source = target.compiler.source_text(failing.case.module, failing.case.options)
        return _test(failing, repro, f"{_WITHOUT_REPRO} > %t.mlir && {tool} %t.mlir < %t.mlir", source)
    if tools.opt is not None and detail is Detail.PASSES and failing.stages:
        flags = " ".join(f"--{failing.trace.names[index]}" for index in failing.stages)
        before = failing.text(failing.stages[0] - 1)
        return _test(failing, repro, f"{_WITHOUT_REPRO} | {tools.opt} {flags}", before, failing.stages[-1])
    if tools.opt is not None and detail is Detail.RULES and failing.stages:
        passes = ",".join(failing.trace.names[: failing.stages[-1] + 1])
        flags = f"--passes {passes} {_our_flags(repro)}"
        return _test(failing, repro, f"{tools.opt} {flags} %s", "", failing.stages[-1])
    return as_replay_test(repro)


def as_replay_test(repro: Repro) -> str:
    """For a bug that no pass shows alone."""
    return f"// RUN: tilefuzz replay %s\n{_inert(write_repro(repro))}"


def _test(failing: Failing, repro: Repro, command: str, program: str, last: int | None = None) -> str:
    lines = ["// REQUIRES: opmodel"] if program and failing.case.options.optimization_level else []
    if ends_compilation(failing):
        lines.append(f"// RUN: {command} > %t")
    else:
        wrong = failing.text(len(failing.trace) - 1 if last is None else last)
        bodies = (_NEXT_LINE.join(map(_literal, body)) for body in function_bodies(wrong))
        lines += [
            f"// RUN: {command} | FileCheck %s",
            f"// The output that was wrong: {_inert(failing.verdict.message).splitlines()[0]}",
            f"// CHECK-NOT: {_ANY_LINES.join(bodies)}",
        ]
    return "\n".join([*lines, *filter(None, [_inert(program)]), _inert(write_repro(repro))])


def _our_flags(repro: Repro) -> str:
    words = [word for word in repro.case.options.words() if not word.startswith("spelling=")]
    flags = [f"--option {shlex.quote(word)}" for word in words]
    return " ".join([*flags, *([f"--fault {shlex.quote(repro.fault)}"] if repro.fault else [])])


def _literal(line: str) -> str:
    """Escapes a line for FileCheck, which treats `{{` and `[[` as its own syntax."""
    escaped = re.sub(r"[\[{](?=[\[{])|\{$", lambda found: f"{{{{\\{found[0]}}}}}", _inert(line))
    return LAYOUT_ALIAS.sub("#ttnn_layout{{[0-9]*}}", escaped)


def _inert(text: str) -> str:
    """Defuses lit and FileCheck keywords, which take effect anywhere in a file, even in a quoted message."""
    return re.sub(r"(RUN|REQUIRES|XFAIL|UNSUPPORTED|DEFINE|ALLOW_RETRIES|CHECK[-A-Z0-9]*):", r"\1 :", text)
