"""A typed tree as a game: a list is a choice, a number is the score of a finished game."""

import math
import re
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any

from minimax_lab.game import MAX, MIN, OPPONENT, Player
from minimax_lab.games import base
from minimax_lab.limits import DEPTH_LIMIT, NODE_LIMIT, TooBig


@dataclass(frozen=True, slots=True)
class Turn:
    """A node that names its player, where the usual alternation would have the other."""

    node: "Nested"
    player: Player


Nested = float | tuple["Nested | Turn", ...]


@dataclass(frozen=True, slots=True, init=False, repr=False)
class TreeGame(base.Pictured):
    """`TreeGame([[3, 12, 8], [2, 4, 6]])`. A move is a child, from 1.

    The players alternate, except at a node written as `{"player": MAX, "children": [...]}`.
    """

    tree: Nested
    player: Player

    def __init__(self, tree: Any, player: Player = MAX) -> None:
        player = base.as_player(player)
        self._fill(*_opened(_frozen(tree, player), player))

    def _fill(self, tree: Nested, player: Player) -> "TreeGame":
        object.__setattr__(self, "tree", tree)
        object.__setattr__(self, "player", player)
        return self

    def moves(self) -> list[int]:
        return list(range(1, len(self.tree) + 1)) if isinstance(self.tree, tuple) else []

    def play(self, move: int) -> "TreeGame":
        if not isinstance(self.tree, tuple) or move not in range(1, len(self.tree) + 1):
            raise base.illegal(self, move)
        child = _opened(self.tree[int(move) - 1], OPPONENT[self.player])
        return object.__new__(type(self))._fill(*child)

    def is_over(self) -> bool:
        return not isinstance(self.tree, tuple)

    def score(self) -> float:
        if isinstance(self.tree, tuple):
            raise base.unfinished(self)
        return self.tree

    def with_children(self, children: "list[TreeGame]") -> "TreeGame":
        """This node with other children, each of which keeps its player."""
        return TreeGame([Turn(child.tree, child.player) for child in children], self.player)

    @classmethod
    def parse(cls, text: str, to_move: Player | None = None) -> "TreeGame":
        """Read `[[3, 12, 8], [2, 4, 6]]` or `[MIN[3, 5], [2, 9]] (MIN to move)`."""
        board, notes = base.split_notes(text, base.TURN_NOTES)
        return cls(_read_lists(board), base.noted_player(notes, to_move))

    def __str__(self) -> str:
        return base.with_notes(_written(self.tree), {"MIN to move": self.player == MIN})

    def __repr__(self) -> str:
        written = _written(self.tree)
        if re.search("MAX|MIN|inf", written):
            return f"TreeGame.parse({str(self)!r})"
        return f"TreeGame({written}{', player=MIN' if self.player == MIN else ''})"


def _opened(node: Nested | Turn, usual: Player) -> tuple[Nested, Player]:
    return (node.node, node.player) if isinstance(node, Turn) else (node, usual)


def _written(tree: Nested | Turn) -> str:
    if isinstance(tree, Turn):
        return tree.player + _written(tree.node)
    return f"[{', '.join(map(_written, tree))}]" if isinstance(tree, tuple) else repr(tree)


def _frozen(whole: Any, first: Player) -> Nested | Turn:
    """The tree as nested tuples, once every node has been checked."""
    nodes = 0

    def freeze(tree: Any, path: tuple[int, ...], usual: Player) -> Nested | Turn:
        nonlocal nodes
        nodes += 1
        if nodes > NODE_LIMIT:
            raise TooBig(f"this tree has more than {NODE_LIMIT:,} nodes; take one branch of it")
        if len(path) > DEPTH_LIMIT:
            raise TooBig(f"this tree is more than {DEPTH_LIMIT} deep; does a list contain itself?")
        if isinstance(tree, dict) and tree.keys() == {"player", "children"}:
            tree = Turn(tree["children"], base.as_player(tree["player"]))
        tree, player = _opened(tree, usual)
        if isinstance(tree, list | tuple) and tree:
            node = tuple([freeze(c, (*path, i), OPPONENT[player]) for i, c in enumerate(tree, 1)])
            return node if player == usual else Turn(node, player)
        if isinstance(tree, Integral) and not isinstance(tree, bool):
            return int(tree)
        if isinstance(tree, Real) and not isinstance(tree, bool) and not math.isnan(tree):
            return float(tree)
        place = f"the node after moves {', '.join(map(str, path))}" if path else "the root"
        advice = "; to read text, use TreeGame.parse" if isinstance(whole, str) else ""
        raise ValueError(f"{place} is {tree!r}, not a number or a list of children{advice}")

    return freeze(whole, (), first)


def _read_lists(text: str) -> Any:
    """Nested lists from text, with the line and column of any mistake."""

    def mistake(offset: int, what: str) -> ValueError:
        line, column = text.count("\n", 0, offset) + 1, offset - text.rfind("\n", 0, offset)
        return ValueError(f"line {line}, column {column}: {what}")

    top: list[Any] = []
    open_lists, opened_at, previous = [top], list[int](), ","
    for token in re.finditer(r"(?:MAX|MIN)\s*\[|[\[\],]|[^\s\[\],]+", text):
        word, offset = token[0], token.start()
        if word == ",":
            if previous[-1] in "[,":
                raise mistake(offset, "a value is missing before this comma")
        elif word == "]":
            if not opened_at:
                raise mistake(offset, "this ] closes nothing")
            if not open_lists.pop():
                raise mistake(offset, "this node is empty; give it children or a score")
            opened_at.pop()
        elif top and not opened_at:
            raise mistake(offset, "the tree has already ended; put [ ] round all of it")
        elif word.endswith("["):
            children: list[Any] = []
            named = {"player": word[:3], "children": children}
            open_lists[-1].append(children if word == "[" else named)
            open_lists.append(children)
            opened_at.append(offset)
        elif (number := read_number(word)) is None:
            raise mistake(offset, f"{word!r} is not a number")
        else:
            open_lists[-1].append(number)
        previous = word
    if opened_at:
        raise mistake(opened_at[-1], "this [ is never closed")
    if not top:
        raise ValueError("there is no tree here; write one such as [[3, 12, 8], [2, 4, 6]]")
    return top[0]


def read_number(word: str) -> float | None:
    """The number that `word` spells, or None."""
    word = word.strip().lower().replace("−", "-").replace("∞", "inf")
    if re.fullmatch(r"[+-]?[0-9]{1,300}", word):
        return int(word)
    if re.fullmatch(r"[+-]?(([0-9]+(\.[0-9]*)?|\.[0-9]+)(e[+-]?[0-9]+)?|inf|infinity)", word):
        return float(word)
    return None


def replaced(game: TreeGame, path: tuple[int, ...], new: TreeGame) -> TreeGame:
    """`game` with `new` in place of the node that `path` leads to."""
    if not path:
        return new
    children = [game.play(move) for move in game.moves()]
    children[path[0] - 1] = replaced(children[path[0] - 1], path[1:], new)
    return game.with_children(children)
