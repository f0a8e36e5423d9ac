"""Make the formgrader's totals those of the marks, and its boxes refuse what they would misread."""

import functools
import inspect
import statistics
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from nbgrader.api import Gradebook
from nbgrader.apps.api import NbGraderAPI

from autograder.course.ordinary import graded_assignment
from autograder.gradebook.connection import open_gradebook
from autograder.gradebook.marks import Marks
from autograder.gradebook.status import Status
from autograder.model.course import Course
from mvalib.errors import UserError

Row = dict[str, Any]
_HANDLERS = "nbgrader.server_extensions.formgrader.base"


class _Totals:
    """The marks behind one request. Only those of the rows that it shows are worked out."""

    def __init__(self, course: Course, gradebook: Gradebook) -> None:
        self._course, self._gradebook = course, gradebook
        self._class = functools.cache(self._read_class)

    def _read_class(self, assignment: str) -> Marks | None:
        # What cannot be marked yet keeps nbgrader's own totals, and `mva status` says why.
        with suppress(UserError):
            return Marks(self._course, self._gradebook, graded_assignment(self._course, assignment))
        return None

    def submission(self, row: Row, assignment: str, is_notebook: bool = False) -> None:
        """Mend the row of a submission, or of one of its notebooks."""
        if marks := self._class(assignment):
            mark = marks.of(row["student"])
            if not (row["id"] or mark.state.stored):  # a group's member has a mark and no row
                return
            if not is_notebook or _is_one_notebook(marks):
                row.update(score=mark.points, max_score=_most(marks))
                row["needs_manual_grade"] = not mark.final
            elif mark.points is None:
                row.update(score=None, needs_manual_grade=True)

    def average(self, row: Row, assignment: str, is_notebook: bool = False) -> None:
        """Mend the row of an assignment, or of one of its notebooks."""
        if (marks := self._class(assignment)) and (not is_notebook or _is_one_notebook(marks)):
            points = [mark.points for mark in marks if mark.points is not None]
            row["average_score"] = statistics.fmean(points) if points else None
            row["max_score"] = _most(marks)

    def student(self, row: Row) -> None:
        """Mend a student's row, which adds up all assignments."""
        if classes := list(filter(None, map(self._class, self._course.assignments))):
            theirs = [marks.of(row["id"]) for marks in classes]
            in_review = any(m.points is None and m.state.status != Status.MISSING for m in theirs)
            row["score"] = None if in_review else sum(mark.points or 0 for mark in theirs)
            row["max_score"] = sum(map(_most, classes))


def _most(marks: Marks) -> float:
    return sum(each.points for each in marks.assignment.graded if not each.further)


def _is_one_notebook(marks: Marks) -> bool:
    return len(marks.assignment.notebook_names) == 1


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
            course = Course.find(Path(api.coursedir.root))
            with open_gradebook(course) as gradebook:
                totals = _Totals(course, gradebook)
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
