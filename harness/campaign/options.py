"""A campaign's options, in one table for `tilefuzz fuzz`, pytest's `--fuzz-` flags and `[tool.tilefuzz]`."""

import math
import tomllib
from argparse import ArgumentTypeError, Namespace
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from compiler.options import OPTIMIZATION_LEVELS
from harness.judging.fatal_failures import DEFAULT_CASE_TIMEOUT
from harness.targets.protocol import TargetSpec
from harness.usage.arguments import (
    BASELINE_OPTION_HELP,
    COST_LIMIT_HELP,
    EXECUTOR_HELP,
    TARGET_HELP,
    TTNN_PYTHON_HELP,
    executor_name,
    mesh_text,
    positive_int,
    ratio,
    setting,
    target_spec,
)
from harness.usage.status import UsageError

OPTION_PREFIX = "fuzz-"
DEFAULT_SECONDS = 30.0
DEFAULT_PARENT = Path("tilefuzz-out")
DEFAULT_KNOWN = Path("known-findings.toml")

# The options that were given, by their names in OPTIONS.
GivenOptions = dict[str, Any]


def seconds(text: str) -> float:
    try:
        if 0 < float(text) < math.inf:
            return float(text)
    except ValueError:
        pass
    raise ArgumentTypeError(f"{text!r} is not a positive number of seconds")


def _seed(text: str) -> int:
    if not text.isdecimal() or int(text) >= 2**64:
        raise ArgumentTypeError(f"{text!r} is not a whole number from 0 to 2^64 - 1")
    return int(text)


def _level(text: str) -> int:
    if not text.isdecimal() or int(text) not in OPTIMIZATION_LEVELS:
        raise ArgumentTypeError(f"{text!r} is not one of {', '.join(map(str, OPTIMIZATION_LEVELS))}")
    return int(text)


def _shard(text: str) -> tuple[int, int]:
    index, _, count = text.partition("/")
    if not (index.isdecimal() and count.isdecimal() and int(index) <= int(count) > 0):
        raise ArgumentTypeError(f"{text!r} is not a shard such as 2/4")
    # Some CI systems count their jobs from 0: shard 0 is shard N.
    return int(index) or int(count), int(count)


def worker_count(text: str) -> str:
    if not (text.isdecimal() or text in ("auto", "logical")):
        raise ArgumentTypeError(f"{text!r} is not a whole number, 'auto' or 'logical'")
    return text


class Option(NamedTuple):
    """One campaign option.

    `parse` is None for a flag. Only `stored` options may be set in pyproject.toml. The `short` form exists
    for `tilefuzz fuzz` but not under pytest.
    """

    help: str
    metavar: str | None = None
    parse: Callable[[str], Any] | None = None
    many: bool = False
    stored: bool = True
    short: str | None = None


OPTIONS = {
    "target": Option(TARGET_HELP, "T", str),
    "fault": Option("switch on known bugs of the built-in target, as a,b", "NAME", str),
    "no-fault": Option("switch off the fault of a resumed campaign or a repro, as a fix would", stored=False),
    "command": Option(
        "a program that prints TTNN, or StableHLO with --target stablehlo-opt", "CMD", str, stored=False
    ),
    "plugin": Option("for the tt-mlir target: the PJRT plugin to load", "FILE", str, stored=False),
    "executor": Option(EXECUTOR_HELP, "NAME", executor_name, stored=False),
    "ttnn-python": Option(TTNN_PYTHON_HELP, "PATH", str, stored=False),
    "baseline-target": Option("the build to compare with; what fails there too is no regression", "T", str),
    "baseline-fault": Option("as --fault, for the baseline", "NAME", str),
    "baseline-command": Option("as --command, for the baseline", "CMD", str, stored=False),
    "baseline-plugin": Option("as --plugin, for the baseline", "FILE", str, stored=False),
    "baseline-option": Option(BASELINE_OPTION_HELP, "NAME=VALUE", setting, many=True),
    "cost-limit": Option(COST_LIMIT_HELP, "RATIO", ratio),
    "optimization-level": Option("compile at this level only", "N", _level, short="-O"),
    "option": Option(
        "pin an option of the compiler, which is otherwise random", "NAME=VALUE", setting, many=True
    ),
    "mesh": Option("shard every program over this mesh of chips", "RxC", mesh_text),
    "time": Option(
        f"search this long (default: {DEFAULT_SECONDS:g}, unless cases are given)", "SECONDS", seconds
    ),
    "cases": Option("run this many cases, over all shards", "N", positive_int),
    "seed": Option("decides the cases (default: a new one)", "N", _seed),
    "family": Option("generate only this family of programs", "F", str),
    "max-ops": Option("the most ops in a program", "N", positive_int),
    "from": Option(
        "draw programs from the subgraphs of these TTIR or StableHLO files, or folders of them",
        "FILE",
        Path,
        many=True,
    ),
    "op": Option("aim at programs with this op, named with or without its dialect", "NAME", str, many=True),
    "dtype": Option("aim at programs with this element type", "T", str, many=True),
    "pass": Option("aim at programs that make this pass, or PASS/RULE, fire", "NAME", str, many=True),
    "diff": Option(
        "aim at what this unified diff of the compiler touches; - is standard input",
        "FILE",
        Path,
        stored=False,
    ),
    "stop-on-first": Option("stop at the first new finding"),
    "out": Option(f"the campaign folder (default: a new one in {DEFAULT_PARENT})", "DIR", Path),
    "resume": Option("continue the campaign in the folder, replaying its findings first", stored=False),
    "shard": Option("run the I-th of N equal parts of the campaign", "I/N", _shard, stored=False),
    "known-findings": Option(
        f"accepted findings, which do not fail the campaign (default: {DEFAULT_KNOWN})", "FILE", Path
    ),
    "no-shipped-findings": Option("do not accept the findings that ship for the target's build"),
    "case-timeout": Option(
        f"replace a worker that is silent this long (default: {DEFAULT_CASE_TIMEOUT:g})", "SECONDS", seconds
    ),
}
_SETTINGS = {**OPTIONS, "workers": Option("as -n", "N", worker_count)}


