"""Scoring rules: what a leaf is worth to MAX. Hand one to `annotate` or a search as `evaluate`.

A rule scores every leaf, whether the game is over there or the depth has run out. It takes the
position; if it also names `depth` it gets the depth left, and if it names `side`, the player for
whom the search is run.
"""

from typing import Any

from minimax_lab.game import MAX, Player, Position


def score_so_far(position: Position, depth: float = 0) -> float:
    """The default: the final score; before the end, the store difference, or an estimate, or 0."""
    if position.is_over():
        return position.score()
    if stores := getattr(position, "stores", None):
        difference: int = stores[0] - stores[1]
        return difference
    estimate = getattr(position, "estimate", None)  # a typed tree may have one
    return 0 if estimate is None or callable(estimate) else estimate


def win_or_lose(position: Position, depth: float = 0) -> float:
    """1 if MAX has won and 0 if MAX has lost; 0.5 for a draw or an unfinished game."""
    if not position.is_over() or position.score() == 0:
        return 0.5
    return 1 if position.score() > 0 else 0


def quick_win(position: Position, depth: float) -> float:
    """10 + depth left for a win, -10 - depth left for a loss, otherwise 0."""
    if not position.is_over() or position.score() == 0:
        return 0
    return 10 + depth if position.score() > 0 else -10 - depth


def own_store(position: Any, depth: float = 0, side: Player = MAX) -> float:
    """The seeds in the searching player's store; negative for MIN, who likes low numbers."""
    difference = store_difference(position)
    max_store: int = position.stores[0]
    return max_store if side == MAX else difference - max_store


def store_difference(position: Any, depth: float = 0) -> float:
    """MAX's store minus MIN's."""
    try:
        max_store, min_store = position.stores
    except AttributeError:
        game = position.__class__.__name__
        raise TypeError(f"this rule counts seeds, and {game} has no stores") from None
    difference: int = max_store - min_store
    return difference
