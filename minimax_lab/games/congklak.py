"""Congklak, the sowing game of Indonesia and Malaysia, played for one round."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from minimax_lab.game import MAX, MIN, OPPONENT, PASS, Move, Player
from minimax_lab.games import base

MOST_HOLES = 100
MOST_SEEDS = 1000


class Rules(NamedTuple):
    empty_capture: bool
    lap_before_capture: bool


class Moment(NamedTuple):
    """One instant of a move: a `lift`, `drop`, `relay` or `capture` has just happened at `pit`."""

    action: str
    pit: int
    in_hand: int
    pits: tuple[int, ...]


@dataclass(frozen=True, slots=True, init=False, repr=False)
class Congklak(base.Pictured):
    """A move is a hole, counted from 1 towards the mover's own store, or PASS.

    With `empty_capture=False`, nothing is captured when the opposite hole is empty.
    With `lap_before_capture=True`, only a move that has sown on the opponent's side captures.
    """

    pits: tuple[int, ...]
    """The ring in sowing order: MAX's holes, MAX's store, MIN's holes, MIN's store."""
    player: Player
    rules: Rules

    def __init__(
        self,
        holes: int = 7,
        seeds: int = 7,
        empty_capture: bool = True,
        *,
        lap_before_capture: bool = False,
    ) -> None:
        holes = base.whole_number(holes, "holes", 1, MOST_HOLES)
        seeds = base.whole_number(seeds, "seeds", 1, MOST_SEEDS)
        side = (seeds,) * holes + (0,)
        self._fill(side + side, MAX, Rules(bool(empty_capture), bool(lap_before_capture)))

    def _fill(self, pits: tuple[int, ...], player: Player, rules: Rules) -> "Congklak":
        object.__setattr__(self, "pits", pits)
        object.__setattr__(self, "player", player)
        object.__setattr__(self, "rules", rules)
        return self

    @property
    def holes(self) -> int:
        """How many holes each player has."""
        return len(self.pits) // 2 - 1

    @property
    def rows(self) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """The seeds in MAX's holes and in MIN's, each from hole 1."""
        holes = self.holes
        return self.pits[:holes], self.pits[holes + 1 : -1]

    @property
    def stores(self) -> tuple[int, int]:
        """The seeds in MAX's store and in MIN's."""
        return self.pits[self.holes], self.pits[-1]

    def moves(self) -> list[Move]:
        row = self.rows[self.player == MIN]
        moves: list[Move] = [hole for hole, seeds in enumerate(row, 1) if seeds]
        return moves or ([] if self.is_over() else [PASS])

    def play(self, move: Move) -> "Congklak":
        pits, player = self._sow(move)
        return object.__new__(type(self))._fill(tuple(pits), player, self.rules)

    def is_over(self) -> bool:
        return sum(self.pits) == sum(self.stores)

    def score(self) -> int:
        if not self.is_over():
            raise base.unfinished(self)
        return self.stores[0] - self.stores[1]

    def sowing(self, move: Move) -> list[Moment]:
        """The move in slow motion, seed by seed."""
        moments: list[Moment] = []
        self._sow(move, moments.append)
        return moments

    def _sow(
        self, move: Move, watch: Callable[[Moment], None] | None = None
    ) -> tuple[list[int], Player]:
        """The pits after a move, and whose turn it is then."""
        if move not in self.moves():
            raise base.illegal(self, move)
        pits, holes, ring = list(self.pits), self.holes, len(self.pits)
        if move == PASS:
            return pits, OPPONENT[self.player]
        first = 0 if self.player == MAX else holes + 1
        store = first + holes
        their_store = (first - 1) % ring
        pit, action = first + int(move) - 1, "lift"
        lapped = False
        while True:
            in_hand, pits[pit] = pits[pit], 0
            if watch:
                watch(Moment(action, pit, in_hand, tuple(pits)))
            while in_hand:
                pit = (pit + 1) % ring
                if pit != their_store:
                    pits[pit] += 1
                    in_hand -= 1
                    lapped = lapped or not first <= pit <= store
                    if watch:
                        watch(Moment("drop", pit, in_hand, tuple(pits)))
            if pit == store:
                return pits, self.player
            if pits[pit] == 1:
                break
            action = "relay"

        opposite = 2 * holes - pit
        if (
            first <= pit < store
            and (pits[opposite] or self.rules.empty_capture)
            and (lapped or not self.rules.lap_before_capture)
        ):
            pits[store] += pits[pit] + pits[opposite]
            pits[pit] = pits[opposite] = 0
            if watch:
                watch(Moment("capture", pit, 0, tuple(pits)))
        return pits, OPPONENT[self.player]

    @classmethod
    def parse(
        cls,
        text: str,
        to_move: Player | None = None,
        *,
        empty_capture: bool | None = None,
        lap_before_capture: bool | None = None,
    ) -> "Congklak":
        """Read `2,1; 1,0` or `2,1 [3]; 1,0 [1] (MIN to move)`.

        MAX's row comes first. Each row starts at its hole 1, and may end with its store.
        """
        known = [*base.TURN_NOTES, "no empty capture", "lap before capture"]
        board, notes = base.split_notes(text, known)
        if empty_capture is None:
            empty_capture = "no empty capture" not in notes
        if lap_before_capture is None:
            lap_before_capture = "lap before capture" in notes
        rules = Rules(bool(empty_capture), bool(lap_before_capture))
        return cls()._fill(_read_pits(board), base.noted_player(notes, to_move), rules)

    def __str__(self) -> str:
        sides = [
            ",".join(map(str, row)) + (f" [{store}]" if any(self.stores) else "")
            for row, store in zip(self.rows, self.stores, strict=True)
        ]
        notes = {
            "MIN to move": self.player == MIN,
            "no empty capture": not self.rules.empty_capture,
            "lap before capture": self.rules.lap_before_capture,
        }
        return base.with_notes("; ".join(sides), notes)

    def __repr__(self) -> str:
        return f"Congklak.parse({str(self)!r})"


def _read_pits(board: str) -> tuple[int, ...]:
    lines = re.split(r"\s*[;/\n]\s*", board)
    if len(lines) != 2:
        raise ValueError(f"a board has two rows, as in 2,1; 1,0, but {board!r} has {len(lines)}")
    sides = []
    for line in lines:
        stored = re.search(r"\[\s*([0-9]{1,9})\s*\]$", line)
        row = base.read_counts(line[: stored.start()] if stored else line, "seeds")
        sides.append([*row, int(stored[1]) if stored else 0])
    ours, theirs = sides
    if len(ours) != len(theirs):
        raise ValueError(
            f"the rows have {len(ours) - 1} and {len(theirs) - 1} holes; make them equal"
        )
    base.whole_number(len(ours) - 1, "holes", 1, MOST_HOLES)
    base.whole_number(sum(ours + theirs), "the seeds on a board", 0, 2 * MOST_HOLES * MOST_SEEDS)
    return tuple(ours + theirs)
