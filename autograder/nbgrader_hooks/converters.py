"""Put our grader behind nbgrader's commands, and behind the formgrader's buttons.

nbgrader lets a course replace the steps that run on a notebook, but it finds and reads the file
itself first: a renamed or damaged file would be lost before any step of ours. So `use_mva` takes
over its converters where they start. Only the release of an ordinary assignment is left to it.
"""

import functools
import subprocess
import sys
from typing import Any

from nbgrader.converters import Autograde, GenerateAssignment, GenerateFeedback, NbGraderException

from autograder.course.creation import release
from autograder.course.ordinary import registered
from autograder.model.course import Course
from autograder.nbgrader_hooks.feedback import generate
from autograder.nbgrader_hooks.selection import Action, chosen_students, for_each_assignment
from mvalib.errors import UserError


def _autograde(converter: Any, course: Course, assignment: str) -> None:
    students = chosen_students(converter, course, assignment)
    # In a process of its own, since the formgrader's server has threads and cannot safely fork.
    command = [sys.executable, "-P", "-m", "autograder", "grade", assignment]
    command += [f"--student={student}" for student in students] + ["--force"] * converter.force
    done = subprocess.run(command, cwd=course.root, capture_output=True, encoding="utf-8")
    converter.log.info("%s", done.stdout.strip())
    if done.returncode:
        raise UserError(done.stderr.strip().removeprefix("Error: "))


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


def _take_over(converter_class: type[Any], action: Action) -> None:
    stock = converter_class.start

    @functools.wraps(stock)
    def start(converter: Any) -> None:
        if not converter.config.Mva.get("enabled"):
            return stock(converter)
        try:
            for_each_assignment(converter, action)
        except UserError as error:
            converter.log.error("%s", error)
            raise NbGraderException(str(error)) from None

    converter_class.start = start


@functools.cache
def take_over_converters() -> None:
    """Replace the start of nbgrader's converters, for the courses that call `use_mva`."""
    _take_over(Autograde, _autograde)
    _take_over(GenerateFeedback, generate)
    _take_over(GenerateAssignment, _release)
