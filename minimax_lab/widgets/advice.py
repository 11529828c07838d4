"""Values and moves for the explorer and the play board, quickly, however large the game."""

from collections.abc import Callable
from functools import cache
from math import inf
from typing import NamedTuple

from minimax_lab.figures.outline import Truth
from minimax_lab.game import MetChance, Move, Position, backed_up
from minimax_lab.guards import Evaluate, as_depth, as_rule
from minimax_lab.limits import TooBig, level_sizes
from minimax_lab.players import MinimaxPlayer, usual_rule
from minimax_lab.search import alphabeta, expectiminimax
from minimax_lab.solver import Solution

EXPANSIONS = 10_000
"""What the solver may spend on one click."""
GUESS_NODES = 3000
"""The size of the full tree whose depth a guess looks ahead."""
LEAVES = 300_000
"""What a search to a chosen depth may read on one click."""


class Advice(NamedTuple):
    value: float
    estimate: bool


class Adviser:
    """With no depth: exact where that is quick, else a guess. With one: what that search sees."""

    def __init__(self, root: Position, depth: int | None, evaluate: Evaluate | None) -> None:
        self.depth, self.evaluate = as_depth(depth), evaluate
        self.truth = Truth(root)
        self._rule = as_rule(
            evaluate or (usual_rule(root) if self.depth < inf else None), root.player
        )
        self.advice: Callable[..., Advice] = cache(self._advice)
        self.below: Callable[..., tuple[int, bool]] = cache(self._below)
        self._leaves = 0
        self.renew()

    def renew(self) -> None:
        """A new click brings a new budget."""
        self.truth.solver.limit = self.truth.solver.expanded + EXPANSIONS
        self._leaves = 0

    def _advice(self, position: Position, ply: int) -> Advice:
        if self.depth < inf:
            return self._search(position, max(self.depth - ply, 0))
        if self.evaluate is None and (value := self.exactly(position)) is not None:
            return Advice(value, False)
        return self._search(position, guess_depth(position))

    def exactly(self, position: Position) -> float | None:
        try:
            return self.truth.solver.value(position)
        except TooBig:
            return None

    def _below(self, position: Position, ply: int) -> tuple[int, bool]:
        """How many nodes lie under this one, and whether that count is complete."""
        if self.depth == inf:
            size, complete = self.truth.size(position)
            return size - 1, complete
        size = sum(level_sizes(position, self.depth - ply, Truth.ENOUGH + 1)) - 1
        return min(size, Truth.ENOUGH), size <= Truth.ENOUGH

    def move(self, position: Position) -> tuple[Move, float]:
        """A best move, and how far ahead it was possible to look."""
        self.renew()
        depth = self.depth
        if depth == inf:
            try:
                if self.evaluate is None:
                    return Solution(position, self.truth.solver).move, inf
            except TooBig:
                pass
            depth = guess_depth(position)
        rule = as_rule(self.evaluate or usual_rule(position), position.player)
        player = MinimaxPlayer(
            int(depth), evaluate=lambda leaf, depth: self._spend(rule(leaf, depth))
        )
        try:
            return player(position), depth
        except MetChance:
            values = {m: self._search(position.play(m), depth - 1).value for m in position.moves()}
            return next(m for m in values if values[m] == backed_up(position, values)), depth

    def _search(self, position: Position, depth: float) -> Advice:
        unfinished = False

        def rule(leaf: Position, depth: float) -> float:
            nonlocal unfinished
            unfinished = unfinished or not leaf.is_over()
            return self._spend(self._rule(leaf, depth))

        try:
            return Advice(alphabeta(position, depth, rule), unfinished)
        except MetChance:
            return Advice(expectiminimax(position, depth, rule), unfinished)

    def _spend(self, value: float) -> float:
        self._leaves += 1
        if self._leaves > LEAVES:
            raise TooBig("That looks too far ahead for this position; choose a smaller depth.")
        return value


def guess_depth(position: Position) -> int:
    sizes = level_sizes(position, 12, GUESS_NODES)
    return max(len(sizes) - 1 - (sum(sizes) > GUESS_NODES), 1)
