"""Working out what a function's results mean: which part is the value, and from whose side."""

from collections.abc import Iterator
from itertools import islice, product
from typing import Literal, NamedTuple

from minimax_lab.game import MIN, backed_up
from minimax_lab.tracing.calls import SCORED, Call, Window, is_number, parts

Side = Literal["MAX", "mover", "caller", "MIN"]
SAMPLE = 2000


class Convention(NamedTuple):
    side: Side
    """Whose side the values are from: "mover" is negamax, and "caller" the last mover's."""
    slot: int
    """Where the value is in a tuple."""

    def _flipped(self, call: Call) -> bool:
        if self.side == "caller":
            return call.spot.parent is not None and call.spot.parent.position.player == MIN
        return self.side == "MIN" or (self.side == "mover" and call.spot.position.player == MIN)

    def value(self, call: Call) -> float | None:
        """What the call returned, as a value for MAX."""
        found = parts(call.result)
        value = found[min(self.slot, len(found) - 1)] if found else None
        if not is_number(value) or value != value:
            return None
        number: float = value  # type: ignore[assignment]
        return 0 - number if self._flipped(call) and call.code != SCORED else number

    def window(self, call: Call, window: Window | None) -> Window | None:
        # Whatever it returns, a function that loops over moves has turned to the mover's side.
        reading = self._replace(side="mover") if self.side == "caller" and call.calls else self
        return (0 - window[1], 0 - window[0]) if window and reading._flipped(call) else window

    def fits(self, call: Call) -> bool:
        value, position = self.value(call), call.spot.position
        if value is None:
            return False
        if not call.calls:
            return not position.is_over() or _sign(value) == _sign(position.score())
        below = {c.spot.move: found for c in call.calls if (found := self.value(c)) is not None}
        clamped = self.window(call, call.run.first_window if call.run else None) or ()
        return value in clamped or (bool(below) and value == backed_up(position, below))


def convention_of(root: Call) -> Convention:
    """The reading that makes the most calls look like minimax; in a tie, the plainest."""
    sample = list(islice(_deepest_first(root), SAMPLE))
    if len(sample) > 1 and is_number(root.result) and root.result in root.spot.position.moves():
        sample = [call for call in sample if call is not root]  # that may be a move, not a value
    sides: list[Side] = ["MAX", "mover", "caller"]
    if root.spot.position.player == MIN:
        sides.append("MIN")
    readings = [Convention(side, index) for side, index in product(sides, range(3))]
    return max(readings, key=lambda reading: sum(map(reading.fits, sample)))


def _deepest_first(call: Call) -> Iterator[Call]:
    for child in call.calls:
        yield from _deepest_first(child)
    yield call


def _sign(value: float) -> int:
    return int(value > 0) - int(value < 0)
