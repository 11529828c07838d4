"""The games of the course, one file each."""

from minimax_lab.games.congklak import Congklak
from minimax_lab.games.connectfour import ConnectFour
from minimax_lab.games.dicenim import DiceNim
from minimax_lab.games.kalah import Kalah
from minimax_lab.games.nim import Nim
from minimax_lab.games.sowing import Sowing
from minimax_lab.games.tictactoe import TicTacToe
from minimax_lab.games.treegame import TreeGame

__all__ = ["Congklak", "ConnectFour", "DiceNim", "Kalah", "Nim", "Sowing", "TicTacToe", "TreeGame"]
