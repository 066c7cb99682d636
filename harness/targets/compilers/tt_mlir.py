"""The real tt-mlir, inside a PJRT plugin on a mocked card. Our device runs the TTNN that it makes."""

import hashlib
import os
import re
import shutil
from importlib import metadata
from pathlib import Path

from compiler.dialects.contract import Contract
from compiler.ir.graph import Module
from compiler.options import CompileOptions
from harness.targets import contracts
from harness.targets.compilers.as_jax_sends import without_chlo
from harness.targets.compilers.compiler import Compilation
from harness.targets.compilers.outside import Printed, TtnnPrinter
from harness.targets.dumps import split_dumps
from harness.targets.executors.device import Device
from harness.targets.process.diagnosis import first_error, time_limit, unread
from harness.targets.process.inside.plugin import BUILT
from harness.targets.process.worker import Worker
from harness.targets.protocol import CompilerError, Coverage, Stage, TargetError
from harness.targets.stablehlo.export import export
from harness.targets.toolchain import Toolchain

_PACKAGE = "jax-tt-plugin"
_EXPORTS = "exports"
# The steps that end in a file which the plugin writes, by that file's name.
_STEPS = {"ttir": "stablehlo-to-ttir", "ttnn": "ttir-to-ttnn"}
_LAST_STEP = "ttnn-to-flatbuffer"
# A fifth of the time to read the IR, and of no use to anyone.
_LOCATIONS = re.compile(r'^#loc\d* = .*\n| loc\((?:#loc\d*|unknown|"-":\d+:\d+)\)', re.MULTILINE)
_UNREAD = "Failed to create VHLO module"
_DUMPING = {"TTXLA_LOGGER_LEVEL": "VERBOSE"}
# The optimiser and the dumps each make a compilation this much slower.
_SLOWDOWN = 20
# Each takes 50 kB of disk.
_MOST_KERNELS = 4000

_UNSET = "default"
_BLOCK_FLOATS = ("bfp_bf8", "bfp_bf4")


def _mostly_unset(*values: str, times: int = 7) -> tuple[str, ...]:
    return (*(_UNSET,) * times * len(values), *values)


# A case takes five times as long at level 1 as at level 0, and fifty times at level 2.
_OPTIONS = {
    "optimization_level": (*"0" * 187, *"1" * 12, "2"),
    "enable_const_eval": (*_mostly_unset("false"), "true"),
    "enable_trace": (*_mostly_unset("true", times=15), "false"),
    "experimental_weight_dtype": _mostly_unset(*_BLOCK_FLOATS, times=15),
    "experimental-kv-cache-dtype": _mostly_unset(*_BLOCK_FLOATS, times=15),
    "math_fidelity": _mostly_unset("lofi", "hifi2", "hifi3", "hifi4", "ttnn_default"),
    "fp32_dest_acc_en": _mostly_unset("true", "false"),
    "experimental_enable_permute_matmul_fusion": (*_mostly_unset("false"), "true"),
    "experimental_enable_fusing_conv2d_with_multiply_pattern": (*_mostly_unset("true", times=2), "false"),
    "experimental-enable-dram-space-saving-optimization": (*_mostly_unset("true"), "false"),
}


