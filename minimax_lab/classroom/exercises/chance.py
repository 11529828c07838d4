"""The exercises of lesson 8."""

from typing import Any

from minimax_lab.classroom.exercises.marking import exercise, same_list
from minimax_lab.classroom.verdict import Verdict
from minimax_lab.games import DiceNim, TreeGame
from minimax_lab.search import expectiminimax
from minimax_lab.solver import solve


@exercise("two lotteries")
def _two_lotteries(answer: Any) -> Verdict:
    game = TreeGame.parse("[CHANCE[1/2: [4, 8], 1/2: [6, 2]], CHANCE[3/4: [1, 9], 1/4: [10, 13]]]")
    values = [expectiminimax(game.play(move)) for move in game.moves()]
    return same_list(
        answer, values, "child", "MIN chooses after the lottery; average what it picks."
    )


@exercise("when to roll")
def _when_to_roll(answer: Any) -> Verdict:
    rolls = [bears for bears in range(2, 13) if solve(DiceNim(bears)).best_moves == ["roll"]]
    return same_list(answer, rolls, "case in which to roll", "List them from the smallest up.")
