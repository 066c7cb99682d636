"""A Tenstorrent PJRT plugin on a mocked card, as seen from outside its process."""

import hashlib
import os
import re
import shutil
from importlib import metadata
from math import inf
from pathlib import Path

from harness.targets.drivers.cluster import partitions, write_cluster
from harness.targets.drivers.forks import FIRST_FORK
from harness.targets.drivers.metal import BUILT, IN_TT_MLIR, ROOT_VARIABLE, kernel_slowdown, runtime_root
from harness.targets.drivers.pjrt import LaunchTypes
from harness.targets.process.diagnosis import (
    BuildError,
    input_not_parsed,
    lacking_in_build,
    time_limit,
    with_op_name,
)
from harness.targets.process.piped_worker import PipedWorker
from harness.targets.protocol import CompilerError, TargetError

_PACKAGE = "jax-tt-plugin"
_EXPORTS = "exports"
# Locations take a fifth of the time to parse the IR, and nothing uses them, so they are removed.
_LOCATIONS = re.compile(r'^#loc\d* = .*\n| loc\((?:#loc\d*|unknown|"-":\d+:\d+)\)', re.MULTILINE)
_PARSE_FAILURE = "Failed to create VHLO module"
_PARTITIONING_FAILURE = "Failed to run stablehlo pipeline"
# With the optimiser or with dumps, the time limit grows by its own length for this many characters of input.
_CHARACTERS_PER_TIME_LIMIT = 20_000
# Each built kernel takes 50 kB of disk.
_MOST_KERNELS = 4000
# With this variable, tt-xla compiles for the system that a .ttsys file describes, and opens no device.
_SYSTEM_DESC_VARIABLE = "TT_COMPILE_ONLY_SYSTEM_DESC"
# A compilation makes and frees many small objects, and a new fork touches many pages. Larger caches of free
# blocks and huge pages make both cheaper. Other C libraries than glibc ignore the variable.
_MALLOC_TUNABLES = "glibc.malloc.tcache_count=4000:glibc.malloc.tcache_max=8192:glibc.malloc.hugetlb=1"


class _PluginWorker(PipedWorker):
    def _program(self) -> tuple[list[str], dict[str, str]]:
        command, environment = super()._program()
        return command, environment | {"GLIBC_TUNABLES": os.environ.get("GLIBC_TUNABLES", _MALLOC_TUNABLES)}


