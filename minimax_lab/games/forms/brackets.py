"""The text form of a typed tree: `[a: [3, 12]~4, b: CHANCE[1/3: 6, 2/3: MAX[0, 1]]]`."""

import json
import re
from fractions import Fraction
from typing import Any, cast

_QUOTED = r'"(?:[^"\\\n]|\\.)*"'
_WORD = r'[^\s\[\],:~"]+'
_TOKEN = re.compile(
    rf"(?P<label>{_QUOTED}|{_WORD})\s*:"
    r"|(?P<open>(?:MAX|MIN|CHANCE)?\s*?\[)"
    rf"|(?P<close>\])(?:\s*~\s*(?P<estimate>{_WORD}))?"
    rf"|(?P<comma>,)|(?P<leaf>{_WORD}|\S)"
)


def read_number(word: str) -> float | None:
    """The int, float or Fraction that `word` spells, or None."""
    word = word.strip().lower().replace("−", "-").replace("∞", "inf")
    if re.fullmatch(r"[+-]?[0-9]{1,300}", word):
        return int(word)
    if re.fullmatch(r"[+-]?[0-9]{1,300}/[1-9][0-9]{0,300}", word):
        return cast(float, Fraction(word))
    if re.fullmatch(r"[+-]?(([0-9]+(\.[0-9]*)?|\.[0-9]+)(e[+-]?[0-9]+)?|inf|infinity)", word):
        return float(word)
    return None


def written_name(name: str) -> str:
    plain = re.fullmatch(r"[^\W\d]\w*", name) and read_number(name) is None
    return name if plain else json.dumps(name, ensure_ascii=False)


def read_tree(text: str) -> dict[str, Any]:
    """Nested dicts as TreeGame takes them, with the line and column of any mistake."""

    def mistake(token: re.Match[str], what: str) -> ValueError:
        offset = token.end() - len(token[0].lstrip())
        line, column = text.count("\n", 0, offset) + 1, offset - text.rfind("\n", 0, offset)
        return ValueError(f"line {line}, column {column}: {what}")

    def number(token: re.Match[str], word: str) -> Any:
        if (value := read_number(word)) is None:
            raise mistake(token, f"{word!r} is not a number")
        return value

    top: dict[str, Any] = {"children": []}
    open_nodes, opened_at, node = [top], list[re.Match[str]](), dict[str, Any]()
    value_due = True
    for token in _TOKEN.finditer(text):
        parent = open_nodes[-1]
        if token["comma"] or token["close"]:
            if node or (token["comma"] and value_due):
                raise mistake(token, f"a value is missing before this {token[0][0]}")
            value_due = bool(token["comma"])
            if token["close"]:
                if not opened_at:
                    raise mistake(token, "this ] closes nothing")
                if not parent["children"]:
                    raise mistake(token, "this node is empty; give it children or a score")
                if token["estimate"]:
                    parent["estimate"] = number(token, token["estimate"])
                del open_nodes[-1], opened_at[-1]
        elif top["children"] and not opened_at:
            raise mistake(token, "the tree has already ended; put [ ] round all of it")
        elif label := token["label"]:
            if parent.get("player") == "CHANCE" and read_number(label) is not None:
                node["probability"] = read_number(label)
            else:
                node["name"] = json.loads(label, strict=False) if label[0] == '"' else label
        else:
            parent["children"].append(node)
            if token["open"]:
                node |= {"children": [], "player": token["open"][:-1].strip() or None}
                open_nodes.append(node)
                opened_at.append(token)
            else:
                node["value"] = number(token, token["leaf"])
            node, value_due = {}, bool(token["open"])
    if opened_at:
        raise mistake(opened_at[-1], "this [ is never closed")
    if not top["children"]:
        raise ValueError("there is no tree here; write one such as [[3, 12, 8], [2, 4, 6]]")
    root: dict[str, Any] = top["children"][0]
    return root
