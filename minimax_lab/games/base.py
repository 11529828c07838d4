"""What our games share beyond the protocol: a picture, error messages, notes in text forms."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import fields
from numbers import Integral
from typing import Any, TypeVar, cast

from minimax_lab.game import MAX, MIN, PASS, Move, Player, Position
from minimax_lab.games.forms.words import INVISIBLE, excerpt, pasted

BOARD_LIMIT = 20_000
"""The most characters in the text of a board."""

Game = TypeVar("Game", bound=Position)


class Pictured:
    """A position that shows its board in a notebook."""

    __slots__ = ()

    def _repr_mimebundle_(self, **_: Any) -> Any:
        from minimax_lab.figures import draw_board

        data, metadata = draw_board(cast(Position, self))._repr_mimebundle_()
        return data | {"text/plain": repr(self)}, metadata


def setters(game: Any) -> list[Callable[[Any, Any], None]]:
    """For each field of a frozen dataclass, the quickest way to fill it in a new position."""
    return [getattr(game, field.name).__set__ for field in fields(game)]


def illegal(position: Position, move: Move) -> ValueError:
    if position.is_over():
        return ValueError(f"cannot play {move!r}: the game is over, so there are no legal moves")
    legal = ", ".join(map(repr, position.moves()))
    return ValueError(f"{move!r} is not a legal move in {position}; the legal moves are {legal}")


def replayed(position: Game, moves: Sequence[Move], advice: str) -> Game:
    """The position after these moves. A forced pass may be left out."""
    for number, move in enumerate(moves, 1):
        if move != PASS and position.moves() == [PASS]:
            position = position.play(PASS)
        try:
            position = position.play(move)
        except ValueError as error:
            listed = excerpt(" ".join(map(str, moves)))
            raise ValueError(f"move {number} of {listed}: {error} ({advice})") from None
    return position


def unfinished(position: Position) -> ValueError:
    return ValueError(f"{position} has no score: the game is not over")


def whole_number(value: Any, what: str, low: int, high: int) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or not low <= int(value) <= high:
        raise ValueError(f"{what} must be a whole number from {low} to {high:,}, not {value!r}")
    return int(value)


def as_player(name: Any) -> Player:
    if str(name).upper() not in (MAX, MIN):
        raise ValueError(f"the player must be MAX or MIN, not {name!r}")
    return Player(str(name).upper())


def with_notes(board: str, notes: dict[str, bool]) -> str:
    """A text form: the board, then whatever is unusual, as in `1,1 (MIN to move)`."""
    true = [note for note, holds in notes.items() if holds]
    return f"{board} ({', '.join(true)})" if true else board


def split_notes(text: Any, known: Iterable[str]) -> tuple[str, set[str]]:
    """Undo `with_notes`: the board, and which of the known notes follow it.

    The board keeps the spaces round it, which may be empty cells.
    """
    text = re.sub(INVISIBLE, "", pasted(text, BOARD_LIMIT))
    text = re.sub(r"[^\S\n\t]", " ", text)
    text = re.sub(r"(?im)(^|(?<= ))#( *+(?=\w++ to move *+$)|.*+)", "", text)
    text = re.sub(r"^\s*+[A-Za-z_]\w++ *+= *+", "", text)  # from a program
    board, bracket, tail = text.rstrip().rpartition("(")
    note = r"\s*+(?!None|null)[A-Za-z]{2}[A-Za-z ,]*+\)|[XOxo] [A-Za-z]{2}.*\)"
    if not (bracket and board and re.fullmatch(note, tail)):
        last = re.search(
            r"(?i)(?:^|[\n,;] *+| )((?:[XO]|MAX|MIN|red|yellow) to move)\.?\s*+$", text
        )
        if not last:
            return text, set()
        board, tail = text[: last.start()], last[1] + ")"
    else:
        board = board.removesuffix(" ")
    spellings = {note.lower(): note for note in known}
    notes = [" ".join(note.lower().split()) for note in tail[:-1].split(",")]
    for note in notes:
        if note not in spellings:
            raise ValueError(f"unknown note {note!r}; I know {', '.join(spellings.values())}")
    if len({note for note in notes if note.endswith("to move")}) > 1:
        raise ValueError("the notes name two different players to move")
    return board, {spellings[note] for note in notes}


TURN_NOTES = ("MAX to move", "MIN to move")


def said_player(notes: set[str], to_move: Any) -> Player | None:
    """Who is to move: the caller's word, else the note's, if there is either."""
    if to_move is not None:
        return as_player(to_move)
    return next((player for player in (MAX, MIN) if f"{player} to move" in notes), None)


def noted_player(notes: set[str], to_move: Any) -> Player:
    return said_player(notes, to_move) or MAX


def read_counts(text: str, what: str) -> list[int]:
    """Whole numbers set apart by commas, semicolons or spaces."""
    text = text.strip().rstrip(",;").rstrip()
    if text[:1] + text[-1:] in ("[]", "()"):
        text = text[1:-1].strip().rstrip(",")
    words = re.split(r"\s*+[,;]\s*+|\s++", text)
    for word in words:
        if not re.fullmatch(r"[0-9]{1,9}", word):
            raise ValueError(f"expected a number of {what}, as in 2,1, but found {excerpt(word)}")
    return [int(word) for word in words]
