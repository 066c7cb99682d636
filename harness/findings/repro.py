"""`repro.mlir`: valid TTIR or StableHLO whose leading comments hold all that a replay needs."""

import re
import textwrap
from dataclasses import dataclass

import numpy as np

from compiler.dialects.pairs import paired_type
from compiler.dialects.text import parse_module, print_module, unrefined_text
from compiler.ir.errors import InvalidError
from compiler.ir.locations import Location
from compiler.ir.syntax.literals import rounded
from compiler.ir.types import Array, TensorType, as_pairs, from_pairs
from compiler.options import CompileOptions
from harness.generators.case import Call, Case

# A repro has format 2 only if it has later calls. A release that knows only format 1 then refuses it, and
# does not silently ignore the calls. One of format 3 has no inputs, and runs without values.
FORMATS = (1, 2, 3)
_WITHOUT_VALUES = 3

_TITLE = re.compile(r"^[^\S\n]*//[^\S\n]*tilefuzz repro, format (\d{1,9})[^\S\n]*$", re.MULTILINE)
_FIELD = re.compile(r"\s*//\s*(target|fault|build|signature|options|extents|calls|(?:call\d+\.)?arg\d+):(.*)")
_LATER_INPUT = re.compile(r"call\d+\.arg\d+")
# Marks the end of a repro that is embedded in a bug report, a script or a campaign's output.
_END = re.compile(r"^[ \t]*(```|~~~|'''|Replay: )", re.MULTILINE)
# Header lines are short so that mail and bug trackers do not wrap them. A long field continues on another
# line with the same key.
_WIDTH = 72
_MOST_CALLS = 1000


@dataclass(frozen=True)
class Repro:
    case: Case
    target: str
    signature: str
    fault: str | None = None
    build: str | None = None


def is_repro(text: str) -> bool:
    return _TITLE.search(text) is not None


def write_repro(repro: Repro) -> str:
    case, origin = repro.case, repro.case.module.refinement
    header = {
        "signature": repro.signature,
        "target": repro.target,
        "build": repro.build,
        "fault": repro.fault,
        "options": " ".join(case.options.words()),
        "extents": " ".join(f"{name}={n}" for name, n in origin.extents.items()) if origin else None,
        **{f"arg{index}": _runs(array) for index, array in enumerate(case.inputs)},
        "calls": str(1 + len(case.later)) if case.later else None,
        **{
            f"call{number}.arg{index}": _runs(array)
            for number, call in enumerate(case.later or (), 2)
            for index, array in enumerate(call)
            if array is not None
        },
    }
    lines = [f"// tilefuzz repro, format {FORMATS[bool(case.later)] if case.has_values else _WITHOUT_VALUES}"]
    for key, value in header.items():
        parts = textwrap.wrap(
            value or "", _WIDTH - len(key) - 5, break_long_words=False, break_on_hyphens=False
        )
        lines += [f"// {key}: {part}" for part in parts]
    return "\n".join([*lines, unrefined_text(case.module) or print_module(case.module)])


def _runs(array: Array) -> str:
    """The elements in row order, a run of equal ones as `value*count`. A complex one is two numbers."""
    flat = np.ravel(array.astype(np.uint8) if array.dtype == np.bool_ else as_pairs(array))
    # Elements are compared by their bits, so that -0.0 differs from 0.0 and NaN equals NaN.
    bits = flat.view(f"u{flat.itemsize}")
    starts = np.flatnonzero(np.r_[True, bits[1:] != bits[:-1]])[: flat.size]
    runs = zip(flat[starts], np.diff(starts, append=flat.size), strict=True)
    return " ".join(f"{value!s}" if count == 1 else f"{value!s}*{count}" for value, count in runs)


def read_repro(text: str) -> Repro:
    """The repro in a text, which may hold prose around it. Raises InvalidError, with the line."""
    title = _TITLE.search(text)
    if title is None:
        raise InvalidError(
            "this is not a repro: the `// tilefuzz repro` comment is missing; try `tilefuzz check`"
        )
    start = Location(text.count("\n", 0, title.start(1)) + 1, 1)
    if int(title[1]) not in FORMATS:
        raise InvalidError(f"the repro has format {title[1]}, but this release reads formats 1 to 3", start)
    end = _END.search(text, title.end())
    text = (
        "\n" * (start.line - 1) + text[text.rfind("\n", 0, title.start(1)) + 1 : end.start() if end else None]
    )
    words: dict[str, list[str]] = {}
    places: dict[str, Location] = {}
    for number, line in enumerate(text.split("\n"), 1):
        if field := _FIELD.fullmatch(line):
            words.setdefault(field[1], []).extend(field[2].split())
            places.setdefault(field[1], Location(number, 1))
    for key in ("target", "signature"):
        if not words.get(key):
            raise InvalidError(f"the repro has no `// {key}:` line", start)
    extents = [word.partition("=") for word in words.get("extents", ())]
    if not all(re.fullmatch("[0-9]{1,9}", number) for _, _, number in extents):
        raise InvalidError("extents: expected NAME=N", places["extents"])
    module = parse_module(text, {name: int(number) for name, _, number in extents})
    key = "options"
    try:
        options = CompileOptions.from_words(words.get(key, []))
        inputs = []
        for index, arg in enumerate(module.entry.args if int(title[1]) != _WITHOUT_VALUES else ()):
            key = f"arg{index}"
            inputs.append(_read_array(words.get(key, []), arg.type))
        key = "calls"
        later = _blank_calls(words.get(key, ["1"]), len(inputs))
        for key in filter(_LATER_INPUT.fullmatch, words):
            number, index = map(int, re.findall(r"\d+", key))
            if not (2 <= number <= 1 + len(later) and index < len(inputs)):
                raise ValueError(f"there are {1 + len(later)} call(s) of {len(inputs)} argument(s)")
            later[number - 2][index] = _read_array(words[key], module.entry.args[index].type)
    except (ValueError, OverflowError) as error:
        raise InvalidError(f"{key}: {error}", places.get(key, start)) from None
    target, signature, fault, build = (
        " ".join(words.get(key, ())) for key in ("target", "signature", "fault", "build")
    )
    case = Case(module, inputs, options, later=later or None)
    return Repro(case, target, signature, fault or None, build or None)


def _blank_calls(words: list[str], arguments: int) -> tuple[Call, ...]:
    count = " ".join(words)
    if not (count.isdecimal() and 1 <= int(count) <= _MOST_CALLS):
        raise ValueError(f"{count!r} is not a number from 1 to {_MOST_CALLS}")
    return tuple([None] * arguments for _ in range(1, int(count)))


def _read_array(words: list[str], type_: TensorType) -> Array:
    if type_.dtype.part:
        return from_pairs(_read_array(words, paired_type(type_)), type_.dtype)
    runs = [word.partition("*") for word in words]
    counts = [int(count or 1) for _, _, count in runs]
    if sum(counts) != type_.size or any(count < 1 for count in counts):
        raise ValueError(f"{type_} has {type_.size} elements, but {sum(counts)} are given")
    if type_.dtype.is_float:
        # A value edited by hand may lie between two of the type's, where target and reference would differ.
        values = rounded(np.array([float(value) for value, _, _ in runs]), type_.dtype)
    else:
        values = np.array([int(value) for value, _, _ in runs], type_.dtype.carrier)
        if (values != values.astype(type_.dtype.storage).astype(values.dtype)).any():
            raise ValueError(f"a value does not fit {type_.dtype}")
    return np.repeat(values, counts).reshape(type_.shape)
