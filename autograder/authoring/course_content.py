"""What a course teaches: the assignments of its source, as its `mva.toml` shapes them."""

from dataclasses import replace
from typing import TYPE_CHECKING

from autograder.authoring.assignment import load
from autograder.authoring.build import Report, built_catalogue, silently
from autograder.authoring.shaping import functions_taken, given_answers, shaped_info
from autograder.model.course import Course
from mvalib.errors import UserError
from mvalib.workbook.catalogue import AssignmentInfo, Catalogue

if TYPE_CHECKING:
    from nbformat import NotebookNode


def shaped_assignments(course: Course, report: Report = silently) -> list[AssignmentInfo]:
    """The course's assignments as its settings describe them, whether or not they are released."""
    built = built_catalogue(course.assignment_sources, report).assignments
    return [shaped_info(assignment, course.settings.file) for assignment in built]


def course_catalogue(course: Course, report: Report = silently) -> Catalogue:
    """The course's assignments, each with the notebook that the course last released."""
    assignments = []
    for assignment in shaped_assignments(course, report):
        if not (path := course.released_notebook(assignment.name)).is_file():
            raise UserError(f"{assignment.name} is not released yet: run `mva course . --update`.")
        assignments.append(replace(assignment, notebook=path.read_bytes()))
    return Catalogue(tuple(assignments))


def answers_given(course: Course, assignment: AssignmentInfo) -> set[str]:
    """The keys of the skipped exercises whose answers students get, since later work calls them."""
    if not assignment.skipped:
        return set()
    source = course.source.assignment(assignment.name)
    later = (load(each) for each in course.assignment_sources if source in each.requires)
    return given_answers(load(source), assignment, set().union(*map(functions_taken, later)))


def course_notebook(course: Course, assignment: AssignmentInfo) -> "NotebookNode":
    """The assignment's notebook for this course, with its answers: what `source/` should hold."""
    from autograder.authoring.notebooks import source_notebook

    written = load(course.source.assignment(assignment.name))
    return source_notebook(
        written, assignment, answers_given(course, assignment), course.settings.handout_address
    )
