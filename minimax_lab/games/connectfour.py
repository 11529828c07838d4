"""Connect Four on a board of any size. X is MAX and starts. A move is a column, from 1."""

from dataclasses import dataclass, field
from functools import cache
from itertools import product
from typing import Any

from minimax_lab.game import MAX, MIN, Player
from minimax_lab.games import base
from minimax_lab.games.forms.marks import read_columns, read_stones

LARGEST = 20


@dataclass(frozen=True, slots=True, init=False, repr=False)
class ConnectFour(base.Pictured):
    """`ConnectFour()` is the empty 7 by 6 board; `ConnectFour.parse("4455")` plays four moves.

    A quicker win scores more: on 7 by 6, 22 minus the winner's stones; negative if O has won.
    """

    size: tuple[int, int]
    """The width and the height."""
    player: Player
    # A board is a number with a bit for each cell: column by column, from the bottom up, and
    # one spare bit above each column so that lines do not run on into the next.
    _waiting: int
    """The stones of the player who has just moved."""
    _filled: int
    _result: int | None = field(compare=False)

    def __init__(self, width: int = 7, height: int = 6) -> None:
        size = (
            base.whole_number(width, "width", 1, LARGEST),
            base.whole_number(height, "height", 1, LARGEST),
        )
        self._fill(size, MAX, 0, 0)

    def _fill(
        self, size: tuple[int, int], player: Player, waiting: int, filled: int
    ) -> "ConnectFour":
        width, height = size
        result = None
        if _has_four(waiting, height):
            result = (width * height + 3) // 2 - waiting.bit_count()
            result = -result if player is MAX else result
        elif filled.bit_count() == width * height:
            result = 0
        _set_size(self, size)
        _set_player(self, player)
        _set_waiting(self, waiting)
        _set_filled(self, filled)
        _set_result(self, result)
        return self

    @property
    def width(self) -> int:
        return self.size[0]

    @property
    def height(self) -> int:
        return self.size[1]

    @property
    def stones(self) -> int:
        """How many have been played."""
        return self._filled.bit_count()

    @property
    def rows(self) -> tuple[str, ...]:
        """From the top down, each a string of X, O and dots."""
        (width, height), marks = self.size, "XO" if self.player is MAX else "OX"

        def mark(bit: int) -> str:
            return marks[self._waiting >> bit & 1] if self._filled >> bit & 1 else "."

        return tuple(
            "".join([mark(column * (height + 1) + row) for column in range(width)])
            for row in reversed(range(height))
        )

    def lines(self) -> list[tuple[int, int]]:
        """For each place where four in a row would fit, how many Xs and how many Os are in it."""
        moving = self._filled ^ self._waiting
        xs, os = (moving, self._waiting) if self.player is MAX else (self._waiting, moving)
        return [((xs & line).bit_count(), (os & line).bit_count()) for line in _lines(self.size)]

    def moves(self) -> list[int]:
        if self._result is not None:
            return []
        free = ~self._filled
        return [move for move, (_, column) in _columns(self.size).items() if column & free]

    def play(self, move: int) -> "ConnectFour":
        size, filled = self.size, self._filled
        try:
            bottom, column = _columns(size)[move]
        except (KeyError, TypeError):
            raise base.illegal(self, move) from None
        stone = filled + bottom & column
        if not stone or self._result is not None:
            raise base.illegal(self, move)
        player, ours = MIN if self.player is MAX else MAX, filled ^ self._waiting | stone
        return object.__new__(type(self))._fill(size, player, ours, filled | stone)

    def is_over(self) -> bool:
        return self._result is not None

    def score(self) -> int:
        if self._result is None:
            raise base.unfinished(self)
        return self._result

    @classmethod
    def parse(
        cls, text: Any, width: int = 7, height: int = 6, *, to_move: str | None = None
    ) -> "ConnectFour":
        """Read the columns played, as in `4455`; or rows from the top, as in `..../.O../.XX.`."""
        if isinstance(text, str):
            names = ("X", "O", MAX, MIN, "red", "yellow")
            text, notes = base.split_notes(text, [f"{name} to move" for name in names])
            to_move = to_move or (notes.pop().split()[0] if notes else None)
        position = cls(width, height)
        if (columns := read_columns(text, width)) is None:
            position = cls._from_rows(read_stones(text, width, to_move))
        position = base.replayed(position, columns or [], "columns count from 1")
        waiting = ("O", MIN) if position.player == MAX else ("X", MAX)
        if str(to_move).upper() in waiting:
            raise ValueError(f"impossible board: X starts, so {to_move} cannot be next")
        return position

    @classmethod
    def _from_rows(cls, rows: list[str]) -> "ConnectFour":
        empty, height = cls(len(rows[0]), len(rows)), len(rows)
        stones = dict.fromkeys("XO.", 0)
        for column, marks in enumerate(zip(*reversed(rows), strict=True)):
            if "." in "".join(marks).rstrip("."):
                raise ValueError(f"impossible board: a stone floats in column {column + 1}")
            for row, mark in enumerate(marks):
                stones[mark] |= 1 << column * (height + 1) + row
        xs, os = stones["X"].bit_count(), stones["O"].bit_count()
        if xs - os not in (0, 1):
            raise ValueError(f"impossible board: X starts, but has {xs} stones to O's {os}")
        mover, other = ("X", "O") if xs == os else ("O", "X")
        if _has_four(stones[mover], height):
            raise ValueError(f"impossible board: {other} has moved after {mover} had won")
        return empty._fill(
            empty.size, MAX if xs == os else MIN, stones[other], stones["X"] | stones["O"]
        )

    def __str__(self) -> str:
        return "/".join(self.rows)

    def __repr__(self) -> str:
        return f"ConnectFour.parse({str(self)!r})" if self._filled else f"ConnectFour{self.size}"


_set_size, _set_player, _set_waiting, _set_filled, _set_result = base.setters(ConnectFour)


def _has_four(stones: int, height: int) -> bool:
    """Two pairs, two steps apart: up, across, or along either diagonal."""
    h = height
    return bool(
        (pairs := stones & stones >> 1) & pairs >> 2
        or (pairs := stones & stones >> h + 1) & pairs >> 2 * h + 2
        or (pairs := stones & stones >> h) & pairs >> 2 * h
        or (pairs := stones & stones >> h + 2) & pairs >> 2 * h + 4
    )


@cache
def _columns(size: tuple[int, int]) -> dict[int, tuple[int, int]]:
    """For each move, the column's bottom cell and all its cells."""
    width, height = size
    bottoms = {move: 1 << (move - 1) * (height + 1) for move in range(1, width + 1)}
    return {move: (bottom, (bottom << height) - bottom) for move, bottom in bottoms.items()}


@cache
def _lines(size: tuple[int, int]) -> list[int]:
    width, height = size
    return [
        sum(1 << (x + i * dx) * (height + 1) + y + i * dy for i in range(4))
        for x, y, (dx, dy) in product(
            range(width), range(height), [(0, 1), (1, 0), (1, 1), (1, -1)]
        )
        if x + 3 * dx < width and 0 <= y + 3 * dy < height
    ]
