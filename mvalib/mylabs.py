"""Your own lab functions, for a later assignment: `from mvalib.mylabs import ridge`.

They are read from your saved lab notebooks, in this folder or in `../lab1/` and its siblings. Save
a lab again and the next call uses the new code. In grading, the reference answers stand in.
"""

import sys
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from mvalib.errors import Unavailable, UserError
from mvalib.workbook.catalogue import ExerciseInfo, installed_catalogue
from mvalib.workbook.display.public_checks import notebook_namespace, public_verdict
from mvalib.workbook.notebook.loading import fresh_namespace, load
from mvalib.workbook.notebook.reading import read
from mvalib.workbook.notebook.repair import RepairedNotebook, repair_notebook
from mvalib.workbook.notebook.template import template_of


@dataclass(frozen=True)
class _Found:
    """What a lab holds for an exercise. `namespace` is None if there is no answer to use."""

    passed: bool
    status: str
    namespace: dict[str, Any] | None = None


def _notebook(assignment: str) -> Path:
    """The lab under its own name, or else the one notebook whose name contains that."""
    for folder in (Path(), Path("..", assignment)):
        if (exact := folder / f"{assignment}.ipynb").is_file():
            return exact
        named = [path for path in folder.glob("[!.]*.ipynb") if assignment in path.name.lower()]
        if len(named) > 1:
            raise UserError(f"several notebooks could be {assignment}: name one {exact.name}")
        if named:
            return named[0]
    raise UserError(f"{assignment}.ipynb is neither in this folder nor in ../{assignment}/")


@cache
def _repaired(path: Path, saved_at: int, assignment: str) -> RepairedNotebook:
    return repair_notebook(read(path), template_of(installed_catalogue().assignment(assignment)))


@cache
def _load(path: Path, saved_at: int, key: str) -> _Found:
    exercise = installed_catalogue().exercise(key)
    namespace = fresh_namespace()
    load(
        _repaired(path, saved_at, exercise.assignment).program.steps(exercise.functions), namespace
    )
    verdict = public_verdict(key, namespace)
    if verdict.passed:
        return _Found(True, f"from {path.name}", namespace)
    if verdict.when:
        return _Found(False, f"fails its check in {path.name}", namespace)
    return _Found(False, f"{verdict.summary} in {path.name}")


def _find(exercise: ExerciseInfo) -> _Found:
    try:
        path = _notebook(exercise.assignment).absolute()
        return _load(path, path.stat().st_mtime_ns, exercise.key)
    except UserError as error:
        return _Found(False, str(error).rstrip("."))


class LabFunction:
    """A function that calls the one of its name in your saved lab notebook."""

    def __init__(self, name: str, exercise: ExerciseInfo) -> None:
        self.__name__, self.exercise = name, exercise
        self._warned_of: _Found | None = None

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        found = _find(self.exercise)
        if found.namespace is None:
            raise Unavailable(f"Waiting for exercise {self.exercise.label}: {found.status}.")
        if not found.passed and found is not self._warned_of:
            self._warned_of = found
            print(f"Careful: exercise {self.exercise.label} {found.status}, so this may be wrong.")
        return found.namespace[self.__name__](*args, **kwargs)


def report() -> None:
    """Print which of the lab functions that this notebook imports were found, and where."""
    imported = {
        item.exercise.key for item in notebook_namespace().values() if type(item) is LabFunction
    }
    for exercise in installed_catalogue().exercises:
        if exercise.key in imported:
            found = _find(exercise)
            print(f"{'✓' if found.passed else '✗'} {exercise.label}: {found.status}")


def __getattr__(name: str) -> Any:
    # The import system asks for `__path__` and the like, which must not load the catalogue.
    exercise = None if name.startswith("__") else installed_catalogue().defining(name)
    if exercise is None:
        raise AttributeError(
            f"No lab exercise defines {name!r}.", name=name, obj=sys.modules[__name__]
        )
    return LabFunction(name, exercise)
