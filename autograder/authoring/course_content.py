"""What a course teaches: the assignments of its source, as its `mva.toml` shapes them."""

import json
from dataclasses import replace
from typing import TYPE_CHECKING

from autograder.authoring.assignment import load
from autograder.authoring.build import Report, built_catalogue, silently
from autograder.authoring.shaping import functions_taken, given_keys, needed_answers, shaped_info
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
    """The keys of the exercises whose answers students get, since `[given]` lists them.

    A skipped exercise that remaining work calls is refused, unless it is one of these.
    """
    if not assignment.skipped:
        return set()
    source, settings = course.source.assignment(assignment.name), course.settings.file
    given = given_keys(AssignmentInfo.read(source.build_folder), settings)
    later = (load(each) for each in course.assignment_sources if source in each.requires)
    called = set().union(*map(functions_taken, later))
    called.update(name for e in assignment.skipped if e.key in given for name in e.functions)
    if missing := needed_answers(load(source), assignment, called) - given:
        raise settings.error(
            f"[skip] takes {', '.join(sorted(missing))} out of {assignment.name}, but remaining "
            "work calls that code. Use [optional] instead, or give students those answers: write "
            f"{assignment.name} = {json.dumps(sorted(given | missing))} under [given]."
        )
    return given


def course_notebook(course: Course, assignment: AssignmentInfo) -> "NotebookNode":
    """The assignment's notebook for this course, with its answers: what `source/` should hold."""
    from autograder.authoring.notebooks import source_notebook

    written = load(course.source.assignment(assignment.name))
    return source_notebook(
        written, assignment, answers_given(course, assignment), course.settings.handout_address
    )
