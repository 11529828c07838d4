"""Watching an unmodified search from outside. The only frame inspection in the project."""

from minimax_lab.tracing.counting import Count, count
from minimax_lab.tracing.traces import Trace, TreeTrace, trace

__all__ = ["Count", "Trace", "TreeTrace", "count", "trace"]
