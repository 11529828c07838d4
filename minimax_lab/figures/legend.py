"""The key under a tree: only the symbols that this picture uses."""

from minimax_lab.figures import nodes, theme
from minimax_lab.figures.boards import marks, move_meaning
from minimax_lab.figures.layout import Layout
from minimax_lab.figures.markup import Box, cell, table, text
from minimax_lab.game import CHANCE, MAX, MIN, Position


def entry(symbol: Box | None, meaning: str) -> Box:
    words = cell(text(meaning, theme.SMALL, theme.QUIET), height=16, align="LEFT")
    return table([[cell(symbol), cell(None, 4), words] if symbol else [words]])


def _swatch(sign: str, fill: str, border: str, **more: str) -> Box:
    label = text(sign, theme.SMALL, border)
    return table([[cell(label, 18, 16, bgcolor=fill, border=1, color=border, **more)]])


def turns(positions: list[Position]) -> list[Box]:
    """The entries for whose turn it is."""
    movers = {position.player for position in positions if not position.is_over()}
    named = {player: f" ({mark})" for player, mark in marks(positions[0]).items()}
    found = [
        entry(
            _swatch(theme.MARKER[player], theme.FILL[player], theme.BORDER[player]),
            "chance" if player == CHANCE else f"{player}{named.get(player, '')} to move",
        )
        for player in (MAX, MIN, CHANCE)
        if player in movers
    ]
    if any(position.is_over() for position in positions):
        found.append(
            entry(_swatch(theme.FINISHED_MARKER, theme.FINISHED_FILL, theme.INK), "game over")
        )
    return found


def entries(layouts: list[Layout], best_line: bool) -> list[Box]:
    layout, drawn = layouts[0], [node for each in layouts for node in each.root]
    root, kinds = layout.root.item.position, {node.look.kind for node in drawn}
    found = turns([node.item.position for node in drawn])
    if len(drawn) > 1 and move_meaning(root):
        found.append(entry(None, f"edge label: the {move_meaning(root)} played"))
    if best_line:
        stroke = table(
            [[cell(None, 1, 6)], [cell(None, 20, 4, bgcolor=theme.INK)], [cell(None, 1, 6)]]
        )
        found.append(entry(stroke, "a best line"))
    if any("≈" in node.look.text for node in drawn):
        found.append(entry(text("≈"), "estimate"))
    if "bound" in kinds:
        found.append(entry(text("≤ ≥"), "only a bound"))
    if "pruned" in kinds:
        found.append(entry(_swatch(" ", theme.PAPER, theme.QUIET, style="DASHED"), "pruned"))
    if "wrong" in kinds:
        found.append(entry(text("✗"), "returned, but not what the leaves imply"))
    if "recalled" in kinds:
        found.append(entry(text("↺"), "from a table"))
    if layout.style.order and layout.root.tag:
        found.append(entry(nodes.badge("n"), "order of visit"))
    if any(node.stub for node in drawn):
        found.append(entry(nodes.stub("+n"), "nodes folded away"))
    return found
