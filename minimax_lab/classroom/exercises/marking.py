"""Registering an exercise, and the usual ways of marking one."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from minimax_lab.classroom.verdict import NOT_ATTEMPTED, Verdict, is_empty, not_yet, right
from minimax_lab.games.forms.words import read_number
from minimax_lab.tracing.watchdog import Watchdog

Exercise = Callable[[Any], Verdict]
EXERCISES: dict[str, Exercise] = {}


def check_exercise(name: str, answer: Any) -> Verdict:
    """Check your answer to one of the lessons' exercises. `...` counts as not attempted."""
    if name not in EXERCISES:
        raise ValueError(f"there is no exercise {name!r}; there are: {', '.join(EXERCISES)}")
    return NOT_ATTEMPTED if answer is ... or answer is None else EXERCISES[name](answer)


def exercise(name: str) -> Callable[[Exercise], Exercise]:
    return lambda check: EXERCISES.setdefault(name, check)


def same_list(answer: Any, truth: list[Any], item: str, hint: str) -> Verdict:
    """Compare a list worked out by hand, and point at the first slip without correcting it."""
    if not isinstance(answer, list | tuple) or any(isinstance(x, list | tuple) for x in answer):
        return not_yet(f"Give one flat list, with one number for each {item}.")
    answer = [read_number(given) if isinstance(given, str) else given for given in answer]
    for index, (given, true) in enumerate(zip(answer, truth, strict=False), 1):
        if given != true:
            return not_yet(f"Look again at number {index} in your list. {hint}")
    if len(answer) != len(truth):
        length = "short" if len(answer) < len(truth) else "long"
        return not_yet(f"The list is too {length}: it needs one number for each {item}.")
    return right()


def agrees(function: Any, truth: Callable[[Any], Any], cases: Iterable[Any], hint: str) -> Verdict:
    """Try a function on cases, smallest first."""
    if not callable(function):
        return not_yet("Pass the function itself, by its name, without calling it.")
    tried = 0
    for tried, case in enumerate(cases, 1):
        given, error = Watchdog().run(partial(function, case))
        if error:
            return not_yet(f"For {case!r} your function does not finish: {error}.")
        if given is None and tried == 1 and is_empty(function):
            return NOT_ATTEMPTED
        if given != truth(case):
            return not_yet(
                f"For {case!r} your function gives {given!r}, not {truth(case)!r}. {hint}"
            )
    return right(f"It agrees on all {tried} cases.")
