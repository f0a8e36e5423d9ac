"""An assignment as its author wrote it: the cells, the reference answers and the checks."""

import inspect
import sys
from collections.abc import Iterable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np

import mvalib
from autograder.authoring.exercise import Exercise, Mistake
from autograder.authoring.sections import SectionCell, read_section, section_files, without_markers
from autograder.authoring.shipping import body
from autograder.authoring.source_modules import blaming, import_module, use_library
from autograder.model.source import AssignmentSource, CourseSource, enclosing_source, read_source
from mvalib.errors import UserError
from mvalib.workbook.catalogue import ExerciseInfo
from mvalib.workbook.checks.cases import Call, Case, Outcome, Suite
from mvalib.workbook.checks.running import run_calls
from mvalib.workbook.checks.serialization import NotPlain
from mvalib.workbook.checks.timeout import TooSlow, time_limit
from mvalib.workbook.checks.verdict import problem
from mvalib.workbook.notebook.dependencies import Program
from mvalib.workbook.notebook.loading import execute, fresh_namespace
from mvalib.workbook.notebook.statements import split

# How many times a student's time limit an author's answer gets, since machines differ.
_LEEWAY = 3


@dataclass(frozen=True, eq=False)
class ExerciseSource:
    """An exercise as its author wrote it: the answer cell, and the `check` of that cell."""

    assignment: "Assignment"
    check: Exercise
    cell: SectionCell

    @property
    def key(self) -> str:
        """The name that grades are stored under."""
        return self.check.key

    @property
    def checks_file(self) -> Path:
        """The file that declares its check."""
        return self.cell.checks_file

    @property
    def info(self) -> ExerciseInfo:
        """What students may know of it."""
        check, name = self.check, self.assignment.name
        facts = (check.key, str(check.number), check.title, check.points, check.further)
        return ExerciseInfo(name, self.cell.section, *facts, tuple(check.functions), check.seconds)

    @property
    def answer(self) -> str:
        """The reference answer."""
        return without_markers(self.cell.source)

    def whole_answer(self, source: str) -> str:
        """`source`, after whatever else the reference answer defines."""
        own = {name for found in split(source)[1] for name in found.binds}
        rest = [found.source for found in split(self.answer)[1] if not found.binds & own]
        return "\n\n\n".join([*rest, source])

    def wrong_answer(self, mistake: Mistake) -> str:
        """The answer cell of a student who makes this mistake."""
        if mistake.cell is not None:
            return self.whole_answer(body(mistake.cell))
        source = self.answer
        for old, new in mistake.edits.items():
            if source.count(old) != 1:
                raise self.error(
                    f"a mistake edits {old!r}, which the answer holds {source.count(old)} times. "
                    "Quote a piece that it holds once"
                )
            source = source.replace(old, new)
        return source

    def namespace(self, answer: str = "") -> dict[str, Any]:
        """The solved notebook's functions, with `answer` typed over this exercise's."""
        used = {name for found in split(answer)[1] for name in found.reads | found.later_reads}
        namespace = self.assignment.run([*self.check.functions, *used])
        execute(answer, namespace)
        return namespace

    def outcomes(
        self, who: str, namespace: Mapping[str, Any], calls: Sequence[Call], barred: bool = False
    ) -> list[Outcome]:
        """What an author's answer gives for some calls, with the `barred` ones watched or not.

        One that does not end is refused, under the name `who`.
        """
        seconds = _LEEWAY * self.check.seconds
        try:
            with time_limit(seconds):
                return run_calls(namespace, calls, self.check.barred if barred else ())
        except TooSlow:
            raise self.error(
                f"{who} does not finish within {seconds:g} seconds. Mend its loops, use smaller "
                "cases, or raise `seconds`"
            ) from None

    def suite(self, rng: np.random.Generator) -> Suite:
        """Fresh cases, with the values that the reference gives for them."""
        with blaming(self.checks_file, self.assignment.source.root):
            drawn = self.check.draw(rng)
        if not drawn:
            raise self.error("there is no case. Yield one from a function under `cases`")
        solved = self.namespace()
        self._require_input_order(drawn, solved)
        cases, calls = [], [case.call for case in drawn]
        outcomes = self.outcomes("the reference", solved, calls)
        for case, outcome in zip(drawn, outcomes, strict=True):
            if outcome.error or outcome.changed:
                raise self.error(f"when {case.when}, {problem(case, outcome)}. {_remedy(outcome)}")
            cases.append(replace(case, expected=outcome.value))
        return Suite(cases, list(self.check.barred))

    def _require_input_order(self, cases: Iterable[Case], solved: Mapping[str, Any]) -> None:
        """Inputs are passed by position, so a name that is out of order would mislabel them."""
        for case in cases:
            parameters = list(inspect.signature(solved[case.function]).parameters)
            if any(
                name in parameters and name not in parameters[at : at + 1]
                for at, name in enumerate(case.inputs)
            ):
                raise self.error(
                    f"when {case.when}, the inputs are {', '.join(case.inputs)}. Give them in the "
                    f"order of {case.function}: {', '.join(parameters)}"
                )

    def error(self, problem: str) -> UserError:
        """An error about this exercise, which names its checks file."""
        return UserError(f"{self.checks_file}, {self.key}: {problem}.")


