"""What a search found out at each node that it visited. All values here are MAX's.

A returned number is often only a bound, so we do not take it at its word. We back up intervals
from the leaves that were read, with every unvisited child unknown.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import count
from math import inf, isclose
from typing import Any

from minimax_lab.game import CHANCE, MAX, Move, Position, backed_up, unwatched
from minimax_lab.tracing.calls import Call, Window
from minimax_lab.tracing.conventions import Convention
from minimax_lab.tracing.sources import Library, SourceLine

UNKNOWN = (-inf, inf)


@dataclass(slots=True, eq=False, repr=False)
class Visit:
    position: Position
    move: Move
    order: int
    """The root is 1."""
    assured: Window
    """What MAX and MIN could each be sure of elsewhere, when the search came here."""
    window: Window | None
    """The function's own alpha and beta on arrival, if it has variables so named."""
    returned: Any
    value: float | None
    """The value in `returned`, which may be only a bound."""
    finished: bool
    recalled: bool
    """Answered from a cache or a table."""
    nodes: int
    leaves: int
    children: list["Visit"] = field(default_factory=list)
    skipped: list[Move] = field(default_factory=list)
    """The moves that were cut."""
    known: Window = UNKNOWN
    """The interval in which the true value lies, given the leaves that were read."""
    estimate: bool = False
    settings: str = ""
    """The flags and the depth with which the function was called."""
    expected: float | None = None
    """Set if the function returned something other than this, its mover's best child."""
    wrong: bool = False
    """The returned value is not one that the leaves allow."""
    parent_known: Window = UNKNOWN
    parent_window: Window | None = None
    """These two are the parent's, once it has taken in this visit's result."""
    lines: dict[str, SourceLine | None] = field(default_factory=dict)
    """The line running at "enter", "cut" and "return", and the parent's at "take"."""

    def __iter__(self) -> Iterator["Visit"]:
        """This visit and all below it, in the order in which they began."""
        todo = [self]
        while todo:
            yield (visit := todo.pop())
            todo += reversed(visit.children)

    @property
    def cut_is_sound(self) -> bool:
        """Whether what was known here shows that the skipped moves cannot matter."""
        alpha, beta = self.assured
        return self.known[0] >= beta if self.position.player == MAX else self.known[1] <= alpha

    def __repr__(self) -> str:
        return f"Visit({self.position!r}, value={self.value}, known={self.known})"


def backed_up_interval(position: Position, known: Mapping[Move, Window]) -> Window:
    """The interval that holds a position's value. A move not in `known` could be anything."""
    every = {move: known.get(move, UNKNOWN) for move in position.moves()}
    low, high = (backed_up(position, {m: every[m][end] for m in every}) for end in (0, 1))
    return low, high


class Reader:
    """Turns the raw calls into visits."""

    def __init__(self, convention: Convention, library: Library) -> None:
        self.convention = convention
        self.line = library.locate
        self._order = count(1)

    def read(self, call: Call, assured: Window = UNKNOWN) -> Visit:
        position, run, reading = unwatched(call.spot.position), call.run, self.convention
        visit = Visit(
            position,
            call.spot.move,
            next(self._order),
            assured,
            reading.window(call, run.first_window if run else None),
            call.result,
            reading.value(call),
            call.finished,
            call.recalled and not call.calls,
            call.nodes,
            call.leaves,
        )
        visit.settings = run.settings if run else ""
        numbers = {"enter": run.first, "cut": run.previous, "return": run.last} if run else {}
        for moment in ("enter", "cut", "return"):
            visit.lines[moment] = self.line((run.code, numbers[moment]) if run else call.called_at)
        visit.lines["take"] = self.line(call.taken_at)
        if call.calls:
            self._read_children(call, visit)
        elif visit.value is not None:
            visit.known = visit.value, visit.value
            visit.estimate = not position.is_over() and not visit.recalled
        return visit

    def _read_children(self, call: Call, visit: Visit) -> None:
        position, (alpha, beta) = visit.position, visit.assured
        moves, latest = list(position.moves()), dict[Move, Visit]()
        distinct = len(set(moves))
        chance = position.player == CHANCE  # what is sure above it says nothing of one outcome
        for below in call.calls:
            if again := below.spot.move in latest:  # it is searching again, and starts afresh
                alpha, beta = visit.assured
            child = latest[below.spot.move] = self.read(below, UNKNOWN if chance else (alpha, beta))
            visit.children.append(child)
            if again or chance or len(latest) >= distinct:
                visit.known = backed_up_interval(position, {m: c.known for m, c in latest.items()})
            elif position.player == MAX:  # the same, without a pass over a wide node's moves
                visit.known = max(visit.known[0], child.known[0]), inf
            else:
                visit.known = -inf, min(visit.known[1], child.known[1])
            child.parent_known = visit.known
            child.parent_window = self.convention.window(call, below.window_after)
            if position.player == MAX:
                alpha = max(alpha, visit.known[0])
            else:
                beta = min(beta, visit.known[1])
        visit.estimate = any(child.estimate for child in latest.values())
        if visit.finished:
            visit.skipped = [move for move in moves if move not in latest]
        _judge(visit, list(latest.values()))


def _judge(visit: Visit, children: list[Visit]) -> None:
    """Did it return its best child? Outside the window, any value on the same side will do."""
    values = {child.move: child.value for child in children if child.value is not None}
    if visit.value is None or len(values) < len(children):
        return
    best = backed_up(visit.position, {m: values[m] for m in visit.position.moves() if m in values})
    if isclose(visit.value, best, abs_tol=1e-12):
        best = visit.value
    windows = [visit.assured, *([visit.window] if visit.window else [])]
    if visit.value != best and not any(
        max(best, visit.value) <= alpha or min(best, visit.value) >= beta for alpha, beta in windows
    ):
        visit.expected = best
    allowed = visit.known[0] <= visit.value <= visit.known[1]
    visit.wrong = not allowed and (visit.expected is not None or any(c.wrong for c in children))
