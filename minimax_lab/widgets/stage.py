"""A tree's SVG, drawn once and made ready to be restyled by class names alone.

The browser and the slides both show a step by setting each node's state and text; what a state
looks like is in static/stage.css.
"""

import copy
import re
from collections.abc import Mapping
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from minimax_lab.figures import nodes, theme
from minimax_lab.figures.layout import Layout, Placed
from minimax_lab.figures.trees import names, tree_figure
from minimax_lab.widgets import assets

SVG = "http://www.w3.org/2000/svg"
State = tuple[str, str]
"""A class name, and the text for the value."""
Rect = tuple[float, float, float, float]


class Stage:
    def __init__(self, layout: Layout, changing: bool = True) -> None:
        """If `changing`, the values are left for the steps to fill in."""
        self.layout, self.names = layout, names(layout)
        self.parents = {
            self.names[child]: name for node, name in self.names.items() for child in node.children
        }
        self.boxes: dict[str, Rect] = {}
        """Each node's place, in the coordinates of the SVG's viewBox."""
        source = tree_figure(layout, "", key=False).svg
        self.root = ElementTree.fromstring(source.replace(f' xmlns="{SVG}"', "", 1))
        _, _, self.width, self.height = map(float, self.root.attrib["viewBox"].split())
        self.root.attrib = {
            "xmlns": SVG,
            "class": "mml-stage",
            "viewBox": self.root.attrib["viewBox"],
        }
        graph = self.root[0]
        self._shift = _numbers(graph.attrib["transform"])[-2:]
        placed = {name: node for node, name in self.names.items()}
        for group in graph.iter("g"):
            for title in group.findall("title"):
                group.remove(title)
            # Ids would clash between two widgets on one page.
            name, _, part = group.attrib.pop("id", "").partition("_")
            if name in placed:
                group.attrib = {"data-node": name, "data-part": part or "node"}
                if not part:
                    self._prepare(group, name, placed[name], changing)

    def _prepare(self, group: Element, name: str, node: Placed, changing: bool) -> None:
        polygons = group.findall("polygon") + group.findall("ellipse")
        x, y, width, height = _bounds(polygons)
        self.boxes[name] = x + self._shift[0], y + self._shift[1], width, height
        halo = {"x": x - 4, "y": y - 4, "width": width + 8, "height": height + 8, "rx": 6}
        group.insert(0, Element("rect", {"class": "halo"} | {k: f"{v:g}" for k, v in halo.items()}))
        if not changing:
            return
        fill = nodes.colours(node.item.position, node.look)[0].lower()
        face = [polygon for polygon in polygons if polygon.get("fill", "").lower() == fill][-1]
        face.set("class", "face")
        x, y, width, height = _bounds([face])
        is_card = not node.attributes
        for text in group.findall("text")[-1:]:
            if not is_card or text.text not in (nodes.marker(node.item.position), None):
                group.remove(text)
        place = {"x": f"{x + width / 2 + 6 * is_card:g}", "y": f"{y + height / 2 + 4.7:g}"}
        SubElement(group, "text", {"class": "value", "font-family": theme.FONT, **place})

    @property
    def svg(self) -> str:
        return ElementTree.tostring(self.root, encoding="unicode")

    def path(self, name: str) -> list[str]:
        return [*self.path(self.parents[name]), name] if name in self.parents else [name]

    def frame(self, states: Mapping[str, State], current: str, most: tuple[float, float]) -> str:
        """One step as an SVG of its own; a tree larger than `most` is cropped round `current`."""
        root, path = copy.deepcopy(self.root), self.path(current)
        for group in root.iter("g"):
            if name := group.get("data-node"):
                state, text = states[name]
                marks = [state, "on-path" * (name in path), "current" * (name == current)]
                group.set("class", " ".join(filter(None, marks)))
                for value in group.findall("text[@class='value']"):
                    value.text = text
        x, y, width, height = self.boxes[current]
        across, down = min(self.width, most[0]), min(self.height, most[1])
        left = min(max(x + (width - across) / 2, 0), self.width - across)
        top = min(max(y + (height - down) / 2, 0), self.height - down)
        root.set("viewBox", f"{left:g} {top:g} {across:g} {down:g}")
        SubElement(root, "style").text = assets.read("stage.css")
        return ElementTree.tostring(root, encoding="unicode")


def _numbers(text: str) -> list[float]:
    return [float(number) for number in re.findall(r"-?[\d.]+(?:e[+-]?\d+)?", text)]


def _bounds(polygons: list[Element]) -> Rect:
    points = [number for polygon in polygons for number in _corners(polygon)]
    xs, ys = points[::2], points[1::2]
    return min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)


def _corners(shape: Element) -> list[float]:
    if shape.tag == "polygon":
        return _numbers(shape.attrib["points"])
    x, y, across, down = (float(shape.attrib[name]) for name in ("cx", "cy", "rx", "ry"))
    return [x - across, y - down, x + across, y + down]
