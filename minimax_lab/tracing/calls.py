"""The raw record of a run, and the rule for which of its calls are visits."""

import dis
from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import cache
from itertools import groupby
from numbers import Real
from types import CodeType
from typing import Any

from minimax_lab.game import Move, Position

Line = tuple[CodeType, int]
Window = tuple[float, float]

SCORED, RECALLED = "scored", "recalled"
"""In place of a function: the caller read a child's score itself, or found the child in a cache."""


class Spot:
    """A place in the game tree that the search has made."""

    __slots__ = ("children", "depth", "move", "parent", "position", "result", "serial")

    def __init__(self, position: Position, move: Move, parent: "Spot | None", serial: int) -> None:
        self.position, self.move, self.parent, self.serial = position, move, parent, serial
        self.depth: int = parent.depth + 1 if parent else 0
        self.children: dict[Move, Spot] | None = None
        self.result: Any = None

    def ancestor_at(self, depth: int) -> "Spot":
        spot = self
        while spot.depth > depth and spot.parent:
            spot = spot.parent
        return spot


@dataclass(slots=True)
class Run:
    """What we keep of one frame that works on a spot."""

    code: CodeType
    window_names: tuple[str, str] | None = None
    settings: str = ""
    """Its flags and its depth on arrival, as in `maximising=False`."""
    first: int = 0
    previous: int = 0
    last: int = 0
    first_window: Window | None = None
    window: Window | None = None
    window_line: int = 0
    """The line that has changed the window since the last child returned, if any has."""
    raising: bool = False
    """An exception has come through this frame, whether or not it was caught."""


@dataclass(slots=True, eq=False)
class Call:
    """The outermost call that received a spot, with the calls that it made on spots below."""

    spot: Spot
    code: CodeType | str | None
    site: Hashable = None
    run: Run | None = None
    """The frame that does the work: the one that calls the children, else the outermost."""
    calls: list["Call"] = field(default_factory=list)
    result: Any = None
    finished: bool = False
    recalled: bool = False
    called_at: Line | None = None
    window_after: Window | None = None
    """The parent's window once it had taken in this result."""
    taken_at: Line | None = None
    nodes: int = 1
    leaves: int = 1


def is_number(thing: Any) -> bool:
    return type(thing) is int or (isinstance(thing, Real) and not isinstance(thing, bool))


def parts(result: Any) -> list[Any]:
    """The things in a result that might be its value."""
    if isinstance(result, tuple | list):
        return list(result)
    if isinstance(result, dict):
        return [result.get("value", result.get("score"))]
    return [result if is_number(result) else getattr(result, "value", None)]


class Sieve:
    """Tells visits from glances, such as a sort key's or an `is_terminal` helper's.

    A function that has ever gone further down is a search, and its calls are visits. Any other call
    is a visit if it gave a number, unless it comes from a line that sorts, or from a place whose
    calls are followed by a real visit.
    """

    def __init__(self) -> None:
        self.searches: set[Any] = set()
        self.glancing_sites: set[Hashable] = set()

    def close(self, call: Call) -> None:
        """Keep only the visits among `call.calls`, and count them."""
        later: dict[Spot, Call] = {}
        valued = []
        for child in reversed(call.calls):
            if child.code in self.searches or not child.finished:
                pass
            elif child.code == RECALLED:
                if child.spot in later:
                    continue
            elif not any(map(is_number, parts(child.result))):
                continue
            elif child.spot in later and later[child.spot].code != child.code:
                self.glancing_sites.add(child.site)
            later[child.spot] = child
            valued.append(child)
        if not all(map(self._is_sorting, valued)):
            valued = [child for child in valued if not self._is_sorting(child)]
        call.calls = [
            child
            for child in reversed(valued)
            if child.code in self.searches or child.site not in self.glancing_sites
        ]
        if call.calls and isinstance(call.code, CodeType):
            self.searches.add(call.code)
        _bridge(call)

    def _is_sorting(self, call: Call) -> bool:
        at = call.called_at
        return call.code not in self.searches and at is not None and at[1] in _sorting_lines(at[0])


@cache
def _sorting_lines(code: CodeType) -> set[int | None]:
    sorts = (step for step in dis.get_instructions(code) if step.argval in ("sorted", "sort"))
    return {step.positions.lineno for step in sorts if step.positions}


def _bridge(call: Call) -> None:
    """A function may go down several moves in one call. Give the levels between a call each."""
    depth = call.spot.depth + 1
    if any(child.spot.depth > depth for child in call.calls):
        direct = []
        for spot, group in groupby(call.calls, lambda child: child.spot.ancestor_at(depth)):
            members = list(group)
            if deeper := [child for child in members if child.spot is not spot]:
                members = [Call(spot, None, calls=deeper, finished=deeper[-1].finished)]
                _bridge(members[0])
            direct += members
        call.calls = direct
    call.nodes = 1 + sum(child.nodes for child in call.calls)
    call.leaves = sum(child.leaves for child in call.calls) or 1
