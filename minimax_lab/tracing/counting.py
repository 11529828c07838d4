"""Counting the nodes that a search visits."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from minimax_lab.game import Move, Position, require_position
from minimax_lab.tracing.standin import StandIn


@dataclass(frozen=True)
class Count:
    """What a search returned, and how many nodes it visited, the root included."""

    value: Any
    nodes: int
    leaves: int

    @property
    def expanded(self) -> int:
        """The nodes whose children were searched."""
        return self.nodes - self.leaves


def count_plays(search: Callable[[Position], Any], position: Position) -> Count:
    """Count every position that `search` makes. Cheap, and exact if it visits all that it makes."""
    nodes, expanded = 1, 0

    class Counted(StandIn):
        __slots__ = ("is_leaf",)

        def __init__(self, real: Position) -> None:
            self.__wrapped__, self.is_leaf = real, True

        def play(self, move: Move) -> "Counted":
            nonlocal nodes, expanded
            child = Counted(self.__wrapped__.play(move))
            nodes += 1
            expanded += self.is_leaf
            self.is_leaf = False
            return child

    value = search(Counted(position))
    return Count(value, nodes, nodes - expanded)


def count(search: Callable[..., Any], position: Position, *args: Any, **kwargs: Any) -> Count:
    """Run `search(position, *args, **kwargs)` and count its work."""
    require_position(position)
    return count_plays(lambda root: search(root, *args, **kwargs), position)
