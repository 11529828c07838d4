"""Running someone's function so that a crash or an endless loop ends in a reason, not a hang."""

import dis
import sys
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from types import CodeType, FrameType
from typing import Any, NamedTuple

PACKAGE = str(Path(__file__).parent.parent) + ("\\" if sys.platform == "win32" else "/")

IDLE_LINES = 500_000
"""Lines run without progress, after which a function is taken to be in an endless loop."""
SECONDS = 60.0

Hook = Callable[[FrameType, str, Any], Any]


class Stop(BaseException):
    """Ends the watched function. Not an Exception, so that its `except Exception` lets it by."""

    watchdog: "Watchdog"

    def __del__(self) -> None:
        # Raising from a hook removes the hook. If a bare `except:` has swallowed us, put it back.
        if self.watchdog.running:
            frame = sys._getframe(1)
            sys.settrace(self.watchdog.on_call)
            frame.f_trace = self.watchdog.on_call(frame, "call", None)


class Outcome(NamedTuple):
    result: Any
    error: str | None


@contextmanager
def hooked(hook: Hook) -> Iterator[None]:
    """Put our hook in the place of any debugger's or coverage tool's, and then give it back."""
    before = sys.gettrace()
    sys.settrace(hook)
    try:
        yield
    finally:
        sys.settrace(before)


class Watchdog:
    """Counts the lines that code from outside this package runs."""

    def __init__(self, seconds: float = SECONDS, idle_lines: int = IDLE_LINES) -> None:
        self.seconds, self.idle_lines = seconds, idle_lines
        self.deadline = time.monotonic() + seconds
        self.idle = 0
        """Whoever sees progress sets this back to 0."""
        self.stopped: str | None = None
        self.running = False

    def stop(self, reason: str) -> Stop:
        self.stopped = self.stopped or reason
        stop = Stop(self.stopped)
        stop.watchdog = self
        return stop

    def on_call(self, frame: FrameType, event: str, arg: Any) -> Hook | None:
        if frame.f_code.co_filename.startswith(PACKAGE):
            return None
        self.admit(frame)
        return self.on_line

    def admit(self, frame: FrameType) -> None:
        """`while True: pass` on one line never reaches a new line, so count its instructions."""
        if _jumps_on_the_spot(frame.f_code):
            frame.f_trace = frame.f_trace or self.on_line  # Python 3.12 looks for this first
            frame.f_trace_opcodes = True

    def on_line(self, frame: FrameType, event: str, arg: Any) -> Hook:
        self.idle += 1
        if self.idle > self.idle_lines or self.stopped:
            raise self.stop(f"it seems to be in an endless loop, near {_place(frame)}")
        if time.monotonic() > self.deadline:
            raise self.stop(f"it was still running after {self.seconds:g} seconds")
        return self.on_line

    def run(self, function: Callable[[], Any], hook: Hook | None = None) -> Outcome:
        try:
            with hooked(hook or self.on_call):
                try:
                    self.running = True
                    result = function()
                finally:
                    self.running = False
        except Stop:
            return Outcome(None, self.stopped)
        except RecursionError:
            return Outcome(None, "it calls itself without end (RecursionError)")
        except (Exception, SystemExit) as error:
            frames = traceback.walk_tb(error.__traceback__)
            own = [pair for pair in frames if not pair[0].f_code.co_filename.startswith(PACKAGE)]
            where = f", at {_place(*own[-1])}" if own else ""
            return Outcome(
                None, self.stopped or f"it raised {type(error).__name__}: {error}{where}"
            )
        return Outcome(None if self.stopped else result, self.stopped)


@cache
def _jumps_on_the_spot(code: CodeType) -> bool:
    steps = dis.get_instructions(code)
    return any(step.opname == "JUMP_BACKWARD" and step.argval == step.offset for step in steps)


def _place(frame: FrameType, line: int | None = None) -> str:
    return f"line {line or frame.f_lineno} in {frame.f_code.co_name}"
