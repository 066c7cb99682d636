"""A finding as plain data, as it travels from a worker to the campaign folder and on to the reports."""

from typing import NotRequired, TypedDict


class Node(TypedDict):
    """An argument, an op or the return of a repro. `inputs` are positions in the list of nodes."""

    label: str
    type: str
    inputs: list[int]


class WrongMap(TypedDict):
    """A result in its stored 2-D form: `planes` of `height` rows, each plane starting a new row of tiles.

    `wrong` holds the first few thousand wrong elements as (row, column), rows counted over all planes.
    """

    result: int
    planes: int
    height: int
    width: int
    wrong: list[tuple[int, int]]


class Sighting(TypedDict):
    """A case that failed in a way that has been shrunk before."""

    id: str
    signature: str
    first_case: int


# `files` maps names to texts: always repro.mlir; compiled.mlir, before.mlir, after.mlir, mismatch.txt,
# confirm.py and a file for each of an outside compiler's steps where there are such.
# `message` holds the pass, what went wrong and the repro, but not the replay command, which needs the folder.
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
        "shrink_seconds": NotRequired[float],
    },
)
