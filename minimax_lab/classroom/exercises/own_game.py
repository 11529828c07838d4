"""The exercises of lesson 10, and the game that it writes."""

from dataclasses import dataclass
from typing import Any

from minimax_lab.classroom.exercises.marking import exercise, same_list
from minimax_lab.classroom.game_check import check_game
from minimax_lab.classroom.verdict import Verdict, not_yet, right
from minimax_lab.game import MAX, MIN, Player
from minimax_lab.games.base import Pictured
from minimax_lab.limits import level_sizes
from minimax_lab.search import minimax
from minimax_lab.solver import solve


@dataclass(frozen=True)
class Domineering(Pictured):
    """MAX lays dominoes upright and MIN lays them flat. Whoever has no room loses."""

    cells: str
    width: int
    player: Player = MAX

    def moves(self) -> list[tuple[int, int]]:
        step = self.width if self.player == MAX else 1
        free = [n for n, cell in enumerate(self.cells, 1) if cell == "."]
        return [
            (n, n + step)
            for n in free
            if n + step in free and (self.player == MAX or n % self.width)
        ]

    def play(self, move: tuple[int, int]) -> "Domineering":
        if move not in self.moves():
            raise ValueError(f"the legal moves are {self.moves()}")
        mark, opponent = ("X", MIN) if self.player == MAX else ("O", MAX)
        cells = "".join(mark if n in move else cell for n, cell in enumerate(self.cells, 1))
        return Domineering(cells, self.width, opponent)

    def is_over(self) -> bool:
        return not self.moves()

    def score(self) -> int:
        return -1 if self.player == MAX else 1

    def __str__(self) -> str:
        starts = range(0, len(self.cells), self.width)
        return "\n".join(" ".join(self.cells[at : at + self.width]) for at in starts)


@exercise("domino values")
def _domino_values(answer: Any) -> Verdict:
    position = Domineering("." * 6, 3)
    values = [minimax(position.play(move)) for move in position.moves()]
    return same_list(answer, values, "move", "Has MIN room for a flat domino after it?")


@exercise("mended coins")
def _mended_coins(answer: Any) -> Verdict:
    if not isinstance(answer, type):
        return not_yet("Pass the class itself, by its name, without calling it.")
    for row in [(3, 9, 1, 2), (5, 1, 1), (2, 7, 4, 1, 8, 3)]:
        try:
            position = answer(row)
        except Exception as error:
            return not_yet(f"{answer.__name__}({row}) raised {type(error).__name__}: {error}.")
        if not (verdict := check_game(position)):
            return verdict
        if (value := solve(position).value) != _lead(row):
            return not_yet(f"The rules have changed: {row} is worth {_lead(row)}, not {value}.")
    return right("It keeps the protocol, and the rules are the same.")


def _lead(row: tuple[int, ...]) -> int:
    """How far ahead the player to move will finish, taking coins from either end."""
    return max(row[0] - _lead(row[1:]), row[-1] - _lead(row[:-1])) if row else 0


@exercise("own game")
def _own_game(answer: Any) -> Verdict:
    if not (verdict := check_game(answer)):
        return verdict
    game = type(answer)
    if game.__module__.startswith("minimax_lab.") or game.__name__ in ("Domineering", "Coins"):
        return not_yet("That game is one of ours. Write a class of your own.")
    if sum(level_sizes(answer, 20, 20)) < 20:
        return not_yet("Give the players more to choose from: a tree of 20 nodes or more.")
    return verdict
