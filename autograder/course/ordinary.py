"""Bring a course's ordinary nbgrader assignments into its catalogue and its gradebook."""

from autograder.authoring.build import Report, silently
from autograder.authoring.course_content import course_catalogue
from autograder.model.course import Course
from autograder.model.ordinary import OrdinaryAssignment
from mvalib.errors import UserError
from mvalib.workbook.catalogue import AssignmentInfo, Catalogue


def registered(course: Course, name: str, dropping: Report | None = None) -> OrdinaryAssignment:
    """An ordinary assignment, after its cells have been entered in the gradebook.

    Cells that are gone take their grades with them. That is refused, unless the caller has locked
    the course, has made a backup, and gives `dropping` to be told of them.
    """
    # These load nbgrader, which a course without such assignments need not wait for.
    from autograder.authoring.ordinary import read_ordinary
    from autograder.gradebook.connection import open_gradebook
    from autograder.gradebook.schema import dropped_cells, has_schema, set_schema

    assignment = read_ordinary(course, name)
    notebooks = {template.name: template.node for template in assignment.templates}
    with open_gradebook(course) as gradebook:
        if dropping:
            set_schema(gradebook, name, notebooks, dropping)
        elif not has_schema(gradebook, name, notebooks):
            if lost := dropped_cells(gradebook, name, notebooks):
                raise UserError(
                    f"source/{name} has lost cells that have grades or comments ({', '.join(lost)})"
                    ": put them back, or run `mva course . --update`, which keeps a backup and "
                    "drops them."
                )
            with course.locked():
                set_schema(gradebook, name, notebooks)
    return assignment


def registered_all(
    course: Course, report: Report = silently, may_drop: bool = False
) -> list[OrdinaryAssignment]:
    """The ordinary assignments. One that is faulty and has no weight is reported and left out."""
    assignments = []
    for name in course.ordinary_assignments:
        try:
            assignments.append(registered(course, name, report if may_drop else None))
        except UserError as error:
            if course.settings.weights.get(name):
                raise
            report(f"{name} is left out. {error}")
    return assignments


def graded_assignment(course: Course, name: str) -> AssignmentInfo:
    """One assignment that the course grades, of either kind."""
    if name in course.ordinary_assignments:
        return registered(course, name)
    return course_catalogue(course).assignment(name)


def graded_catalogue(course: Course, report: Report = silently) -> Catalogue:
    """All that the course grades: the assignments of its source, and then the ordinary ones."""
    written = course_catalogue(course, report).assignments
    return Catalogue((*written, *registered_all(course, report)))
