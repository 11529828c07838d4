"""Teddy-bear Nim: take any number of bears from one bin; whoever takes the last one loses."""

from collections.abc import Sequence
from dataclasses import dataclass

from minimax_lab.game import MAX, MIN, OPPONENT, Player
from minimax_lab.games import base

MOST_BINS = 100
MOST_BEARS = 1000


@dataclass(frozen=True, slots=True, init=False, repr=False)
class Nim(base.Pictured):
    """`Nim(2, 1)` has bins of two bears and one. A move is `(bin, how many)`, counting from 1."""

    bins: tuple[int, ...]
    player: Player
    last_loses: bool

    def __init__(self, *bins: int, player: Player = MAX, last_loses: bool = True) -> None:
        if not 1 <= len(bins) <= MOST_BINS:
            raise ValueError(f"Nim needs 1 to {MOST_BINS} bins, as in Nim(2, 1)")
        bins = tuple(base.whole_number(n, "the bears in a bin", 0, MOST_BEARS) for n in bins)
        self._fill(bins, base.as_player(player), bool(last_loses))

    def _fill(self, bins: tuple[int, ...], player: Player, last_loses: bool) -> "Nim":
        object.__setattr__(self, "bins", bins)
        object.__setattr__(self, "player", player)
        object.__setattr__(self, "last_loses", last_loses)
        return self

    def moves(self) -> list[tuple[int, int]]:
        return [(i, take) for i, bears in enumerate(self.bins, 1) for take in range(1, bears + 1)]

    def play(self, move: tuple[int, int]) -> "Nim":
        bins = list(self.bins)
        try:
            i, take = move
            legal = i >= 1 and take in range(1, bins[i - 1] + 1)
        except (TypeError, ValueError, IndexError):
            legal = False
        if not legal:
            raise base.illegal(self, move)
        bins[i - 1] -= int(take)
        return object.__new__(type(self))._fill(tuple(bins), OPPONENT[self.player], self.last_loses)

    def is_over(self) -> bool:
        return not any(self.bins)

    def score(self) -> int:
        if not self.is_over():
            raise base.unfinished(self)
        # The other player has just taken the last bear.
        winner = self.player if self.last_loses else OPPONENT[self.player]
        return 1 if winner == MAX else -1

    @classmethod
    def parse(cls, text: str | Sequence[int], to_move: Player | None = None) -> "Nim":
        """Read `2,1` or `1,1 (MIN to move, last wins)`, or a list of bins."""
        text = ",".join(map(str, text)) if isinstance(text, list | tuple) else text
        board, notes = base.split_notes(text, [*base.TURN_NOTES, "last wins"])
        return cls(
            *base.read_counts(board, "bears"),
            player=base.noted_player(notes, to_move),
            last_loses="last wins" not in notes,
        )

    def __str__(self) -> str:
        notes = {"MIN to move": self.player == MIN, "last wins": not self.last_loses}
        return base.with_notes(",".join(map(str, self.bins)), notes)

    def __repr__(self) -> str:
        player = ", player=MIN" if self.player == MIN else ""
        rule = "" if self.last_loses else ", last_loses=False"
        return f"Nim({', '.join(map(str, self.bins))}{player}{rule})"
