"""Watching a search from outside."""

from minimax_lab.tracing.counting import Count, count

__all__ = ["Count", "count"]
