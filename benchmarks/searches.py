"""Our searches beside OpenSpiel's and easyAI's: `python benchmarks/searches.py`.

Every timing is the first search in a new process, after its imports, so no cache is warm.
The contestants take turns, and each one's median is reported.
"""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from typing import Any

ROUNDS = 15
Run = Callable[[], float]


def open_spiel() -> Run:
    import pyspiel
    from open_spiel.python.algorithms.minimax import alpha_beta_search

    game = pyspiel.load_game("tic_tac_toe")
    return lambda: alpha_beta_search(game)[0]


def easy_ai() -> Run:
    from easyAI import AI_Player, Negamax
    from easyAI.games import TicTacToe

    search: Any = Negamax(9)
    game = TicTacToe([AI_Player(search), AI_Player(search)])

    def run() -> float:
        search(game)
        return float(search.alpha)

    return run


def our_alphabeta() -> Run:
    from minimax_lab import TicTacToe, alphabeta

    return lambda: alphabeta(TicTacToe())


def our_solve() -> Run:
    from minimax_lab import TicTacToe, solve

    def run() -> float:
        solution = solve(TicTacToe())
        assert solution.move  # the peers find a move too
        return solution.value

    return run


CONTESTANTS = {
    "OpenSpiel alpha_beta_search": open_spiel,
    "easyAI Negamax": easy_ai,
    "minimax_lab alphabeta": our_alphabeta,
    "minimax_lab solve": our_solve,
}


def time_once(name: str) -> float:
    run = CONTESTANTS[name]()
    start = time.perf_counter()
    value = run()
    seconds = time.perf_counter() - start
    assert value == 0, f"{name} does not find the draw"
    return seconds


def main() -> None:
    times: dict[str, list[float]] = {name: [] for name in CONTESTANTS}
    for _ in range(ROUNDS):
        for name in CONTESTANTS:
            times[name].append(float(subprocess.check_output([sys.executable, __file__, name])))
    peer = statistics.median(times["OpenSpiel alpha_beta_search"])
    print("| Empty tic-tac-toe board | Median | Speed, OpenSpiel = 1 |\n|---|---|---|")
    for name, seconds in times.items():
        median = statistics.median(seconds)
        print(f"| {name} | {1000 * median:.0f} ms | {peer / median:.2f} |")


if __name__ == "__main__":
    print(time_once(sys.argv[1])) if sys.argv[1:] else main()
