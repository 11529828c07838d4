"""Exams for a whole class: a fair tree for each student, sheets to print, and marking."""
