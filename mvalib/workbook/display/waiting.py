"""Let a demonstration wait, without a traceback, for the exercises that it needs."""

import sys
import traceback
from collections.abc import Iterable
from types import TracebackType
from typing import Any

from mvalib.errors import Unavailable
from mvalib.workbook.catalogue import installed_catalogue
from mvalib.workbook.display.public_checks import notebook_namespace, public_verdict


def awaited(error: BaseException, keys: Iterable[str], namespace: dict[str, Any]) -> str | None:
    """What a demonstration that raised `error` waits for, or None if no exercise is to blame."""
    if isinstance(error, Unavailable):
        return str(error)
    catalogue = installed_catalogue()
    called = (frame.f_code.co_name for frame, _ in traceback.walk_tb(error.__traceback__))
    names = [*called, error.name or ""] if isinstance(error, NameError) else called
    suspects = {*keys, *(found.key for name in names if (found := catalogue.defining(name)))}
    failing = [
        exercise.label
        for exercise in catalogue.exercises
        if exercise.key in suspects and not public_verdict(exercise.key, namespace).passed
    ]
    if not failing:
        return None
    return f"Waiting for exercise{'s' if len(failing) > 1 else ''} {', '.join(failing)}."


class needs:
    """`with needs("ridge"):` runs a block that uses these exercises.

    If the block raises while one of them fails its check, it prints which one and lets the notebook
    go on. Any other error is raised as usual.
    """

    def __init__(self, *keys: str) -> None:
        self.keys = [installed_catalogue().exercise(key).key for key in keys]

    def __enter__(self) -> None:
        pass

    def __exit__(
        self, kind: type | None, error: BaseException | None, trace: TracebackType | None
    ) -> bool:
        if not isinstance(error, Exception):
            return False
        if message := awaited(error, self.keys, notebook_namespace()):
            if pyplot := sys.modules.get("matplotlib.pyplot"):
                pyplot.close("all")  # or a half-drawn figure would be shown
            print(f"⏳ {message}")
        return bool(message)
