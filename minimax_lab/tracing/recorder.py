"""The hook that records a search: a spy stands in for the position, and we watch who gets one."""

import dis
import inspect
from collections import deque
from collections.abc import Callable
from functools import cache
from math import inf
from types import CodeType, FrameType
from typing import Any

from minimax_lab.game import Move, Position
from minimax_lab.limits import DEPTH_LIMIT
from minimax_lab.tracing.calls import RECALLED, SCORED, Call, Line, Run, Sieve, Spot, is_number
from minimax_lab.tracing.standin import StandIn
from minimax_lab.tracing.tallies import MAKING, TallyLog
from minimax_lab.tracing.watchdog import PACKAGE, Hook, Outcome, Watchdog
from minimax_lab.tree import Node

WINDOW_NAMES = [("alpha", "beta"), ("α", "β"), ("a", "b"), ("lower", "upper"), ("lo", "hi")]
QUEUE_NAMES = {"queue", "frontier", "fringe", "todo", "stack"}
QUEUE_EVENTS = 6000
"""How many changes of a queue we copy down; nobody steps through more."""

ESCAPED = (
    "The function searched positions that did not come from play(), so part of its work was not "
    "seen. Does it rebuild a position from its fields or its text?"
)
NO_MOVES = "The function played no move on the position that it was given."
WARM_CACHE = "The function answered from a cache that was already full. Clear it and try again."

_TEXTBOOK = {
    PACKAGE + name for name in ("search.py", "tree.py", "players.py", "savings.py", "mcts.py")
}
"""The files of this package whose lines are worth showing."""


class Spy(StandIn):
    __slots__ = ("_recorder", "_spot")

    def __init__(self, spot: Spot, recorder: "Recorder") -> None:
        self.__wrapped__, self._spot, self._recorder = spot.position, spot, recorder

    def play(self, move: Move) -> Any:
        if self._recorder.over:  # a cache has kept this spy
            return self.__wrapped__.play(move)
        return Spy(self._recorder.play(self._spot, move), self._recorder)

    def score(self) -> float:
        score = super().score()
        self._recorder.glimpse(self._spot, SCORED, score)
        return score

    def __eq__(self, other: Any) -> bool:
        equal = super().__eq__(other)
        if equal:  # a table has been asked about one of us, and has the other as its key
            for recorder in {spy._recorder for spy in (self, other) if type(spy) is Spy}:
                recorder.recall([recorder.spot_of(self), recorder.spot_of(other)])
        return equal

    __hash__ = StandIn.__hash__


