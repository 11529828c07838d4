"""A typed tree as a game: a list is a choice, a number is the score of a finished game."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from numbers import Integral, Real
from typing import Any

from minimax_lab.game import CHANCE, MAX, MIN, OPPONENT, Move, Player
from minimax_lab.games import base
from minimax_lab.games.treetext import read_tree, written_name
from minimax_lab.limits import DEPTH_LIMIT, NODE_LIMIT, TooBig


@dataclass(frozen=True, slots=True)
class Labelled:
    """A node with more to it than its children or its score."""

    node: Any
    player: Player | None = None
    """Only where it is not the usual one."""
    name: str | None = None
    estimate: float | None = None
    probability: float | None = None


Nested = float | tuple["Nested | Labelled", ...]
KEYS = ("children", "value", "player", "name", "estimate", "probability")


@dataclass(frozen=True, slots=True, init=False, repr=False)
class TreeGame(base.Pictured):
    """`TreeGame([[3, 12, 8], [2, 4, 6]])`. A move is a child's number, from 1, or its name.

    The players alternate, with chance nodes left out of the count. To say more of a node, write
    it as a dict with "children" or "value", and any of "player", "name", "estimate" and
    "probability". Any other dict, such as `{"left": 3, "right": [1, 2]}`, names its children.
    """

    tree: Nested
    player: Player
    estimate: float | None
    """What a search that stops here takes this node to be worth."""

    def __init__(self, tree: Any, player: Player = MAX) -> None:
        if player == CHANCE:
            tree, player = {"player": CHANCE, "children": tree}, MAX
        player = base.as_player(player)
        self._fill(_Freezer().freeze(tree, (), player), player)

    def _fill(self, node: Nested | Labelled, usual: Player) -> "TreeGame":
        label = _label(node)
        object.__setattr__(self, "tree", label.node)
        object.__setattr__(self, "player", label.player or usual)
        object.__setattr__(self, "estimate", label.estimate)
        return self

    def moves(self) -> list[Move]:
        children = self.tree if isinstance(self.tree, tuple) else ()
        return [getattr(child, "name", None) or i for i, child in enumerate(children, 1)]

    def _child(self, move: Move) -> Nested | Labelled:
        if not isinstance(self.tree, tuple) or move not in (moves := self.moves()):
            raise base.illegal(self, move)
        return self.tree[moves.index(move)]

    def play(self, move: Move) -> "TreeGame":
        return object.__new__(type(self))._fill(self._child(move), OPPONENT.get(self.player, MAX))

    def probability(self, move: Move) -> float:
        if (chance := _label(self._child(move)).probability) is None:
            raise ValueError(f"{self.player} chooses here, so the moves have no probabilities")
        return chance

    def is_over(self) -> bool:
        return not isinstance(self.tree, tuple)

    def score(self) -> float:
        if isinstance(self.tree, tuple):
            raise base.unfinished(self)
        return self.tree

    def with_children(self, children: Mapping[Move, "TreeGame"]) -> "TreeGame":
        """This node with only these of its moves, in this order, leading to these positions."""
        nodes = [
            replace(_label(self._child(move)), node=c.tree, player=c.player, estimate=c.estimate)
            for move, c in children.items()
        ]
        whole = Labelled(nodes, self.player, estimate=self.estimate)
        return TreeGame(whole, MIN if self.player == MIN else MAX)

    @classmethod
    def parse(cls, text: str, to_move: Player | None = None) -> "TreeGame":
        """Read `[[3, 12, 8], [2, 4, 6]]`, or `[a: [3, 5]~4, b: CHANCE[1/3: 6, 2/3: 0]]`."""
        board, notes = base.split_notes(text, base.TURN_NOTES)
        return cls(read_tree(board), base.noted_player(notes, to_move))

    def __str__(self) -> str:
        root = Labelled(self.tree, CHANCE if self.player == CHANCE else None, None, self.estimate)
        return base.with_notes(_written(root), {"MIN to move": self.player == MIN})

    def __repr__(self) -> str:
        board = str(self).removesuffix(" (MIN to move)")
        if re.search(r"[^][\d\s,.-]", board):
            return f"TreeGame.parse({str(self)!r})"
        return f"TreeGame({board}{', player=MIN' if self.player == MIN else ''})"


def replaced(game: TreeGame, path: tuple[Move, ...], new: TreeGame) -> TreeGame:
    """`game` with `new` in place of the node that `path` leads to."""
    if not path:
        return new
    children = {move: game.play(move) for move in game.moves()}
    return game.with_children(children | {path[0]: replaced(children[path[0]], path[1:], new)})


def _label(node: Any) -> Labelled:
    return node if isinstance(node, Labelled) else Labelled(node)


def _written(node: Nested | Labelled) -> str:
    label = _label(node)
    body = (
        f"[{', '.join(map(_written, label.node))}]" if isinstance(label.node, tuple) else label.node
    )
    name = f"{written_name(label.name)}: " if label.name else ""
    chance = f"{label.probability}: " if label.probability else ""
    estimate = "" if label.estimate is None else f"~{label.estimate}"
    return f"{name}{chance}{label.player or ''}{body}{estimate}"


class _Freezer:
    """Checks every node, and turns the tree into nested tuples."""

    def __init__(self) -> None:
        self.nodes = 0

    def freeze(
        self, tree: Any, path: tuple[int, ...], turn: Player, by_chance: bool = False
    ) -> Any:
        self.nodes += 1
        if self.nodes > NODE_LIMIT:
            raise TooBig(f"this tree has more than {NODE_LIMIT:,} nodes; take one branch of it")
        if len(path) > DEPTH_LIMIT:
            raise TooBig(f"this tree is more than {DEPTH_LIMIT} deep; does a list contain itself?")
        label = _described(tree, path)
        node, player = label.node, label.player or turn
        if not (isinstance(node, list | tuple) and node):
            node, shown, estimate = (
                _number(node, path, "a number or a list of children"),
                None,
                None,
            )
        else:
            chance = player == CHANCE
            below = OPPONENT.get(player, turn)
            children = [self.freeze(c, (*path, i), below, chance) for i, c in enumerate(node, 1)]
            node = tuple(_checked_siblings(children, chance, path))
            # Under a chance node the usual player depends on the way there, so it is spelled out.
            shown = player if player != turn or by_chance else None
            estimate = (
                None if label.estimate is None else _number(label.estimate, path, "an estimate")
            )
        label = replace(label, node=node, player=shown, estimate=estimate)
        return (
            node if not (shown or label.name) and estimate is label.probability is None else label
        )


def _place(path: tuple[int, ...]) -> str:
    return f"the node after moves {', '.join(map(str, path))}" if path else "the root"


def _described(tree: Any, path: tuple[int, ...]) -> Labelled:
    if not isinstance(tree, dict):
        return _label(tree)
    if "children" not in tree and "value" not in tree:
        return Labelled([replace(_described(c, path), name=str(name)) for name, c in tree.items()])
    if unknown := [key for key in tree if key not in KEYS]:
        raise ValueError(f"{_place(path)} has the key {unknown[0]!r}; I know {', '.join(KEYS)}")
    node, player, name = (
        tree.get("children", tree.get("value")),
        tree.get("player"),
        tree.get("name"),
    )
    return Labelled(
        _described(node, path).node if isinstance(node, dict) else node,
        CHANCE if str(player).upper() == CHANCE else player and base.as_player(player),
        None if name is None else str(name),
        tree.get("estimate"),
        tree.get("probability"),
    )


def _number(value: Any, path: tuple[int, ...], what: str) -> Any:
    if isinstance(value, bool) or not isinstance(value, Real) or value != value:
        advice = "; to read text, use TreeGame.parse" if isinstance(value, str) and not path else ""
        raise ValueError(f"{_place(path)} has {value!r}, not {what}{advice}")
    if isinstance(value, Integral):
        return int(value)
    return value if isinstance(value, Fraction) else float(value)


def _checked_siblings(children: list[Any], chance: bool, path: tuple[int, ...]) -> list[Any]:
    """Names must differ. Probabilities must add up to 1, and are equal if none is given."""
    labels = [child for child in children if isinstance(child, Labelled)]
    names = [label.name for label in labels if label.name]
    if len(set(names)) < len(names):
        raise ValueError(f"{_place(path)} has two children with the same name")
    given = [
        _number(x.probability, path, "a probability") for x in labels if x.probability is not None
    ]
    if given and not chance:
        raise ValueError(f"{_place(path)} has probabilities, but its player is not CHANCE")
    if not given and chance:
        share: Any = Fraction(1, len(children))
        return [replace(_label(child), probability=share) for child in children]
    if given and (len(given) < len(children) or min(given) <= 0 or not math.isclose(sum(given), 1)):
        raise ValueError(
            f"{_place(path)} needs a positive probability for each child, adding up to 1"
        )
    return children
