"""Trees as Python data: what one list, tuple or dict says about its node."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from minimax_lab.game import Player
from minimax_lab.games.forms.words import PLAYERS, excerpt, means_missing, read_number


@dataclass(frozen=True, slots=True)
class Labelled:
    """A node with more to it than its children or its score."""

    node: Any
    player: Player | None = None
    """Only where it is not the usual one."""
    name: str | None = None
    estimate: float | None = None
    probability: float | None = None


class Listed(list[Any]):
    """A list that was read from a text."""

    line = 0
    opener = "["


class Mapped(dict[Any, Any]):
    line = 0


KEYS = ("children", "value", "player", "name", "estimate", "probability")
SYNONYMS = {"score": "value", "utility": "value", "label": "name", "id": "name", "type": "player"}


class Fault(ValueError):
    """Something wrong with one node, worded to follow the node's description."""


def labelled(node: Any) -> Labelled:
    return node if isinstance(node, Labelled) else Labelled(node)


def described(tree: Any) -> Labelled:
    """One node, with its score or a plain list of its children as `node`."""
    if isinstance(tree, Labelled):
        inner = described(tree.node)
        if tree.name and inner.name not in (None, tree.name) and _has_head(tree.node):
            raise Fault(
                f"is {excerpt(tree.name)}, and has {excerpt(inner.name)}, which is not a number"
            )
        said = {key: getattr(tree, key) for key in ("player", "name", "estimate", "probability")}
        return replace(inner, **{key: said[key] for key in said if said[key] is not None})
    if hasattr(tree, "tolist"):  # from NumPy
        tree = tree.tolist()
    if isinstance(tree, str):
        return Labelled(tree if (number := read_number(tree)) is None else number)
    if isinstance(tree, Mapping):
        return _from_dict(tree)
    if isinstance(tree, list | tuple) and tree and isinstance(tree[0], str):
        return _from_headed(tree)
    return Labelled(list(tree) if isinstance(tree, range) else tree)


def _from_headed(items: Any) -> Labelled:
    """`['R', child, child]`, `('R', [child, child])`, `('P', 4)` or `(min 3 12)`."""
    head, *rest = items
    if (number := read_number(head)) is not None:
        if abs(number) != float("inf") and not all(isinstance(each, str) for each in rest):
            raise Fault(f"begins with {excerpt(head)}: is that a name or a score?")
        return Labelled(items)
    if not rest or means_missing(head):
        raise Fault(f"has {excerpt(head)}, which is not a number")
    if head.upper() in PLAYERS:
        return Labelled(rest[0] if _holds_children(rest) else rest, Player(head.upper()))
    if len(rest) == 1 and not isinstance(rest[0], list | tuple | Mapping | Labelled):
        return Labelled(described(rest[0]).node, name=str(head))
    return Labelled(rest[0] if _holds_children(rest) else rest, name=str(head))


def _holds_children(rest: list[Any]) -> bool:
    return len(rest) == 1 and isinstance(rest[0], list | tuple) and not _has_head(rest[0])


def _has_head(node: Any) -> bool:
    first = node[0] if isinstance(node, list | tuple) and node else None
    return isinstance(first, str) and read_number(first) is None


def is_named_throughout(tree: Any) -> bool:
    return _has_head(tree) and any(map(_has_head, tree[1:]))


def wrapper(node: Any) -> tuple[Any, Any] | None:
    """The key and the contents of a dict such as `{"A": [4, 6]}`, which may only name its node."""
    if isinstance(node, Mapping) and len(node) == 1 and not {"children", "value"} & set(node):
        return next(iter(node.items()))
    return None


def unwrapped(tree: Any, is_root: bool = True) -> Any:
    """In a text, a dict of one key at the root or in a list names its node, and is no level."""
    if is_root and isinstance(tree, Listed) and len(tree) == 1 and is_named_record(tree[0]):
        tree = tree[0]
    if isinstance(tree, Labelled):
        return replace(tree, node=unwrapped(tree.node, False))
    name = None
    if is_root and (found := wrapper(tree)) and not _refers_to_itself(*found):
        name, tree = found
    for key, child in enumerate(tree) if isinstance(tree, Listed) else _items(tree):
        if not isinstance(child, int | float):
            tree[key] = unwrapped(child, isinstance(tree, Listed) and wrapper(child) is not None)
    if name is None:
        return tree
    player = Player(name.upper()) if name.upper() in PLAYERS else None
    return Labelled(tree, player, None if player else str(name))


def is_named_record(node: Any) -> bool:
    return isinstance(node, Mapping) and "name" in node and "children" in node


def _refers_to_itself(name: Any, contents: Any) -> bool:
    return isinstance(contents, list) and name in contents


def _items(node: Any) -> list[tuple[Any, Any]]:
    return list(node.items()) if isinstance(node, Mapped) else []


def require_clear_names(children: Any) -> None:
    """In `((3 5) (x 9))`, x is more likely a value yet to be found than the leaf 9's name."""
    lists = [child for child in children if isinstance(child, Listed) and child]
    bare = [c[0] for c in lists if getattr(c[0], "bare", False) and c[0].upper() not in PLAYERS]
    if bare and not all(map(_has_head, lists)):
        raise Fault(f"has a child that begins with {excerpt(bare[0])}, which is not a number")


def _from_dict(tree: Mapping[Any, Any]) -> Labelled:
    keys = {SYNONYMS.get(key, key): value for key, value in tree.items()}
    is_record = "children" in tree or "value" in tree
    if not is_record and not (isinstance(keys.get("name"), str) and "value" in keys):
        return Labelled([replace(labelled(c), name=str(name)) for name, c in tree.items()])
    if unknown := [key for key in keys if key not in KEYS]:
        raise Fault(f"has the key {excerpt(unknown[0])}; I know {', '.join(KEYS)}")
    children, player, name = keys.get("children"), keys.get("player"), tree.get("name")
    if children is None or (isinstance(children, list | tuple) and not children):
        children = keys.get("value", children)
    if player and str(player).upper() not in (*PLAYERS, "LEAF", "TERMINAL"):
        raise Fault(f"has the player {excerpt(player)}; the player must be MAX or MIN, or CHANCE")
    name = keys.get("name") if name is None else name
    numbers = (described(keys.get(key)).node for key in ("estimate", "probability"))
    return Labelled(
        children if isinstance(children, list | tuple) else described(children).node,
        Player(str(player).upper()) if str(player).upper() in PLAYERS else None,
        None if name is None else str(name),
        *numbers,
    )
