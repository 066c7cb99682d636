"""A finding as plain data, as it travels from a worker to the campaign folder and on to the reports."""

from typing import NotRequired, TypedDict

from reports.records import Node, WrongMap


class Duplicate(TypedDict):
    """A case that hit a finding which has already been shrunk."""

    id: str
    signature: str
    first_case: int


# `files` maps names to texts: always repro.mlir; compiled.mlir, before.mlir, after.mlir, mismatch.txt,
# confirm.py and a file for each of an outside compiler's steps where there are such.
# `message` holds the pass, what went wrong and the repro, but not the replay command, which needs the folder.
# `origin` is a pass before the guilty one, after which the IR differs from the baseline's.
# A cost regression has its largest ratio as `growth`, and fails nothing if it `is_within_limit`.
Finding = TypedDict(
    "Finding",
    {
        "id": str,
        "signature": str,
        "first_case": int,
        "kind": str,
        "pass": str,
        "ops": int,
        "build": str | None,
        "message": str,
        "files": dict[str, str],
        "graph": list[Node],
        "wrong_map": WrongMap | None,
        "flaky": NotRequired[bool],
        "origin": NotRequired[str],
        "growth": NotRequired[float],
        "is_within_limit": NotRequired[bool],
        "shrink_seconds": NotRequired[float],
    },
)
