"""Reads the text of `--command`, and fills in its placeholders for each case."""

import os
import re
import shlex
import shutil
from collections.abc import Mapping

from compiler.ir.graph import Function
from compiler.ir.mesh import Mesh
from compiler.ir.shardings import boundary, mesh_of
from compiler.options import CompileOptions
from harness.targets.compilers.tt_options import FLAGS, LEVEL, PIPELINE_NAMES, pipeline_options
from harness.targets.process.diagnosis import BuildError
from harness.targets.protocol import TargetError

EXAMPLE = "ttmlir-opt {pipeline}"
_PIPELINE = "{pipeline}"
# A shell's own `${level}` is not a placeholder.
_PLACEHOLDER = re.compile(r"(?<!\$)\{(dialect|level|mesh|options)\}")
# A value among several options, which has a dot or a slash so that `level=1` is never taken for a path.
_INNER_PATH = re.compile(r"(?<=[=@])[^\s=,{}()\"']*[./][^\s=,{}()\"']*")
_SYSTEM_DESC = "system-desc-path"
# A command starts anew for each case, so the optimiser adds less to its time than to a plugin's.
_LEVELS = (*"0" * 16, *"1" * 3, "2")
_MESHES = (*["1x1"] * 27, "1x2", "1x2", "2x2", "2x2", "2x1")
# tt-mlir's mocked Wormhole reserves 1 kB of L1, and a card 97 kB. With this share of the mock's L1, the
# optimiser plans for the default 95% of a card's.
_L1_SHARE = "0.887"


class CommandLine:
    """Campaigns vary only what the command has a placeholder for. `{pipeline}` stands for all four."""

    def __init__(self, command: str) -> None:
        self._words = command_words(command, "command", EXAMPLE)
        self.program = self._words[0]
        pipelines = [word for word in self._words if word.partition("=")[0] == _PIPELINE]
        if len(pipelines) > 1 or any(_PIPELINE in word for word in self._words if word not in pipelines):
            raise TargetError(f"--command: {_PIPELINE} must be a word of its own, once, as in '{EXAMPLE}'")
        self._pipeline = next(iter(pipelines), None)
        self._own_options = _options_in(pipelines[0].partition("=")[2]) if pipelines else {}
        self._named = {name for word in self._words for name in _PLACEHOLDER.findall(word)}

    @property
    def has_pipeline(self) -> bool:
        return self._pipeline is not None

    @property
    def has_placeholders(self) -> bool:
        return self.has_pipeline or bool(self._named)

    def takes(self, placeholder: str) -> bool:
        return self.has_pipeline or placeholder in self._named

    @property
    def takes_stablehlo(self) -> bool:
        imports = any(word.startswith("-") and "stablehlo" in word for word in self._words)
        return imports or self.takes("dialect")

    @property
    def choices(self) -> dict[str, tuple[str, ...]]:
        """The options to draw, without those that the user has set after `{pipeline}=`."""
        levels = {LEVEL: _LEVELS} if self.takes("level") or self.takes("options") else {}
        drawn = levels | (FLAGS if self.takes("options") else {})
        return {name: each for name, each in drawn.items() if PIPELINE_NAMES[name] not in self._own_options}

    @property
    def meshes(self) -> tuple[str, ...]:
        # A system descriptor fixes the number of chips, which we cannot read from it.
        is_free = self.takes("mesh") and not any(_SYSTEM_DESC in word for word in self._words)
        return _MESHES if is_free else ("1x1",)

    @property
    def plans_for_a_card(self) -> bool:
        """Whether we tell the optimiser how much L1 a real Wormhole has."""
        chosen = {_SYSTEM_DESC, "mock-system-desc-arch", "tensor-l1-usage-cap"}
        return self.has_pipeline and chosen.isdisjoint(self._own_options)

    def level(self, options: CompileOptions) -> int:
        """The level at which the command compiles, as far as we know it."""
        own = self._own_options.get(PIPELINE_NAMES[LEVEL], "")
        return int(own) if own.isdecimal() else options.optimization_level if LEVEL in self.choices else 0

    def words(self, source: Function, options: CompileOptions) -> list[str]:
        """The command for one case. `source` is the function as the command gets it."""
        mesh = mesh_of(source) or Mesh()
        settings = pipeline_options(options)
        if mesh.size > 1:
            settings["mesh-shape"] = ",".join(map(str, mesh.grid.shape))
        values = {
            "dialect": source.dialect,
            "level": str(options.optimization_level),
            "mesh": str(mesh),
            "options": _joined(settings),
        }
        words = []
        for word in self._words:
            if word != self._pipeline:
                words.append(_PLACEHOLDER.sub(lambda found: values[found[1]], word))
                continue
            if self.plans_for_a_card and self.level(options):
                settings["tensor-l1-usage-cap"] = _L1_SHARE
            words += _importing(source) if source.dialect == "stablehlo" else []
            words.append(f"--ttir-to-ttnn-runtime-pipeline={_joined(settings | self._own_options)}")
        return words


def _importing(source: Function) -> list[str]:
    """The two pipelines that tt-xla runs on StableHLO, without the fallback to the CPU."""
    # As in tt-xla, a result stays in shards if it has a sharding, or if there is no mesh.
    kept = [op is not None or mesh_of(source) is None for op in boundary(source).results]
    presharded = f"=result-presharded={','.join(str(int(each)) for each in kept)}" if kept else ""
    return [f"--stablehlo-pipeline{presharded}", "--stablehlo-to-ttir-pipeline=enable-cpu-fallback=false"]


def _joined(settings: Mapping[str, str]) -> str:
    # MLIR splits a pipeline's options at spaces outside quotes.
    return " ".join(
        f'{name}="{text}"' if " " in text else f"{name}={text}" for name, text in settings.items()
    )


def _options_in(text: str) -> dict[str, str]:
    pairs = (word.partition("=") for word in _split(text))
    return {name: value if equals else "true" for name, equals, value in pairs}


def _split(text: str) -> list[str]:
    try:
        return shlex.split(text)
    except ValueError as error:
        raise TargetError(f"--command: {error}") from None


def command_words(command: str, target: str, example: str) -> list[str]:
    """The words of a command, with the program and the paths made absolute."""
    words = _split(command)
    if not words:
        raise TargetError(f"--target {target} needs --command, like '{example}'")
    program = shutil.which(os.path.expanduser(words[0]))
    if program is None:
        raise BuildError(f"--command: there is no program '{words[0]}'")
    return [os.path.abspath(program), *map(_anchored, words[1:])]


def _anchored(word: str) -> str:
    """Makes the paths in a word absolute, because the program runs in a scratch folder."""
    holds_options = re.match(r"(--?[\w-]*pipeline|\{pipeline\})=", word) is not None

    def absolute(path: str) -> str:
        if not os.path.isfile(path) and not ("/" in path and os.path.isdir(path)):
            return path
        path = os.path.abspath(path)
        return f'"{path}"' if holds_options and " " in path else path

    head, equals, tail = word.rpartition("=")
    # The last value may be a file of any name.
    is_last_a_path = os.path.exists(tail) and not (equals and tail.isdecimal())
    rest, last = (head + equals, absolute(tail)) if is_last_a_path else (word, "")
    return _INNER_PATH.sub(lambda found: absolute(found[0]), rest) + last
