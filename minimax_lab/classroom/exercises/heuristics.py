"""The exercises of lesson 6. Answers are worked out, never stored."""

from functools import cache, partial
from statistics import fmean
from typing import Any

from minimax_lab.classroom.exercises.marking import exercise, same_list
from minimax_lab.classroom.verdict import NOT_ATTEMPTED, Verdict, is_empty, not_yet, right
from minimax_lab.game import MAX, Move, Position
from minimax_lab.games import Kalah, TreeGame
from minimax_lab.guards import Evaluate
from minimax_lab.limits import TooBig
from minimax_lab.players import MinimaxPlayer, RandomPlayer, match
from minimax_lab.scoring import store_difference
from minimax_lab.search import minimax
from minimax_lab.solver import solve
from minimax_lab.tracing.watchdog import Watchdog

MARGIN = 5
"""The percentage points by which a rule must beat the store difference."""


def _favourites(position: Position, depth: int, rule: Evaluate) -> list[Move]:
    values = MinimaxPlayer(depth, evaluate=rule).values(position)
    best = max(values.values()) if position.player == MAX else min(values.values())
    return [move for move in values if values[move] == best]


@cache
def _solved() -> dict[Position, list[Move]]:
    """Kalah positions in which the choice matters, with their best moves."""
    games = [match(Kalah(4, 2), RandomPlayer(seed), RandomPlayer(seed + 100)) for seed in range(40)]
    positions = dict.fromkeys(position for game in games for position in game.positions[6:-1])
    best = {position: solve(position).best_moves for position in positions}
    return {
        position: moves for position, moves in best.items() if len(moves) < len(position.moves())
    }


def _percent_best(rule: Evaluate) -> int:
    """Where several moves tie, each counts for its share."""
    shares = [
        fmean([move in best for move in _favourites(position, 1, rule)])
        for position, best in _solved().items()
    ]
    return round(100 * fmean(shares))


@exercise("three horizons")
def _three_horizons(answer: Any) -> Verdict:
    game = TreeGame.parse("[[[1, 2]~6, [3, -4]~8]~2, [[5, 4]~1, [0, 7]~3]~4]")
    hint = "Use the estimates exactly at the depth limit, and ignore those above it."
    return same_list(answer, [minimax(game, depth) for depth in (1, 2, 3)], "depth", hint)


@exercise("better rule")
def _better_rule(answer: Any) -> Verdict:
    if not callable(answer):
        return not_yet("Pass the function itself, by its name, without calling it.")
    if is_empty(answer) and Watchdog().run(partial(answer, Kalah())) == (None, None):
        return NOT_ATTEMPTED
    usual = _percent_best(store_difference)
    percent, error = Watchdog().run(partial(_percent_best, answer))
    if error:
        return not_yet(f"Your rule does not finish: {error}.")
    report = (
        f"In {len(_solved())} positions your rule finds a best move {percent}% of the time, "
        f"and the store difference {usual}%."
    )
    if percent >= usual + MARGIN:
        return right(report)
    return not_yet(f"{report} Aim for {usual + MARGIN}%, and remember that MIN likes low numbers.")


@exercise("deeper is worse")
def _deeper_is_worse(answer: Any) -> Verdict:
    if not isinstance(answer, Kalah) or answer.is_over():
        return not_yet('Give an unfinished Kalah position, such as Kalah.parse("1,2; 0,1").')
    try:
        best = solve(answer, limit=100_000).best_moves
    except TooBig:
        return not_yet("That position is too big to solve quickly. Try fewer seeds.")
    shallow, deep = (_favourites(answer, depth, store_difference) for depth in (1, 3))
    report = f"Depth 1 likes holes {shallow}, depth 3 likes {deep}, and the best are {best}."
    worse = set(shallow) <= set(best) and not set(deep) & set(best)
    return right(report) if worse else not_yet(report)
