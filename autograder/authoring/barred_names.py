"""Refuse to bar a name whose calls a check would not notice."""

import builtins
import inspect
import pkgutil
from itertools import filterfalse

from autograder.authoring.assignment import ExerciseSource
from mvalib.errors import UserError
from mvalib.workbook.checks.barred import covers, is_standard


def _is_watchable(barred: str) -> bool:
    """Whether a check would notice a call of this name."""
    is_builtin = hasattr(builtins, barred.partition(".")[0])
    try:
        target = inspect.unwrap(
            pkgutil.resolve_name(f"builtins.{barred}" if is_builtin else barred)
        )
    except (ImportError, AttributeError, ValueError):
        return False
    if inspect.ismodule(target):
        return True
    if inspect.isbuiltin(target) or inspect.ismethoddescriptor(target):
        return is_standard(barred)
    function = inspect.unwrap(target.__init__ if inspect.isclass(target) else target)
    return inspect.isfunction(function) and covers(
        barred, function.__globals__["__name__"], function.__code__.co_qualname
    )


def require_watchable(exercise: ExerciseSource) -> None:
    """Refuse a barred name that is misspelled, or whose calls cannot be noticed."""
    for name in filterfalse(_is_watchable, exercise.check.barred):
        raise UserError(
            f"{exercise.checks_file} bars {name!r}, which no check can notice. Give the full name "
            "of a module, a Python function or class, or a built-in function such as sorted. "
            "A built-in type such as set cannot be barred."
        )
