"""A stand-in that a search cannot tell from the position that it wraps."""

from collections.abc import Iterator, Sequence
from typing import Any, Self

from minimax_lab.game import Move, Player, unwatched


class StandIn:
    """Passes everything on to the real position. Subclasses take note of what they care about."""

    __slots__ = ("__wrapped__",)
    __wrapped__: Any

    @property
    def player(self) -> Player:
        player: Player = self.__wrapped__.player
        return player

    def moves(self) -> Sequence[Move]:
        moves: Sequence[Move] = self.__wrapped__.moves()
        return moves

    def play(self, move: Move) -> Self:
        raise NotImplementedError

    def is_over(self) -> bool:
        over: bool = self.__wrapped__.is_over()
        return over

    def score(self) -> float:
        score: float = self.__wrapped__.score()
        return score

    @property  # type: ignore[misc]
    def __class__(self) -> type:  # isinstance believes this
        return type(unwatched(self))

    def __getattr__(self, name: str) -> Any:
        return getattr(self.__wrapped__, name)

    def __eq__(self, other: Any) -> bool:
        return bool(unwatched(self) == unwatched(other))

    def __hash__(self) -> int:
        return hash(self.__wrapped__)

    def __str__(self) -> str:
        return str(self.__wrapped__)

    def __repr__(self) -> str:
        return repr(self.__wrapped__)

    # A position is immutable, so it can be its own copy, and the copy stays watched.
    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: Any) -> Self:
        return self

    # For games whose positions are named tuples.
    def __bool__(self) -> bool:
        return bool(self.__wrapped__)

    def __len__(self) -> int:
        return len(self.__wrapped__)

    def __iter__(self) -> Iterator[Any]:
        yield from self.__wrapped__

    def __getitem__(self, index: Any) -> Any:
        return self.__wrapped__[index]

    def __lt__(self, other: Any) -> bool:
        return bool(self.__wrapped__ < unwatched(other))
