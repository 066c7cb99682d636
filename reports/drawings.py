"""The geometry of the page's pictures: a repro's graph, its wrong elements, and coverage over time."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from reports.records import MOST_MAPPED_ELEMENTS, Node, WrongMap

TILE = 32

_CHARACTER_WIDTH = 7.3
_BOX_HEIGHT, _ROW_HEIGHT, _BOX_GAP = 40, 72, 24
_MAP_PIXELS, _LARGEST_ELEMENT_PIXELS = 640, 7
_MOST_PLANES = 6
_PLOT_WIDTH, _PLOT_HEIGHT = 280, 130


class Box(NamedTuple):
    """`x` is the centre, `y` the top."""

    node: Node
    x: float
    y: float
    width: float
    height: float = _BOX_HEIGHT


class Graph(NamedTuple):
    boxes: list[Box]
    edges: list[str]
    width: float
    height: float


class Plane(NamedTuple):
    """`path` covers the wrong elements, in units of one element."""

    number: int
    path: str


class ElementMap(NamedTuple):
    """`width` and `height` are padded to whole tiles; `scale` is in pixels an element."""

    planes: list[Plane]
    planes_left_out: int
    width: int
    height: int
    scale: float
    cut_short: bool


class Plot(NamedTuple):
    """Ticks are positions with their labels."""

    lines: list[str]
    x_ticks: list[tuple[float, str]]
    y_ticks: list[tuple[float, str]]
    width: int = _PLOT_WIDTH
    height: int = _PLOT_HEIGHT


def draw_graph(nodes: Sequence[Node]) -> Graph:
    """Each node stands one row above its first user. An edge that skips rows gets a gap in each to pass."""
    inputs = [[source for source in node["inputs"] if source < index] for index, node in enumerate(nodes)]
    levels = [0] * len(nodes)
    for user in reversed(range(len(nodes))):
        for source in inputs[user]:
            levels[source] = max(levels[source], levels[user] + 1)
    top = max(levels, default=0)
    widths = [max(len(node["label"]), len(node["type"])) * _CHARACTER_WIDTH + 20 for node in nodes]
    # Rows are filled from the bottom, each in the order in which the row below reads it.
    rows: list[list[int]] = [[index for index, level in enumerate(levels) if level == 0]]
    for level in range(top):
        read = (inputs[index] if levels[index] == level else [index] for index in rows[-1])
        rows.append(list(dict.fromkeys(source for sources in read for source in sources)))

    def room(index: int, level: int) -> float:
        return (widths[index] if levels[index] == level else 0) + _BOX_GAP

    spans = [sum(room(index, level) for index in row) for level, row in enumerate(rows)]
    centres = {}
    for level, row in enumerate(rows):
        left = (max(spans) - spans[level]) / 2
        for index in row:
            centres[index, level] = round(left + room(index, level) / 2, 1)
            left += room(index, level)

    def y_of(level: int) -> int:
        return (top - level) * _ROW_HEIGHT + 2

    def bend(x: float, to_x: float, level: int) -> str:
        middle = y_of(level) - (_ROW_HEIGHT - _BOX_HEIGHT) / 2
        return f"C{x},{middle} {to_x},{middle} {to_x},{y_of(level) - 5}"

    edges = []
    for user, sources in enumerate(inputs):
        for port, source in enumerate(sources, 1):
            x = centres[source, levels[source]]
            path = f"M{x},{y_of(levels[source]) + _BOX_HEIGHT}"
            for level in range(levels[source] - 1, levels[user], -1):
                path += f"{bend(x, centres[source, level], level)}V{y_of(level) + _BOX_HEIGHT}"
                x = centres[source, level]
            end = centres[user, levels[user]] + widths[user] * (port / (len(sources) + 1) - 0.5)
            edges.append(path + bend(x, round(end, 1), levels[user]))
    boxes = [Box(node, centres[i, levels[i]], y_of(levels[i]), widths[i]) for i, node in enumerate(nodes)]
    return Graph(boxes, edges, max(spans), y_of(0) + _BOX_HEIGHT + 2)


def draw_elements(wrong_map: WrongMap) -> ElementMap:
    """Only planes with a wrong element are drawn."""
    squares: defaultdict[int, list[str]] = defaultdict(list)
    for stored_row, column in wrong_map["wrong"]:
        plane, row = divmod(stored_row, max(wrong_map["height"], 1))
        squares[plane].append(f"M{column},{row}h1v1h-1z")
    planes = [Plane(number, "".join(path)) for number, path in sorted(squares.items())]
    width, height = (
        max(math.ceil(side / TILE), 1) * TILE for side in (wrong_map["width"], wrong_map["height"])
    )
    scale = min(_MAP_PIXELS / max(width, height), _LARGEST_ELEMENT_PIXELS)
    cut_short = len(wrong_map["wrong"]) >= MOST_MAPPED_ELEMENTS
    return ElementMap(planes[:_MOST_PLANES], len(planes[_MOST_PLANES:]), width, height, scale, cut_short)


def draw_plot(series: Iterable[Sequence[tuple[float, int]]]) -> Plot:
    """Lines of (seconds, count) that start at the origin."""
    lines = [[(0.0, 0), *points] for points in series]
    x_ticks = _ticks(max(x for line in lines for x, _ in line))
    y_ticks = _ticks(max(4, *(y for line in lines for _, y in line)))

    def across(x: float) -> float:
        return round(x / x_ticks[-1] * _PLOT_WIDTH, 1)

    def up(y: float) -> float:
        return round((1 - y / y_ticks[-1]) * _PLOT_HEIGHT, 1)

    return Plot(
        [" ".join(f"{across(x)},{up(y)}" for x, y in line) for line in lines],
        [(across(x), f"{x:,g}") for x in x_ticks],
        [(up(y), f"{y:,g}") for y in y_ticks],
    )


def _ticks(largest: float) -> list[float]:
    """Round numbers from 0 to past `largest`, in at most five steps."""
    largest = max(largest, 0.01)
    power = 10.0 ** math.floor(math.log10(largest / 5))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor * 5 >= largest)
    return [step * index for index in range(math.ceil(largest / step) + 1)]
