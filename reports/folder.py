"""Reads a campaign folder, which may be damaged or a stranger's."""

import json
import re
from pathlib import Path
from types import UnionType
from typing import Any, Literal, NotRequired, Union, cast, get_args, get_origin, is_typeddict

from reports.records import (
    DETAILS_FILE,
    FINDINGS_FOLDER,
    FORMAT,
    REPRO_FILE,
    SUMMARY_FILE,
    WITHIN_LIMIT,
    Details,
    FindingEntry,
    Summary,
)

_LARGEST_NUMBER = 2**64
_SIGNATURE_LINE = re.compile(r"^// signature: (.*)", re.MULTILINE)
_SIGNATURE = re.compile(r"(?P<kind>\S+) in (?P<pass>[^\s:/]+)")
_OP_LINE = re.compile(r"^ *%\S+ = ", re.MULTILINE)


class FolderError(Exception):
    """A campaign folder cannot be read. The message names the file and the cause."""


class LostFileError(FolderError):
    """A file is missing or damaged. If it is a finding's, the rest of the folder is still good."""


def campaigns_in(folder: Path) -> list[Path]:
    """The folder itself, or the campaigns directly inside it, such as the shards that CI has gathered."""
    inside = [] if (folder / SUMMARY_FILE).exists() else sorted(folder.glob(f"*/{SUMMARY_FILE}"))
    return [path.parent for path in inside] or [folder]


def read_summary(folder: Path) -> Summary:
    """Reads the summary, and adds findings that are on disk but not yet listed in it. Their count is 0."""
    path = folder / SUMMARY_FILE
    if not folder.is_dir():
        raise FolderError(f"{folder} is not a folder" if folder.exists() else f"there is no folder {folder}")
    if not path.exists():
        raise FolderError(f"{folder} is not a campaign folder: it has no {SUMMARY_FILE}")
    data = _read_json(path)
    if not isinstance(data, dict) or type(data.get("format")) is not int:
        raise FolderError(f"{path} is not a campaign's summary: it has no format number")
    if data["format"] != FORMAT:
        raise FolderError(f"{path} has format {data['format']}, but this release reads format {FORMAT}")
    _check(data, Summary, f"{path} is damaged: ", "summary")
    summary = cast(Summary, data)
    if not 1 <= summary["shard"][0] <= summary["shard"][1]:
        raise FolderError(f"{path} is damaged: there is no shard {summary['shard']}")
    for name in (*summary["sources"], *(finding["repro"] for finding in summary["findings"])):
        if "\0" in name or not (folder / name).resolve().is_relative_to(folder.resolve()):
            raise FolderError(f"{path} is damaged: {name!r} lies outside the folder")
    listed = {folder / finding["repro"] for finding in summary["findings"]}
    unlisted = sorted(set(folder.glob(f"{FINDINGS_FOLDER}/*/{REPRO_FILE}")) - listed)
    summary["findings"] += filter(None, (_recovered(folder, repro) for repro in unlisted))
    return summary


def _recovered(folder: Path, repro: Path) -> FindingEntry | None:
    """Rebuilds a finding's entry from its repro, which is the first of its files to be written."""
    text = read_file(repro) if repro.is_file() and repro.resolve().is_relative_to(folder.resolve()) else ""
    signature = " ".join(_SIGNATURE_LINE.findall(text))
    if (parts := _SIGNATURE.match(signature)) is None:
        return None
    return {
        "id": repro.parent.name,
        "signature": signature,
        "kind": parts["kind"],
        "pass": parts["pass"],
        "ops": len(_OP_LINE.findall(text)),
        "count": 0,
        "first_case": 0,
        "repro": str(repro.relative_to(folder)),
        "status": WITHIN_LIMIT if parts["kind"] == "cost" else "not replayed",
        "found_seconds": 0.0,
        "shrink_seconds": 0.0,
    }


def read_details(repro: Path) -> Details:
    path = repro.with_name(DETAILS_FILE)
    data = _read_json(path)
    _check(data, Details, f"{path} is damaged: ", "finding")
    return cast(Details, data)


def read_file(path: Path) -> str:
    # A link in someone else's folder could pull one of the reader's own files into a report.
    if path.is_symlink():
        raise FolderError(f"{path} is a link, and a campaign folder holds none")
    try:
        return path.read_text(encoding="utf-8-sig", errors="replace")
    except OSError as error:
        raise LostFileError(f"{path} cannot be read: {error.strerror}") from None


def _read_json(path: Path) -> object:
    try:
        return json.loads(read_file(path))
    except json.JSONDecodeError as error:
        raise LostFileError(
            f"{path}:{error.lineno}:{error.colno}: the file is damaged: {error.msg}"
        ) from None
    except (RecursionError, ValueError) as error:
        raise LostFileError(f"{path} is damaged: {error}") from None


def _check(value: Any, hint: Any, prefix: str, place: str) -> None:
    """Raise FolderError unless JSON data has the declared type. Fields that we do not know are let be."""
    origin, args = get_origin(hint), get_args(hint)

    def require(holds: bool, expected: str) -> None:
        if not holds:
            raise LostFileError(f"{prefix}{place} must be {expected}")

    if is_typeddict(hint):
        require(isinstance(value, dict), "an object")
        for name, field in hint.__annotations__.items():
            if name in value or get_origin(field) is not NotRequired:
                require(name in value, f"an object with {name!r}")
                _check(value[name], field, prefix, f"{place}.{name}")
    elif origin is NotRequired:
        _check(value, args[0], prefix, place)
    elif origin in (UnionType, Union):
        if value is not None:
            _check(value, args[0], prefix, place)
    elif origin is Literal:
        require(value in args, f"one of {', '.join(map(repr, args))}")
    elif origin is dict:
        require(isinstance(value, dict), "an object")
        for name, item in value.items():
            _check(item, args[1], prefix, f"{place}[{name!r}]")
    elif origin in (list, tuple):
        require(isinstance(value, list), "a list")
        hints = args if origin is tuple else args * len(value)
        require(len(hints) == len(value), f"a list of {len(hints)}")
        for position, (item, item_hint) in enumerate(zip(value, hints, strict=True)):
            _check(item, item_hint, prefix, f"{place}[{position}]")
    elif hint is str:
        require(isinstance(value, str), "text")
    else:
        require(type(value) in (int, hint), "a whole number" if hint is int else "a number")
        require(0 <= value < _LARGEST_NUMBER, "at least 0 and below 2^64")
