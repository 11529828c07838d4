"""Trees whose nodes refer to each other by name: `r: p q` with `p = 4`, or `parent move child`."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from minimax_lab.game import Player
from minimax_lab.games.forms.lines import Line, joined
from minimax_lab.games.forms.nested import Labelled, Listed
from minimax_lab.games.forms.words import excerpt, means_missing, mistake, read_number
from minimax_lab.limits import DEPTH_LIMIT, too_nested

COLUMNS = {
    "parent": 0, "from": 0, "node": 0, "leaf": 0,
    "move": 1, "action": 1, "label": 1,
    "child": 2, "to": 2,
    "value": 3, "score": 3, "utility": 3,
}  # fmt: skip
"""The headings of a table, and the order in which we read its columns."""


@dataclass(slots=True)
class _Node:
    line: int
    edges: list[tuple[str | None, Any, int]] = field(default_factory=list)
    """Each move's name, the child's name or what stands in its place, and the line."""
    value: float | None = None
    player: Player | None = None


def is_graph(lines: list[Line]) -> bool:
    """As against an outline: nothing is indented, or one line defines what another mentions."""
    if len({line.margin for line in lines}) == 1:
        return len(lines) > 1 or bool(lines[0].after and lines[0].before)
    defined = {joined(line.before) if line.sign else line.words[0] for line in lines if line.words}
    mentioned = (line.after or line.before[2:3] for line in lines)
    return any(w in defined and read_number(w) is None for words in mentioned for w in words)


def read_graph(lines: list[Line]) -> Any:
    lines = list(_under_headings(lines))
    nodes: dict[str, _Node] = {}
    for line in lines:
        name = _head(line)
        nodes.setdefault(name, _Node(line.number))
    numbered = any(read_number(name) is not None for name in nodes)
    for line in lines:
        node, rest = nodes[_head(line)], line.after if line.sign else line.before[1:]
        node.player = line.player or node.player
        value = read_number(rest[0]) if len(rest) == 1 else None
        if value is not None and not line.sign.endswith((">", "→")):
            if line.sign == ":" and rest[0] in nodes:
                raise line.mistake(f"is {rest[0]} a node or a score? Write -> or = for the colon")
            if node.value not in (None, value):
                raise line.mistake(f"{excerpt(_head(line))} already has the value {node.value}")
            node.value = value
        elif line.sign or len(rest) < 2:
            node.edges += [(None, _child(each, numbered), line.number) for each in rest]
        elif len(rest) == 2:
            node.edges.append((str(rest[0]), _child(rest[1], numbered), line.number))
        else:
            raise line.mistake(
                "expected `parent move child`, `node value`, or `parent: child child ...`"
            )
    return _Builder(nodes).root()


def from_adjacency(tree: Any) -> Any:
    """`{"r": ["p", "q"], "p": 4, "q": 6}` as a tree. Anything else is left as it is."""
    if not isinstance(tree, Mapping):
        return tree
    nodes = {}
    for name, below in tree.items():
        node = nodes[name] = _Node(line := getattr(name, "line", 0))
        if isinstance(below, Mapping):
            node.edges = [(str(move), child, line) for move, child in below.items()]
        elif isinstance(below, list | tuple):
            node.edges = [(None, child, line) for child in below]
        else:
            node.value = below
    children = (child for node in nodes.values() for _, child, _ in node.edges)
    refers = any(isinstance(child, str) and child in nodes for child in children)
    return _Builder(nodes).root() if refers and "children" not in tree else tree


def _under_headings(lines: list[Line]) -> Iterator[Line]:
    """The rows, with their columns in the usual order; and without a title above the table."""
    top = next((at for at, line in enumerate(lines) if _is_heading(line)), 0)
    titled = (
        top and "parent" in map(str.lower, lines[top].words) and _is_title(lines[:top], lines[top:])
    )
    order: list[int] = []
    for line in lines[top if titled else 0 :]:
        if _is_heading(line):
            order = sorted(range(len(line.words)), key=lambda at: COLUMNS[line.words[at].lower()])
        elif not line.sign and len(line.words) == len(order):
            yield replace(line, before=[line.words[at] for at in order])
        else:
            yield line


def _is_title(above: list[Line], table: list[Line]) -> bool:
    named = {each for line in table for each in line.words}
    return not any(line.words[0] in named for line in above if line.words)


def _is_heading(line: Line) -> bool:
    return not line.sign and len(line.words) > 1 and {w.lower() for w in line.words} <= set(COLUMNS)


def _head(line: Line) -> str:
    if line.before:
        return joined(line.before) if line.sign else line.before[0]
    if not line.player:
        raise line.mistake("this node has no name")
    return line.player


def _child(name: str, numbered: bool) -> Any:
    return name if numbered or (number := read_number(name)) is None else number


class _Builder:
    def __init__(self, nodes: dict[str, _Node]) -> None:
        self.nodes = nodes
        self.built: dict[str, Labelled] = {}
        self.above: list[str] = []

    def root(self) -> Labelled:
        if not self.nodes:
            raise ValueError("there is no tree here, only headings")
        edges = (edge for node in self.nodes.values() for edge in node.edges)
        children = {child for _, child, _ in edges if isinstance(child, str)}
        roots = [name for name in self.nodes if name not in children]
        for name in [*roots, *self.nodes]:  # all, to find a cycle that the root does not reach
            self.build(name, 0)
        if len(roots) > 1:
            raise mistake(
                self.nodes[roots[1]].line,
                f"{excerpt(roots[1])} is nobody's child, and nor is {excerpt(roots[0])}; "
                "a tree has one root. Is a name misspelt, a title without its #, "
                "or a parent without its colon, as in `A: B C`?",
            )
        return self.built[roots[0]]

    def build(self, name: str, mentioned: int) -> Labelled:
        if name in self.built:
            return self.built[name]
        if name in self.above:
            cycle = " → ".join([*self.above[self.above.index(name) :], name])
            raise mistake(mentioned, f"there is a cycle, {excerpt(cycle)}, so the tree never ends")
        node = self.nodes.get(name, _Node(mentioned))
        if not node.edges and node.value is None:
            if means_missing(name):
                raise mistake(node.line, f"{excerpt(name)} is not a number")
            raise mistake(
                node.line, f"{excerpt(name)} is a leaf without a value; give it a score or children"
            )
        if len(self.above) > DEPTH_LIMIT:
            raise too_nested()
        self.above.append(name)
        children = Listed()
        children.line = node.line
        for index, (move, child, line) in enumerate(node.edges, 1):
            below = self.build(child, line) if isinstance(child, str) else Labelled(child)
            called = move or (child if isinstance(child, str) else None)
            children.append(
                replace(below, name=None if move == str(index) else called and str(called))
            )
        self.above.pop()
        made = (
            Labelled(children, node.player, None, node.value) if children else Labelled(node.value)
        )
        return self.built.setdefault(name, made)
