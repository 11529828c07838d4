"""Telling which form a typed tree is in."""

import re
from typing import Any
from unicodedata import normalize

from minimax_lab.games.forms.brackets import read_brackets
from minimax_lab.games.forms.graphs import is_graph, read_graph
from minimax_lab.games.forms.leaves import grouped, read_leaves
from minimax_lab.games.forms.lines import Line, read_lines
from minimax_lab.games.forms.nested import unwrapped
from minimax_lab.games.forms.outlines import read_outline
from minimax_lab.games.forms.words import INVISIBLE, QUOTED, excerpt, mistake, pasted, read_number

_HASH_NAME = r'(?<=[\[({,\s])#[^\s\[\],:~"#]{1,200}+:(?=[^\n]{0,1000}?[\],])'
_COMMENT = r"(?<![^\s\[\](){},;])(?:#|//(?![^\s:]*+:)|%\s)[^\n]*+|/\*[^*]{0,5000}+\*/"
_NOISE = re.compile(
    rf"(?P<kept>{QUOTED}|{_HASH_NAME})|(?P<odd>{INVISIBLE}|[！-＠［-｀｛-～、])|{_COMMENT}"
)
"""Quoted text is kept; unseen and full-width characters are odd; anything else is a comment."""
_LISP_COMMENT = re.compile(rf"(?P<kept>{QUOTED})|(?P<odd>\0)|(?<!\S);++(?! *+[-+\d(])[^\n]*+")
_WRAPPING = re.compile(
    r"\A\s*+(?:>>> )?(?:[\w.<>]++(?:\[\]|[ :]++[\w.<>]++){0,6} *+=(?=\s*+[\w.]*+[\[({]))?"
    r"(?:\s*+['`](?=\())?|(?<=[\])}])[;.](?=\s*+\Z)"
)
"""What a program or a sentence puts round a tree: `const tree = ...;`."""
_TURN = (
    r"(?:(?:root|player|first|to move) ?[:=] ?(MAX|MIN)"
    r"|(MAX|MIN) (?:to move|to play|at (?:the )?root|(?:moves )?first|starts))"
)
_BRANCHING = r"branching(?: factor)? ?[:=]? ?([0-9]{1,9}(?: ?[x×] ?[0-9]{1,9}){0,200})"
_OPENING = re.compile(
    rf"\s*+(?:(?:{QUOTED}|[^\s\[\]:]{{1,300}}+(?=:)|[^\s\[({{:=]++)\s*+[:=]?\s*+(?:[A-Z]++\s*+)?)?[\[({{]"
)
"""A bracket at the start, perhaps after a name and a player: `root: MIN [`."""


def read_tree(text: str, branching: Any = None) -> tuple[Any, str | None]:
    """The tree as data that TreeGame takes, and who moves first if the text says so."""
    typed = pasted(text)
    if quoted := re.fullmatch(r"\s*+[\"“'‘]([\[({][^\"“”'‘’]*+)[\"”'’]\s*+", typed):
        typed = quoted[1]
    text = _NOISE.sub(_cleaned, re.sub(rf"(?im)^ *+(?:#|//) *+(?={_TURN}\.? *+$)", "", typed))
    if text.lstrip().startswith(("(", ";", "'(")):
        text = _LISP_COMMENT.sub(_cleaned, text)
    text, turn = _note(text, _TURN)
    text, noted = _note(text, _BRANCHING)
    _require_known_form(text)
    if _is_bracketed(bare := _WRAPPING.sub(_spaces, text)):
        text = bare
    branching = noted if branching is None else branching
    if not text.strip():
        raise ValueError("there is no tree here; write one such as [[3, 12, 8], [2, 4, 6]]")
    if read_number(text) is not None and branching is None:
        return read_number(text), turn
    if _is_bracketed(text):
        tree = unwrapped(read_brackets(text))
        return (tree if branching is None else grouped(tree, branching)), turn
    if branching is not None or re.match(r"\s*+b ?= ?[0-9]{1,9}[\s,;:][^A-Za-z]*+$", text):
        return read_leaves(text, branching), turn
    _require_clear_comments(typed)
    return _from_lines(read_lines(text), text), turn


def _from_lines(lines: list[Line], text: str) -> Any:
    if not all(read_number(each) is not None for line in lines for each in line.words):
        return read_graph(lines) if is_graph(lines) else read_outline(lines)
    if not all(line.words for line in lines):  # bare bullets
        return read_outline(lines)
    if any(line.sign for line in lines):
        return read_graph(lines)
    try:  # numbered nodes?
        if {len(line.words) for line in lines} == {2, 3}:
            return read_graph(lines)
    except ValueError:
        pass
    return read_leaves(text, None)


def _spaces(found: re.Match[str]) -> str:
    """In place of what was found, so that every line and column stays where it was."""
    return re.sub(r"\S", " ", found[0])


def _cleaned(found: re.Match[str]) -> str:
    if not found["odd"]:
        return found["kept"] or _spaces(found)
    if re.match(INVISIBLE, found[0]):
        return ""
    wide_throughout = re.match(r"\s{0,99}[［（｛]", found.string)
    if found[0] not in "［］，、：" and not wide_throughout:  # it is part of a name
        return found[0]
    return normalize("NFKC", found[0]).replace("、", ",")


def _require_known_form(text: str) -> None:
    drawn = re.search(r"(?m)^[ |]*+/[ /|_]*+\\[ /|\\_]*+$", text)
    if found := drawn or re.match(r"\s*+(strict )?(di)?graph\b[^\n{]*+\{", text):
        raise mistake(
            text.count("\n", 0, found.end()) + 1,
            f"I cannot read {'a drawing' if drawn else 'DOT'}; write brackets, as in "
            "[[4, 6], [1, 7]], or lines such as `A: B C` and `B = 4`",
        )


def _note(text: str, pattern: str) -> tuple[str, str | None]:
    """Take out a remark that stands on a line of its own, or in parentheses at a line's end."""
    said = set()

    def taken(found: re.Match[str]) -> str:
        said.add(next(filter(None, found.groups())).upper())
        return ""

    alone = rf"^[ \t]*+{pattern}\.?[ \t]*+$"
    last = rf"\( ?{pattern} ?\)(?=(?:[ \t]*+\([\w :=×]*+\))?[ \t]*+$)"
    text = re.sub(f"(?im){alone}|{last}", taken, text)
    if len(said) > 1:
        raise ValueError(f"the notes disagree: {' or '.join(sorted(said))}?")
    return text, said.pop() if said else None


def _is_bracketed(text: str) -> bool:
    """Whether it is all one bracket, perhaps after a name; or at least begins with one."""
    if text.lstrip().startswith(("[", "(", "{")):
        return True
    if not (opening := _OPENING.match(text)):
        return False
    depth = 1
    for found in re.compile(rf"{QUOTED}|[\[\](){{}}]").finditer(text, opening.end()):
        depth += (found[0] in "[({") - (found[0] in "])}")
        if depth == 0:
            return not re.search(r"[\n;]\s*+[^\s\])}]", text[found.end() :].rstrip())
    return True


def _require_clear_comments(typed: str) -> None:
    """Outside brackets, `#1 = 4` might be a node, and dropping it would change the tree."""
    for found in _NOISE.finditer(typed):
        if re.match(r"#(\d|[^\s#].*(\d\s*$|[:=]))", found[0][:200]):
            raise mistake(
                typed.count("\n", 0, found.start()) + 1,
                f"is {excerpt(found[0])} a comment or a name? "
                "Put a space after the # of a comment, and quotation marks round a name",
            )
