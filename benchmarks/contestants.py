"""Each library set up for the same searches, with the same move order and the same heuristic.

Kalah is scored by the store difference. Connect Four is scored by its open lines, each library
reading its own board; and also with no heuristic at all, which times the bare rules.
"""

from collections.abc import Callable
from functools import partial
from itertools import product
from typing import Any

from minimax_lab import MAX, ConnectFour, Kalah, TicTacToe, alphabeta, solve, store_difference

Run = Callable[[], float]
KALAH_DEPTH, CONNECT_FOUR_DEPTH = 8, 5


def open_spiel(name: str, depth: int, heuristic: Any) -> Run:
    import pyspiel
    from open_spiel.python.algorithms.minimax import alpha_beta_search

    game = pyspiel.load_game(name)
    return lambda: alpha_beta_search(game, value_function=heuristic, maximum_depth=depth)[0]


def open_spiel_stores(state: Any) -> float:
    board = state.observation_tensor(0)
    return float(board[7] - board[0])


LINES = [
    [(row + i * up, column + i * across) for i in range(4)]
    for row, column, (up, across) in product(range(6), range(7), [(0, 1), (1, 0), (1, 1), (-1, 1)])
    if 0 <= row + 3 * up < 6 and column + 3 * across < 7
]
CELLS = [[7 * row + column for row, column in line] for line in LINES]


def open_lines(counts: list[tuple[int, int]]) -> float:
    """From the Xs and Os in each line of four. Small, so that it never outweighs a win."""
    return sum([x * x - o * o for x, o in counts if not (x and o)]) / 1024


def counted(xs: list[int], os: list[int]) -> list[tuple[int, int]]:
    return [(xs[a] + xs[b] + xs[c] + xs[d], os[a] + os[b] + os[c] + os[d]) for a, b, c, d in CELLS]


def open_spiel_lines(state: Any) -> float:
    planes = state.observation_tensor(0)
    return open_lines(counted(planes[:42], planes[42:84]))


def easy_ai_lines(game: Any) -> float:
    cells = game.board.ravel()
    value = open_lines(counted((cells == 1).tolist(), (cells == 2).tolist()))
    return value if game.current_player == 1 else -value


def easy_ai(name: str, depth: int, heuristic: Any = None) -> Run:
    from easyAI import Negamax, games

    search: Any = Negamax(depth, heuristic)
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
        return float(round(search.alpha))  # easyAI adds a thousandth for each level left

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
    f"Connect Four, depth {CONNECT_FOUR_DEPTH}, open lines": {
        "OpenSpiel": partial(open_spiel, "connect_four", CONNECT_FOUR_DEPTH, open_spiel_lines),
        "easyAI": partial(easy_ai, "ConnectFour", CONNECT_FOUR_DEPTH, easy_ai_lines),
        "our alphabeta": lambda: partial(
            alphabeta, ConnectFour(), CONNECT_FOUR_DEPTH, lambda p: open_lines(p.lines())
        ),
    },
    f"Connect Four, depth {CONNECT_FOUR_DEPTH}, no heuristic": {
        "OpenSpiel": partial(open_spiel, "connect_four", CONNECT_FOUR_DEPTH, lambda state: 0),
        "easyAI": partial(easy_ai, "ConnectFour", CONNECT_FOUR_DEPTH),
        "our alphabeta": lambda: partial(alphabeta, ConnectFour(), CONNECT_FOUR_DEPTH),
    },
}
