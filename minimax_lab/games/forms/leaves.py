"""A row of leaves and a branching factor."""

import re
from math import prod
from numbers import Integral
from typing import Any

from minimax_lab.games.forms.nested import described
from minimax_lab.games.forms.words import excerpt, mistake, read_number
from minimax_lab.limits import NODE_LIMIT, too_many_nodes


def read_leaves(text: str, branching: Any) -> list[Any]:
    if said := re.match(r"\s*+b ?= ?([0-9]{1,9})[,;:]?", text):
        text, branching = re.sub(r"\S", " ", said[0]) + text[said.end() :], branching or said[1]
    text = re.sub(r"(?i)^(\s*+)(leaves|values) ?[:=]?", r"\1", text)
    if len(text.replace(",", " ").split(maxsplit=NODE_LIMIT)) > NODE_LIMIT:
        raise too_many_nodes()
    leaves = []
    for line, row in enumerate(text.split("\n"), 1):
        cells = re.split(r"[\s;|]++", row.strip())
        commas = [cell for cell in cells if "," in cell]
        if cells[1:] and commas and all(re.fullmatch(r"[+−-]?\d++,\d++", c) for c in commas):
            raise mistake(line, f"is {commas[0]} one leaf or two? Write 3.5, or 3, 5")
        if re.search(r"[^\s,;] *+([,;\t]) *+\1 *+[^\s,;]", row):
            raise mistake(line, "a leaf has no value: there is nothing between two separators")
        for cell in filter(None, re.split(r"[\s,;|]++", row)):
            if (leaf := read_number(cell)) is None:
                raise mistake(line, f"{excerpt(cell)} is not a number")
            leaves.append(leaf)
    if branching is None:
        raise ValueError(
            f"these {len(leaves):,} numbers could be the leaves of many trees. Put brackets round "
            'each node, or end with the branching factor, as in "(branching 2)"'
        )
    return grouped(leaves, branching)


def grouped(leaves: Any, branching: Any) -> list[Any]:
    """`branching` is a number, or one for each level, as in `(3, 2)` or `"3x2"`."""
    row = leaves.tolist() if hasattr(leaves, "tolist") else leaves
    if not isinstance(row, list | tuple | range) or not row:
        raise ValueError(f"a branching factor goes with a row of leaves, not {excerpt(leaves)}")
    if len(row) > NODE_LIMIT:
        raise too_many_nodes()
    row = [leaf if type(leaf) is int else described(leaf).node for leaf in row]
    for leaf in row:
        if isinstance(leaf, list | tuple | str):
            raise ValueError(f"a branching factor goes with a row of numbers, not {excerpt(leaf)}")
    for width in reversed(_shape(branching, len(row))):
        row = [row[at : at + width] for at in range(0, len(row), width)]
    tree: list[Any] = row[0]
    return tree


def _shape(branching: Any, leaves: int) -> list[int]:
    shape = branching
    if isinstance(branching, str):
        shape = [read_number(part) for part in re.split("[xX×]", branching)]
    elif not isinstance(branching, list | tuple):
        shape = [branching]
    whole = all(isinstance(width, Integral) and int(width) > 0 for width in shape)
    if not whole or not shape or list(shape) == [1]:
        raise ValueError(
            f"the branching must be 2 or more, or a shape such as 3x2, not {excerpt(branching)}"
        )
    shape = list(map(int, shape))
    if len(shape) > 1:
        if prod(shape) != leaves:
            written = "x".join(map(str, shape))
            raise ValueError(f"a tree of {written} has {prod(shape):,} leaves, not {leaves:,}")
        return shape
    while prod(shape) < leaves:
        shape.append(shape[0])
    if prod(shape) != leaves:
        sizes = " or ".join(f"{n:,}" for n in (prod(shape[1:]), prod(shape)) if n > 1)
        raise ValueError(
            f"branching {shape[0]} makes {sizes} leaves, not {leaves:,}. "
            "If the levels differ, give each one's branching, as in 2x3"
        )
    return shape