class TtPlugin:
    """`library` is a user's own build, in place of the packaged one."""

    def __init__(self, library: str | None) -> None:
        path, self.build = _packaged() if library is None else _own(Path(library))
        self._seconds = time_limit()
        settings = _system_desc() | ({} if library is None else _installation(Path(library)))
        # Such a plugin launches nothing, and has as many chips as its descriptor.
        self.is_compile_only = _SYSTEM_DESC_VARIABLE in settings
        self.worker = _PluginWorker(
            "harness.targets.drivers.plugin", str(path), str(_cache_folder(self.build)), settings
        )
        try:
            self.worker.warm_up(self._seconds, {}, None, {})
        except CompilerError as error:
            self.worker.close()
            raise BuildError(
                f"the compiler does not start: {lacking_in_build(self.worker.log + str(error)) or error}"
            ) from None

    def compile(self, text: str, options: dict[str, str], dumping: bool, most_seconds: float = inf) -> None:
        """Raises CompilerError. Either way, `take_exports` has the IR so far."""
        self._ask(text, options | {"export_path": _EXPORTS}, dumping, most_seconds=most_seconds)

    def close(self) -> None:
        self.worker.close()

    def launch(self, text: str, options: dict[str, str], signature: LaunchTypes) -> None:
        """The card computes nothing, but the runtime checks each op. Raises CompilerError if it objects."""
        try:
            self._ask(text, options, signature=signature)
        finally:
            self.worker.renew()

    def take_exports(self, *stages: str) -> dict[str, str]:
        """Those of these stages that the latest compilation reached."""
        texts = {}
        # A file's name is its stage and a timestamp. The flatbuffer is among them, and is only deleted.
        for folder, _, names in os.walk(self.worker.folder / _EXPORTS):
            for name in sorted(names):
                path = os.path.join(folder, name)
                if (stage := name.rpartition("_")[0]) in stages:
                    texts[stage] = _LOCATIONS.sub("", Path(path).read_text(errors="replace"))
                os.unlink(path)
        return texts

    def _prepare(self, chips: int, dumping: bool) -> dict[str, str]:
        """Chooses the fork for these settings, and gives the environment in which its client starts."""
        environment = {"TTXLA_LOGGER_LEVEL": "VERBOSE"} if dumping else {}
        if chips > 1:
            # A client writes its system descriptor into TMPDIR, and reads it again for each compilation.
            (folder := self.worker.folder / f"{chips}-chips").mkdir(exist_ok=True)
            environment["TMPDIR"] = str(folder)
            environment["TT_METAL_MOCK_CLUSTER_DESC_PATH"] = str(write_cluster(chips, folder))
        self.worker.fork = " ".join(environment.values()) or FIRST_FORK
        if chips > 1:
            try:
                self.worker.warm_up(self._seconds, environment, None, {})
            except CompilerError as error:
                # No program has been compiled yet, so this is not a finding.
                said = str(error).partition("\n")[0]
                raise CompilerError(f"the plugin does not start on {chips} mocked chips: {said}") from None
        return environment

    def _ask(
        self,
        text: str,
        options: dict[str, str],
        dumping: bool = False,
        signature: LaunchTypes | None = None,
        most_seconds: float = inf,
    ) -> None:
        environment = self._prepare(chips := partitions(text), dumping)
        level = int(options["optimization_level"])
        seconds = self._seconds * (1 + (level + dumping) * (1 + len(text) / _CHARACTERS_PER_TIME_LIMIT))
        if level or signature is not None:
            self._limit_kernels()
            seconds, most_seconds = seconds * kernel_slowdown(), most_seconds * kernel_slowdown()
        try:
            self.worker.ask(min(seconds, most_seconds), environment, text, options, signature)
        except CompilerError as error:
            if lacking := lacking_in_build(self.worker.log):
                raise lacking from None
            if _PARSE_FAILURE in self.worker.log:
                raise input_not_parsed(self.worker.log) from None
            if chips > 1 and _PARTITIONING_FAILURE in self.worker.log:
                raise with_op_name(error, self.worker.log, text) from None
            raise

    def _limit_kernels(self) -> None:
        folders = list((self.worker.folder / BUILT).glob("*/kernels/*"))
        if sum(len(os.listdir(folder)) for folder in folders) > _MOST_KERNELS:
            # Every fork would still believe that the deleted kernels exist.
            self.worker.retire()
            for folder in folders:
                shutil.rmtree(folder)


def _packaged() -> tuple[Path, str]:
    package = metadata.distribution(_PACKAGE)
    return Path(str(package.locate_file("jax_plugins/libtt/libtt.so"))), f"{_PACKAGE} {package.version}"


def _own(library: Path) -> tuple[Path, str]:
    try:
        with library.open("rb") as file:
            digest = hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        raise BuildError(f"--plugin {library}: {error.strerror}") from None
    return library.resolve(), f"{library.name} {digest[:12]}"


def _installation(library: Path) -> dict[str, str]:
    """The variables that tt-xla's Python package sets before it loads the plugin."""
    if (given := os.environ.get(ROOT_VARIABLE)) and not os.path.isdir(given):
        raise TargetError(f"{ROOT_VARIABLE} is '{given}', but there is no such folder")
    # A wheel has tt-metal beside the plugin. In a source tree, the package links to the built library.
    folders = library.absolute().parent, library.resolve().parent
    trees = (tree for folder in folders for tree in folder.parents)
    in_source = (tree / "third_party/tt-mlir/src/tt-mlir" / IN_TT_MLIR for tree in trees)
    root = runtime_root([*(folder / "tt-metal" for folder in folders), *in_source])
    return root | {"TT_PJRT_PLUGIN_DIR": os.path.abspath(os.environ.get("TT_PJRT_PLUGIN_DIR") or folders[0])}


def _system_desc() -> dict[str, str]:
    if (path := os.environ.get(_SYSTEM_DESC_VARIABLE)) is None:
        return {}
    if not os.path.isfile(path):
        raise TargetError(f"{_SYSTEM_DESC_VARIABLE} is '{path}', but there is no such file")
    # The plugin runs in a scratch folder.
    return {_SYSTEM_DESC_VARIABLE: os.path.abspath(path)}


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
