"""What several commands share: the choice of a source, and the course in the current folder."""

from functools import partial
from pathlib import Path

import click

from autograder.authoring.course_content import course_catalogue
from autograder.course.ordinary import graded_catalogue, registered
from autograder.model.course import Course, enclosing_course
from autograder.model.source import CourseSource, enclosing_source, read_source, source_root
from mvalib.workbook.catalogue import AssignmentInfo, Catalogue

report_progress = partial(click.echo, err=True)
source_option = click.option(
    "--source",
    metavar="DIR",
    help="The course source. By default, that of the folder that you are in, or else mvalib's own.",
)
students_option = click.option(
    "--student", "students", multiple=True, metavar="ID", help="Only this student, or this group."
)


def chosen_source(name: str | None) -> CourseSource:
    """The source that `--source` names, or else that of the current folder."""
    if name is None and (root := enclosing_course(Path())):
        return Course(root).source
    return read_source(enclosing_source(Path()) if name is None else source_root(name, Path()))


def current_course() -> tuple[Course, Catalogue]:
    """The course that holds the current folder, and its assignments."""
    course = Course.find()
    return course, graded_catalogue(course, report_progress)


def chosen_assignments(name: str | None) -> tuple[Course, list[AssignmentInfo]]:
    """The current course, and the assignment that a user means by `name`, or else all of them."""
    if name:
        course, _, info = current_assignment(name)
        return course, [info]
    course, catalogue = current_course()
    return course, list(catalogue.assignments)


def current_assignment(name: str) -> tuple[Course, Catalogue, AssignmentInfo]:
    """The current course, the assignment that a user means by `name`, and a catalogue with it."""
    course = Course.find()
    if (name := course.assignment_name(name)) in course.ordinary_assignments:
        catalogue = Catalogue((registered(course, name),))
    else:
        catalogue = course_catalogue(course, report_progress)
    return course, catalogue, catalogue.assignment(name)
