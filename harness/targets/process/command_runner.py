"""Runs a user's `*-opt` program once for each module, within limits on its time and its output."""

import re
import subprocess
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from harness.targets.process.diagnosis import BuildError, exited, failed, first_error, hung, is_overdue
from harness.targets.process.ir_dumps import Dump, split_dumps
from harness.targets.process.sandbox import Sandbox
from harness.targets.protocol import CompilerError, FailureKind

STEP = "command"
_SOURCE = "case.mlir"
_DUMPING = (
    *("--mlir-print-ir-before-all", "--mlir-print-ir-after-all", "--mlir-print-ir-after-change"),
    *("--mlir-print-ir-module-scope", "--mlir-disable-threading"),
)
_MOST_OUTPUT_BYTES = 64 << 20
_WATCH_SECONDS = 0.05
# How the messages of MLIR's parser and verifier begin.
_PARSER_SAYS = re.compile(
    r"custom op |Dialect .* not found|unregistered |operation being parsed|(un)?expected |undefined symbol"
    r"|use of (undeclared|value)|unknown (attribute|type|key)|failed to parse|[Ii]nvalid (prop|attr)"
)
_ABOUT_OP = re.compile(r"'(\w+\.[\w.]+)' op ")


class Run(NamedTuple):
    """`output` is what the program printed, or why it gave nothing. `status` is None if it was stopped."""

    output: str | CompilerError
    status: int | None
    log: str
    dumps: list[Dump]

    @property
    def is_syntax_error(self) -> bool:
        return self.status == 1 and _PARSER_SAYS.match(first_error(self.log)) is not None

    def may_not_have_parsed(self, text: str) -> bool:
        """Whether the run ended in an error that could come from reading `text`, before any pass."""
        failure = self.output.failure if isinstance(self.output, CompilerError) else None
        if failure is None or failure.kind != FailureKind.VERIFIER_ERROR:
            return False
        op = _ABOUT_OP.match(error := first_error(self.log))
        return op[1] in text if op else _PARSER_SAYS.match(error) is not None


class CommandRunner:
    """The program finds the module on standard input, and as its last argument unless one is `-`."""

    def __init__(self) -> None:
        self._sandbox = Sandbox()
        self.folder = self._sandbox.folder
        self.environment: Mapping[str, str] = {}

    def run(self, words: Sequence[str], text: str, seconds: float, *, dumping: bool = False) -> Run:
        words = [*words, *[_SOURCE] * ("-" not in words), *_DUMPING * dumping]
        source, output = self.folder / _SOURCE, self.folder / "output"
        source.write_text(text)
        try:
            with source.open() as stdin, output.open("w") as stdout:
                process = self._sandbox.start(words, self.environment, stdin=stdin, stdout=stdout)
            status = self._watch(process, output, seconds)
        except OSError as refusal:
            raise BuildError(f"--command: {words[0]}: {refusal.strerror}") from None
        finally:
            self._sandbox.stop()
        flooded = self._flooded(output)
        log = self._sandbox.take_log()
        if flooded:
            return Run(failed(FailureKind.HANG, flooded, log).during(STEP), None, log, [])
        dumps = split_dumps(log) if dumping else []
        if status == 0:
            return Run(output.read_text(errors="replace"), status, log, dumps)
        return Run((hung(log) if status is None else exited(status, log)).during(STEP), status, log, dumps)

    def close(self) -> None:
        self._sandbox.close()

    def _watch(self, process: subprocess.Popen[bytes], output: Path, seconds: float) -> int | None:
        """The exit status, or None if the program exceeds the time limit or the limit on its output."""
        since = time.monotonic()
        while not is_overdue(since, seconds) and not self._flooded(output):
            with suppress(subprocess.TimeoutExpired):
                return process.wait(_WATCH_SECONDS)
        return None

    def _flooded(self, output: Path) -> str | None:
        if output.stat().st_size > _MOST_OUTPUT_BYTES:
            return "the output has no end"
        if self._sandbox.log_file.stat().st_size > _MOST_OUTPUT_BYTES:
            return "too much output on stderr"
        return None
