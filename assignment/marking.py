"""How the homework is marked. Students get this file too, and keep it beside the notebook."""

import io
import sys
from collections.abc import Callable
from contextlib import redirect_stderr
from dataclasses import replace
from functools import wraps
from itertools import count
from types import FrameType
from typing import Any

from minimax_lab import Nim, TreeGame, check
from minimax_lab.classroom.verdict import Verdict

Answer = Callable[..., Any]

# Each question is named after the function that it asks for, which is also its task in `check`.
POINTS = {"next_positions": 3, "minimax": 5, "best_move": 5, "alphabeta": 7}
OPTIONS: dict[str, dict[str, Any]] = {
    "best_move": {"quickest": True},
    "alphabeta": {"cut_on_ties": True},
}
NOT_TO_BORROW = tuple(f"minimax_lab.{name}" for name in ("search", "solver", "players", "tree"))

awarded: dict[str, tuple[int, str]] = {}
"""For each question, the points and the message from the latest call of `points`."""
_unseen = count(1000)


def feedback(function: Answer, question: str) -> Verdict:
    """What is wrong with an answer, if anything, and the points that it would get."""
    verdict = _judge(function, question)
    worth = f"{_whole_points(verdict, question)} of {POINTS[question]} points."
    return replace(verdict, message=f"{verdict.message}\n{worth}")


def points(function: Answer, question: str) -> int:
    """The mark for an answer."""
    with redirect_stderr(io.StringIO()):  # nbgrader gives 0 to a cell that prints a warning
        verdict = _judge(function, question)
    awarded[question] = _whole_points(verdict, question), verdict.message
    return awarded[question][0]


def _whole_points(verdict: Verdict, question: str) -> int:
    """Rounded down, so that only a right answer gets them all."""
    return int(round(verdict.score * POINTS[question], 6))


def _judge(function: Answer, question: str) -> Verdict:
    if callable(function) and (module := _borrowed(function, question)):
        return Verdict(False, f"Not yet. It calls on {module}; write the search yourself.")
    return check(function, question, **OPTIONS.get(question, {}))


def _borrowed(function: Answer, question: str) -> str | None:
    """The module of the package that searches on the function's behalf, if one does."""
    used: list[str] = []

    def note(frame: FrameType, event: str, arg: Any) -> None:
        if (module := frame.f_globals.get("__name__", "")).startswith(NOT_TO_BORROW):
            used.append(module)

    @wraps(function)
    def watched(*args: Any, **named: Any) -> Any:
        before = sys.getprofile()
        sys.setprofile(note)
        try:
            return function(*args, **named)
        finally:
            sys.setprofile(before)

    # `check` stops endless loops for us. The tree is new each time, so no cache can answer for it.
    check(watched, question, positions=[Nim(2, 1), TreeGame([[next(_unseen), 5], [4, 6]])])
    return used[0] if used else None
