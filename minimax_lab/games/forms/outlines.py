"""An indented outline: a node's children are the lines under it, further in."""

from dataclasses import dataclass, field
from typing import Any

from minimax_lab.games.forms.lines import Line, joined
from minimax_lab.games.forms.nested import Labelled, Listed
from minimax_lab.games.forms.words import excerpt, means_missing, read_number
from minimax_lab.limits import DEPTH_LIMIT, too_nested


@dataclass(slots=True)
class _Entry:
    line: Line
    below: list["_Entry"] = field(default_factory=list)


def read_outline(lines: list[Line]) -> Any:
    stack = [root := _Entry(lines[0])]
    for line in lines[1:]:
        sibling = None
        while stack and len(stack[-1].line.margin) >= len(line.margin):
            sibling = stack.pop()
        if not stack:
            raise line.mistake(
                f"this is a second root, beside that of line {lines[0].number}; indent it, "
                "or make a title into a comment with #"
            )
        ragged = sibling and sibling.line.margin != line.margin
        if ragged or not line.margin.startswith(stack[-1].line.margin):
            raise line.mistake(
                "this is not in line with any node above; are tabs and spaces mixed?"
            )
        stack[-1].below.append(entry := _Entry(line))
        stack.append(entry)
        if len(stack) > DEPTH_LIMIT + 1:
            raise too_nested()
    return _node(root, any(line.sign and line.after for line in lines))


def _node(entry: _Entry, signed: bool) -> Labelled:
    line = entry.line
    name, numbers = _name_and_numbers(line, bool(entry.below), signed)
    children = Listed()
    children.line = line.number
    if not entry.below:
        if not numbers:
            raise line.mistake(
                f"{excerpt(name) if name else 'this'} is a leaf without a value; "
                "give it children, or a score as in p = 4"
            )
        children += numbers
        return Labelled(numbers[0] if len(numbers) == 1 else children, line.player, name)
    if numbers[1:]:
        raise line.mistake("this node has leaves on its own line and children below; choose one")
    children += [_node(below, signed) for below in entry.below]
    rows = [each.line for each in entry.below if _is_row(each.line) and not each.below]
    if rows and len(children) > 1:
        raise rows[0].mistake("are these a node of their own? Give it a name, or a leaf a line")
    node = children[0].node if rows else children
    return Labelled(node, line.player, name, numbers[0] if numbers else None)


def _is_row(line: Line) -> bool:
    numbers = [read_number(each) is not None for each in line.words]
    return len(numbers) > 1 and all(numbers) and not (line.player or line.sign)


def _name_and_numbers(line: Line, is_parent: bool, signed: bool) -> tuple[str | None, list[Any]]:
    name, values = line.before, line.after
    if not line.sign:
        named = len(name)
        while named and read_number(name[named - 1]) is not None:
            named -= 1
        # The 1 of "Move 1" is part of the name, if the node has children or others have a sign.
        if not (named and (is_parent or signed)):
            name, values = name[:named], name[named:]
    elif is_parent and any(read_number(each) is None for each in values):
        name, values = [*name[:-1], joined([*name[-1:], *values])], []
    for each in values or name[-1:] * (not is_parent):
        if read_number(each) is None and (values or means_missing(each)):
            raise line.mistake(f"{excerpt(each)} is not a number")
    if name and name[0].bare and name[0][0] in "-−–+":
        raise line.mistake(
            f"is this {name[0][0]} a sign or a bullet? Only a bullet has a space after it"
        )
    return str(joined(name)) or None, [read_number(each) for each in values]