class Recorder:
    """Records one run: the calls on each spot, their lines and windows, and any queue."""

    def __init__(self, position: Position, watchdog: Watchdog, limit: float = inf) -> None:
        self.root = Call(Spot(position, None, None, 0), None)
        self.watchdog, self.limit = watchdog, limit
        self.sieve = Sieve()
        self.plays = self.entered = 0
        self.over = False
        self.escaped = False
        self.events: list[tuple[Spot | tuple[Spot, ...], Line | None]] = []
        """For a tree builder: each spot as it is made, and the queue whenever it has changed."""
        self.tallies = TallyLog()
        self._game = type(position)
        self._calls = [self.root]
        self._runs: list[tuple[Run, Call, bool]] = []
        self._frames: list[FrameType] = []
        self._given_spies: set[CodeType] = set()
        self._queue: tuple[Spot, ...] = ()

    def run(self, function: Callable[[Position], Any]) -> Outcome:
        try:
            outcome = self.watchdog.run(lambda: function(Spy(self.root.spot, self)), self.on_call)
        finally:
            self.over = True
            self.tallies.release()
        self.finish(*outcome)
        return outcome

    def finish(self, result: Any, error: str | None) -> None:
        self._frames.clear()
        self.root.result, self.root.finished = result, error is None
        while self._calls:
            self.close(self._calls.pop())

    def close(self, call: Call) -> None:
        self._note_window(call)
        self.sieve.close(call)

    # What the spies report.

    def play(self, spot: Spot, move: Move) -> Spot:
        child = spot.position.play(move)
        self.plays += 1
        self.watchdog.idle = 0
        if self.watchdog.stopped or self.plays > 10 * self.limit:
            raise self._too_long()
        if spot.depth >= DEPTH_LIMIT and self.limit < inf:
            raise self.watchdog.stop(f"it went more than {DEPTH_LIMIT} moves deep")
        if spot.children is None:
            spot.children = {}
        if move not in spot.children:
            spot.children[move] = Spot(child, move, spot, self.plays)
            if self.limit < inf:
                self.events.append((spot.children[move], self._line()))
        return spot.children[move]

    def glimpse(self, spot: Spot, how: str, result: Any) -> None:
        """A node is dealt with, although no function receives it."""
        if not self.over and self._is_below(spot):
            call = self._open(spot, how, (how, self._line()))
            call.result, call.finished, call.recalled = result, True, how == RECALLED

    def recall(self, spots: list[Spot | None]) -> None:
        if self.over or spots[0] is spots[1]:
            return
        *earlier, asked = sorted(filter(None, spots), key=lambda spot: spot.serial)
        if asked is self._calls[-1].spot:
            self._calls[-1].recalled = True
        else:
            self.glimpse(asked, RECALLED, earlier[0].result if earlier else None)

    def spot_of(self, thing: Any) -> Spot | None:
        """The spot behind a spy, a wrapper round one, or a tree's node that holds one."""
        if type(thing) is Node:
            thing = getattr(thing, "position", None)
        while issubclass(type(thing), StandIn):
            if getattr(thing, "_recorder", None) is self and type(thing) is Spy:
                return thing._spot
            thing = thing.__wrapped__
        return None

    # What the interpreter reports.

    def on_call(self, frame: FrameType, event: str, arg: Any) -> Hook | None:
        code = frame.f_code
        names = _parameters(code)
        if names is None:
            if code is MAKING and self.limit < inf and self.spot_of(frame.f_locals["position"]):
                self.tallies.watch(frame.f_locals["self"])
            return None
        spot = self._deepest_spot(frame, names)
        if spot is None:
            return self.on_other_call(frame)
        call, outermost = self._calls[-1], False
        if spot is not call.spot:
            if not self._is_below(spot):
                return self.on_other_call(frame)
            caller = frame.f_back
            call = self._open(spot, code, (code, caller and (caller.f_code, caller.f_lineno)))
            self._calls.append(call)
            outermost = True
        elif call is self.root and call.code is None:
            call.code = code
            self.sieve.searches.add(code)
        self._given_spies.add(code)
        run = Run(code, _window_names(code), _settings(frame, names) if self.limit < inf else "")
        call.run = call.run or run
        self._runs.append((run, call, outermost))
        self._frames.append(frame)
        self.watchdog.admit(frame)
        frame.f_trace_lines = self.limit < inf  # a mere count needs no lines
        return self.on_event

    def on_other_call(self, frame: FrameType) -> Hook | None:
        return self.watchdog.on_call(frame, "call", None)

    def on_event(self, frame: FrameType, event: str, arg: Any) -> Hook:
        run, call, outermost = self._runs[-1]
        if event == "exception":
            run.raising = True
            return self.on_event
        if self.limit < inf:
            self._read_locals(frame, run, call)
            self.watchdog.on_line(frame, event, arg)
        if event == "line":
            run.previous, run.last = run.last, frame.f_lineno
            run.first = run.first or run.last
        elif event == "return":
            self._runs.pop()
            self._frames.pop()
            if outermost:
                call.result = call.spot.result = arg
                call.finished = arg is not None or not run.raising or _is_returning(frame)
                self.close(self._calls.pop())
        return self.on_event

    def _deepest_spot(self, frame: FrameType, names: tuple[str, ...]) -> Spot | None:
        values, found = frame.f_locals, None
        for name in names:
            value = values.get(name.lstrip("*"))
            for thing in value if name[0] == "*" and type(value) is tuple else [value]:
                if type(thing) is self._game and frame.f_code in self._given_spies:
                    self.escaped = self.escaped or found is None
                elif (spot := self.spot_of(thing)) and (not found or spot.depth > found.depth):
                    found = spot
        return found

    def _is_below(self, spot: Spot) -> bool:
        here = self._calls[-1].spot
        return spot.depth > here.depth and spot.ancestor_at(here.depth) is here

    def _open(self, spot: Spot, code: CodeType | str, site: Any) -> Call:
        self.entered += 1
        self.watchdog.idle = 0
        if self.entered >= self.limit:
            raise self._too_long()
        parent = self._calls[-1]
        if self._runs and self._runs[-1][1] is parent:
            parent.run = self._runs[-1][0]
        self._note_window(parent)
        parent.calls.append(call := Call(spot, code, site, called_at=self._line()))
        return call

    def _note_window(self, parent: Call) -> None:
        """The parent has now done all that it will with its last child's result."""
        if parent.calls and (run := parent.run):
            child = parent.calls[-1]
            child.window_after = run.window
            child.taken_at = (run.code, run.window_line) if run.window_line else child.called_at
            run.window_line = 0

    def _read_locals(self, frame: FrameType, run: Run, call: Call) -> None:
        if run.window_names:
            alpha, beta = map(frame.f_locals.get, run.window_names)
            if is_number(alpha) and is_number(beta) and (alpha, beta) != run.window:
                run.window_line = run.last if run.window else 0
                run.window = alpha, beta  # type: ignore[assignment]
                run.first_window = run.first_window or run.window
        if call is self.root and run is call.run and len(self.events) < QUEUE_EVENTS:
            for name, value in frame.f_locals.items():
                if type(value) is deque or (type(value) is list and name in QUEUE_NAMES):
                    items = (item[0] if type(item) is tuple and item else item for item in value)
                    queue = tuple(filter(None, map(self.spot_of, items)))
                    if queue != self._queue:
                        self._queue = queue
                        self.events.append((queue, (run.code, run.last)))
                    break

    def _line(self) -> Line | None:
        return (self._frames[-1].f_code, self._frames[-1].f_lineno) if self._frames else None

    def _too_long(self) -> BaseException:
        return self.watchdog.stop(
            f"it was stopped at the limit of {self.limit:,} nodes; start from a later position, "
            "give it a depth, or raise the limit"
        )


