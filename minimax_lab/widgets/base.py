"""What our widgets share."""

import html
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import ipywidgets

from minimax_lab.figures import Figure


class WithStill:
    """Shows a still picture wherever the live widget cannot run: a git host, an untrusted file."""

    model_id: str

    def still(self) -> Figure:
        raise NotImplementedError

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        data, metadata = self.still()._repr_mimebundle_()
        view = {"version_major": 2, "version_minor": 0, "model_id": self.model_id}
        data |= {"text/plain": repr(self), "application/vnd.jupyter.widget-view+json": view}
        return data, metadata


class Message(ipywidgets.HTML):
    """A line of plain text. Otherwise a callback's error goes to a log that nobody reads."""

    def say(self, words: str, kind: str = "note") -> None:
        self.value = f'<div class="mml-{kind}">{html.escape(words)}</div>' if words else ""

    @contextmanager
    def catching(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            plain = isinstance(error, ValueError)
            self.say(str(error) if plain else f"{type(error).__name__}: {error}", "error")


def button(words: str, action: Any) -> Any:
    made = ipywidgets.Button(description=words, layout={"width": "auto"})
    made.on_click(lambda _: action())
    return made


def row(*children: Any) -> Any:
    return ipywidgets.HBox(children, layout={"flex_flow": "row wrap", "align_items": "center"})


def compact(width: str = "auto") -> dict[str, Any]:
    """Options for a control whose label takes no more room than it needs."""
    return {"style": {"description_width": "auto"}, "layout": {"width": width}}
