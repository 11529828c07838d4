"""The games of the course, one file each."""

from minimax_lab.games.congklak import Congklak
from minimax_lab.games.nim import Nim
from minimax_lab.games.tictactoe import TicTacToe
from minimax_lab.games.treegame import TreeGame

__all__ = ["Congklak", "Nim", "TicTacToe", "TreeGame"]
