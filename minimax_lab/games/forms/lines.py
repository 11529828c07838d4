"""A tree that is typed a node to a line: each line's indentation, words, and sign."""

import re
from dataclasses import dataclass

from minimax_lab.game import Player
from minimax_lab.games.forms.words import (
    QUOTED,
    THOUSANDS,
    Word,
    excerpt,
    mistake,
    read_number,
    word,
)
from minimax_lab.limits import TooBig

LINE_LIMIT = 200_000

_MARGIN = re.compile(
    r"(?:[\s,;│┃├└┣┗╰─━]|[|+`\\]-{2,}+>?|[|+`\\]-(?= )|\|)*+"
    r"(?:(?:[-*+•◦▪●○■\uf0a7\uf0b7]|o(?=\t)|\d{1,3}[.)])(?:\s++|$))?"
)
_PLAYER = re.compile(rf"{QUOTED}|[\[(] ?((?i:MAX|MIN|CHANCE)) ?[\])]")
_SIGN = re.compile(rf"{QUOTED}|(:|=>?|--?>|→)")
_VALUES = re.compile(r"(?:[^\s,;=]++ ?= ?[^\s,;=]++[\s,;]*+){2,}")


@dataclass(slots=True)
class Line:
    number: int
    margin: str
    before: list[Word]
    """The words before the sign; or all of them, if there is none."""
    sign: str
    after: list[Word]
    player: Player | None

    @property
    def words(self) -> list[Word]:
        return self.before + self.after

    def mistake(self, what: str) -> ValueError:
        return mistake(self.number, what)


def read_lines(text: str) -> list[Line]:
    if text.count("\n") > LINE_LIMIT or len(text) > 25 * LINE_LIMIT:
        raise TooBig(
            f"an outline or a list of nodes can have {LINE_LIMIT:,} lines and "
            f"{25 * LINE_LIMIT:,} characters; take one branch of this tree, or write it in brackets"
        )
    if re.search(r"(?m)^[ \t]*+– ++[^\W\d]", text):  # then a dash before a number is a bullet too
        text = re.sub(r"(?m)^([ \t]*+)– ", r"\1- ", text)
    lines = []
    for number, typed in enumerate(text.split("\n"), 1):
        if typed.strip(" \t\xa0,;|│┃") in ("", "sep="):  # Excel's way to name its separator
            continue
        margin = _MARGIN.match(typed)
        assert margin
        indent = re.sub(r"[^\t]", " ", margin[0])
        lines += [_line(number, indent, part) for part in _statements(typed[margin.end() :])]
    return lines


def joined(words: list[Word]) -> Word:
    """Several words as one name."""
    name = Word(" ".join(words))
    name.line, name.bare = (words[0].line, words[0].bare) if words else (0, True)
    return name


def _statements(typed: str) -> list[str]:
    """`r: p q; p = 4, q = 6` is three."""
    if sum(map(bool, _SIGN.findall(typed))) < 2:
        return [typed]
    parts = re.findall(rf"(?:{QUOTED}|[^;])++", typed)
    return [
        statement
        for part in map(str.strip, parts)
        for statement in (
            re.findall(r"[^\s,;=]++ ?= ?[^\s,;=]++", part) if _VALUES.fullmatch(part) else [part]
        )
        if statement
    ]


def _line(number: int, margin: str, typed: str) -> Line:
    player = next(filter(None, _PLAYER.findall(typed)), None)
    typed = _PLAYER.sub(lambda found: " " if found[1] else found[0], typed).strip().rstrip(",;")
    signs = [found for found in _SIGN.finditer(typed) if found[1]]
    if len(signs) > 1 or (signs and not signs[0].start()):
        raise mistake(
            number,
            f"I cannot tell where the name ends in {excerpt(typed)}; put it in quotation marks",
        )
    before, sign, after = typed, "", ""
    if signs:
        before, sign, after = (
            typed[: signs[0].start()],
            signs[0][0],
            typed[signs[0].end() :].strip(),
        )
    if group := re.fullmatch(r"(?i)(MAX|MIN|CHANCE)? ?[\[({](.*)[\])}]", after):
        player, after = group[1] or player, group[2]
    elif re.fullmatch(r"[+−-]?\d++,\d++", after) and sign == "=":
        raise mistake(number, f"is {after} one number or two? Write 3.5, or 3, 5")
    elif not sign and re.search(r"^[^,]*[\s;][+−-]?\d++,\d++$", before[-300:]):
        raise mistake(number, f"is that one number or two in {excerpt(before)}? Write 3.5, or 3, 5")
    if not sign:  # a value in parentheses
        before = re.sub(r"(?<= )[\[(]([^\s()\[\]]++)[\])]$", _if_number, before)
    if found := re.search(THOUSANDS, after) or re.search(rf" {THOUSANDS}", before):
        raise mistake(number, f"is {found[0].strip()} one number? Leave out the comma")
    first, rest = _words(before, number, not sign), _words(after, number)
    said = player and Player(player.upper())
    if len(rest) == 1 and sign == ":" and _player_in(rest[0], alone=True):
        said, rest = said or _player_in(rest[0]), []
    for end in (0, -1):
        if first and (named := _player_in(first[end])):
            said = said or named
            if _player_in(first[end], alone=True):
                del first[end]
                first = [each for each in first if each.lower() not in ("node", "player")]
    return Line(number, margin, first, sign, rest, said or None)


def _player_in(name: Word, alone: bool = False) -> Player | None:
    """`MIN`, `Minimizer` and `▼` only say who moves. `MIN2` is a name as well."""
    if not name.bare or name[:1] not in "mMcC▲△▼▽":
        return None
    if name in ("▲", "△", "▼", "▽"):
        return Player.MAX if name in "▲△" else Player.MIN
    found = re.fullmatch(
        rf"(?i)(MAX|MIN|CHANCE)(imi[sz](er|ing){'' if alone else '|_?[0-9]+'})?", name
    )
    return Player(found[1].upper()) if found else None


def _if_number(found: re.Match[str]) -> str:
    return found[0] if read_number(found[1]) is None else found[1]


def _words(typed: str, number: int, cells: bool = False) -> list[Word]:
    """Set apart by spaces or commas; but the cells of a spreadsheet may hold spaces."""
    tight = re.search(r"\S[,;]\S", typed) and not re.search(r", ", typed)
    if cells and (tight or re.search(r"\S\t", typed)):
        separator = "\t" if "\t" in typed else max(",;", key=re.sub(QUOTED, "", typed).count)
        found = re.findall(rf" *+({QUOTED}|[^{separator}]++)", typed)
        return [word(each.strip(), number) for each in found if each.strip()]
    return [word(each, number) for each in re.findall(rf"{QUOTED}|[^\s,;|]++", typed)]
