"""The scripts and styles in static/. They are joined, not built, and nothing comes from a CDN."""

from pathlib import Path

STATIC = Path(__file__).parent / "static"


def read(*names: str) -> str:
    return "\n".join((STATIC / name).read_text(encoding="utf-8") for name in names)


CSS = read("widgets.css", "stage.css")
STEPPER = read("dom.js", "viewport.js", "stepper.js")
