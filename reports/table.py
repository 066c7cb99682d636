"""A table, before it has a format."""

from collections.abc import Sequence
from typing import NamedTuple

from reports.coverage import Share

Cell = str | int | Share
Row = Sequence[Cell]


class Table(NamedTuple):
    title: str
    headers: Sequence[str]
    rows: Sequence[Row]
    note: str = ""
