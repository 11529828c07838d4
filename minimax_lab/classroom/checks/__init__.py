"""`check`: judging a student's function by what it does, and naming its mistake."""

import importlib
import pkgutil

from minimax_lab.classroom.checks.judging import check

__all__ = ["check"]

for _module in pkgutil.iter_modules(__path__):  # each registers its own tasks
    importlib.import_module(f"{__name__}.{_module.name}")
