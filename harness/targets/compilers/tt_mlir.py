"""The real tt-mlir, inside a PJRT plugin on a mocked card. Our device runs the TTNN that it makes."""

import hashlib
import os
import re
import sys
from importlib import metadata
from pathlib import Path

from compiler.dialects.contract import Contract
from compiler.ir.errors import UnsupportedError
from compiler.ir.graph import Module
from compiler.options import CompileOptions
from harness.targets import contracts
from harness.targets.compilers.outside import TextCompiler, Texts
from harness.targets.executors.plugin_runtime import PluginRuntime
from harness.targets.process.diagnosis import time_limit
from harness.targets.process.worker import Worker
from harness.targets.protocol import CompilerError, TargetError
from harness.targets.stablehlo.export import export
from harness.targets.toolchain import Toolchain
from harness.targets.trace import Trace

_PACKAGE = "jax-tt-plugin"
_EXPORTS = "exports"
# The steps that end in a file which the plugin writes, by that file's name.
_STEPS = {"ttir": "stablehlo-to-ttir", "ttnn": "ttir-to-ttnn"}
_BOTH_STEPS = "stablehlo-to-ttnn"
_LAST_STEP = "ttnn-to-flatbuffer"
# A fifth of the time to read the IR, and of no use to anyone.
_LOCATIONS = re.compile(r'^#loc\d* = .*\n| loc\((?:#loc\d*|unknown|"-":\d+:\d+)\)', re.MULTILINE)
# The optimiser builds a kernel for each new op and shape.
_OPTIMISER_SLOWDOWN = 20


class TtMlir(TextCompiler):
    dialects = fuzzed_dialects = ("ttir", "stablehlo")

    def __init__(self, plugin: str | None = None) -> None:
        library, self.build = _packaged_plugin() if plugin is None else _own_plugin(Path(plugin))
        self._seconds = time_limit()
        cache = _cache_folder()
        started_before = cache / f"started {self.build}"
        if not started_before.exists():
            print(f"Setting up {self.build} in {cache}: this takes up to a minute, once.", file=sys.stderr)
        self._worker = Worker("harness.targets.process.inside.plugin", str(library), str(cache))
        started_before.touch()

    def contract(self, options: CompileOptions) -> Contract:
        return contracts.TT_PLUGIN

    def texts(self, module: Module, options: CompileOptions) -> Texts:
        try:
            text, coverage = export(module.entry, options.spelling, for_tt=True)
        except UnsupportedError as error:
            return Texts(error=CompilerError(str(error)))
        compilation, level = Texts({"export": text}, coverage), options.optimization_level
        try:
            self._worker.ask(self._seconds * (_OPTIMISER_SLOWDOWN if level else 1), text, level, _EXPORTS)
        except CompilerError as error:
            compilation.error = error
        compilation.texts |= self._take_exports()
        unfinished = next((step for step in _STEPS.values() if step not in compilation.texts), None)
        if compilation.error is not None:
            compilation.error.during(unfinished or _LAST_STEP)
        elif _STEPS["ttnn"] not in compilation.texts:
            raise TargetError(f"{self.build} compiles, but writes no TTNN for the option export_path")
        return compilation

    def source_text(self, module: Module, options: CompileOptions) -> str:
        return export(module.entry, options.spelling, for_tt=True).text

    def trace(self, module: Module, options: CompileOptions) -> Trace:
        stages = list(super().trace(module, options))
        if [stage.name for stage in stages[1:]] == [*_STEPS.values()] and isinstance(stages[1].program, str):
            # The TTIR has ops that we cannot evaluate, so either step may be the one that went wrong.
            stages[2] = stages[2]._replace(name=_BOTH_STEPS)
        return Trace(stages)

    def close(self) -> None:
        self._worker.close()

    def _take_exports(self) -> dict[str, str]:
        texts = {}
        # Each is named for its stage and the time. The binary lies among them.
        for path in sorted((self._worker.folder / _EXPORTS).rglob("*.*")):
            if step := _STEPS.get(path.stem.rpartition("_")[0]):
                texts[step] = _LOCATIONS.sub("", path.read_text(errors="replace"))
            path.unlink()
        return texts


def tt_mlir_target(plugin: str | None = None) -> Toolchain:
    return Toolchain(TtMlir(plugin), PluginRuntime())


def _packaged_plugin() -> tuple[Path, str]:
    package = metadata.distribution(_PACKAGE)
    return Path(str(package.locate_file("jax_plugins/libtt/libtt.so"))), f"{_PACKAGE} {package.version}"


def _own_plugin(library: Path) -> tuple[Path, str]:
    try:
        with library.open("rb") as file:
            digest = hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        raise TargetError(f"--plugin {library}: {error.strerror}") from None
    return library.resolve(), f"{library.name} {digest[:12]}"


def _cache_folder() -> Path:
    folder = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "tilefuzz", "tt-mlir").resolve()
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise TargetError(
            f"{folder}: {error.strerror}; set XDG_CACHE_HOME to a folder for the plugin"
        ) from None
    return folder
