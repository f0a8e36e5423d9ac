"""The assignments and the students that one of nbgrader's commands was asked to act on."""

import fnmatch
from collections.abc import Callable
from pathlib import Path
from typing import Any

from autograder.model.course import Course
from mvalib.errors import UserError

Action = Callable[[Any, Course, str], None]


class NoSubmission(UserError):
    """Nobody who was asked for has handed in this assignment."""


def chosen_students(app: Any, course: Course, assignment: str) -> list[str]:
    """Those who were asked for and have handed in, of whom there is at least one."""
    everyone, pattern = course.submitters(assignment), app.coursedir.student_id or "*"
    chosen = [pattern] if pattern in everyone else fnmatch.filter(everyone, pattern)
    excluded = app.coursedir.student_id_exclude.split(",")
    if not (chosen := [name for name in chosen if name not in excluded]):
        raise NoSubmission(f"No submission of {assignment} matches: collect them first.")
    return chosen


def for_each_assignment(app: Any, action: Action) -> None:
    """Act on each assignment that was asked for. One that fails does not stop the others."""
    course, pattern = Course.find(Path(app.coursedir.root)), app.coursedir.assignment_id
    names = [name for name in course.assignments if fnmatch.fnmatch(name.lower(), pattern.lower())]
    errors: list[UserError] = []
    for name in (names := names or [course.assignment_name(pattern)]):
        try:
            action(app, course, name)
        except UserError as error:
            errors.append(error)
    faults = [error for error in errors if not isinstance(error, NoSubmission)]
    if faults or len(errors) == len(names):
        raise UserError(" ".join(map(str, faults or errors[:1])))
