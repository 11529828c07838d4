"""Kalah, the sowing game that is often sold as mancala."""

from minimax_lab.game import Player
from minimax_lab.games import base
from minimax_lab.games.sowing import Rules, Sowing, read_pits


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
        cls, text: str, to_move: Player | None = None, *, empty_capture: bool | None = None
    ) -> "Kalah":
        """Read `2,1; 1,0` or `2,1 [3]; 1,0 [1] (MIN to move)`, with MAX's row first."""
        board, notes = base.split_notes(text, [*base.TURN_NOTES, "empty capture"])
        pits = read_pits(board)
        capture = "empty capture" in notes if empty_capture is None else bool(empty_capture)
        return cls()._fill(
            pits, base.noted_player(notes, to_move), Rules(len(pits) // 2 - 1, capture)
        )

    def __str__(self) -> str:
        return self._written({"empty capture": self.rules.empty_capture})