def _remedy(outcome: Outcome) -> str:
    if outcome.changed:
        return "Pass may_change_input=True to `cases`"
    if outcome.error == NotPlain.__name__:
        return "To check an object, give the cases to a function that uses it"
    return "Mend it. If it should raise, give the cases to a function that catches the error"


class Reference:
    """The names of a solved notebook, as attributes. Each is computed when it is first used."""

    def __init__(self, *assignments: "Assignment") -> None:
        self._assignments = assignments

    def __getattr__(self, name: str) -> Any:
        for assignment in self._assignments:
            if name in assignment.names:
                setattr(self, name, assignment.run([name])[name])
                return vars(self)[name]
        where = " or ".join(assignment.name for assignment in self._assignments)
        raise AttributeError(f"{where or 'no required assignment'} does not define {name}")


class _ReferenceLabs(Reference):
    """Takes the place of `mvalib.mylabs` while reference answers run."""

    def report(self) -> None:
        pass


class Assignment:
    """The sections of an assignment, read and joined to their checks. Get one from `load`."""

    def __init__(self, source: AssignmentSource) -> None:
        self.source, self.name = source, source.name
        self.required = [load(required) for required in source.requires]
        self.reference = Reference(self)
        self._labs = _ReferenceLabs(*self.required)
        use_library(source)

    @cached_property
    def cells(self) -> list[SectionCell]:
        """The cells of all its sections, in order."""
        return [cell for path in section_files(self.source.folder) for cell in read_section(path)]

    @cached_property
    def code_cells(self) -> list[SectionCell]:
        """The code cells, under the numbers that `program` gives them."""
        return [cell for cell in self.cells if cell.kind == "code"]

    @cached_property
    def program(self) -> Program:
        """The solved notebook's code."""
        solved = Program([without_markers(cell.source) for cell in self.code_cells])
        for number, error in solved.broken.items():
            raise self.code_cells[number].error(f"{error.msg}. Mend that code.", error.text or "")
        return solved

    @cached_property
    def names(self) -> set[str]:
        """Every global name that the solved notebook may define."""
        return {name for _, statement in self.program.statements for name in statement.writes}

    @cached_property
    def exercises(self) -> list[ExerciseSource]:
        """Its exercises, in the order of the notebook."""
        return [
            ExerciseSource(self, self._check(cell), cell) for cell in self.cells if cell.exercise
        ]

    def _check(self, cell: SectionCell) -> Exercise:
        path = cell.checks_file
        if not path.exists():
            raise UserError(f"{path} is missing: make it, with Exercise({cell.exercise!r}, ...).")
        declared = [
            x
            for x in vars(import_module(self.source, path.stem)).values()
            if isinstance(x, Exercise)
        ]
        checks = {id(x): x for x in declared if x.key == cell.exercise}
        if not checks:
            others = ", ".join(x.key for x in declared) or "none"
            raise cell.error(
                f"{path.name} declares no Exercise({cell.exercise!r}, ...). It has {others}: add "
                "it there, or mend the key."
            )
        if len(checks) > 1:
            raise UserError(f"{path} declares the key {cell.exercise!r} twice: rename one.")
        return checks.popitem()[1]

    def exercise(self, key: str) -> ExerciseSource:
        """The exercise with this key."""
        return next(exercise for exercise in self.exercises if exercise.key == key)

    def _import(self, name: str, *arguments: Any) -> Any:
        """`__import__` for the solved notebook, where nothing waits for a student's answer."""
        wanted = arguments[2] if len(arguments) > 2 else None
        if name == "mvalib.mylabs" and wanted:
            return self._labs
        module = __import__(name, *arguments)
        if module is mvalib:
            solved = {"mylabs": self._labs, "needs": lambda *keys, **limits: nullcontext()}
            solved["with_stand_in"] = lambda name, stand_in, **options: stand_in
            return SimpleNamespace(**vars(module) | solved) if wanted else module
        return module

    def run(self, names: Iterable[str], before: int | None = None) -> dict[str, Any]:
        """A new namespace in which `names` mean what they mean in the solved notebook."""
        namespace = fresh_namespace()
        namespace["__builtins__"]["__import__"] = self._import
        for step in self.program.steps(names, before):
            with blaming(self.code_cells[step.cell].place(step.source), self.source.root):
                execute(step.source, namespace, "reference")
        return namespace


@cache
def load(source: AssignmentSource) -> Assignment:
    """The assignment that is written there. It is read again once its files change."""
    return Assignment(source)


@cache
def _source_of(module: str, file: str) -> CourseSource:
    return read_source(enclosing_source(Path(file)))


def reference(assignment: str) -> Any:
    """The reference answers, for cases that are built with them: `reference("lab1").ridge`.

    The assignment is looked up in the source that holds the calling file.
    """
    caller = sys._getframe(1).f_globals
    source = _source_of(caller["__name__"], caller.get("__file__", ""))
    return load(source.assignment(assignment)).reference
