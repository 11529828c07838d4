"""Kalah, the sowing game that is often sold as mancala."""

from typing import Any

from minimax_lab.game import Player
from minimax_lab.games import base
from minimax_lab.games.forms.pits import as_text
from minimax_lab.games.sowing import Rules, Sowing


class Kalah(Sowing):
    """Sowing without relays. When either row is empty, each player stores their own and it ends.

    With `empty_capture=True`, a last seed is captured even when the opposite hole is empty.
    """

    __slots__ = ()
    relays, ends_with_a_row = False, True

    def __init__(self, holes: int = 6, seeds: int = 4, empty_capture: bool = False) -> None:
        self._start(seeds, Rules(holes, bool(empty_capture)))

    @classmethod
    def parse(
        cls,
        text: Any,
        to_move: Player | None = None,
        *,
        empty_capture: bool | None = None,
        holes: int = 6,
        seeds: int = 4,
    ) -> "Kalah":
        """Read `2,1; 1,0` or `2,1 [3]; 1,0 [1] (MIN to move)`, with MAX's row first.

        One row of numbers is the moves played on a board of so many `holes` and `seeds`.
        """
        board, notes = base.split_notes(as_text(text), [*base.TURN_NOTES, "empty capture"])
        capture = "empty capture" in notes if empty_capture is None else empty_capture
        return cls(holes, seeds, capture)._read(board, base.said_player(notes, to_move))

    def __str__(self) -> str:
        return self._written({"empty capture": self.rules.empty_capture})
