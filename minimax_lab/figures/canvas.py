"""A Graphviz graph on which everything is put at a given place, with y running down."""

import textwrap
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import graphviz

from minimax_lab.figures import theme
from minimax_lab.figures.figure import Figure
from minimax_lab.figures.markup import Box, cell, table, text

Point = tuple[float, float]
MARGIN = 8


SAMPLE_WIDTH = 26


class Sampled(Box):
    """A legend's entry that begins with room for a shape, since a label cannot hold one."""

    shape: dict[str, Any]


class Canvas:
    def __init__(self, width: float, height: float) -> None:
        """Nodes go between 0 and `width`, and 0 and `height`. Captions are added outside that."""
        self.width, self.height = width, height
        self.origin: Point = (0, 0)
        """Added to every place."""
        self._graph = graphviz.Digraph(
            "tree",
            comment="The places are fixed. To let dot arrange the nodes, delete layout=nop2.",
            graph_attr={
                "layout": "nop2",
                "ordering": "out",
                "bgcolor": "white",
                "pad": f"{MARGIN / 72:.3f}",
                "outputorder": "edgesfirst",
            },
            node_attr={"shape": "plain", "fontname": theme.FONT},
            edge_attr={"dir": "none", "fontname": theme.FONT},
        )

    def _at(self, point: Point) -> str:
        return f"{self.origin[0] + point[0]:.1f},{-self.origin[1] - point[1]:.1f}"

    def node(self, name: str, centre: Point, label: Box, **attributes: Any) -> None:
        self._graph.node(name, f"<{label.html}>", id=name, pos=self._at(centre), **attributes)

    def edge(
        self,
        tail: str,
        head: str,
        points: Sequence[Point],
        label: tuple[Box, Point] | None = None,
        arrow: Point | None = None,
        **attributes: Any,
    ) -> None:
        spline = [points[0]]
        for start, end in pairwise(points):
            spline += [start, end, end]
        if label:
            attributes |= {"label": f"<{label[0].html}>", "lp": self._at(label[1])}
        path = " ".join(map(self._at, spline))
        if arrow:
            path = f"e,{self._at(arrow)} {path}"
            attributes |= {"dir": "forward", "arrowsize": "0.7"}
        self._graph.edge(tail, head, pos=path, **attributes)

    def finish(
        self,
        description: str,
        title: str = "",
        legend: Sequence[Box] = (),
        notes: Sequence[str] = (),
    ) -> Figure:
        """Put the title above, the legend and the notes below."""
        room = min(max(self.width, 620), theme.WIDTH - 2 * MARGIN)
        heading = _lines([title], room, 16, theme.INK, bold=True)
        keys = _flow(legend, room)
        footing = [table([row]) for row in keys] + _lines(notes, room, theme.SMALL, theme.QUIET)
        for index, row in enumerate(reversed(heading)):
            self.node(f"title{index}", (self.width / 2, -20 - 22 * index), row)
        for index, row in enumerate(footing):
            self.node(f"legend{index}", (self.width / 2, self.height + 22 + 20 * index), row)
        for index, key in enumerate(keys):
            left = (self.width - footing[index].width) / 2
            for box in key:
                if isinstance(box, Sampled):
                    centre = left + SAMPLE_WIDTH / 2, self.height + 22 + 20 * index
                    self.node(f"legend{index}_{left:.0f}", centre, text(""), **box.shape)
                left += box.width
        width = max([self.width, *(row.width for row in heading + footing)])
        height = self.height + 22 * (len(heading) + 1) + 20 * len(footing)
        return Figure(self._graph.source, description, width + 2 * MARGIN, height + 2 * MARGIN)


def _lines(
    notes: Sequence[str], room: float, size: int, colour: str, bold: bool = False
) -> list[Box]:
    rows = []
    for note in filter(None, map(str, notes)):
        each = text(note, size, bold=bold).width / len(note)
        rows += [
            text(line, size, colour, bold=bold) for line in textwrap.wrap(note, int(room / each))
        ]
    return rows


def _flow(entries: Sequence[Box], room: float) -> list[list[Box]]:
    rows: list[list[Box]] = []
    for entry in entries:
        if not rows or sum(box.width for box in rows[-1]) + entry.width > room:
            rows.append([])
        placed = cell(entry)
        if isinstance(entry, Sampled):
            placed = Sampled(*placed)
            placed.shape = entry.shape
        rows[-1] += [placed, cell(None, 16)]
    return [row[:-1] for row in rows]