@cache
def _parameters(code: CodeType) -> tuple[str, ...] | None:
    """A function's parameters, with a star on `*args`; None for this package's plumbing."""
    ours = code.co_filename.startswith(PACKAGE)
    if ours and (code.co_filename not in _TEXTBOOK or code.co_name.startswith("__")):
        return None
    count = code.co_argcount + code.co_kwonlyargcount
    star = ("*" + code.co_varnames[count],) if code.co_flags & inspect.CO_VARARGS else ()
    return code.co_varnames[:count] + star


def _is_returning(frame: FrameType) -> bool:
    """An exception that leaves a frame is a "return" too; the instruction tells them apart."""
    return dis.opname[frame.f_code.co_code[frame.f_lasti]].startswith(("RETURN", "YIELD"))


def _settings(frame: FrameType, names: tuple[str, ...]) -> str:
    values = frame.f_locals
    return " ".join(
        f"{name}={value}"
        for name in names
        if type(value := values.get(name)) is bool
        or (name in ("depth", "color", "colour") and type(value) is int and value < DEPTH_LIMIT / 2)
    )


@cache
def _window_names(code: CodeType) -> tuple[str, str] | None:
    names = {*code.co_varnames, *code.co_cellvars}
    return next((pair for pair in WINDOW_NAMES if names.issuperset(pair)), None)
