"""What congklak and Kalah share: a ring of holes and stores, and the sowing of seeds round it."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import compress, count
from typing import ClassVar, NamedTuple, Self

from minimax_lab.game import MAX, MIN, OPPONENT, PASS, Move, Player
from minimax_lab.games import base

MOST_HOLES = 100
MOST_SEEDS = 1000


class Rules(NamedTuple):
    holes: int
    empty_capture: bool
    lap_before_capture: bool = False


class Moment(NamedTuple):
    """One instant of a move: a `lift`, `drop`, `relay` or `capture` has just happened at `pit`."""

    action: str
    pit: int
    in_hand: int
    pits: tuple[int, ...]


@dataclass(frozen=True, slots=True, init=False, repr=False)
class Sowing(base.Pictured):
    """A move is a hole, counted from 1 towards the mover's own store, or PASS."""

    pits: tuple[int, ...]
    """The ring in sowing order: MAX's holes, MAX's store, MIN's holes, MIN's store."""
    player: Player
    rules: Rules
    _over: bool = field(compare=False)

    relays: ClassVar[bool]
    """Whether a last seed in an occupied hole lifts that hole and sows on."""
    ends_with_a_row: ClassVar[bool]
    """Whether one empty row ends the game, each player keeping their own seeds."""

    def _start(self, seeds: int, rules: Rules) -> None:
        holes = base.whole_number(rules.holes, "holes", 1, MOST_HOLES)
        side = [base.whole_number(seeds, "seeds", 1, MOST_SEEDS)] * holes + [0]
        self._fill(side + side, MAX, rules._replace(holes=holes))

    def _fill(self, pits: list[int], player: Player, rules: Rules) -> Self:
        holes = rules.holes
        ours, theirs = sum(pits[:holes]), sum(pits[holes + 1 : -1])
        over = not (ours and theirs) if self.ends_with_a_row else not (ours or theirs)
        if over:
            pits = [*[0] * holes, pits[holes] + ours, *[0] * holes, pits[-1] + theirs]
        _set_pits(self, tuple(pits))
        _set_player(self, player)
        _set_rules(self, rules)
        _set_over(self, over)
        return self

    @property
    def holes(self) -> int:
        """How many holes each player has."""
        return self.rules.holes

    @property
    def rows(self) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """The seeds in MAX's holes and in MIN's, each from hole 1."""
        holes = self.rules.holes
        return self.pits[:holes], self.pits[holes + 1 : -1]

    @property
    def stores(self) -> tuple[int, int]:
        """The seeds in MAX's store and in MIN's."""
        return self.pits[self.rules.holes], self.pits[-1]

    def moves(self) -> list[Move]:
        holes = self.rules.holes
        row = self.pits[:holes] if self.player is MAX else self.pits[holes + 1 : -1]
        moves: list[Move] = list(compress(count(1), row))
        return moves or ([] if self._over else [PASS])

    def play(self, move: Move) -> Self:
        pits = list(self.pits)
        return object.__new__(type(self))._fill(pits, self._sow(pits, move, None), self.rules)

    def is_over(self) -> bool:
        return self._over

    def score(self) -> int:
        if not self._over:
            raise base.unfinished(self)
        return self.stores[0] - self.stores[1]

    def sowing(self, move: Move) -> list[Moment]:
        """The move in slow motion, seed by seed."""
        moments: list[Moment] = []
        self._sow(list(self.pits), move, moments.append)
        return moments

    def _sow(self, pits: list[int], move: Move, watch: Callable[[Moment], None] | None) -> Player:
        """Make the move on `pits`, and say whose turn it is then."""
        holes, player, ring = self.rules.holes, self.player, len(pits)
        first, their_store = (0, ring - 1) if player is MAX else (holes + 1, holes)
        if type(move) is not int or not 0 < move <= holes or not pits[first + move - 1]:
            if move not in self.moves():
                raise base.illegal(self, move)
            if move == PASS:
                return OPPONENT[player]
            move = int(move)
        store, pit, action, lapped = first + holes, first + move - 1, "lift", False
        while True:
            in_hand, pits[pit] = pits[pit], 0
            lapped = lapped or pit + in_hand > store or pit < first
            if watch:
                watch(Moment(action, pit, in_hand, tuple(pits)))
            while in_hand:
                pit = (pit + 1) % ring
                if pit != their_store:
                    pits[pit] += 1
                    in_hand -= 1
                    if watch:
                        watch(Moment("drop", pit, in_hand, tuple(pits)))
            if pit == store:
                return player
            if pits[pit] == 1:
                break
            if not self.relays:
                return OPPONENT[player]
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
        return OPPONENT[player]

    def _written(self, notes: dict[str, bool]) -> str:
        sides = [
            ",".join(map(str, row)) + (f" [{store}]" if any(self.stores) else "")
            for row, store in zip(self.rows, self.stores, strict=True)
        ]
        return base.with_notes("; ".join(sides), {"MIN to move": self.player == MIN} | notes)

    def __repr__(self) -> str:
        return f"{type(self).__name__}.parse({str(self)!r})"


_set_pits, _set_player, _set_rules, _set_over = base.setters(Sowing)


def read_pits(board: str) -> list[int]:
    """MAX's row comes first. Each row starts at its hole 1, and may end with its [store]."""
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
    return ours + theirs
