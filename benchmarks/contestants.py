"""Each library set up for the same searches, with the same move order and the same heuristic.

Kalah is scored by the store difference. An unfinished game of Connect Four is scored 0,
which is the cheapest heuristic that all three can share.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from minimax_lab import MAX, ConnectFour, Kalah, TicTacToe, alphabeta, solve, store_difference

Run = Callable[[], float]
KALAH_DEPTH, CONNECT_FOUR_DEPTH = 8, 6


def open_spiel(name: str, depth: int, heuristic: Any) -> Run:
    import pyspiel
    from open_spiel.python.algorithms.minimax import alpha_beta_search

    game = pyspiel.load_game(name)
    return lambda: alpha_beta_search(game, value_function=heuristic, maximum_depth=depth)[0]


def open_spiel_stores(state: Any) -> float:
    board = state.observation_tensor(0)
    return float(board[7] - board[0])


def easy_ai(name: str, depth: int) -> Run:
    from easyAI import Negamax, games

    search: Any = Negamax(depth)
    game = getattr(games, name)([None, None])

    def run() -> float:
        search(game)
        return float(search.alpha)

    return run


class EasyKalah:
    """easyAI has no Kalah, so it searches ours. Its turns must alternate, so a free turn puts
    in a move for the opponent that changes nothing, and `is_over` keeps the depth limit.
    """

    def __init__(self) -> None:
        self.history, self.current_player = [Kalah()], 1

    def _waits(self) -> bool:
        return (self.history[-1].player == MAX) != (self.current_player == 1)

    def possible_moves(self) -> list[Any]:
        return [None] if self._waits() else self.history[-1].moves()

    def make_move(self, move: Any) -> None:
        if move:
            self.history.append(self.history[-1].play(move))

    def unmake_move(self, move: Any) -> None:
        if move:
            self.history.pop()

    def switch_player(self) -> None:
        self.current_player = 3 - self.current_player

    def is_over(self) -> bool:
        return len(self.history) > KALAH_DEPTH or self.history[-1].is_over()

    def scoring(self) -> float:
        return store_difference(self.history[-1]) * (1 if self.current_player == 1 else -1)


def easy_ai_kalah() -> Run:
    from easyAI import Negamax

    search: Any = Negamax(2 * KALAH_DEPTH)

    def run() -> float:
        search(EasyKalah())
        return round(search.alpha)  # easyAI adds a thousandth for each level left

    return run


def our_solve() -> float:
    solution = solve(TicTacToe())
    assert solution.move  # the peers find a move too
    return solution.value


CONTESTS: dict[str, dict[str, Callable[[], Run]]] = {
    "Tic-tac-toe, to the end": {
        "OpenSpiel": partial(open_spiel, "tic_tac_toe", 9, None),
        "easyAI": partial(easy_ai, "TicTacToe", 9),
        "our alphabeta": lambda: partial(alphabeta, TicTacToe()),
        "our solve": lambda: our_solve,
    },
    f"Kalah, depth {KALAH_DEPTH}": {
        "OpenSpiel": partial(open_spiel, "mancala", KALAH_DEPTH, open_spiel_stores),
        "easyAI": easy_ai_kalah,
        "our alphabeta": lambda: partial(alphabeta, Kalah(), KALAH_DEPTH, store_difference),
    },
    f"Connect Four, depth {CONNECT_FOUR_DEPTH}": {
        "OpenSpiel": partial(open_spiel, "connect_four", CONNECT_FOUR_DEPTH, lambda state: 0),
        "easyAI": partial(easy_ai, "ConnectFour", CONNECT_FOUR_DEPTH),
        "our alphabeta": lambda: partial(alphabeta, ConnectFour(), CONNECT_FOUR_DEPTH),
    },
}
