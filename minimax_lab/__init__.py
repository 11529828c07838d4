"""Build, score and draw game trees. Start with the lessons: run `minimax-lab`."""

from minimax_lab.classroom import check, check_exercise, practice
from minimax_lab.classroom.exams import exam, mark
from minimax_lab.classroom.game_check import check_game
from minimax_lab.classroom.heuristic_score import score_heuristic
from minimax_lab.classroom.tournaments import tournament
from minimax_lab.figures import draw, plot
from minimax_lab.game import CHANCE, MAX, MIN, PASS, Position
from minimax_lab.games import Congklak, ConnectFour, DiceNim, Kalah, Nim, TicTacToe, TreeGame
from minimax_lab.limits import TooBig
from minimax_lab.players import MinimaxPlayer, RandomPlayer, match
from minimax_lab.scoring import own_store, quick_win, score_so_far, store_difference, win_or_lose
from minimax_lab.search import alphabeta, alphabeta_with, expectiminimax, minimax
from minimax_lab.solver import solve
from minimax_lab.tracing import count, trace
from minimax_lab.tree import Node, annotate, build_tree
from minimax_lab.widgets import explore, play, step

__all__ = [
    "CHANCE",
    "MAX",
    "MIN",
    "PASS",
    "Congklak",
    "ConnectFour",
    "DiceNim",
    "Kalah",
    "MinimaxPlayer",
    "Nim",
    "Node",
    "Position",
    "RandomPlayer",
    "TicTacToe",
    "TooBig",
    "TreeGame",
    "alphabeta",
    "alphabeta_with",
    "annotate",
    "build_tree",
    "check",
    "check_exercise",
    "check_game",
    "count",
    "draw",
    "exam",
    "expectiminimax",
    "explore",
    "mark",
    "match",
    "minimax",
    "own_store",
    "play",
    "plot",
    "practice",
    "quick_win",
    "score_heuristic",
    "score_so_far",
    "solve",
    "step",
    "store_difference",
    "tournament",
    "trace",
    "win_or_lose",
]
