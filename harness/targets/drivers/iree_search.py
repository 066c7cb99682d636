"""Runs `iree-compile` for the dumps that name a pass or a phase. IREE's Python API offers none."""

import re
import subprocess
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from iree.compiler.tools.binaries import find_tool

from harness.targets.drivers.linalg import UndefinedError, run_linalg

_HEADING = re.compile(r"^// -----// IR Dump Before (\S+?):? \(?([a-z][\w-]*).*\n", re.MULTILINE)
_ERROR = re.compile(r"^\S*: error: ", re.MULTILINE)


def failing_pass(program: str, flags: list[str], seconds: float) -> tuple[Any, ...]:
    """The pass that began last before the first error or the end, its input, the exit status and the log.

    The status is None for a hang. The answer is empty if the compilation succeeds.
    """
    command = [
        find_tool("iree-compile"),
        "-",
        *flags,
        "--mlir-disable-threading",
        "--mlir-print-ir-before-all",
    ]
    status: int | None = None
    try:
        done = subprocess.run(
            command, input=program.encode(), capture_output=True, timeout=seconds, check=False
        )
        status, printed = done.returncode, done.stderr
    except subprocess.TimeoutExpired as late:
        printed = late.stderr or b""
    log = printed.decode(errors="replace")
    error = _ERROR.search(log) if status is not None and status > 0 else None
    end = error.start() if error else len(log)
    if status == 0 or not (headings := list(_HEADING.finditer(log, 0, end))):
        return ()
    # An empty line ends a dump, and comes between the definitions in one only before an indented line.
    before = re.split(r"\n\n(?! )", log[headings[-1].end() : end])[0]
    return headings[-1][2], before + "\n", status, log[end if error else headings[-1].end() :]


def phases(
    program: str, flags: list[str], names: Sequence[str], inputs: list[Any]
) -> Iterator[tuple[str, Any]]:
    """For each phase its IR, and what that computes: outputs, "undefined", or None if we cannot run it."""
    with TemporaryDirectory() as folder:
        dumping = f"--compile-to={names[-1]}", f"--dump-compilation-phases-to={folder}"
        command = [find_tool("iree-compile"), "-", *flags, *dumping]
        subprocess.run(command, input=program.encode(), capture_output=True, check=False)
        paths = [next(Path(folder).glob(f"*.{name}.mlir"), None) for name in names]
        texts = [path.read_text(encoding="utf-8") for path in paths if path]
    for text in texts if len(texts) == len(names) else ():
        try:
            yield text, run_linalg(text, inputs)
        except UndefinedError:
            yield text, "undefined"
        except NotImplementedError:
            yield text, None


SEARCHES: dict[str, Callable[..., Any]] = {"failing-pass": failing_pass, "phases": phases}
