"""Checking students' work."""

from minimax_lab.classroom.checks import check
from minimax_lab.classroom.exercises import check_exercise

__all__ = ["check", "check_exercise"]
