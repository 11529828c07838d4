"""What a check says."""

import html
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from minimax_lab.figures import Figure
from minimax_lab.game import Position


@dataclass(frozen=True, repr=False)
class Verdict:
    passed: bool
    message: str
    score: float = 0
    """From 0 to 1."""
    mistake: str | None = None
    """The name of the mistake, if it is one that we know."""
    counterexample: Position | None = None
    _draw: Callable[[], Figure] | None = None

    @cached_property
    def figure(self) -> Figure | None:
        """What the function did in the counterexample, beside what it should have done."""
        return self._draw() if self._draw else None

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return self.message

    def _repr_html_(self) -> str | None:
        if self.figure is None:
            return None
        bundle: Any = self.figure._repr_mimebundle_()
        source, width = bundle[0]["image/png"], bundle[1]["image/png"]["width"]
        paragraphs = "".join(f"<p>{html.escape(line)}</p>" for line in self.message.splitlines())
        alt = html.escape(self.figure.description)
        return f'{paragraphs}<img src="data:image/png;base64,{source}" width="{width}" alt="{alt}">'


NOT_ATTEMPTED = Verdict(False, "Not attempted yet.")


def is_empty(function: Any) -> bool:
    """Whether a function's body is only `...` or `pass`: it mentions no name at all."""
    code = getattr(function, "__code__", None)
    return code is not None and not code.co_names and code.co_nlocals == code.co_argcount


def right(remark: str = "") -> Verdict:
    return Verdict(True, f"Right. {remark}".strip(), 1)


def not_yet(hint: str) -> Verdict:
    return Verdict(False, f"Not yet. {hint}")
