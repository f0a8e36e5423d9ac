"""Your own lab functions, for a later assignment: `from mvalib.mylabs import ridge`.

They are read from your saved lab notebooks, in this folder or in `../lab1/` and its siblings. Save
a lab again and the next call uses the new code. Where yours is blank, wrong or too slow, a stand-in
runs, and the result says so. In grading, the reference answers take their place.
"""

import importlib
import importlib.util
import sys
import threading
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from mvalib.errors import UserError
from mvalib.workbook.catalogue import ExerciseInfo, installed_catalogue
from mvalib.workbook.checks.running import run_call
from mvalib.workbook.checks.timeout import TooSlow, time_limit
from mvalib.workbook.checks.verdict import problem, too_slow
from mvalib.workbook.display.credits import wrapped
from mvalib.workbook.display.guard import raise_if_overdue
from mvalib.workbook.display.public_checks import notebook_namespace, public_verdict
from mvalib.workbook.display.stand_ins import SLOWER, Answer, Function, Replaceable, status_of
from mvalib.workbook.notebook.loading import fresh_namespace, load
from mvalib.workbook.notebook.reading import read
from mvalib.workbook.notebook.repair import RepairedNotebook, repair_notebook
from mvalib.workbook.notebook.template import template_of
from mvalib.workbook.work.saved_notebooks import best_copy

# Stand-ins are looked for in a course source's own library, and then in this subject's.
_STAND_IN_MODULES = ("stand_ins", "mvalib.stand_ins")
# By the code behind them, so that saving a lab checks only the answers that changed.
_answers: dict[tuple[object, ...], Answer] = {}
_being_loaded: set[tuple[int, str]] = set()  # by thread and exercise


def _notebook(assignment: str) -> Path:
    """The student's copy of a lab, under whatever name."""
    folders = (Path(), Path("..", assignment))
    if found := best_copy(assignment, folders):
        return found.path
    for path in filter(Path.is_file, (folder / f"{assignment}.ipynb" for folder in folders)):
        return path  # reading it will name what is wrong with it
    raise UserError(f"{assignment}.ipynb is neither in this folder nor in ../{assignment}/")


@lru_cache(maxsize=16)
def _repaired(path: Path, saved_at: int, assignment: str) -> RepairedNotebook:
    return repair_notebook(read(path), template_of(installed_catalogue().assignment(assignment)))


@cache
def _load(path: Path, saved_at: int, exercise: ExerciseInfo) -> Answer:
    notebook = _repaired(path, saved_at, exercise.assignment)
    steps = notebook.program.steps(exercise.functions)
    errors = tuple(filter(None, map(notebook.why_undefined, exercise.functions)))
    version = (path, exercise, errors, *(step.source for step in steps))
    if version not in _answers:
        namespace = fresh_namespace()
        try:
            with time_limit(exercise.seconds):
                load(steps, namespace)
        except TooSlow:
            verdict = too_slow(exercise.seconds)
        else:
            verdict = public_verdict(exercise.key, namespace)
        raise_if_overdue()
        status = f"{status_of(verdict)} in {path.name}"
        if verdict.passed:
            status = f"from {path.name}"
        elif errors:
            status = f"has a syntax error in {path.name}. {errors[0].rstrip('.')}"
        runs = verdict.passed or bool(verdict.when and not errors)
        usable = namespace if runs else None
        _answers[version] = Answer(len(_answers), verdict.passed, status, usable)
    return _answers[version]


@cache
def _stand_in(name: str, exercise: ExerciseInfo) -> tuple[Function, float] | None:
    cases = [
        c for c in installed_catalogue().public_suite(exercise.key).cases if c.function == name
    ]
    for module in map(importlib.import_module, filter(importlib.util.find_spec, _STAND_IN_MODULES)):
        # Another course may give the name another meaning, which its cases then show.
        if not any(problem(case, run_call(vars(module), case.call)) for case in cases):
            return getattr(module, name), getattr(module, "SLOWER", {}).get(name, SLOWER)
    return None


class LabFunction(Replaceable):
    """A function that calls the one of its name in your saved lab notebook, or else a stand-in."""

    def answer(self) -> Answer:
        """The answer in the lab as it was last saved."""
        if (this := (threading.get_ident(), self.exercise.key)) in _being_loaded:
            raise NotImplementedError  # the lab only imports this function from itself
        try:
            _being_loaded.add(this)
            path = _notebook(self.exercise.assignment).absolute()
            return _load(path, path.stat().st_mtime_ns, self.exercise)
        except UserError as error:
            return Answer(str(error), False, str(error).rstrip("."))
        finally:
            _being_loaded.discard(this)

    def stand_in(self) -> tuple[Function, float] | None:
        """The library's function of this name, if it passes the exercise's public cases."""
        return _stand_in(self.__name__, self.exercise)


def report() -> None:
    """Print which of the lab functions that this notebook imports were found, and where."""
    imported = [item for item in notebook_namespace().values() if type(item) is LabFunction]
    for exercise in installed_catalogue().exercises:
        if functions := [item for item in imported if item.exercise == exercise]:
            answer = functions[0].answer()
            line = f"{'✓' if answer.passed else '✗'} {exercise.label}: {answer.status}"
            replaced = not answer.passed and all(item.stand_in() for item in functions)
            print(wrapped(f"{line}. A stand-in runs." if replaced else line))


@cache
def _lab_function(name: str, exercise: ExerciseInfo) -> LabFunction:
    """One object for each function, so that importing it again forgets nothing of its speed."""
    return LabFunction(name)


def __getattr__(name: str) -> Any:
    # The import system asks for `__path__` and the like, which must not load the catalogue.
    exercise = None if name.startswith("__") else installed_catalogue().defining(name)
    if exercise is None:
        raise AttributeError(
            f"No lab exercise defines {name!r}.", name=name, obj=sys.modules[__name__]
        )
    return _lab_function(name, exercise)
