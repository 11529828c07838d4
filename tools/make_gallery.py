"""Draw the README's pictures: `python tools/make_gallery.py`."""

from pathlib import Path

from minimax_lab import Kalah, Nim, TicTacToe, TreeGame, alphabeta, draw, trace

IMAGES = Path(__file__).parent.parent / "docs" / "images"

GALLERY = {
    "nim": draw(Nim(2, 1)),
    "alpha-beta": draw(trace(alphabeta, TreeGame([[3, 12, 8], [2, 4, 6], [14, 5, 2]]))),
    "tictactoe": draw(TicTacToe.parse("XXO/OX./O..")),
    "kalah": draw(Kalah.parse("2,1; 1,0")),
    "chance": draw(TreeGame.parse("[safe: 2, bet: CHANCE[1/4: [9, 12], 3/4: [0, 5]]]")),
    "worksheet": draw(TreeGame(["5", "6", "7", "4", "5", "3", "6", "9"], branching=2), blank=True),
}

if __name__ == "__main__":
    for name, figure in GALLERY.items():
        figure.save(IMAGES / f"{name}.png")