class TtMlir(TtnnPrinter):
    dialects = fuzzed_dialects = ("ttir", "stablehlo")
    writes_in_place = False
    options = _OPTIONS
    build: str

    def __init__(self, plugin: str | None = None) -> None:
        library, self.build = _packaged_plugin() if plugin is None else _own_plugin(Path(plugin))
        self._seconds = time_limit()
        self._environment: dict[str, str] = {}
        cache = _cache_folder(self.build)
        self._worker = Worker("harness.targets.process.inside.plugin", str(library), str(cache))
        try:
            self._worker.ask(self._seconds, self._environment, None, {})
        except CompilerError as error:
            self.close()
            raise TargetError(f"the compiler does not start: {error}") from None

    def contract(self, options: CompileOptions) -> Contract:
        return contracts.TT_PLUGIN

    def compile(self, module: Module, options: CompileOptions) -> Compilation[Module]:
        compilation = super().compile(module, options)
        lossy = [name for name, value in options.flags if value in _BLOCK_FLOATS]
        if lossy and isinstance(compilation.program, Module) and _has_block_float(compilation.program):
            compilation.unchecked = f"no contract bounds what {lossy[0]} loses"
        return compilation

    def source(self, module: Module, options: CompileOptions) -> Module:
        return export(module.entry, options.spelling, for_tt=True).module

    def given(self, module: Module, options: CompileOptions) -> tuple[str, Coverage]:
        exported = export(module.entry, options.spelling, for_tt=True)
        return without_chlo(exported.text), exported.coverage

    def printed(self, text: str, options: CompileOptions, *, dumping: bool = False) -> Printed:
        environment = _DUMPING if dumping else {}
        if environment != self._environment:
            self._environment = environment
            self._worker.renew()
        level = options.optimization_level
        # Upstream would have the CPU evaluate constants, in code that our device cannot run.
        flags = {
            "export_path": _EXPORTS,
            "optimization_level": str(level),
            "enable_const_eval_on_cpu": "false",
        }
        flags |= {name: value for name, value in options.flags if value != _UNSET}
        printed = Printed()
        try:
            self._worker.ask(self._seconds * (_SLOWDOWN if level or dumping else 1), environment, text, flags)
        except CompilerError as error:
            printed.error = unread(self._worker.log) if _UNREAD in self._worker.log else error
        if level:
            self._limit_kernels()
        printed.texts = self._take_exports()
        printed.dumps = split_dumps(self._worker.log)
        if printed.error is not None:
            printed.error.during(
                next((step for step in _STEPS.values() if step not in printed.texts), _LAST_STEP)
            )
        elif not self.lowered(printed):
            raise TargetError(f"{self.build} compiles, but writes no TTNN for the option export_path")
        return printed

    def first_stages(self, text: str) -> list[Stage]:
        return [Stage("export", text)]

    def lowered(self, printed: Printed) -> bool:
        return _STEPS["ttnn"] in printed.texts

    def objection_to(self, text: str) -> str | None:
        """What the real parser and verifier say against a module, in any dialect that they know."""
        error = self.printed(text, CompileOptions()).error
        return first_error(self._worker.log) if error is not None and error.our_mistake else None

    def close(self) -> None:
        self._worker.close()

    def _limit_kernels(self) -> None:
        folders = list((self._worker.folder / BUILT).glob("*/kernels/*"))
        if sum(len(os.listdir(folder)) for folder in folders) > _MOST_KERNELS:
            # The process remembers what it has built.
            self._worker.renew()
            for folder in folders:
                shutil.rmtree(folder)

    def _take_exports(self) -> dict[str, str]:
        texts = {}
        # Each is named for its stage and the time. The binary lies among them.
        for path in sorted((self._worker.folder / _EXPORTS).rglob("*.*")):
            if step := _STEPS.get(path.stem.rpartition("_")[0]):
                texts[step] = _LOCATIONS.sub("", path.read_text(errors="replace"))
            path.unlink()
        return texts


def _has_block_float(module: Module) -> bool:
    ops = (op for function in module.functions for op in function.ops)
    return any(value.dtype.is_block_float for op in ops for value in (*op.operands, *op.results))


def tt_mlir_target(plugin: str | None = None) -> Toolchain:
    compiler = TtMlir(plugin)
    return Toolchain(compiler, Device(compiler.build))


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


def _cache_folder(build: str) -> Path:
    # tt-metal puts these paths into shell commands as they are.
    name = re.sub(r"[^\w.]", "-", build)
    folder = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "tilefuzz", name).resolve()
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise TargetError(
            f"{folder}: {error.strerror}; set XDG_CACHE_HOME to a folder for the plugin"
        ) from None
    return folder
