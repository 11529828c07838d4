"""Alpha-beta with less work: a move order, a table, deepening against a clock; and negamax.

An `order` takes a position and returns its moves, the most promising first.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial, wraps
from math import inf
from numbers import Real
from time import monotonic
from typing import Any

from minimax_lab.game import MAX, MIN, MetChance, Move, Position, require_position
from minimax_lab.guards import Evaluate, as_depth, as_rule, guarded_search
from minimax_lab.limits import DEPTH_LIMIT, require_hashable
from minimax_lab.scoring import score_so_far

Order = Callable[[Position], list[Move]]
Table = dict[tuple[Position, float], tuple[float, float, Move]]
"""For a position and a depth: the least and the most that it is worth, and the best move seen."""
Answer = tuple[float, Move, int]


def as_given(position: Position) -> list[Move]:
    """The game's own order."""
    return list(position.moves())


# The checks at the door. A trace leaves out functions whose names start with two underscores.


class _CheckedOrder(partial[list[Move]]):
    """An order that cannot lose a move, and so change the value, unnoticed."""

    def __call__(self, position: Position) -> list[Move]:
        given, legal = self.func(position), position.moves()
        moves = list(given) if isinstance(given, Iterable) else given
        if not isinstance(moves, list) or len(moves) != len(legal) or set(moves) != set(legal):
            raise ValueError(
                f"order must return each of the moves {list(legal)} once, "
                f"but gave {moves!r} for {position}"
            )
        return moves


def _as_order(order: Any) -> Order:
    if not callable(order):
        raise TypeError(f"order must be a function from a position to its moves, not {order!r}")
    return order if order is as_given or type(order) is _CheckedOrder else _CheckedOrder(order)


def _guarded_order(search: Callable[..., float]) -> Callable[..., float]:
    @wraps(search)
    def __checked(
        position: Position, depth: float, rule: Any, order: Any = as_given, *more: Any, **named: Any
    ) -> float:
        return search(position, depth, rule, _as_order(order), *more, **named)

    return guarded_search(__checked)


def _guarded_deepening(search: Callable[..., Answer]) -> Callable[..., Answer]:
    @wraps(search)
    def __checked(
        position: Position,
        seconds: Any,
        evaluate: Evaluate | None = None,
        order: Order = as_given,
        clock: Callable[[], float] = monotonic,
        deepest: int | None = None,
    ) -> Answer:
        require_position(position)
        require_hashable(position)
        if position.is_over():
            raise ValueError("the game is over, so there is no move to make")
        if not isinstance(seconds, Real) or not float(seconds) >= 0:
            raise ValueError(f"seconds must be a number, 0 or more, not {seconds!r}")
        if not callable(clock):
            raise TypeError(f"clock must be a function that returns the time, not {clock!r}")
        if (limit := min(as_depth(deepest), DEPTH_LIMIT)) == 0:
            raise ValueError("to choose a move, deepest must be 1 or more")
        rule = as_rule(evaluate, position.player)
        try:
            return search(position, seconds, rule, _as_order(order), clock, limit)
        except MetChance:
            raise MetChance(search.__name__) from None

    return __checked


# The searches.


@_guarded_order
def ordered_alphabeta(
    position: Position,
    depth: float = inf,
    evaluate: Evaluate = score_so_far,
    order: Order = as_given,
    alpha: float = -inf,
    beta: float = inf,
) -> float:
    """Alpha-beta that tries the moves as `order` lists them. The value does not depend on that."""
    if position.is_over() or depth == 0:
        return evaluate(position, depth)
    best = -inf if position.player == MAX else inf
    for move in order(position):
        value = ordered_alphabeta(position.play(move), depth - 1, evaluate, order, alpha, beta)
        if position.player == MAX:
            best, alpha = max(best, value), max(alpha, value)
        else:
            best, beta = min(best, value), min(beta, value)
        if alpha >= beta:
            break
    return best


@_guarded_order
def table_alphabeta(
    position: Position,
    depth: float = inf,
    evaluate: Evaluate = score_so_far,
    order: Order = as_given,
    table: Table | None = None,
    alpha: float = -inf,
    beta: float = inf,
) -> float:
    """Alpha-beta that remembers what it has proved. A `table` is good for one `evaluate` only."""
    if position.is_over() or depth == 0:
        return evaluate(position, depth)
    table = {} if table is None else table
    low, high, _ = table.get((position, depth), (-inf, inf, None))
    if low >= beta or low == high:
        return low
    if high <= alpha:
        return high
    moves, window = order(position), (alpha, beta)
    best, best_move = -inf if position.player == MAX else inf, moves[0]
    for move in moves:
        child = position.play(move)
        value = table_alphabeta(child, depth - 1, evaluate, order, table, alpha, beta)
        if position.player == MAX and value > best:
            best, best_move, alpha = value, move, max(alpha, value)
        if position.player == MIN and value < best:
            best, best_move, beta = value, move, min(beta, value)
        if alpha >= beta:
            break
    low = best if best > window[0] else low
    high = best if best < window[1] else high
    table[position, depth] = low, high, best_move
    return best


@_guarded_deepening
def deepen(
    position: Position,
    seconds: float,
    evaluate: Evaluate = score_so_far,
    order: Order = as_given,
    clock: Callable[[], float] = monotonic,
    deepest: int = DEPTH_LIMIT,
) -> Answer:
    """The value, the move and the depth of the deepest search that ends within `seconds`.

    Depth 1 always ends. It stops early once a search has needed no estimate.
    """
    deadline, guessed = clock() + seconds, False
    hints = {}  # type: dict[Position, Move]

    def in_time(leaf, depth_left):  # type: (Position, float) -> float  # noqa: ANN001, ANN202
        nonlocal guessed
        if depth > 1 and clock() > deadline:
            raise TimeoutError
        guessed = guessed or not leaf.is_over()
        return evaluate(leaf, depth_left)

    def hint_first(node):  # type: (Position) -> list[Move]  # noqa: ANN001, ANN202
        hint = hints.get(node)
        return sorted(order(node), key=lambda move: move != hint)

    with suppress(TimeoutError):
        for depth in range(1, deepest + 1):
            table = {}  # type: Table
            guessed = False
            value = table_alphabeta(position, depth, in_time, hint_first, table)
            hints = {node: move for (node, _), (_, _, move) in table.items()}
            answer = value, hints[position], depth
            if not guessed:
                break
    return answer


@guarded_search
def negamax(
    position: Position,
    depth: float = inf,
    evaluate: Evaluate = score_so_far,
    alpha: float = -inf,
    beta: float = inf,
) -> float:
    """Alpha-beta with the value and the window from the side of the player to move, not MAX's."""
    if position.is_over() or depth == 0:
        return evaluate(position, depth) * (1 if position.player == MAX else -1)
    best = -inf
    for move in position.moves():
        child = position.play(move)
        if child.player == position.player:
            value = negamax(child, depth - 1, evaluate, alpha, beta)
        else:
            value = -negamax(child, depth - 1, evaluate, -beta, -alpha)
        best, alpha = max(best, value), max(alpha, value)
        if alpha >= beta:
            break
    return best
