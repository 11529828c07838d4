"""Calling a student's function, whatever its parameters, without letting it hang the kernel."""

import inspect
import io
import re
from collections.abc import Callable
from contextlib import redirect_stdout
from math import inf
from typing import Any, NamedTuple

from minimax_lab.classroom.checks.cases import size
from minimax_lab.game import MAX, Position
from minimax_lab.limits import DEPTH_LIMIT
from minimax_lab.scoring import score_so_far
from minimax_lab.tracing import Trace
from minimax_lab.tracing.traces import record
from minimax_lab.tracing.watchdog import Watchdog

SECONDS = 10
"""For one position. Endless loops are caught long before, by counting their lines."""


class Case(NamedTuple):
    position: Position
    depth: int | None = None

    def __str__(self) -> str:
        return repr(self.position) + ("" if self.depth is None else f" at depth {self.depth}")


class Run(NamedTuple):
    case: Case
    result: Any
    error: str | None
    hung: bool
    trace: Trace | None


class Student:
    """A function under test. Parameters that we recognise by name get their usual first values."""

    def __init__(self, function: Callable[..., Any], finish: Callable[[Any], Any]) -> None:
        """`finish` is applied to the result, still under watch: a generator may be endless too."""
        self.function, self.finish = function, finish
        self.name = getattr(function, "__name__", "your function").replace(
            "<lambda>", "your function"
        )
        try:
            parameters = list(inspect.signature(function).parameters.values())[1:]
        except (TypeError, ValueError):
            parameters = []
        self.parameters = [p for p in parameters if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]

    @property
    def has_window(self) -> bool:
        return {"alpha", "beta"} <= {_role(parameter.name) for parameter in self.parameters}

    def arguments(self, case: Case, window: tuple[float, float] | None) -> dict[str, Any]:
        maximising = case.position.player == MAX
        alpha, beta = window or (-inf, inf)
        usual: dict[str | None, Any] = {"alpha": alpha, "beta": beta, "depth": DEPTH_LIMIT}
        usual["evaluate"] = lambda position, depth=0: score_so_far(position)
        always = {
            "flag": maximising,
            "colour": 1 if maximising else -1,
            "player": case.position.player,
        }
        named: dict[str, Any] = {}
        for parameter in self.parameters:
            role = _role(parameter.name)
            if case.depth is not None and parameter is self._depth_parameter():
                named[parameter.name] = case.depth
            elif role in always and parameter.default is not None:
                named[parameter.name] = always[role]
            elif role in usual and (
                parameter.default is parameter.empty or (window and role in ("alpha", "beta"))
            ):
                named[parameter.name] = usual[role]
        return named

    def _depth_parameter(self) -> inspect.Parameter | None:
        by_name = [p for p in self.parameters if _role(p.name) == "depth"]
        return next(iter(by_name or [p for p in self.parameters if not _role(p.name)]), None)

    def run(self, case: Case, traced: bool, window: tuple[float, float] | None = None) -> Run:
        named, nodes = self.arguments(case, window), size(case.position)
        positional = [case.depth] if case.depth is not None and not self._depth_parameter() else []
        watchdog, trace = Watchdog(SECONDS + nodes / 1000, 50_000 + 2000 * nodes), None

        def call(position: Position) -> Any:
            return self.finish(self.function(position, *positional, **named))

        with redirect_stdout(io.StringIO()):  # a debugging print would run to pages
            if traced:
                recorded = record(self.name, call, case.position, watchdog, 500 + 50 * nodes)
                result, error = recorded.result, recorded.error
                trace = recorded if isinstance(recorded, Trace) else None
            else:
                result, error = watchdog.run(lambda: call(case.position))
        return Run(
            case, result, error, bool(watchdog.stopped) or "Recursion" in (error or ""), trace
        )


_ROLES = {
    "alpha": "alpha|α|a|lo|lower",
    "beta": "beta|β|b|hi|upper",
    "depth": "(max_?)?depth(_left|_limit)?|limit|plies|d",
    "evaluate": "evaluat.*|eval_?fn|heuristic",
    "flag": "(is_?)?max(imi[sz](ing|er?))?(_?(player|turn))?",
    "colour": "colou?r|sign",
    "player": "player|turn",
}


def _role(name: str) -> str | None:
    return next((role for role, names in _ROLES.items() if re.fullmatch(names, name.lower())), None)
