"""Any program that turns TTIR into TTNN, such as `ttmlir-opt`. Our device runs what it prints."""

import os
import shlex
import shutil
import subprocess
import time
from contextlib import suppress
from pathlib import Path

from compiler.dialects.contract import Contract
from compiler.dialects.text import print_module
from compiler.ir.graph import Module
from compiler.options import CompileOptions
from harness.targets import contracts
from harness.targets.compilers.outside import TextCompiler, Texts
from harness.targets.executors.device import Device
from harness.targets.process.diagnosis import exited, failed, hung, time_limit
from harness.targets.process.sandbox import Sandbox
from harness.targets.protocol import CompilerError, TargetError
from harness.targets.toolchain import Toolchain

STEP = "command"
_SOURCE = "case.mlir"
_MOST_OUTPUT_BYTES = 64 << 20
_WATCH_SECONDS = 0.05


class Command(TextCompiler):
    """The program finds the module on standard input, and also in a file that is its last argument."""

    dialects = ("ttir", "stablehlo")

    def __init__(self, command: str = "") -> None:
        words = _words(command)
        self._command = words if "-" in words else [*words, _SOURCE]
        self._seconds = time_limit()
        self._sandbox = Sandbox()

    def contract(self, options: CompileOptions) -> Contract:
        return contracts.TT_MLIR

    def texts(self, module: Module, options: CompileOptions) -> Texts:
        try:
            return Texts({STEP: self._output_for(print_module(module))})
        except CompilerError as error:
            return Texts(error=error.during(STEP))

    def close(self) -> None:
        self._sandbox.close()

    def _output_for(self, ttir: str) -> str:
        source, output = self._sandbox.folder / _SOURCE, self._sandbox.folder / "output"
        source.write_text(ttir)
        try:
            with source.open() as stdin, output.open("w") as stdout:
                process = self._sandbox.start(self._command, {}, stdin=stdin, stdout=stdout)
            status = self._watch(process, output)
        except OSError as error:
            raise TargetError(f"--command: {self._command[0]}: {error.strerror}") from None
        finally:
            self._sandbox.stop()
        log = self._sandbox.take_log()
        if output.stat().st_size > _MOST_OUTPUT_BYTES:
            raise failed("compiler-hang", "the output has no end", log)
        if status != 0:
            raise hung(log) if status is None else exited(status, log)
        return output.read_text(errors="replace")

    def _watch(self, process: subprocess.Popen[bytes], output: Path) -> int | None:
        """The exit status, or None once the program has had all the time or disk that it may."""
        deadline = time.monotonic() + self._seconds
        while time.monotonic() < deadline:
            if max(path.stat().st_size for path in (output, self._sandbox.log_file)) > _MOST_OUTPUT_BYTES:
                break
            with suppress(subprocess.TimeoutExpired):
                return process.wait(_WATCH_SECONDS)
        return None


def command_target(command: str = "") -> Toolchain:
    return Toolchain(Command(command), Device())


def _words(command: str) -> list[str]:
    try:
        words = shlex.split(command)
    except ValueError as error:
        raise TargetError(f"--command: {error}") from None
    if not words:
        raise TargetError(
            "--target command needs --command, like 'ttmlir-opt --ttir-to-ttnn-backend-pipeline'"
        )
    program = shutil.which(os.path.expanduser(words[0]))
    if program is None:
        raise TargetError(f"--command: there is no program '{words[0]}'")
    return [os.path.abspath(program), *map(_anchored, words[1:])]


def _anchored(word: str) -> str:
    """The program runs in a scratch folder, so a file of ours, also after a `=`, gets its full path."""
    head, equals, tail = word.rpartition("=")
    return head + equals + os.path.abspath(tail) if os.path.isfile(tail) else word
