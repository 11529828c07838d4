"""Tic-tac-toe. X is MAX, whoever starts. A move is a cell, 1 to 9 by rows."""

from dataclasses import dataclass, field
from functools import cache
from typing import Any

from minimax_lab.game import MAX, MIN, OPPONENT, Player
from minimax_lab.games import base
from minimax_lab.games.forms.marks import read_tictactoe

MARK = {MAX: "X", MIN: "O"}


def lines(cells: str) -> tuple[str, ...]:
    """The three rows, three columns and two diagonals."""
    c = cells
    return c[:3], c[3:6], c[6:], c[::3], c[1::3], c[2::3], c[::4], c[2:7:2]


@dataclass(frozen=True, slots=True, init=False, repr=False)
class TicTacToe(base.Pictured):
    """`TicTacToe()` is the empty board; `TicTacToe.parse("X.O/.X./...")` reads any other."""

    cells: str
    """Nine characters by rows: X, O, or a dot."""
    player: Player
    _legal: list[int] = field(compare=False)
    _result: int = field(compare=False)
    _next: dict[int, "TicTacToe"] = field(compare=False)

    def __init__(self) -> None:
        self._fill("." * 9, MAX)

    def _fill(self, cells: str, player: Player) -> "TicTacToe":
        threes = lines(cells)
        result = 1 if "XXX" in threes else -1 if "OOO" in threes else 0
        legal = [] if result else [cell for cell, mark in enumerate(cells, 1) if mark == "."]
        object.__setattr__(self, "cells", cells)
        object.__setattr__(self, "player", player)
        object.__setattr__(self, "_legal", legal)
        object.__setattr__(self, "_result", result)
        object.__setattr__(self, "_next", {})
        return self

    def moves(self) -> list[int]:
        return self._legal.copy()

    def play(self, move: int) -> "TicTacToe":
        if move not in self._legal:
            raise base.illegal(self, move)
        return self._next.get(move) or self._first_play(int(move))

    def _first_play(self, cell: int) -> "TicTacToe":
        cells = f"{self.cells[: cell - 1]}{MARK[self.player]}{self.cells[cell:]}"
        child = self._next[cell] = _board(type(self), cells, OPPONENT[self.player])  # type: ignore[arg-type]
        return child

    def is_over(self) -> bool:
        return not self._legal

    def score(self) -> int:
        if self._legal:
            raise base.unfinished(self)
        return self._result

    @classmethod
    def parse(cls, text: Any, to_move: str | None = None) -> "TicTacToe":
        """Read `X.O/.X./...`, a drawn grid, or a list.

        The marks tell who moves; if they are level, X, unless told.
        """
        if isinstance(text, str):
            text, notes = base.split_notes(text, ["X to move", "O to move"])
            to_move = to_move or (notes.pop()[0] if notes else None)
        cells = read_tictactoe(text)
        player = _usual_mover(cells) if to_move is None else _as_player(to_move)
        _require_possible(cells, player)
        return cls()._fill(cells, player)

    def __str__(self) -> str:
        board = "/".join(self.cells[i : i + 3] for i in (0, 3, 6))
        note = {f"{MARK[self.player]} to move": self.player != _usual_mover(self.cells)}
        return base.with_notes(board, note)

    def __reduce__(self) -> tuple[object, tuple[str]]:
        return self.parse, (str(self),)  # a copy or a pickle need not carry the children

    def __repr__(self) -> str:
        return "TicTacToe()" if self == TicTacToe() else f"TicTacToe.parse({str(self)!r})"


@cache  # There are only a few thousand boards, and a search meets each one many times.
def _board(game: type[TicTacToe], cells: str, player: Player) -> TicTacToe:
    return object.__new__(game)._fill(cells, player)


def _as_player(name: str) -> Player:
    player = {"X": MAX, "O": MIN, "MAX": MAX, "MIN": MIN}.get(str(name).upper())
    if player is None:
        raise ValueError(f"to_move must be 'X' or 'O', not {name!r}")
    return player


def _usual_mover(cells: str) -> Player:
    lead = cells.count("X") - cells.count("O")
    return MIN if lead > 0 or (lead == 0 and "XXX" in lines(cells)) else MAX


def _require_possible(cells: str, player: Player) -> None:
    mover, other = MARK[player], MARK[OPPONENT[player]]
    counts = f"X has {cells.count('X')} marks and O has {cells.count('O')}"
    behind = cells.count(other) - cells.count(mover)
    if abs(behind) > 1:
        raise ValueError(f"impossible board: {counts}, but the players take turns")
    if behind < 0:
        raise ValueError(f"impossible board: {counts}, so {mover} cannot be next")
    if {"XXX", "OOO"} <= set(lines(cells)):
        raise ValueError("impossible board: X and O both have three in a row")
    if mover * 3 in lines(cells):
        raise ValueError(f"impossible board: {other} has moved after {mover} had won")
