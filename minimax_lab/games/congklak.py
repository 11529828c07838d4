"""Congklak, the sowing game of Indonesia and Malaysia, played for one round."""

from typing import Any

from minimax_lab.game import Player
from minimax_lab.games import base
from minimax_lab.games.forms.pits import as_text
from minimax_lab.games.sowing import Rules, Sowing


class Congklak(Sowing):
    """Sowing with relays. A player with no seeds passes, and the game ends when no hole has any.

    With `empty_capture=False`, nothing is captured when the opposite hole is empty.
    With `lap_before_capture=True`, only a move that has sown on the opponent's side captures.
    """

    __slots__ = ()
    relays, ends_with_a_row = True, False

    def __init__(
        self,
        holes: int = 7,
        seeds: int = 7,
        empty_capture: bool = True,
        *,
        lap_before_capture: bool = False,
    ) -> None:
        self._start(seeds, Rules(holes, bool(empty_capture), bool(lap_before_capture)))

    @classmethod
    def parse(
        cls,
        text: Any,
        to_move: Player | None = None,
        *,
        empty_capture: bool | None = None,
        lap_before_capture: bool | None = None,
        holes: int = 7,
        seeds: int = 7,
    ) -> "Congklak":
        """Read `2,1; 1,0` or `2,1 [3]; 1,0 [1] (MIN to move)`, with MAX's row first.

        One row of numbers is the moves played on a board of so many `holes` and `seeds`.
        """
        known = [*base.TURN_NOTES, "no empty capture", "lap before capture"]
        board, notes = base.split_notes(as_text(text), known)
        if empty_capture is None:
            empty_capture = "no empty capture" not in notes
        if lap_before_capture is None:
            lap_before_capture = "lap before capture" in notes
        start = cls(holes, seeds, empty_capture, lap_before_capture=lap_before_capture)
        return start._read(board, base.said_player(notes, to_move))

    def __str__(self) -> str:
        _, empty, lap = self.rules
        return self._written({"no empty capture": not empty, "lap before capture": lap})
