"""A typed tree as a game: a list is a choice, a number is the score of a finished game."""

import math
import re
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any

from minimax_lab.game import MAX, MIN, OPPONENT, Player
from minimax_lab.games import base
from minimax_lab.limits import DEPTH_LIMIT, NODE_LIMIT, TooBig

Nested = float | tuple["Nested", ...]


@dataclass(frozen=True, slots=True, init=False, repr=False)
class TreeGame(base.Pictured):
    """`TreeGame([[3, 12, 8], [2, 4, 6]])`. A move is a child, from 1; the players alternate."""

    tree: Nested
    player: Player

    def __init__(self, tree: Any, player: Player = MAX) -> None:
        self._fill(_frozen(tree), base.as_player(player))

    def _fill(self, tree: Nested, player: Player) -> "TreeGame":
        object.__setattr__(self, "tree", tree)
        object.__setattr__(self, "player", player)
        return self

    def moves(self) -> list[int]:
        return list(range(1, len(self.tree) + 1)) if isinstance(self.tree, tuple) else []

    def play(self, move: int) -> "TreeGame":
        if not isinstance(self.tree, tuple) or move not in range(1, len(self.tree) + 1):
            raise base.illegal(self, move)
        return object.__new__(type(self))._fill(self.tree[int(move) - 1], OPPONENT[self.player])

    def is_over(self) -> bool:
        return not isinstance(self.tree, tuple)

    def score(self) -> float:
        if isinstance(self.tree, tuple):
            raise base.unfinished(self)
        return self.tree

    @classmethod
    def parse(cls, text: str, to_move: Player | None = None) -> "TreeGame":
        """Read `[[3, 12, 8], [2, 4, 6]]` or `[[3, 5], [2, 9]] (MIN to move)`."""
        board, notes = base.split_notes(text, base.TURN_NOTES)
        return cls(_read_lists(board), base.noted_player(notes, to_move))

    def __str__(self) -> str:
        return base.with_notes(_written(self.tree), {"MIN to move": self.player == MIN})

    def __repr__(self) -> str:
        return f"TreeGame({_written(self.tree)}{', player=MIN' if self.player == MIN else ''})"


def _written(tree: Nested) -> str:
    return f"[{', '.join(map(_written, tree))}]" if isinstance(tree, tuple) else repr(tree)


def _frozen(whole: Any) -> Nested:
    """The tree as nested tuples, once every node has been checked."""
    nodes = 0

    def freeze(tree: Any, path: tuple[int, ...]) -> Nested:
        nonlocal nodes
        nodes += 1
        if nodes > NODE_LIMIT:
            raise TooBig(f"this tree has more than {NODE_LIMIT:,} nodes; take one branch of it")
        if len(path) > DEPTH_LIMIT:
            raise TooBig(f"this tree is more than {DEPTH_LIMIT} deep; does a list contain itself?")
        if isinstance(tree, list | tuple) and tree:
            return tuple([freeze(child, (*path, i)) for i, child in enumerate(tree, 1)])
        if isinstance(tree, Integral) and not isinstance(tree, bool):
            return int(tree)
        if isinstance(tree, Real) and not isinstance(tree, bool) and not math.isnan(tree):
            return float(tree)
        place = f"the node after moves {', '.join(map(str, path))}" if path else "the root"
        advice = "; to read text, use TreeGame.parse" if isinstance(whole, str) else ""
        raise ValueError(f"{place} is {tree!r}, not a number or a list of children{advice}")

    return freeze(whole, ())


def _read_lists(text: str) -> Any:
    """Nested lists from text, with the line and column of any mistake."""

    def mistake(offset: int, what: str) -> ValueError:
        line, column = text.count("\n", 0, offset) + 1, offset - text.rfind("\n", 0, offset)
        return ValueError(f"line {line}, column {column}: {what}")

    top: list[Any] = []
    open_lists, opened_at, previous = [top], list[int](), ","
    for token in re.finditer(r"[\[\],]|[^\s\[\],]+", text):
        word, offset = token[0], token.start()
        if word == ",":
            if previous in "[,":
                raise mistake(offset, "a value is missing before this comma")
        elif word == "]":
            if not opened_at:
                raise mistake(offset, "this ] closes nothing")
            if not open_lists.pop():
                raise mistake(offset, "this node is empty; give it children or a score")
            opened_at.pop()
        elif top and not opened_at:
            raise mistake(offset, "the tree has already ended; put [ ] round all of it")
        elif word == "[":
            open_lists[-1].append(children := list[Any]())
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
