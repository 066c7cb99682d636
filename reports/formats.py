"""Writes tables for terminals, Markdown and spreadsheets. Whatever a name holds, it stays text."""

import csv
import io
import json
import re
import textwrap
from collections.abc import Sequence

from tabulate import tabulate

from reports.coverage import MEASURES, Share, measure, never_reached
from reports.merge import Report
from reports.records import FORMAT
from reports.tables import Cell, Table
from reports.text import printable

WIDTH = 100

_GAP = 2
_NARROWEST_COLUMN = 4
_MARKDOWN_SYNTAX = re.compile(r"[\\`*\[\]<>|&~$!@]|(?<![^\W_])_|_(?![^\W_])|(?<=:)/(?=/)|(?<=www)\.")


def cell_text(cell: Cell) -> str:
    return f"{cell:,}" if isinstance(cell, int) else printable(" ".join(str(cell).split()))


def alignments(table: Table) -> list[str]:
    return ["left" if isinstance(cell, str) else "right" for cell in table.rows[0]]


def as_text(headline: str, tables: Sequence[Table]) -> str:
    blocks = [headline]
    for table in tables:
        blocks.append("\n".join([table.title, _fitted(table), *textwrap.wrap(cell_text(table.note), WIDTH)]))
    return "\n\n".join(blocks) + "\n"


def _fitted(table: Table) -> str:
    """The table within WIDTH columns: the widest columns of text give way, and their cells wrap."""
    grid = [[cell_text(cell) for cell in row] for row in (table.headers, *table.rows)]
    aligned = alignments(table)
    widths = [max(map(len, column)) for column in zip(*grid, strict=True)]
    # tabulate makes a column two wider than its header.
    floors = [max(len(header) + 2, _NARROWEST_COLUMN) for header in grid[0]]
    widths = [min(max(pair), WIDTH) for pair in zip(widths, floors, strict=True)]
    while sum(widths) + _GAP * (len(widths) - 1) > WIDTH:
        givers = [i for i, side in enumerate(aligned) if side == "left" and widths[i] > floors[i]]
        if not givers:
            break
        widths[max(givers, key=widths.__getitem__)] -= 1
    rows = [
        [textwrap.fill(text, width, break_on_hyphens=False) for text, width in zip(row, widths, strict=True)]
        for row in grid[1:]
    ]
    return tabulate(rows, grid[0], disable_numparse=True, colalign=aligned)


def as_markdown(headline: str, tables: Sequence[Table]) -> str:
    def escaped(cell: Cell) -> str:
        return _MARKDOWN_SYNTAX.sub(r"\\\g<0>", cell_text(cell))

    blocks = [f"# {headline}"]
    for table in tables:
        headers, *rows = ([escaped(cell) for cell in row] for row in (table.headers, *table.rows))
        body = tabulate(rows, headers, "pipe", disable_numparse=True, colalign=alignments(table))
        blocks += filter(None, [f"## {table.title}", body, escaped(table.note)])
    return "\n\n".join(blocks) + "\n"


def as_csv(tables: Sequence[Table]) -> str:
    """One line for each cell, under one header. A share is a number of percent."""

    def value(cell: Cell) -> object:
        if isinstance(cell, Share):
            return round(cell.percent, 3)
        if isinstance(cell, str):
            text = cell_text(cell)
            # A spreadsheet would run these as formulas.
            return f"'{text}" if text.startswith(("=", "+", "-", "@")) else text
        return cell

    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(("table", "row", "column", "value"))
    for table in tables:
        for name, *cells in table.rows:
            for header, cell in zip(table.headers[1:], cells, strict=True):
                writer.writerow(map(value, (table.title, name, header, cell)))
    return out.getvalue()


def as_json(report: Report, comparison: Sequence[Table]) -> str:
    """The sum in the form of a summary; `seed` and `target` are null where the campaigns differ in them."""

    def common(name: str) -> object:
        values = {summary.get(name) for summary in report.campaigns.values()}
        return values.pop() if len(values) == 1 else None

    def plain(cell: Cell) -> object:
        return cell.percent if isinstance(cell, Share) else cell

    total = report.total
    data = {
        "format": FORMAT,
        "seed": common("seed"),
        "target": common("target"),
        **total,
        "percent": {name: measure(total, name).percent for name in MEASURES},
        "never_reached": {table: never_reached(total, table) for table in total["reachable"]},
        "campaigns": [
            {"folder": str(folder), **{key: value for key, value in summary.items() if key not in total}}
            for folder, summary in report.campaigns.items()
        ],
    }
    if comparison:
        data["comparison"] = {
            table.title: [dict(zip(table.headers, map(plain, row), strict=True)) for row in table.rows]
            for table in comparison
        }
    return json.dumps(data, indent=1) + "\n"
