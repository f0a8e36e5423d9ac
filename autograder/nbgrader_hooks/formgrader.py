"""Make the formgrader's totals those of the marks, and its boxes refuse what they would misread."""

import functools
import inspect
import statistics
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from nbgrader.apps.api import NbGraderAPI

from autograder.course.ordinary import graded_assignment
from autograder.gradebook.connection import open_gradebook
from autograder.gradebook.marks import Mark, Marks
from autograder.gradebook.status import Status
from autograder.model.course import Course
from mvalib.errors import UserError

Row = dict[str, Any]
_HANDLERS = "nbgrader.server_extensions.formgrader.base"


class _Totals:
    """The marks that one request needs, each worked out once."""

    def __init__(self, course: Course) -> None:
        self._course = course
        self._marks: dict[str, dict[str, Mark]] = {}

    def _of(self, assignment: str) -> dict[str, Mark]:
        if assignment not in self._marks:
            self._marks[assignment] = {}
            # What cannot be marked yet keeps nbgrader's own totals, and `mva export` says why.
            with suppress(UserError), open_gradebook(self._course) as gradebook:
                info = graded_assignment(self._course, assignment)
                marks = Marks(self._course, gradebook, info)
                self._marks[assignment] = {mark.state.student: mark for mark in marks}
        return self._marks[assignment]

    def _most(self, assignment: str) -> float | None:
        for mark in self._of(assignment).values():
            return sum(each.points for each in mark.state.assignment.graded if not each.further)
        return None

    def _is_whole(self, assignment: str) -> bool:
        """Whether one notebook is all of an assignment."""
        first = next(iter(self._of(assignment).values()), None)
        return first is not None and len(first.state.assignment.notebook_names) == 1

    def submission(self, row: Row, assignment: str, is_notebook: bool = False) -> None:
        """Mend the row of a submission, or of one of its notebooks."""
        if row["id"] and (mark := self._of(assignment).get(row["student"])):
            if not is_notebook or self._is_whole(assignment):
                row.update(score=mark.points, max_score=self._most(assignment))
                row["needs_manual_grade"] = not mark.final
            elif mark.points is None:
                row.update(score=None, needs_manual_grade=True)

    def average(self, row: Row, assignment: str, is_notebook: bool = False) -> None:
        """Mend the row of an assignment, or of one of its notebooks."""
        if self._is_whole(assignment) if is_notebook else self._of(assignment):
            points = [m.points for m in self._of(assignment).values() if m.points is not None]
            row["average_score"] = statistics.fmean(points) if points else None
            row["max_score"] = self._most(assignment)

    def student(self, row: Row) -> None:
        """Mend a student's row, which adds up all assignments."""
        names = self._course.assignments
        if marks := [mark for name in names if (mark := self._of(name).get(row["id"]))]:
            in_review = any(m.points is None and m.state.status != Status.MISSING for m in marks)
            row["score"] = None if in_review else sum(mark.points or 0 for mark in marks)
            row["max_score"] = sum(self._most(name) or 0 for name in names)


# Each of the API's methods that gives totals, and how to mend a row given the method's arguments.
_MENDED: dict[str, Callable[[_Totals, Row, Row], None]] = {
    "get_assignment": lambda totals, row, _: totals.average(row, row["name"]),
    "get_assignments": lambda totals, row, _: totals.average(row, row["name"]),
    "get_notebooks": lambda totals, row, given: totals.average(row, given["assignment_id"], True),
    "get_submission": lambda totals, row, _: totals.submission(row, row["name"]),
    "get_submissions": lambda totals, row, _: totals.submission(row, row["name"]),
    "get_student_submissions": lambda totals, row, _: totals.submission(row, row["name"]),
    "get_notebook_submissions": lambda t, row, given: t.submission(
        row, given["assignment_id"], True
    ),
    "get_student_notebook_submissions": lambda t, row, given: t.submission(
        row, given["assignment_id"], True
    ),
    "get_student": lambda totals, row, _: totals.student(row),
    "get_students": lambda totals, row, _: totals.student(row),
}


def _mend_totals(name: str) -> None:
    stock = getattr(NbGraderAPI, name)

    @functools.wraps(stock)
    def method(api: Any, *arguments: Any, **named: Any) -> Any:
        # These methods call one another, and only the outermost answer is shown.
        if getattr(api, "mva_busy", False) or not api.config.Mva.get("enabled"):
            return stock(api, *arguments, **named)
        api.mva_busy = True
        try:
            found = stock(api, *arguments, **named)
        finally:
            api.mva_busy = False
        given = inspect.signature(stock).bind(api, *arguments, **named).arguments
        with suppress(UserError):
            totals = _Totals(Course.find(Path(api.coursedir.root)))
            for row in filter(None, found if isinstance(found, list) else [found]):
                _MENDED[name](totals, row, given)
        return found

    setattr(NbGraderAPI, name, method)


@functools.cache
def _add_script(handler: Any) -> None:
    stock, script = handler.write, Path(__file__).with_suffix(".js").read_text(encoding="utf-8")

    def write(self: Any, chunk: Any) -> None:
        if isinstance(chunk, str) and chunk.lstrip().startswith("<") and "</body>" in chunk:
            page, end, rest = chunk.rpartition("</body>")
            chunk = f"{page}<script>{script}</script>{end}{rest}"
        stock(self, chunk)

    handler.write = write


@functools.cache
def _mend_all_totals() -> None:
    for name in _MENDED:
        _mend_totals(name)


def take_over_formgrader() -> None:
    """Mend the API's totals and, in a process that serves the formgrader, its pages."""
    _mend_all_totals()
    if handlers := sys.modules.get(_HANDLERS):
        _add_script(handlers.BaseHandler)
