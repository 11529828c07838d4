"""Congklak, the sowing game of Indonesia and Malaysia, played for one round."""

from minimax_lab.game import Player
from minimax_lab.games import base
from minimax_lab.games.sowing import Rules, Sowing, read_pits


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
        text: str,
        to_move: Player | None = None,
        *,
        empty_capture: bool | None = None,
        lap_before_capture: bool | None = None,
    ) -> "Congklak":
        """Read `2,1; 1,0` or `2,1 [3]; 1,0 [1] (MIN to move)`, with MAX's row first."""
        known = [*base.TURN_NOTES, "no empty capture", "lap before capture"]
        board, notes = base.split_notes(text, known)
        if empty_capture is None:
            empty_capture = "no empty capture" not in notes
        if lap_before_capture is None:
            lap_before_capture = "lap before capture" in notes
        pits = read_pits(board)
        rules = Rules(len(pits) // 2 - 1, bool(empty_capture), bool(lap_before_capture))
        return cls()._fill(pits, base.noted_player(notes, to_move), rules)

    def __str__(self) -> str:
        _, empty, lap = self.rules
        return self._written({"no empty capture": not empty, "lap before capture": lap})
