"""Put our grader behind nbgrader's commands, and behind the formgrader's buttons.

nbgrader lets a course replace the steps that run on a notebook, but it finds and reads the file
itself first: a renamed or damaged file would be lost before any step of ours. So `use_mva` takes
over its converters where they start. Only the release of an ordinary assignment is left to it.
"""

import fnmatch
import functools
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from nbgrader.converters import Autograde, GenerateAssignment, GenerateFeedback, NbGraderException

from autograder.authoring.course_content import course_catalogue
from autograder.course.creation import release
from autograder.course.ordinary import registered
from autograder.gradebook.connection import open_gradebook
from autograder.gradebook.deadlines import Deadlines
from autograder.gradebook.scores import Scores
from autograder.model.course import Course
from autograder.reports.feedback import write_feedback
from mvalib.errors import UserError

Action = Callable[[Any, Course, str], None]


class _NoSubmission(UserError):
    """Nobody who was asked for has handed in this assignment."""


def _autograde(converter: Any, course: Course, assignment: str) -> None:
    students = _students(converter, course, assignment)
    # In a process of its own, since the formgrader's server has threads and cannot safely fork.
    command = [sys.executable, "-P", "-m", "autograder", "grade", assignment]
    command += [f"--student={student}" for student in students] + ["--force"] * converter.force
    done = subprocess.run(command, cwd=course.root, capture_output=True, encoding="utf-8")
    converter.log.info("%s", done.stdout.strip())
    if done.returncode:
        raise UserError(done.stderr.strip().removeprefix("Error: "))


def _feedback(converter: Any, course: Course, assignment: str) -> None:
    students = _students(converter, course, assignment)
    is_ordinary = assignment in course.ordinary_assignments
    info = (
        registered(course, assignment)
        if is_ordinary
        else course_catalogue(course).assignment(assignment)
    )
    with course.locked(), open_gradebook(course) as gradebook:
        scores, deadlines = Scores(gradebook, assignment), Deadlines(course, gradebook, info)
        for stored in filter(None, map(scores.stored, students)):
            write_feedback(course, info, stored, deadlines.lateness(stored).note)
            converter.log.info("Wrote %s", course.folder("feedback", stored.student, assignment))


def _students(converter: Any, course: Course, assignment: str) -> list[str]:
    everyone, pattern = course.submitters(assignment), converter.coursedir.student_id or "*"
    chosen = [pattern] if pattern in everyone else fnmatch.filter(everyone, pattern)
    excluded = converter.coursedir.student_id_exclude.split(",")
    if not (chosen := [name for name in chosen if name not in excluded]):
        raise _NoSubmission(f"No submission of {assignment} matches: collect them first.")
    return chosen


def _release(converter: Any, course: Course, assignment: str) -> None:
    if assignment not in course.ordinary_assignments:
        converter.log.info("Wrote %s", release(course, assignment))
        return
    registered(course, assignment)  # nbgrader itself cannot add a cell once grading has begun
    pattern, converter.coursedir.assignment_id = converter.coursedir.assignment_id, assignment
    try:
        GenerateAssignment.start.__wrapped__(converter)
    finally:
        converter.coursedir.assignment_id = pattern


def _for_each_assignment(converter: Any, action: Action) -> None:
    """Act on each assignment that was asked for. One that fails does not stop the others."""
    course, pattern = Course.find(Path(converter.coursedir.root)), converter.coursedir.assignment_id
    names = [name for name in course.assignments if fnmatch.fnmatch(name.lower(), pattern.lower())]
    errors: list[UserError] = []
    for name in (names := names or [course.assignment_name(pattern)]):
        try:
            action(converter, course, name)
        except UserError as error:
            errors.append(error)
    faults = [error for error in errors if not isinstance(error, _NoSubmission)]
    if faults or len(errors) == len(names):
        raise UserError(" ".join(map(str, faults or errors[:1])))


def _take_over(converter_class: type[Any], action: Action) -> None:
    stock = converter_class.start

    @functools.wraps(stock)
    def start(converter: Any) -> None:
        if not converter.config.Mva.get("enabled"):
            return stock(converter)
        try:
            _for_each_assignment(converter, action)
        except UserError as error:
            converter.log.error("%s", error)
            raise NbGraderException(str(error)) from None

    converter_class.start = start


@functools.cache
def take_over_converters() -> None:
    """Replace the start of nbgrader's converters, for the courses that call `use_mva`."""
    _take_over(Autograde, _autograde)
    _take_over(GenerateFeedback, _feedback)
    _take_over(GenerateAssignment, _release)
