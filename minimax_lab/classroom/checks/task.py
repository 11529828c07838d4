"""What every kind of check has to provide."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any

from minimax_lab.classroom.checks import mistakes
from minimax_lab.classroom.checks.cases import Telltale, battery
from minimax_lab.classroom.checks.mistakes import Mistake
from minimax_lab.classroom.checks.running import Case, Run, Student
from minimax_lab.figures import folding
from minimax_lab.figures.layout import Layout
from minimax_lab.figures.nodes import Style
from minimax_lab.figures.outline import Outline
from minimax_lab.game import Position


@dataclass(frozen=True)
class Options:
    cut_on_ties: bool | None
    quickest: bool


@dataclass(frozen=True)
class Fault:
    words: str
    """Follows "For this position your function ..."."""
    rank: int = 0
    """0 for a wrong result; higher for a right one that was reached in the wrong way."""
    mistake: Mistake | None = None
    """If this one run is enough to tell."""


TASKS: dict[str, type["Task"]] = {}


class Task(ABC):
    """A subclass declared with `name="..."` becomes a task of `check`."""

    traced = False
    """Whether judging needs a trace of every run, and not only its result."""

    def __init_subclass__(cls, name: str | None = None) -> None:
        if name:
            TASKS[name] = cls

    def __init__(self, function: Any, options: Options) -> None:
        self.student, self.options = Student(function, self.finish), options

    def finish(self, result: Any) -> Any:
        return result

    def battery(self) -> list[Position]:
        """The positions to try, smallest first."""
        return battery(0)

    def cases(self, positions: list[Position]) -> list[Case]:
        return [Case(position) for position in positions]

    def run(self, case: Case) -> Run:
        return self.student.run(case, self.traced)

    def settle(self, runs: list[Run]) -> None:  # noqa: B027
        """Work out the function's conventions from all its results."""

    def fault(self, run: Run) -> Fault | None:
        return Fault(f"does not finish: {run.error}") if run.error else self.judge(run)

    @abstractmethod
    def judge(self, run: Run) -> Fault | None: ...

    @abstractmethod
    def diagnose(self, runs: list[Run], wrong: list[Run]) -> Mistake | None:
        """The mistake that explains the worst runs, or None. Never a guess."""

    @abstractmethod
    def outlines(self, run: Run) -> tuple[Outline | None, Outline]:
        """What the function did, if that can be drawn, and what it should have done."""

    def score(self, faults: list[Fault | None]) -> float:
        return sum(fault is None for fault in faults) / len(faults)

    def remark(self, runs: list[Run]) -> str:
        """Something worth saying about a function that passes."""
        return ""

    def shares_positions(self) -> Mistake | None:
        probe = Telltale()
        self.student.run(self.cases([probe])[-1], traced=False)
        return mistakes.SHARED if probe.borrowed else None

    def panels(self, run: Run) -> dict[str, Layout]:
        headings = ("Your function", "What it should find")
        return {
            heading: folding.folded(outline, 99, Style(outline.position, best=False, reveal=True))
            for heading, outline in zip(headings, self.outlines(run), strict=True)
            if outline
        }


def shown(result: Any) -> str:
    written = repr(result)
    return written if len(written) <= 80 else written[:79] + "…"