def add_options(add: Callable[..., object], prefix: str = "") -> None:
    """`add` is argparse's `add_argument` or pytest's `addoption`."""
    for name, option in OPTIONS.items():
        form: dict[str, Any] = {"action": "store_true"}
        if option.parse is not None:
            form = {"type": option.parse, "metavar": option.metavar}
        if option.many:
            # Under pytest a list of files would swallow the paths of the tests, so the flag is repeated.
            form |= {"action": "append"} if prefix else {"action": "extend", "nargs": "+"}
        short = [option.short] if option.short and not prefix else []
        add(*short, f"--{prefix}{name}", dest=prefix + name, default=None, help=option.help, **form)


def given_options(parsed: object, prefix: str = "") -> GivenOptions:
    values = {name: getattr(parsed, prefix + name) for name in OPTIONS}
    return {name: value for name, value in values.items() if value is not None}


def spec_of(options: GivenOptions) -> TargetSpec:
    return target_spec(Namespace(**{name.replace("-", "_"): value for name, value in options.items()}))


def read_settings(start: Path) -> GivenOptions:
    """`[tool.tilefuzz]` of the nearest pyproject.toml. Paths in it are relative to that file."""
    candidates = (folder / "pyproject.toml" for folder in (start, *start.parents))
    path = next(filter(Path.is_file, candidates), None)
    if path is None:
        return {}
    try:
        table = tomllib.loads(path.read_text(encoding="utf-8-sig")).get("tool", {}).get("tilefuzz", {})
        entries = {key.replace("_", "-"): value for key, value in table.items()}
    except (OSError, ValueError) as error:
        raise UsageError(f"{path}: {error}") from None
    except AttributeError:
        raise UsageError(f"{path}: [tool.tilefuzz] must be a table") from None
    settings = {}
    for name, value in entries.items():
        try:
            settings[name] = _setting(name, value, path.parent)
        except ArgumentTypeError as error:
            raise UsageError(f"{path}: [tool.tilefuzz] {name!r}: {error}") from None
    return settings


def _setting(name: str, value: object, base: Path) -> object:
    option = _SETTINGS.get(name)
    if option is None:
        allowed = ", ".join(name for name, option in _SETTINGS.items() if option.stored)
        raise ArgumentTypeError(f"there is no such setting; choose from {allowed}")
    if not option.stored:
        raise ArgumentTypeError(f"a file may not set this; give --{name} on the command line")
    if option.parse is None:
        if not isinstance(value, bool):
            raise ArgumentTypeError("must be true or false")
        return value
    items = value if option.many and isinstance(value, list) else [value]
    if any(type(item) not in (str, int, float) for item in items):
        raise ArgumentTypeError("must be text or a number")
    parsed = [base / str(item) if option.parse is Path else option.parse(str(item)) for item in items]
    return parsed if option.many else parsed[0]
